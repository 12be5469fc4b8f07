"""Clubs: their rosters, averages and recent results."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from django.db.models import Count, Q
from django.utils.translation import gettext as _

from elobook.queries.cursors import page_by
from elobook.queries.lines import read_table, total_change
from elobook.queries.lists.filters import require_region
from elobook.queries.moment import Moment
from elobook.queries.players import Card, cards, club_name, present_spans
from elobook.queries.standings import holding
from elobook.queries.tournaments import Summary, summaries
from elobook.queries.values import LARGEST_KEY, ClubName, Deferred, Missing, Page
from players.clubs import member_on
from players.models import Club, Membership, Player
from tournaments.models import Entry, Event, Game, Status, Tournament
from tournaments.rates import RATE_SLUGS, Rate, RateName
from tournaments.results import OVER_THE_BOARD, Result

RECENT_RESULTS = 10
TOP_BOARDS = 10
_HALF_POINTS: dict[int | None, tuple[int, int]] = {result: result.half_points for result in Result}


@dataclass
class ClubSummary(ClubName):
    members: int


@dataclass
class Member(Card):
    is_main: bool


@dataclass
class Average:
    """Of the members' official ratings: all who are rated, and the ten highest."""

    rate: RateName
    rated_players: int
    average: int | None
    top_ten: int | None


@dataclass
class ClubResult:
    """What today's members did in one tournament, together."""

    tournament: Summary
    players: int
    games: int
    score: float
    change: float | None


@dataclass
class ClubOutline(ClubSummary):
    averages: list[Average]
    recent: list[ClubResult]


@dataclass
class ClubDetail(ClubOutline):
    roster: list[Member]


def all_clubs(moment: Moment, text: str = "") -> Sequence[ClubSummary]:
    """By name; if asked, those whose name, region or code has a text. SQLite knows the letter case of ASCII only."""
    wanted = text.casefold()
    clubs = [club for club in Club.objects.all() if wanted in f"{club.name} {club.region} {club.code}".casefold()]
    return Deferred(sorted(clubs, key=lambda club: club.name.casefold()), partial(_counted, moment))


def club_page(moment: Moment, region: str = "", after: str | None = None, size: int = 100) -> Page[ClubSummary]:
    """By id, which a rename leaves alone."""
    found = Club.objects.all()
    if region:
        require_region(region)
        found = found.filter(region=region)
    page = page_by(found, ["pk"], after, size)
    return Page(_counted(moment, page.rows), page.next)


def _counted(moment: Moment, clubs: list[Club]) -> list[ClubSummary]:
    held = Membership.objects.filter(member_on(moment.today), club__pk__among=[club.pk for club in clubs])
    members = dict(held.values_list("club_id").annotate(members=Count("*")))
    return [ClubSummary(**vars(club_name(club)), members=members.get(club.pk, 0)) for club in clubs]


def regions() -> list[str]:
    return list(Club.objects.exclude(region="").order_by("region").values_list("region", flat=True).distinct())


def find_club(key: int) -> Club:
    if 0 < key <= LARGEST_KEY and (found := Club.objects.filter(pk=key).first()):
        return found
    raise Missing(_("No club has the id %(id)s.") % {"id": key})


def club(moment: Moment, key: int) -> ClubDetail:
    roll = Roll(moment, key)
    return ClubDetail(**vars(roll.outline()), roster=list(roll.members()))


class Roll:
    """Today's members by official standard rating, the inactive and the unrated included."""

    def __init__(self, moment: Moment, key: int) -> None:
        self.moment, self.club = moment, find_club(key)
        stays = self.club.memberships.filter(member_on(moment.today), player__merged_into=None, player__is_erased=False)
        self.is_main = dict(stays.values_list("player_id", "is_main"))
        self.spans = present_spans(moment, self.is_main)
        in_force = ((slot, holding(spans, moment.current)) for slot, spans in self.spans.items())
        # By player and rate of play.
        self.official = {slot: span.rating for slot, span in in_force if span and span.rating}

    def members(self) -> Sequence[Member]:
        standard = Rate.STANDARD.value
        return Deferred(
            sorted(self.is_main, key=lambda key: (-self.official.get((key, standard), 0), key)), self._cards
        )

    def _cards(self, keys: list[int]) -> list[Member]:
        records = {player.pk: player for player in Player.objects.filter(pk__among=keys)}
        found = zip(keys, cards(self.moment, [records[key] for key in keys], self.spans), strict=True)
        return [Member(**vars(card), is_main=self.is_main[key]) for key, card in found]

    def outline(self) -> ClubOutline:
        return ClubOutline(
            **vars(club_name(self.club)),
            members=len(self.is_main),
            averages=list(map(self._average, Rate)),
            recent=_recent_results(self.moment, set(self.is_main)),
        )

    def _average(self, rate: Rate) -> Average:
        ratings = sorted((rating for slot, rating in self.official.items() if slot[1] == rate), reverse=True)

        def mean(values: list[int]) -> int | None:
            return (2 * sum(values) + len(values)) // (2 * len(values)) if values else None

        return Average(RATE_SLUGS[rate], len(ratings), mean(ratings), mean(ratings[:TOP_BOARDS]))


def _recent_results(moment: Moment, members: set[int]) -> list[ClubResult]:
    entered = Entry.objects.filter(player__pk__among=members).values("tournament_id")
    begun = Tournament.objects.filter(pk__in=entered, start__lte=moment.today).exclude(status=Status.WITHDRAWN)
    latest = list(begun.order_by("-start", "-pk")[:RECENT_RESULTS])
    keys = [tournament.pk for tournament in latest]
    games = Game.objects.filter(Q(white__pk__among=members) | Q(black__pk__among=members), tournament__pk__among=keys)
    # By tournament: the member, the result and the member's half points.
    sides: dict[int, list[tuple[int, int | None, int]]] = defaultdict(list)
    for tournament, white, black, result in games.values_list("tournament_id", "white_id", "black_id", "result"):
        to_white, to_black = _HALF_POINTS.get(result, (0, 0))
        if white in members:
            sides[tournament].append((white, result, to_white))
        if black in members:
            sides[tournament].append((black, result, to_black))
    players = {side[0] for own in sides.values() for side in own}
    months = Event.objects.filter(tournament__pk__among=keys).values_list("month", flat=True)
    table = read_table(moment, players, {tournament.rate for tournament in latest}, months)
    return [
        ClubResult(
            tournament,
            players=len({player for player, _result, _points in own}),
            games=sum(result in OVER_THE_BOARD for _player, result, _points in own),
            score=sum(half_points for _player, _result, half_points in own) / 2,
            change=total_change(table.of_tournament(tournament.id).tuples(), moment.rulebook),
        )
        for tournament in summaries(moment, latest)
        if (own := sides[tournament.id])
    ]
