"""The people of an import whom the registry does not have yet."""

from collections.abc import Hashable
from dataclasses import dataclass

from elobook.formats.reports.report import ReportedPlayer
from elobook.operations.reports.values import Choice, Seat, Section
from players.matching.values import Match, Person
from players.models import Player
from players.names.likeness import Likeness, likeness
from players.names.words import words_of
from players.register import Details

# FIDE's ids have six digits or more.
LOWEST_FIDE_ID = 100_000


@dataclass(slots=True)
class Row:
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


class Newcomers:
    """The one at position n stands in a section's keys as -n - 1."""

    def __init__(self) -> None:
        self.rows: list[Row] = []
        self.details: list[Details] = []
        self.has_national_ids_as_fide = False
        # Rows of a games sheet that may be two spellings of one newcomer.
        self.namesakes: list[tuple[Row, Row]] = []
        self._known_as: dict[Hashable, int] = {}

    def add(self, row: Row) -> int:
        """The same newcomer in several tournaments is registered once."""
        person, match = row.person, row.match
        name = tuple(sorted(word.plain for word in words_of(person.name))) or person.name
        ids = [(kind, value) for kind, value in (("national", match.national_id), ("fide", match.fide_id)) if value]
        marks: list[Hashable] = [*ids, (name, person.birth_year)]
        for mark in marks:
            if (at := self._known_as.get(mark)) is not None and self._may_be(at, row):
                break
        else:
            if at is not None and person.name_may_be_id and not ids and self.rows[at].section is row.section:
                self.namesakes.append((self.rows[at], row))
            at = len(self.rows)
            self.rows.append(row)
            self.details.append(_details(row))
        for mark in marks:
            self._known_as.setdefault(mark, at)
        return -at - 1

    def _may_be(self, at: int, row: Row) -> bool:
        first, known, said = self.rows[at], self.details[at], _details(row)
        facts = ("national_id", "fide_id", "birth_year", "birth_date", "sex")
        shares_an_id = any(getattr(known, fact) and getattr(said, fact) for fact in facts[:2])
        pairs = ((getattr(known, fact), getattr(said, fact)) for fact in facts + ("federation",) * (not shares_an_id))
        return (
            first.section is not row.section
            and likeness(known.name, said.name) >= (Likeness.SIMILAR if shares_an_id else Likeness.SAME)
            and all(one == other for one, other in pairs if one and other)
        )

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
        for field in ("national_id", "fide_id"):
            claimed = {getattr(one, field) for one in self.details} - {"", None}
            holders = Player.objects.filter(**{f"{field}__among": claimed, f"{field}__isnull": False})
            taken = set(holders.values_list(field, flat=True))
            for at, one in enumerate(self.details):
                if (value := getattr(one, field)) in taken:
                    self.details[at] = one._replace(**{field: Details._field_defaults[field]})
                elif value:
                    taken.add(value)


def _details(row: Row) -> Details:
    said, match = row.reported, row.match
    return Details(
        *(said.name, match.national_id, said.sex, said.birth_year, said.birth_date, said.federation, said.title),
        fide_id=match.fide_id,
        is_guest=row.choice == "guest",
    )
