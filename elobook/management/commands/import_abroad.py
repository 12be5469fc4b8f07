from functools import partial
from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser
from django.utils.translation import gettext as _

from elobook.accounts.roles import command_actor
from elobook.formats.reports.scorecards import read_scorecard
from elobook.formats.tables.options import BY_COMMAND
from elobook.management import arguments
from elobook.management.arguments import player_with_id
from elobook.management.files import add_choices, choices_in, content_of, guess_lines
from elobook.management.registry_command import RegistryCommand
from elobook.operations.files import read_options, remember_columns
from elobook.operations.reports.abroad.enter import BadGames, Trip, enter_games_abroad
from elobook.operations.reports.abroad.opponents import is_player
from ledger.writing import Refused, writing
from tournaments.findings import Findings
from tournaments.rates import RATES_BY_SLUG, Rate


class Command(RegistryCommand):
    help = _("Store one player's games in a foreign event. The opponents become guests.")

    def add_arguments(self, parser: CommandParser) -> None:
        add = parser.add_argument
        add("player", metavar="PLAYER", help=_("our player's id"))
        add("file", type=Path, metavar="FILE", help=_("a sheet with a row for each game, or the event's whole report"))
        add("--name", default="", help=_("the event's; a report's own is the default, as for what follows"))
        add("--place", default="")
        add("--start", type=arguments.day, metavar="YYYY-MM-DD")
        add("--end", type=arguments.day, metavar="YYYY-MM-DD")
        add("--rate", type=str.lower, choices=RATES_BY_SLUG)
        add("--late", action="store_true", help=_("rate it although it has missed its third list"))
        add("--allow-duplicate", action="store_true", help=_("store the games, however like stored ones they are"))
        add_choices(parser, of_reports=True)
        arguments.add_dry_run(parser)

    def handle(self, *args: Any, file: Path, dry_run: bool, **options: Any) -> None:
        player, findings = player_with_id(options["player"]).kept, Findings()
        is_ours = partial(is_player, player=player)
        how = read_options(BY_COMMAND, choices_in(options))
        games, event, guesses = read_scorecard(content_of(file), is_ours, findings, how)
        for line in guess_lines(guesses, in_full=dry_run or bool(findings.errors)):
            self.stderr.write(f"{file.name}: {line}")
        if findings.errors:
            raise BadGames(findings, file.name)
        name, place, start, end = (options[key] or getattr(event, key) for key in ("name", "place", "start", "end"))
        if not (name and start and end):
            raise Refused(_("Give the event's --name, --start and --end."))
        rate = RATES_BY_SLUG.get(options["rate"], event.rate or Rate.STANDARD)
        trip = Trip(player, name, start, end, rate, place, options["late"], options["allow_duplicate"])
        with writing(dry_run=dry_run):
            outcome = enter_games_abroad(trip, games, command_actor(), file.name)
            remember_columns([guesses])
        for line in Findings([*findings, *outcome.warnings]).warning_lines(file.name, _):
            self.stderr.write(line)
        for game in outcome.games:
            effect = game.verdict.text if game.change is None else f"{game.change:+.2f}"
            cells = (game.round, game.opponent and game.opponent.name, game.opponent_rating, game.result, effect)
            self.stdout.write("\t".join(str(cell or "-") for cell in cells))
        if calculation := outcome.calculation:
            figures = {"name": player, "month": calculation.month, "rating": calculation.rating or _("unrated")}
            self.stdout.write(_("%(name)s on the list of %(month)s, as things stand: %(rating)s") % figures)
