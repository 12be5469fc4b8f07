"""A player's games, each with its calculation or the reason that it has none."""

import datetime
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, Literal, NamedTuple

from django.db.models import Case, F, OuterRef, Q, QuerySet, Subquery, When
from django.db.models.functions import Coalesce

from elobook.queries import wording
from elobook.queries.cursors import page_by
from elobook.queries.lines import read_table
from elobook.queries.moment import Moment
from elobook.queries.players import persons
from elobook.queries.public_texts import public_texts
from elobook.queries.values import Page, Person, Reason, TournamentName
from elobook.queries.wording import Unrated
from players.models import Player
from ratings.months import Month
from ratings.rules.arithmetic import weigh_k
from ratings.rules.editions import Unit
from ratings.rules.layouts import Source, Verdict
from tournaments.models import Event, Game, Status
from tournaments.rates import RATE_SLUGS, Rate, RateName
from tournaments.results import FORFEITS, Result

Colour = Literal["white", "black"]


@dataclass
class GameLine:
    """One game as one player saw it. `month` is the list that rates it, and `difference` is after the limit.

    `weighted_k` is K times the event's `weight` in percent, and `limited_k` is that after the limit of K times games.
    `change` is `limited_k` times `score` minus `expected`. `unit` counts the player's units on the list, from 1.
    """

    id: int
    tournament: TournamentName
    rate: RateName
    month: Month | None
    round: int | None
    date: datetime.date | None
    opponent: Person | None
    colour: Colour | None
    result: str | None
    score: float | None
    counted: bool
    verdict: Reason
    rating: int | None = None
    rating_source: Reason | None = None
    opponent_rating: int | None = None
    opponent_source: Reason | None = None
    start_list: Month | None = None
    full_difference: int | None = None
    difference: int | None = None
    expected: float | None = None
    k: int | None = None
    limited_k: int | None = None
    k_reason: Reason | None = None
    change: float | None = None
    rules: Reason | None = None
    unit: int | None = None
    weight: int | None = None
    weighted_k: int | None = None
    team: str | None = None


class Played(NamedTuple):
    """A game as it is entered today."""

    id: int
    tournament: int
    tournament_name: str
    rate: int
    status: str
    month: int | None
    round: int | None
    date: datetime.date | None
    white: int
    black: int | None
    result: int | None
    start: datetime.date
    white_team: str
    black_team: str
    colours_known: bool

    def opponent_of(self, player: int) -> int | None:
        return self.black if self.white == player else self.white

    def half_points_of(self, player: int) -> int:
        return 0 if self.result is None else Result(self.result).half_points[self.white != player]


def with_months(games: QuerySet[Game]) -> QuerySet[Game]:
    """`month` is the list that rates a game. A bye belongs to no event, and goes with the games around it."""
    around = Q(part=0) | Q(first_day__lte=OuterRef("date"), last_day__gte=OuterRef("date"))
    events = Event.objects.filter(around, tournament=OuterRef("tournament")).order_by("month").values("month")
    return games.annotate(month=Case(When(black=None, then=Subquery(events[:1])), default=F("event__month")))


def games_of(player: Player, rate: Rate | None = None) -> QuerySet[Game]:
    games = Game.objects.filter(Q(white=player) | Q(black=player))
    return games if rate is None else games.filter(tournament__rate=rate)


def read_played(games: QuerySet[Game]) -> list[Played]:
    """The games come from `with_months`."""
    of_tournament = ("tournament_id", "tournament__name", "tournament__rate", "tournament__status")
    own = ("month", "round", "date", "white_id", "black_id", "result", "tournament__start")
    particulars = ("white_team", "black_team", "colours_known")
    return [Played(*row) for row in games.values_list("pk", *of_tournament, *own, *particulars)]


def player_games(
    moment: Moment,
    player: Player,
    rate: Rate | None = None,
    opponent: Player | None = None,
    tournament: int | None = None,
    after: str | None = None,
    size: int | None = 100,
) -> Page[GameLine]:
    """The newest tournament first, and in it the last round."""
    games = games_of(player, rate).annotate(day=F("tournament__start"), order=Coalesce("round", 0))
    if opponent:
        games = games.filter(Q(white=opponent) | Q(black=opponent))
    if tournament is not None:
        games = games.filter(tournament_id=tournament)
    page = page_by(games, ("-day", "-tournament_id", "-order", "-pk"), after, size)
    found = {
        game.id: game for game in read_played(with_months(Game.objects.filter(pk__among=[one.pk for one in page])))
    }
    played = [found[game.pk] for game in page]

    months = {game.month for game in played if game.month}
    lines = read_table(moment, [player.pk], {game.rate for game in played}, months).by_game()
    teller = Teller(moment, player.pk, [game.opponent_of(player.pk) for game in played])
    return Page([teller.tell(game, lines.get((game.id, player.pk))) for game in played], page.next)


