"""Putting each row of a report on the right person, or saying why that takes an officer."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import combinations, starmap

from ledger.database import snapshot
from players.ids import fide_number, stated_id
from players.matching.candidates import Candidates
from players.matching.evidence import (
    Circumstances,
    RatingsOf,
    birth_differs,
    details_differ,
    has_left,
    objection,
    same_birth_date,
    same_birth_year,
)
from players.matching.remembered import recall
from players.matching.values import Doubt, IdKind, Match, Person
from players.names.likeness import Likeness, likeness
from players.names.words import surname_length, words_of

MOST_CANDIDATES = 12

# A player's key, a doubt, or neither.
Verdict = int | Doubt | None


def match_people(
    people: Sequence[Person], *, ids: IdKind | None = None, ratings_of: RatingsOf | None = None
) -> list[Match]:
    """One match for each person. `ids` says what the FIDE column holds; without it, the registry shows which."""
    registry = Candidates()
    with snapshot():
        picks = recall(people)
        written = {stated_id(text) for one in people for text in (one.national_id, one.fide_id, _cell(one))}
        registry.read_ids(written - {""}, {key for picked in picks for key in picked})
        column = ids or _kind_of_ids(people, registry)
        rows = [_understood(person, column, registry, is_told=ids is not None) for person in people]
        unsettled = [row for row in rows if not _is_plain_from_id(row, registry)]
        names = {row.name for row in unsettled if row.name}
        registry.read_names(names)
        judge = _Judge(registry, Circumstances({key for name in names for key in registry.named(name)}, ratings_of))
    return _kept_apart(rows, [judge.match(row, picked) for row, picked in zip(rows, picks, strict=True)])


def _cell(person: Person) -> str:
    return person.name.strip() if person.name_may_be_id else ""


def _bears_out(person: Person, key: int | None, registry: Candidates) -> bool:
    return key is not None and registry.likeness(person.name, key) > Likeness.DIFFERENT


def _kind_of_ids(people: Sequence[Person], registry: Candidates) -> IdKind:
    column = [(person, written) for person in people if (written := stated_id(person.fide_id))]
    as_fide = sum(_bears_out(one, registry.with_fide_id(written), registry) for one, written in column)
    as_national = sum(_bears_out(one, registry.with_national_id(written), registry) for one, written in column)
    return "national" if as_national > as_fide else "fide"


def _understood(person: Person, column: IdKind, registry: Candidates, *, is_told: bool) -> Person:
    """The row with each id in its proper place, and without a name where that was an id."""
    name, national, fide = person.name.strip(), stated_id(person.national_id), stated_id(person.fide_id)
    if fide and not is_told:
        # Files mix the two kinds, so an id that leads to the row's own name outranks the column.
        holders: dict[IdKind, int | None] = {
            "fide": registry.with_fide_id(fide),
            "national": registry.with_national_id(fide),
        }
        fitting = [kind for kind, key in holders.items() if _bears_out(person, key, registry)]
        column = fitting[0] if len(fitting) == 1 else column
    if fide and column == "national":
        national, fide = national or fide, ""
    if (cell := _cell(person)) and not national and not fide:
        is_national = registry.with_national_id(cell) is not None
        if fide_number(cell) and (column == "fide" if is_told else not is_national and registry.with_fide_id(cell)):
            name, fide = "", cell
        elif is_national or cell.isdigit():
            name, national = "", cell
    year = person.birth_date.year if person.birth_date else person.birth_year
    return person._replace(name=name, national_id=national, fide_id=fide if fide_number(fide) else "", birth_year=year)


def _holders(row: Person, registry: Candidates) -> list[int]:
    keys = (registry.with_national_id(row.national_id), registry.with_fide_id(row.fide_id))
    return [key for key in dict.fromkeys(keys) if key is not None]


def _doubt_of_id(row: Person, holders: list[int], registry: Candidates) -> Doubt | None:
    known = registry.players[holders[0]]
    if known.is_erased:
        return Doubt.ERASED
    if row.name and not _bears_out(row, known.key, registry):
        return Doubt.ID_OF_OTHER_NAME
    if len(holders) > 1 or (row.fide_id and known.fide_id and registry.with_fide_id(row.fide_id) is None):
        return Doubt.IDS_DISAGREE
    return Doubt.OTHER_BIRTH if birth_differs(row._replace(birth_date=None), known) else None


def _is_plain_from_id(row: Person, registry: Candidates) -> bool:
    holders = _holders(row, registry)
    if not holders or _doubt_of_id(row, holders, registry):
        return False
    return not row.name or registry.likeness(row.name, holders[0]) == Likeness.SAME


def _has_only_initials(name: str) -> bool:
    """Whether a letter stands for the given name."""
    words = words_of(name)
    given = words[surname_length(name) :]
    return any(word.is_initial for word in words) and sum(not word.is_initial for word in given) <= ("," not in name)


class _Judge:
    def __init__(self, registry: Candidates, circumstances: Circumstances) -> None:
        self.registry, self.circumstances = registry, circumstances

    def match(self, row: Person, picked: dict[int, int]) -> Match:
        holders, named = _holders(row, self.registry), self.registry.named(row.name)
        verdict = self._by_id(row, holders, named) if holders else self._by_name(row, named)
        if picked and [*picked] != [verdict]:
            stands = not isinstance(verdict, int) and self._pick_stands(row, picked, [*holders, *named])
            verdict = next(iter(picked)) if stands else Doubt.CHOSEN_BEFORE
        understood = row.national_id, fide_number(row.fide_id)
        if not isinstance(verdict, Doubt):
            return Match(verdict, None, (), *understood)
        likeliest = sorted(named, key=lambda key: self._unlikeliness(row, key, named[key]))
        return Match(
            None, verdict, tuple(dict.fromkeys([*picked, *holders, *likeliest]))[:MOST_CANDIDATES], *understood
        )

    def _by_id(self, row: Person, holders: list[int], named: dict[int, Likeness]) -> Verdict:
        if doubt := _doubt_of_id(row, holders, self.registry):
            return doubt
        if not row.name or (found := self.registry.likeness(row.name, holders[0])) == Likeness.SAME:
            return holders[0]
        # Daniel and Daniela may well have neighbouring ids.
        known = self.registry.players[holders[0]]
        if max(named.values(), default=found) > found or details_differ(row, known) or birth_differs(row, known):
            return Doubt.ID_OF_OTHER_NAME
        return holders[0]

    def _by_name(self, row: Person, named: dict[int, Likeness]) -> Verdict:
        players = self.registry.players
        closest = max(named.values(), default=Likeness.DIFFERENT)
        if closest <= Likeness.SIMILAR:
            return Doubt.SIMILAR_NAME if any(not objection(row, players[key]) for key in named) else None
        least = Likeness.SHORTENED if closest == Likeness.SAME else Likeness.SOUNDS_SAME
        if len(words_of(row.name)) == 1:  # it may be anyone's surname
            least = Likeness.SIMILAR
        namesakes = [key for key, found in named.items() if found >= least]
        possible = [key for key in namesakes if not objection(row, players[key])]
        if not possible:
            return objection(row, players[max(namesakes, key=named.__getitem__)])
        key = possible[0] if len(possible) == 1 else self._singled_out(row, possible)
        if key is None:
            return Doubt.NAMESAKES
        return self._doubt_of_last(row, key, named[key], is_alone=len(namesakes) == 1) or key

    def _doubt_of_last(self, row: Person, key: int, found: Likeness, *, is_alone: bool) -> Doubt | None:
        """Being the last one left is not enough. The less the name says, the more else must speak for the player."""
        known, facts = self.registry.players[key], self.circumstances
        in_year, in_club, near = same_birth_year(row, known), facts.in_club(row, key), facts.near_in_rating(row, key)
        backing = in_year + in_club + near
        is_borne_out = backing > 1 or same_birth_date(row, known)
        if details_differ(row, known) and not (found == Likeness.SAME and in_year and is_borne_out):
            return Doubt.OTHER_DETAILS
        if found == Likeness.SHORTENED and any(map(_has_only_initials, (row.name, known.name))):
            is_enough = near and backing > 1  # twins share a birthday, a club and often an initial
        elif found == Likeness.SHORTENED:
            # Juan Carlos may well be Juan's cousin.
            is_enough = is_borne_out or (in_year and len(words_of(row.name)) == len(words_of(known.name)))
        else:
            is_enough = found == Likeness.SAME or (found == Likeness.SOUNDS_SAME and is_borne_out)
        if not (is_enough and (is_alone or backing)):
            return Doubt.SIMILAR_NAME if is_alone else Doubt.NAMESAKES
        if has_left(row, known) and not is_borne_out:
            return Doubt.LEFT
        if facts.strange_in_rating(row, key) and not in_year:
            return Doubt.OTHER_RATING
        return Doubt.GUEST if known.is_guest and not (backing or (row.federation and known.federation)) else None

    def _singled_out(self, row: Person, keys: list[int]) -> int | None:
        facts = self.circumstances
        born_that_day = [key for key in keys if same_birth_date(row, self.registry.players[key])]
        if len(born_that_day) == 1:
            return born_that_day[0]
        keys = born_that_day or keys
        if in_club := [key for key in keys if facts.in_club(row, key)]:
            # A namesake of no known club may be in this one too.
            rivals = [key for key in keys if key in in_club or not facts.has_club(key)]
            rating_objects = facts.far_in_rating(row, in_club[0]) and any(facts.near_in_rating(row, k) for k in keys)
            if len(rivals) == 1:
                return None if rating_objects else in_club[0]
            keys = rivals
        not_far = [key for key in keys if not facts.far_in_rating(row, key)]
        return not_far[0] if len(not_far) == 1 and facts.near_in_rating(row, not_far[0]) else None

    def _pick_stands(self, row: Person, picked: dict[int, int], candidates: list[int]) -> bool:
        """An earlier pick settles a row only if a namesake's row could not read the same."""
        (key, newest), *others = picked.items()
        if others or any(candidate > newest for candidate in candidates):
            return False
        if row.national_id or row.fide_id:
            return True
        facts, players = self.circumstances, self.registry.players
        least = self.registry.likeness(row.name, key)
        rivals = [
            rival
            for rival, found in self.registry.named(row.name).items()
            if rival != key and found >= min(least, Likeness.SHORTENED) and not objection(row, players[rival])
        ]
        if any(facts.near_in_rating(row, rival) for rival in rivals) and not facts.near_in_rating(row, key):
            return False
        return all(row.club and facts.has_club(rival) and not facts.in_club(row, rival) for rival in rivals)

    def _unlikeliness(self, row: Person, key: int, found: Likeness) -> tuple[int, ...]:
        known, facts = self.registry.players[key], self.circumstances
        backing = (same_birth_year(row, known), facts.in_club(row, key), facts.near_in_rating(row, key))
        return objection(row, known) is not None, -found, -sum(backing), key


def _kept_apart(rows: Sequence[Person], matches: list[Match]) -> list[Match]:
    """Two rows of a section are never taken for one player, whether registered or new."""
    places = defaultdict(list)
    for place, (row, match) in enumerate(zip(rows, matches, strict=True)):
        claims = (match.player,) if match.is_sure else (None, match.national_id, match.fide_id)
        for kind, claim in zip(("player", "national", "fide"), claims, strict=False):
            if claim and not match.is_doubtful:
                places[row.section, kind, claim].append(place)
    for (_section, kind, _claim), shared in places.items():
        if len(shared) == 1:
            continue
        names = [rows[place].name for place in shared]
        # Newcomers of different names are different people, and none of them is given the id that they share.
        are_strangers = (
            kind != "player" and len(names) <= MOST_CANDIDATES and not any(starmap(likeness, combinations(names, 2)))
        )
        for place in shared:
            match = matches[place]
            if not are_strangers:
                candidates = (match.player,) if match.player else ()
                matches[place] = match._replace(player=None, doubt=Doubt.TWICE, candidates=candidates)
            else:
                matches[place] = match._replace(fide_id=None) if kind == "fide" else match._replace(national_id="")
    return matches
