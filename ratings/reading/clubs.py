"""Clubs: their rosters, averages and recent results."""

from collections import defaultdict
from dataclasses import dataclass

from django.db.models import Count, Q
from django.utils.translation import gettext as _

from players.memberships import member_on
from players.models import Club, Membership
from ratings.reading import lines as figures
from ratings.reading.cursors import read_cursor, write_cursor
from ratings.reading.games import Played, read_played, with_months
from ratings.reading.list_query import require_region
from ratings.reading.moment import Moment
from ratings.reading.players import Card, cards, club_name
from ratings.reading.tournaments import Summary, summaries
from ratings.reading.values import LARGEST_KEY, RATE_SLUGS, ClubName, Missing, Page, RateName
from tournaments.formats.results import Result
from tournaments.models import Entry, Game, Status, Tournament

RECENT_RESULTS = 10
TOP_BOARDS = 10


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
class ClubDetail(ClubSummary):
    averages: list[Average]
    recent: list[ClubResult]
    roster: list[Member]


def all_clubs(moment: Moment, region: str = "") -> list[ClubSummary]:
    """By name."""
    return sorted(club_page(moment, region, size=None).rows, key=lambda club: club.name.casefold())


def club_page(moment: Moment, region: str = "", after: str | None = None, size: int | None = 100) -> Page[ClubSummary]:
    """By id, which a rename leaves alone."""
    found = Club.objects.filter(pk__gt=read_cursor(after, 0)[0] if after else 0).order_by("pk")
    if region:
        require_region(region)
        found = found.filter(region=region)
    clubs = list(found[: size and size + 1])
    held = Membership.objects.filter(member_on(moment.today), club__pk__among=[club.pk for club in clubs])
    members = dict(held.values_list("club_id").annotate(Count("pk")))
    rows = [ClubSummary(**vars(club_name(club)), members=members.get(club.pk, 0)) for club in clubs[:size]]
    return Page(rows, write_cursor(rows[-1].id) if len(clubs) > len(rows) else None)


def regions() -> list[str]:
    return list(Club.objects.exclude(region="").order_by("region").values_list("region", flat=True).distinct())


def find_club(key: int) -> Club:
    if not (found := Club.objects.filter(pk=key).first() if 0 < key <= LARGEST_KEY else None):
        raise Missing(_("No club has the id %(id)s.") % {"id": key})
    return found


def roster(moment: Moment, key: int) -> list[Member]:
    """Today's members by official standard rating, the inactive and the unrated included."""
    return list(_members(moment, find_club(key)).values())


def club(moment: Moment, key: int) -> ClubDetail:
    found = find_club(key)
    members = _members(moment, found)
    return ClubDetail(
        **vars(club_name(found)),
        members=len(members),
        averages=[_average(rate, list(members.values())) for rate in RATE_SLUGS],
        recent=_recent_results(moment, set(members)),
        roster=list(members.values()),
    )


def _members(moment: Moment, found: Club) -> dict[int, Member]:
    stays = found.memberships.filter(member_on(moment.today), player__merged_into=None, player__is_erased=False)
    held = list(stays.select_related("player"))
    members = {
        stay.player_id: Member(**vars(card), is_main=stay.is_main)
        for stay, card in zip(held, cards(moment, [stay.player for stay in held]), strict=True)
    }
    return dict(sorted(members.items(), key=lambda item: (-(item[1].ratings.standard.official or 0), item[0])))


def _average(rate: RateName, members: list[Member]) -> Average:
    ratings = sorted(filter(None, (getattr(member.ratings, rate).official for member in members)), reverse=True)

    def mean(values: list[int]) -> int | None:
        return (2 * sum(values) + len(values)) // (2 * len(values)) if values else None

    return Average(rate, len(ratings), mean(ratings), mean(ratings[:TOP_BOARDS]))


def _recent_results(moment: Moment, members: set[int]) -> list[ClubResult]:
    entered = Entry.objects.filter(player__pk__among=members).values("tournament_id")
    begun = Tournament.objects.filter(pk__in=entered, start__lte=moment.today).exclude(status=Status.WITHDRAWN)
    recent = summaries(begun.order_by("-start", "-pk")[:RECENT_RESULTS])
    theirs = Q(white__pk__among=members) | Q(black__pk__among=members)
    played = read_played(with_months(Game.objects.filter(theirs, tournament__pk__among=[each.id for each in recent])))
    sides: dict[int, list[tuple[Played, int]]] = defaultdict(list)
    for game in played:
        sides[game.tournament] += [(game, player) for player in (game.white, game.black) if player in members]
    players = {player for own in sides.values() for _game, player in own}
    lines = figures.read_lines(
        moment, players, {game.rate for game in played}, {game.month or 0 for game in played} - {0}
    )
    return [
        ClubResult(
            tournament,
            players=len({player for _game, player in own}),
            games=sum(game.result is not None and game.result <= Result.WHITE_WINS for game, _player in own),
            score=sum(game.half_points_of(player) for game, player in own) / 2,
            change=figures.change([lines[game.id, player] for game, player in own if (game.id, player) in lines]),
        )
        for tournament in recent
        if (own := sides[tournament.id])
    ]
