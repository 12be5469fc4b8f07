"""A stored tournament, as its arbiter might send it again."""

import datetime
from collections import Counter

from tests.elobook.operations.reports.sheets import sheet
from tournaments.models import Game, Status
from tournaments.rates import Rate
from tournaments.results import Result

WAYS = {"renamed", "a week earlier", "another rate", "no dates", "no rounds", "reversed", "longer", "in two files"}


def resent(tournament, ways):
    """The files, their rate of play, and how many new games they hold."""
    shift = datetime.timedelta(7 * ("a week earlier" in ways))
    rate = Rate((tournament.rate + ("another rate" in ways)) % 3)
    # Across other days or rates of play, it is by their rounds that games are known.
    has_rounds = "no rounds" not in ways or shift or rate != tournament.rate
    games = tournament.games.order_by("round", "pk")
    games = list(games.values_list("round", "white__national_id", "black__national_id", "result", "date"))
    if "longer" in ways:
        games.append((max(game[0] or 0 for game in games) + 1, *games[0][1:3], Result.DRAW, tournament.end))
    rows = [
        f"{(has_rounds and number) or ''},{white},{black},{'' if result is None else Result(result).spelling},"
        f"{day - shift if day and 'no dates' not in ways else ''}"
        for number, white, black, result, day in games
    ]
    parts = [rows[:-1], rows[-1:]] if "in two files" in ways and has_rounds else [rows]
    title = {
        "name": tournament.name + " 2024" * ("renamed" in ways),
        "start": tournament.start - shift,
        "end": tournament.end - shift,
    }
    files = [sheet(*(part[::-1] if "reversed" in ways else part), more="date", **title) for part in parts]
    return files, rate, int("longer" in ways)


def results_to_be_rated():
    games = Game.objects.exclude(tournament__status=Status.WITHDRAWN).filter(result__lte=Result.WHITE_WINS)
    return Counter(games.values_list("white", "black", "result"))
