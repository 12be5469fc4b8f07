from typing import Any

from django.core.management.base import CommandParser
from django.utils.translation import gettext as _

from elobook.management.arguments import player_with_id
from elobook.management.correcting_command import CorrectingCommand
from elobook.operations.players.merge import unmerge


class Command(CorrectingCommand):
    help = _("Undo a merge, and re-rate. Games entered since stay where they were entered.")

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("drop", metavar="DROP", help=_("the id that was merged away"))
        super().add_arguments(parser)

    def handle(self, *args: Any, drop: str, **options: Any) -> None:
        self.correct(lambda by: unmerge(player_with_id(drop), by), options)
