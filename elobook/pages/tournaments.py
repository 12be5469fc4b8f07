"""The calendar of tournaments, and one tournament's standings, crosstable, teams and matches."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from elobook.keys import number_in
from elobook.pages.request import RATE_TABS, asked_page, asked_rate, public_page
from elobook.queries.crosstables.leagues import League
from elobook.queries.crosstables.scoreboard import Scoreboard
from elobook.queries.crosstables.values import Cell, Line
from elobook.queries.moment import Moment
from elobook.queries.tournaments import tournament_page
from players.lookup import holder_of_id

ROWS, MATCHES = 100, 12
# What a page of the crosstable may hold, so that it stays light however many rounds there are.
MOST_CELLS = 900
LARGEST_GRID = 24
VIEWS = ("crosstable", "teams", "matches")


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
    board, view = Scoreboard(moment, key), request.GET.get("view")
    view = view if view in VIEWS else ""
    context: dict[str, object] = {"tournament": board.outline(), "view": view, "has_teams": bool(board.team_of)}
    if view == "crosstable":
        context |= _squares(request, board)
    elif view in ("teams", "matches"):
        league = board.league()
        context["has_divisions"] = league.has_divisions
        context |= {"page": asked_page(request, league.teams(), ROWS)} if view == "teams" else _matches(request, league)
    else:
        context["page"] = asked_page(request, board.standings(), ROWS, _start_for(request.GET.get("player"), board))
    return render(request, "pages/tournament.html", context)


def _matches(request: HttpRequest, league: League) -> dict[str, object]:
    team, number = request.GET.get("team", ""), number_in(request, "round")
    page = asked_page(request, league.matches(number=number, team=team), MATCHES)
    # The address may hold any text, which is shown only if it is a team's name.
    return {"page": page, "round": number, "team": team if page else ""}


def _start_for(national_id: str | None, board: Scoreboard) -> int:
    """A player who comes from their own page lands on the page with their row."""
    if not national_id or len(board.order) <= ROWS:
        return 0
    player = holder.kept.pk if (holder := holder_of_id(national_id)) else None
    return board.order.index(player) // ROWS * ROWS if player in board.numbers else 0


def _is_all_play_all(standings: Sequence[Line]) -> bool:
    return len(standings) > 2 and all(
        len({cell.opponent for cell in line.results if cell.opponent}) == len(standings) - 1
        # The grid has no square for a bye that scores.
        and not any(cell.score for cell in line.results if not cell.opponent)
        for line in standings
    )


def _squares(request: HttpRequest, board: Scoreboard) -> dict[str, object]:
    """A column for each opponent where all play all, else one for each round, and a last for games without one."""
    row_of = {board.numbers[player]: row for row, player in enumerate(board.order, 1)}
    is_small = len(row_of) <= LARGEST_GRID
    standings = list(board.standings()) if is_small else board.standings()
    is_grid = is_small and _is_all_play_all(standings)
    rounds = [number or None for number in sorted(board.rounds, key=lambda number: not number)]
    columns: list[int | None] = [*(row_of.values() if is_grid else rounds)]
    widest = max([len(columns), 1, *map(len, board.games.values())])
    page = asked_page(request, standings, min(ROWS, max(2, MOST_CELLS // widest)))
    rows = []
    for row, line in enumerate(page, page.start + 1):
        games = defaultdict(list)
        for cell in line.results:
            opponent = row_of.get(cell.opponent or 0)
            games[opponent if is_grid else cell.round].append((cell, opponent))
        rows.append((row, line, [Square(games[column], is_grid and column == row) for column in columns]))
    return {"page": page, "rows": rows, "columns": columns, "is_grid": is_grid}
