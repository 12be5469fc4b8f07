"""A tournament of teams: its matches with their boards, and a table for each division."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np

from elobook.queries.crosstables.values import Match, MatchBoard, MatchSide, Seat, StoredGame, Team
from elobook.queries.lines import LineTable, par
from elobook.queries.players import persons
from elobook.queries.values import Deferred, Person

WON, DRAWN, LOST = 2, 1, 0


class _Meeting(NamedTuple):
    """A match as it is stored, with its games from the top board down."""

    teams: tuple[str, str]
    games: list[StoredGame]

    @property
    def scores(self) -> list[float]:
        return [sum(game.scores[game.white_team != team] or 0 for game in self.games) for team in self.teams]

    @property
    def match_points(self) -> tuple[int | None, int | None]:
        first, second = self.scores
        to_play = sum(game.result is None for game in self.games)
        if abs(first - second) > to_play:
            return (WON, LOST) if first > second else (LOST, WON)
        if to_play:
            return None, None
        # Where nobody scored, both teams stayed away.
        return (DRAWN, DRAWN) if first else (LOST, LOST)


class League:
    """`numbers` and `team_of` have each player's start number and usual team."""

    def __init__(
        self,
        games: list[StoredGame],
        numbers: dict[int, int],
        team_of: dict[int, str],
        table: LineTable,
        public: Callable[[str], str],
    ) -> None:
        self.games, self.team_of, self.table, self.public = games, team_of, table, public
        self._meetings = _meetings(games, numbers)
        self._division_of = _divisions(meeting.teams for meeting in self._meetings)
        self.has_divisions = len(set(self._division_of.values())) > 1

    def matches(self, *, number: int | None = None, team: str = "") -> Sequence[Match]:
        """By round and division. `team` is a name as the public reads it."""
        chosen = [
            meeting
            for meeting in self._meetings
            if number in (None, meeting.games[0].round) and (not team or team in map(self.public, meeting.teams))
        ]
        chosen.sort(key=lambda meeting: (meeting.games[0].round or 0, self._division_of[meeting.teams[0]]))
        return Deferred(chosen, self._matches)

    def _matches(self, meetings: list[_Meeting]) -> list[Match]:
        people = persons({key for meeting in meetings for game in meeting.games for key, _team in game.seats()})
        return [
            Match(
                round=meeting.games[0].round,
                date=min(filter(None, (game.date for game in meeting.games)), default=None),
                division=self._division_of[meeting.teams[0]],
                teams=[*map(MatchSide, map(self.public, meeting.teams), meeting.scores, meeting.match_points)],
                boards=[_board(game, meeting.teams, people) for game in meeting.games],
            )
            for meeting in meetings
        ]

    def teams(self) -> list[Team]:
        """By division, match points and game points. Teams that are equal in both share a place."""
        teams = sorted(
            self._totals(), key=lambda team: (team.division is None, team.division, *_merit(team), team.name)
        )
        rows, places = Counter[int | None](), dict[object, int]()
        for team in teams:
            rows[team.division] += 1
            team.place = places.setdefault((team.division, _merit(team)), rows[team.division])
        return teams

    def _totals(self) -> Iterable[Team]:
        if not self.team_of:
            return
        members, games, scores = defaultdict(set), Counter[str](), defaultdict[str, float](float)
        for player, team in self.team_of.items():
            members[team].add(player)
        played_for = {}
        for game in self.games:
            for (player, team), score in zip(game.seats(), game.scores, strict=False):
                played_for[game.key, player] = team
                members[team].add(player)
                games[team] += game.is_played
                scores[team] += score or 0
        outcomes = Counter(pair for one in self._meetings for pair in zip(one.teams, one.match_points, strict=True))
        row_of = {team: row for row, team in enumerate(members.keys() | {""})}
        lines, own = self.table.tuples(), defaultdict[str, list[Any]](list)
        rows = np.zeros(len(lines), np.int32)
        for at, line in enumerate(lines):
            own[team := played_for.get((line.game, line.player), "")].append(line)
            rows[at] = row_of[team]
        performances = self.table.performances(rows)
        for team in filter(None, members):
            won, drawn, lost = (outcomes[team, points] for points in (WON, DRAWN, LOST))
            yield Team(
                name=self.public(team),
                division=self._division_of.get(team),
                place=0,
                match_points=WON * won + DRAWN * drawn,
                won=won,
                drawn=drawn,
                lost=lost,
                players=len(members[team]),
                games=games[team],
                score=scores[team],
                par=par(own[team]),
                performance=performances.get(row_of[team]),
            )


def _merit(team: Team) -> tuple[int, float]:
    return -team.match_points, -team.score


def _meetings(played: list[StoredGame], numbers: dict[int, int]) -> list[_Meeting]:
    """Games without a round go by their day. Boards without a number go by start number."""
    found = defaultdict(list)
    for game in played:
        if game.white_team and game.black_team and game.white_team != game.black_team:
            found[game.round or game.date, frozenset((game.white_team, game.black_team))].append(game)
    for games in found.values():
        games.sort(key=lambda game: (not game.board, game.board, min(numbers[key] for key, _ in game.seats())))
    return [_Meeting((games[0].white_team, games[0].black_team), games) for games in found.values()]


def _divisions(pairs: Iterable[tuple[str, str]]) -> dict[str, int]:
    """Numbered from 1, in the order of their first matches."""
    opponents = defaultdict(set)
    for first, second in pairs:
        opponents[first].add(second)
        opponents[second].add(first)
    division_of, number = dict[str, int](), 0
    for team in opponents:
        number += team not in division_of
        reached = {team} - division_of.keys()
        while reached:
            division_of.update(dict.fromkeys(reached, number))
            reached = {other for one in reached for other in opponents[one] if other not in division_of}
    return division_of


def _board(game: StoredGame, teams: tuple[str, str], people: dict[int, Person]) -> MatchBoard:
    white = Seat(people[game.white], game.colours[0], game.scores[0])
    black = Seat(people[game.black], game.colours[1], game.scores[1]) if game.black else Seat(None, None, 0)
    return MatchBoard(game.board, [white, black] if game.white_team == teams[0] else [black, white], game.spelling)
