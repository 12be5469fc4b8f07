"""The calendar of tournaments, and one tournament's standings and crosstable."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from elobook.pages.answering import RATE_TABS, asked_page, asked_rate, public_page
from ratings.reading.crosstables import Cell, Line, crosstable
from ratings.reading.moment import Moment
from ratings.reading.tournaments import tournament_page

ROWS = 100
# What a page of the crosstable may hold, so that it stays light however many rounds there are.
MOST_CELLS = 900
LARGEST_GRID = 24


class Square(NamedTuple):
    """One square of the crosstable: its games, each with the opponent's row."""

    games: list[tuple[Cell, int | None]]
    is_self: bool = False


@public_page
def calendar(request: HttpRequest, moment: Moment) -> HttpResponse:
    rate, typed = asked_rate(request), request.GET.get("q", "").strip()
    page = tournament_page(moment, rate=rate, search=typed, after=request.GET.get("after"))
    context = {"page": page, "rate": request.GET.get("rate", ""), "rates": RATE_TABS, "asked": typed}
    return render(request, "pages/tournaments.html", context)


@public_page
def tournament(request: HttpRequest, moment: Moment, key: int) -> HttpResponse:
    table = crosstable(moment, key)
    context: dict[str, object] = {"tournament": table, "view": request.GET.get("view", "")}
    if context["view"] == "crosstable":
        context |= _squares(request, table.standings, table.rounds)
    elif context["view"] == "teams":
        context["page"] = asked_page(request, table.teams, ROWS)
    else:
        # A player who comes from their own page lands on the page with their row.
        row = next((row for row, line in enumerate(table.standings) if line.player.id == request.GET.get("player")), 0)
        context["page"] = asked_page(request, table.standings, ROWS, by_default=row // ROWS + 1)
    return render(request, "pages/tournament.html", context)


def _squares(request: HttpRequest, standings: Sequence[Line], rounds: Sequence[int]) -> dict[str, object]:
    """A column for each opponent where all play all, else one for each round."""
    row_of = {line.number: row for row, line in enumerate(standings, 1)}
    is_grid = 2 < len(standings) <= LARGEST_GRID and all(
        len({cell.opponent for cell in line.results if cell.opponent}) == len(standings) - 1
        # The grid has no square for a bye that scores.
        and not any(cell.score for cell in line.results if not cell.opponent)
        for line in standings
    )
    columns: list[int | None] = [*(row_of.values() if is_grid else rounds)]
    if not is_grid and any(cell.round is None for line in standings for cell in line.results):
        columns.append(None)
    widest = max([len(columns), 1, *(len(line.results) for line in standings)])
    page = asked_page(request, standings, min(ROWS, max(2, MOST_CELLS // widest)))
    rows = []
    for row, line in enumerate(page, page.start_index()):
        games = defaultdict(list)
        for cell in line.results:
            opponent = row_of.get(cell.opponent or 0)
            games[opponent if is_grid else cell.round].append((cell, opponent))
        rows.append((row, line, [Square(games[column], is_grid and column == row) for column in columns]))
    return {"page": page, "rows": rows, "columns": columns, "is_grid": is_grid}
