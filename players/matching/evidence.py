"""What a row's birth, ids, club and rating say for or against each player of its name."""

from collections import defaultdict
from collections.abc import Callable, Collection, Mapping
from functools import lru_cache

from players.ids import fide_number
from players.matching.values import Doubt, Person
from players.models import Membership, Player
from players.names.words import words_of

RatingsOf = Callable[[list[int]], Mapping[int, int | None]]

# A rating decides when it is this near to one namesake's, and this far from every other's.
NEAR_RATING, FAR_RATING = 50, 250
# One person's ratings in two systems, or a year apart, are seldom further apart than this.
STRANGE_RATING = 500


def birth_differs(person: Person, known: Player) -> bool:
    if person.birth_year and known.birth_year and person.birth_year != known.birth_year:
        return True
    return _has_birthday(person) and _has_birthday(known) and person.birth_date != known.birth_date


def same_birth_year(person: Person, known: Player) -> bool:
    return person.birth_year is not None and person.birth_year == known.birth_year


def same_birth_date(person: Person, known: Player) -> bool:
    return _has_birthday(person) and person.birth_date == known.birth_date


def objection(person: Person, known: Player) -> Doubt | None:
    """Why a player who has the row's name, but not its id, cannot be taken for it."""
    if birth_differs(person, known):
        return Doubt.OTHER_BIRTH
    if person.national_id and not known.has_given_id:
        return Doubt.OTHER_ID
    if known.fide_id and fide_number(person.fide_id) not in (None, known.fide_id):
        return Doubt.OTHER_ID
    return None


def details_differ(person: Person, known: Player) -> bool:
    pairs = ((person.sex, known.sex), (person.federation, known.federation))
    return any(stated and stored and stated.upper() != stored for stated, stored in pairs)


def has_left(person: Person, known: Player) -> bool:
    return bool(known.left_on and person.plays_on and known.left_on < person.plays_on)


class Circumstances:
    """The clubs, past and present, and the ratings of some players."""

    def __init__(self, keys: Collection[int], ratings_of: RatingsOf | None) -> None:
        self._ratings = ratings_of(sorted(keys)) if ratings_of and keys else {}
        self._clubs: dict[int, set[frozenset[str]]] = defaultdict(set)
        for key, club in Membership.objects.filter(player__pk__among=keys).values_list("player_id", "club__name"):
            self._clubs[key].add(_club_words(club))

    def in_club(self, person: Person, key: int) -> bool:
        stated = _club_words(person.club)
        return bool(stated) and any(stated in (club, club | _team_numbers(stated)) for club in self._clubs.get(key, ()))

    def has_club(self, key: int) -> bool:
        return key in self._clubs

    def rating_gap(self, person: Person, key: int) -> int | None:
        rating = self._ratings.get(key)
        return abs(person.rating - rating) if person.rating and rating else None

    def near_in_rating(self, person: Person, key: int) -> bool:
        gap = self.rating_gap(person, key)
        return gap is not None and gap <= NEAR_RATING

    def far_in_rating(self, person: Person, key: int) -> bool:
        return (self.rating_gap(person, key) or 0) >= FAR_RATING

    def strange_in_rating(self, person: Person, key: int) -> bool:
        return (self.rating_gap(person, key) or 0) > STRANGE_RATING


def _has_birthday(who: Person | Player) -> bool:
    # Programs write the first of January where they know only the year.
    return who.birth_date is not None and (who.birth_date.month, who.birth_date.day) != (1, 1)


@lru_cache(maxsize=1 << 12)
def _club_words(name: str) -> frozenset[str]:
    return frozenset(word.plain if word.plain in _NUMERALS else word.sound for word in words_of(name))


_NUMERALS = {"i", "ii", "iii", "iv", "v", "vi", "a", "b", "c", "d"}


def _team_numbers(words: frozenset[str]) -> set[str]:
    return {word for word in words if word in _NUMERALS or (word.isdigit() and len(word) < 3)}
