"""Finding players, and their official, upcoming and live ratings."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from django.utils.translation import gettext as _

from elobook.queries.cursors import page_by
from elobook.queries.moment import Moment
from elobook.queries.standings import Span, holding, read_spans
from elobook.queries.values import ClubName, Missing, Page, Person
from players.clubs import main_clubs
from players.lookup import holder_of_id, holders_of_fide_ids, holders_of_ids
from players.models import Club, Player
from players.search import search_players
from ratings.models import Live
from tournaments.rates import Rate

# A player's key and a rate of play.
Slot = tuple[int, int]


@dataclass
class Figures:
    """`official` is on the list in force, `upcoming` on one published ahead of its date, `live` after every result.

    K and activity are those of the list in force.
    """

    official: int | None
    upcoming: int | None
    live: int | None
    k: int | None
    inactive: bool


@dataclass
class Ratings:
    standard: Figures
    rapid: Figures
    blitz: Figures


@dataclass
class Particulars(Person):
    sex: str | None
    birth_year: int | None
    fide_id: int | None
    is_guest: bool
    club: ClubName | None


@dataclass
class Card(Particulars):
    """A player, with the main club of today."""

    ratings: Ratings


class Playing(NamedTuple):
    """What a player would start an event on. A seed's K is for the rules to choose."""

    rating: int | None = None
    k: int | None = None
    is_seed: bool = False

    @classmethod
    def of(cls, card: Card, rate: Rate) -> "Playing":
        own, standard = getattr(card.ratings, rate.slug), card.ratings.standard.official
        return cls(own.official, own.k) if own.official else cls(standard, None, bool(standard))


def find_player(national_id: str) -> Player:
    """The record that stands for an id today: another, if this one was merged."""
    if not (holder := holder_of_id(national_id)):
        raise Missing(_("No player has the id %(id)s.") % {"id": national_id})
    return holder.kept


def search(moment: Moment, text: str, limit: int = 20) -> list[Card]:
    return cards(moment, search_players(text, limit=limit))


def by_ids(moment: Moment, national_ids: Sequence[str]) -> list[Card]:
    """Each player once, in the order asked for. A merged id gives whoever was kept, and an unknown one nobody."""
    found = holders_of_ids(national_ids)
    return cards(moment, list(dict.fromkeys(found[each].kept for each in national_ids if each in found)))


def by_fide_ids(moment: Moment, fide_ids: Sequence[int]) -> list[Card]:
    """As `by_ids`."""
    found = holders_of_fide_ids(fide_ids, include_withheld=False)
    return cards(moment, list(dict.fromkeys(found[each].kept for each in fide_ids if each in found)))


def player_page(moment: Moment, after: str | None = None, size: int = 100) -> Page[Card]:
    """Everyone, in the order of registration."""
    page = page_by(Player.objects.filter(merged_into=None, is_erased=False), ["pk"], after, size)
    return Page(cards(moment, page.rows), page.next)


def cards(moment: Moment, players: Sequence[Player], spans: Mapping[Slot, list[Span]] | None = None) -> list[Card]:
    keys = [player.pk for player in players]
    if not keys:
        return []
    if spans is None:
        spans = present_spans(moment, keys)
    moved = Live.objects.filter(player__pk__among=keys).values_list("player_id", "rate", "rating")
    live = {(key, rate): rating for key, rate, rating in moved}
    return cards_from(moment, players, spans, live, main_clubs(keys, moment.today))


def present_spans(moment: Moment, keys: Iterable[int]) -> dict[Slot, list[Span]]:
    """The standings on the list in force and on any published after it."""
    return read_spans(keys, Rate, moment.current or moment.published, moment.published) if moment.published else {}


def cards_from(
    moment: Moment,
    players: Sequence[Player],
    spans: Mapping[Slot, list[Span]],
    live: Mapping[Slot, int],
    clubs: Mapping[int, Club],
) -> list[Card]:
    """For a caller that has read the standings, the live ratings and the main clubs already."""
    current, upcoming = moment.current, moment.upcoming

    def rating(span: Span | None) -> int | None:
        return (span.rating or None) if span else None

    def figures(slot: Slot) -> Figures:
        held = spans.get(slot, ())
        official = holding(held, current)
        return Figures(
            official=rating(official),
            upcoming=rating(holding(held, upcoming)),
            live=(live[slot] or None) if slot in live else rating(holding(held, moment.published)),
            k=(official.k or None) if official else None,
            inactive=bool(official and current and official.rating and official.inactive_from <= current),
        )

    return [
        Card(
            **vars(_person(player)),
            sex=player.sex or None,
            birth_year=player.birth_year,
            fide_id=None if player.is_withheld else player.fide_id,
            is_guest=player.is_guest,
            club=club_name(clubs[player.pk]) if player.pk in clubs else None,
            ratings=Ratings(*(figures((player.pk, rate)) for rate in Rate)),
        )
        for player in players
    ]


def persons(keys: Iterable[int]) -> dict[int, Person]:
    """Old editions name records that have since been merged: those stand for whoever was kept."""
    if not (wanted := set(keys)):
        return {}
    records = list(Player.objects.filter(pk__among=wanted))
    kept = persons(record.merged_into_id for record in records if record.merged_into_id)
    return {record.pk: kept.get(record.merged_into_id or 0) or _person(record) for record in records}


def club_name(club: Club) -> ClubName:
    return ClubName(club.pk, club.name, club.region or None, club.code or None)


def _person(player: Player) -> Person:
    title, federation = player.title or None, player.federation or None
    return Person(player.national_id, player.public_name, title, federation, player.is_withheld)
