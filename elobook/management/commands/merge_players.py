from typing import Any

from django.core.management.base import CommandParser
from django.utils.translation import gettext as _

from elobook.management.arguments import player_with_id
from elobook.management.correcting_command import CorrectingCommand
from elobook.operations.players.merge import merge


class Command(CorrectingCommand):
    help = _("Make one player of two records, and re-rate. Where both have an opening rating, KEEP's stands.")

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("keep", metavar="KEEP", help=_("the id that stays"))
        parser.add_argument("drop", metavar="DROP", help=_("the id that will redirect to it"))
        super().add_arguments(parser)

    def handle(self, *args: Any, keep: str, drop: str, **options: Any) -> None:
        self.correct(lambda by: merge(player_with_id(keep), player_with_id(drop), by), options)
