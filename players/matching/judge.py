"""Weighing one row against the players whom its ids and name could mean."""

from players.ids import fide_number
from players.matching.candidates import Candidates
from players.matching.evidence import (
    Circumstances,
    birth_differs,
    details_differ,
    has_left,
    objection,
    same_birth_date,
    same_birth_year,
)
from players.matching.values import Doubt, Match, Person
from players.names.likeness import Likeness
from players.names.words import in_any_turn, surname_length, words_of

MOST_CANDIDATES = 12

# A player's key, a doubt, or neither.
Verdict = int | Doubt | None


def _holders(row: Person, registry: Candidates) -> list[int]:
    keys = (registry.with_national_id(row.national_id), registry.with_fide_id(row.fide_id))
    return [key for key in dict.fromkeys(keys) if key is not None]


def _doubt_of_id(row: Person, holders: list[int], registry: Candidates) -> Doubt | None:
    known = registry.players[holders[0]]
    if known.is_erased:
        return Doubt.ERASED
    if row.name and registry.likeness_by_id(row.name, known.pk) == Likeness.DIFFERENT:
        return Doubt.ID_OF_OTHER_NAME
    if len(holders) > 1 or (row.fide_id and known.fide_id and registry.with_fide_id(row.fide_id) is None):
        return Doubt.IDS_DISAGREE
    return Doubt.OTHER_BIRTH if birth_differs(row._replace(birth_date=None), known) else None


def is_plain_from_id(row: Person, registry: Candidates) -> bool:
    holders = _holders(row, registry)
    if not holders or _doubt_of_id(row, holders, registry):
        return False
    return not row.name or registry.likeness_by_id(row.name, holders[0]) == Likeness.SAME


def _has_only_initials(name: str) -> bool:
    """Whether a letter stands for the given name."""
    words = words_of(name)
    given = words[surname_length(name) :]
    # Without a comma, the surname is among these.
    surnames = 0 if "," in name else 1
    return any(word.is_initial for word in words) and sum(not word.is_initial for word in given) <= surnames


def _letters(name: str) -> str:
    return " ".join(word.plain for word in words_of(name))


class Judge:
    def __init__(self, registry: Candidates, circumstances: Circumstances) -> None:
        self.registry, self.circumstances = registry, circumstances

    def match(self, row: Person, picked: dict[int, int]) -> Match:
        holders, named = _holders(row, self.registry), self.registry.named(row.name)
        verdict = self._by_id(row, holders, named) if holders else self._by_name(row, named)
        if holders and [*picked][:1] == holders and verdict != Doubt.ERASED:
            verdict = holders[0]  # the id and the officer's last word agree
        elif picked and [*picked] != [verdict]:
            stands = not isinstance(verdict, int) and self._pick_stands(row, picked, [*holders, *named])
            verdict = next(iter(picked)) if stands else Doubt.CHOSEN_BEFORE
        number = fide_number(row.fide_id)
        holder = self.registry.by_national_id.get(row.national_id) or self.registry.by_fide_id.get(number or 0)
        understood = row.national_id, number, holder
        if not isinstance(verdict, Doubt):
            return Match(verdict, None, (), *understood)
        likeliest = sorted(named, key=lambda key: self._unlikeliness(row, key, named[key]))
        return Match(
            None, verdict, tuple(dict.fromkeys([*picked, *holders, *likeliest]))[:MOST_CANDIDATES], *understood
        )

    def _by_id(self, row: Person, holders: list[int], named: dict[int, Likeness]) -> Verdict:
        if doubt := _doubt_of_id(row, holders, self.registry):
            return doubt
        if not row.name or (found := self.registry.likeness_by_id(row.name, holders[0])) == Likeness.SAME:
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
        least = Likeness.SHORTENED if closest >= Likeness.VARIANT else Likeness.SOUNDS_SAME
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
        if details_differ(row, known) and not (found >= Likeness.VARIANT and in_year and is_borne_out):
            return Doubt.OTHER_DETAILS
        if found == Likeness.SHORTENED and any(map(_has_only_initials, (row.name, known.name))):
            is_enough = near and backing > 1  # twins share a birthday, a club and often an initial
        elif found == Likeness.SHORTENED:
            # Juan Carlos may well be Juan's cousin.
            is_enough = is_borne_out or (in_year and len(words_of(row.name)) == len(words_of(known.name)))
        elif found >= Likeness.VARIANT:
            is_enough = bool(backing) or (found == Likeness.SAME and not self._may_be_a_slip(row, key))
        else:
            is_enough = found == Likeness.SOUNDS_SAME and is_borne_out
        if not (is_enough and (is_alone or backing)):
            return Doubt.SIMILAR_NAME if is_alone else Doubt.NAMESAKES
        if has_left(row, known) and not is_borne_out:
            return Doubt.LEFT
        if facts.strange_in_rating(row, key) and not in_year:
            return Doubt.OTHER_RATING
        return Doubt.GUEST if known.is_guest and not (backing or (row.federation and known.federation)) else None

    def _may_be_a_slip(self, row: Person, key: int) -> bool:
        """Michael may be Michaela cut short, and Schafer is as near to Schaffer as to Schäfer."""
        players, typed = self.registry.players, _letters(row.name)
        is_to_the_letter = in_any_turn(row.name) == in_any_turn(players[key].name)
        return any(
            _letters(players[rival].name).startswith(typed) or (found >= Likeness.SOUNDS_SAME and not is_to_the_letter)
            for rival, found in self.registry.named(row.name).items()
            if rival != key and not objection(row, players[rival])
        )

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
