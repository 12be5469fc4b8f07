from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.utils.translation import gettext as _

from elobook.accounts.operations import UNUSED_FIRST_ACCOUNT
from elobook.management.registry_command import Needs, RegistryCommand
from ledger.backup.commands import restore


class Command(RegistryCommand):
    help = _("Fill an empty registry from a backup, whichever database that came from.")
    needs = Needs.PLACE

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help=_("a file written by `elobook backup`"))

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        with self.progress(_("Restoring")):
            manifest = restore(file, UNUSED_FIRST_ACCOUNT)
        self.stdout.write(
            _("Restored the registry as of %(moment)s, with its own accounts and passwords. Rows: %(rows)s.")
            % {"moment": manifest.made, "rows": manifest.rows}
        )
        self.stdout.write(_("If anyone was erased or withheld after that, do it again before you open the site."))