class Teller:
    """Writes out one player's games. A sentence is translated once, however many games share it."""

    def __init__(self, moment: Moment, player: int, opponents: Sequence[int | None]) -> None:
        rulebook = moment.rulebook
        self.moment, self.player, self.rulebook = moment, player, rulebook
        self.public = public_texts(moment)
        self.people = persons(key for key in opponents if key)
        self.verdict, self.source = cache(wording.verdict), cache(wording.source)
        self.k_reason = cache(lambda reason, month: wording.k_reason(reason, rulebook.at(month)))
        self.rules = cache(lambda month: wording.edition_of_rules(rulebook.at(month), month))

    def tell(self, game: Played, line: Any | None) -> GameLine:
        told = self.rated(line, game.tournament_name, game.date) if line else self._unrated(game)
        told.team = self.public(game.white_team if game.white == self.player else game.black_team) or None
        told.colour = told.colour if game.colours_known else None
        return told

    def _unrated(self, game: Played) -> GameLine:
        opponent = game.opponent_of(self.player)
        why = self._why_unrated(game)
        return GameLine(
            id=game.id,
            tournament=TournamentName(game.tournament, self.public(game.tournament_name)),
            rate=RATE_SLUGS[game.rate],
            month=Month(game.month) if game.month and why not in (Unrated.BEFORE_OPENING, Unrated.WITHDRAWN) else None,
            round=game.round,
            date=game.date,
            opponent=self.people[opponent] if opponent else None,
            colour=None if opponent is None else "white" if game.white == self.player else "black",
            result=None if game.result is None else Result(game.result).spelling,
            score=None if game.result is None else game.half_points_of(self.player) / 2,
            counted=False,
            verdict=wording.unrated(why),
        )

    def rated(self, line: Any, tournament_name: str, date: datetime.date | None) -> GameLine:
        """From the line alone, so that an old edition reads as it did whatever became of the game."""
        counted, has_both = line.verdict == Verdict.COUNTED, bool(line.rating and line.opponent_rating)
        previous = self.rulebook.calendar.list_before(line.month)
        return GameLine(
            id=line.game,
            tournament=TournamentName(line.tournament, self.public(tournament_name)),
            rate=RATE_SLUGS[line.rate],
            month=Month(line.month),
            round=line.round or None,
            date=date,
            opponent=self.people.get(line.opponent),
            colour="white" if line.is_white else "black",
            result=Result(line.score if line.is_white else 2 - line.score).spelling,
            score=line.score / 2,
            counted=counted,
            verdict=self.verdict(line.verdict),
            rating=line.rating or None,
            rating_source=self.source(line.source, line.start_list, previous),
            opponent_rating=line.opponent_rating or None,
            opponent_source=self.source(line.opponent_source, line.start_list, previous),
            start_list=Month(line.start_list),
            full_difference=line.rating - line.opponent_rating if has_both else None,
            difference=line.difference if has_both else None,
            expected=line.expected / 100 if has_both else None,
            k=line.k if counted else None,
            limited_k=line.limited_k if counted else None,
            k_reason=self.k_reason(line.k_reason, self._month_of_k(line, previous)),
            change=line.change / 100 if counted else None,
            rules=self.rules(line.event_month),
            unit=line.unit,
            weight=line.weight,
            weighted_k=int(weigh_k(line.k, line.weight)) if counted else None,
        )

    def _month_of_k(self, line: Any, previous: int) -> int:
        """Whose rules chose this line's K."""
        unit = self.rulebook.at(line.month).unit
        if line.source == Source.START_LIST:
            return int(line.start_list)
        if line.source in (Source.PREVIOUS_LIST, Source.LIST_BEFORE) and not unit.is_running:
            return previous
        return int(line.event_month if unit == Unit.START_LIST else line.month)

    def _why_unrated(self, game: Played) -> Unrated:
        if game.status == Status.WITHDRAWN:
            return Unrated.WITHDRAWN
        if game.result is None:
            return Unrated.NOT_PLAYED_YET
        if game.black is None:
            return Unrated.BYE
        if not Result(game.result).is_played:
            return Unrated.FORFEIT if game.result in FORFEITS else Unrated.UNRATED_RESULT
        if game.month and self.moment.opening and game.month <= self.moment.opening:
            return Unrated.BEFORE_OPENING
        return Unrated.NOT_RATED_YET
