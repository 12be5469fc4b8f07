"""The people of an import whom the registry does not have yet."""

from collections import defaultdict
from collections.abc import Hashable
from dataclasses import dataclass

from elobook.formats.reports.report import ReportedPlayer
from elobook.operations.reports.values import Choice, Seat, Section
from players.ids import LOWEST_FIDE_ID
from players.lookup import holders_of_fide_ids, holders_of_ids
from players.matching.evidence import NEAR_RATING
from players.matching.judge import MOST_CANDIDATES
from players.matching.values import Match, Person
from players.names.likeness import Likeness, likeness
from players.names.words import words_of
from players.register import Details

_IDS = ("national_id", "fide_id")
# Two rows that state one of these differently are two people's.
_FACTS = (*_IDS, "birth_year", "birth_date", "sex")


@dataclass(slots=True)
class ReportRow:
    """A report's row that is not simply a registered player."""

    section: Section
    position: int
    person: Person
    match: Match
    choice: Choice | None

    @property
    def seat(self) -> Seat:
        return self.section.number, self.position

    @property
    def reported(self) -> ReportedPlayer:
        return self.section.reported.players[self.position]


def newcomer_key(position: int) -> int:
    """What stands for a newcomer in a section's keys until they are registered. No player's key is negative."""
    return -position - 1


class Newcomers:
    def __init__(self) -> None:
        self.rows: list[ReportRow] = []
        self.details: list[Details] = []
        self.has_national_ids_as_fide = False
        # The first rows of two newcomers who may be one.
        self.namesakes: list[tuple[ReportRow, ReportRow]] = []
        self._known_as: dict[Hashable, list[int]] = defaultdict(list)
        self._latest: dict[int, Person] = {}
        self._entered: set[tuple[int, int]] = set()

    def add(self, row: ReportRow) -> int:
        """The same newcomer in several tournaments is registered once, with all that their rows say."""
        said = _details(row)
        name = tuple(sorted(word.sound for word in words_of(said.name))) or said.name
        marks: list[Hashable] = [*((fact, getattr(said, fact)) for fact in _IDS if getattr(said, fact)), name]
        alike = [at for mark in marks for at in self._known_as[mark][:MOST_CANDIDATES] if self._agrees(at, said)]
        if (at := self._earlier(row, list(dict.fromkeys(alike)))) is None:
            at = len(self.rows)
            # A crosstable's rows are surely different people. A games sheet's names may not be.
            apart = (one for one in alike if row.person.name_may_be_id or self.rows[one].section is not row.section)
            self.namesakes += [(self.rows[one], row) for one in apart][:1]
            self.rows.append(row)
            self.details.append(said)
            for mark in marks:
                self._known_as[mark].append(at)
        stated = {fact: getattr(said, fact) for fact in _FACTS if getattr(said, fact)}
        self.details[at], self._latest[at] = self.details[at]._replace(**stated), row.person
        self._entered.add((at, row.section.number))
        return newcomer_key(at)

    def _agrees(self, at: int, said: Details) -> bool:
        known = self.details[at]
        facts = _FACTS if _share_an_id(known, said) else (*_FACTS, "federation")
        pairs = ((getattr(known, fact), getattr(said, fact)) for fact in facts)
        return all(one == other for one, other in pairs if one and other) and bool(likeness(known.name, said.name))

    def _earlier(self, row: ReportRow, alike: list[int]) -> int | None:
        """Among several who would do, only one who was written just like this row."""
        said = _details(row)
        fitting = [at for at in alike if (at, row.section.number) not in self._entered and self._is_shown(at, row)]
        if len(fitting) > 1:
            as_written = [at for at in fitting if _details(self.rows[at])[:5] == said[:5]]
            fitting = [at for at in fitting if _share_an_id(self.details[at], said)] or as_written
        rating = row.person.rating or 0
        return min(fitting, key=lambda at: abs((self._latest[at].rating or 0) - rating), default=None)

    def _is_shown(self, at: int, row: ReportRow) -> bool:
        """As with a registered player, the less the name says, the more else must agree."""
        known, latest, person = self.details[at], self._latest[at], row.person
        backing = (
            bool(known.birth_year and row.reported.birth_year)
            + bool(person.club and person.club == latest.club)
            + bool(person.rating and latest.rating and abs(person.rating - latest.rating) <= NEAR_RATING)
        )
        least = (Likeness.SAME, Likeness.VARIANT, Likeness.SOUNDS_SAME)[min(backing, 2)]
        return _share_an_id(known, _details(row)) or likeness(known.name, person.name) >= least

    def settle_ids(self, *, is_told: bool) -> None:
        """Nobody is given an id that is another's, nor a FIDE id that FIDE cannot have given."""
        numbers = [one.fide_id for one in self.details if one.fide_id]
        if not is_told and sum(number < LOWEST_FIDE_ID for number in numbers) * 2 > len(numbers):
            self.has_national_ids_as_fide = True
            self.details = [
                one._replace(national_id=one.national_id or str(one.fide_id), fide_id=None)
                if one.fide_id and one.fide_id < LOWEST_FIDE_ID
                else one
                for one in self.details
            ]
        national = holders_of_ids({one.national_id for one in self.details})
        fide = holders_of_fide_ids({one.fide_id for one in self.details if one.fide_id}, include_withheld=True)
        for field, holders in (("national_id", national), ("fide_id", fide)):
            taken = {*holders}
            for at, one in enumerate(self.details):
                if (value := getattr(one, field)) in taken:
                    self.details[at] = one._replace(**{field: Details._field_defaults[field]})
                elif value:
                    taken.add(value)


def _share_an_id(one: Details, other: Details) -> bool:
    return any(getattr(one, fact) and getattr(one, fact) == getattr(other, fact) for fact in _IDS)


def _details(row: ReportRow) -> Details:
    said, match = row.reported, row.match
    return Details(
        *(said.name, match.national_id, said.sex, said.birth_year, said.birth_date, said.federation, said.title),
        fide_id=match.fide_id,
        is_guest=row.choice == "guest",
    )
