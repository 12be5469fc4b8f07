"""The parent of the commands that correct players' records."""

from collections.abc import Callable
from typing import Any

from django.core.management.base import CommandParser
from django.utils.translation import gettext as _

from elobook.accounts.roles import command_actor
from elobook.management import arguments
from elobook.management.previews import preview_lines
from elobook.management.registry_command import RegistryCommand
from ledger.audit import Actor
from ledger.writing import Refused
from ratings.changes.amend import correct


class CorrectingCommand(RegistryCommand):
    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--reason", required=True, help=_("why; it is shown in public beside each revised figure"))
        arguments.add_dry_run(parser)

    def correct(self, operation: Callable[[Actor], object], options: dict[str, Any]) -> None:
        if not options["reason"].strip():
            raise Refused(_("Give a reason."))
        preview = correct(operation, command_actor(options["reason"]), dry_run=options["dry_run"])
        self.stdout.write("\n".join(preview_lines(preview)))
