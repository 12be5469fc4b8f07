"""Which registered player each row of a list is, and the rows that an officer must settle."""

import datetime
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, partial
from itertools import repeat
from typing import Any, NamedTuple

from django.conf import settings
from django.utils import translation
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from elobook.formats.lists.listed import ListedPlayer
from players.ids import given_id
from players.matching.match import Doubt, Match, match_people
from players.matching.values import Person
from players.models import FormerName, Player
from players.names.likeness import Likeness, likeness
from tournaments.findings import Findings

# An answer is one of these, or a candidate's id after SAME: "same:N1001". SAME alone takes the likeliest.
SAME, NEW, SKIP = "same", "new", "skip"
# The line under which one answer stands for every query that has none of its own.
EVERY_LINE = 0
Answers = Mapping[int, str]


class Record(NamedTuple):
    """A stored player. The fields before `key` are those of `Details`."""

    name: str
    national_id: str
    sex: str
    birth_year: int | None
    birth_date: datetime.date | None
    federation: str
    title: str
    fide_id: int | None
    left_on: datetime.date | None
    is_guest: bool
    is_withheld: bool
    key: int
    is_erased: bool
    merged_into: int | None

    @property
    def has_given_id(self) -> bool:
        return self.national_id.startswith(given_id(self.key))


class Query(NamedTuple):
    row: ListedPlayer
    reason: str
    candidates: list[Record]
    may_be_new: bool
    # In full, as "same:N1001"; empty until the officer has given one that fits.
    answer: str


@dataclass(slots=True)
class Identified:
    """A row that is in none of these is left out."""

    known: list[tuple[ListedPlayer, Record]] = field(default_factory=list)
    new: list[ListedPlayer] = field(default_factory=list)
    queries: list[Query] = field(default_factory=list)


def identify(rows: Sequence[ListedPlayer], answers: Answers, findings: Findings) -> Identified:
    found = _Identifier(answers, findings)
    found.by_name(found.by_exact_name(found.by_id(rows)))
    found.keep_apart()
    found.result.new.sort()
    found.result.queries.sort()
    return found.result


def read_records(**lookup: Any) -> list[Record]:
    stored = Player.objects.filter(**lookup).values_list(*(name.replace("key", "pk") for name in Record._fields))
    return list(map(tuple.__new__, repeat(Record), stored))


@cache
def withheld_names() -> frozenset[str]:
    """What the registry's own exports print in place of a name."""
    names = set()
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            names.add(Player(is_withheld=True).public_name)
    return frozenset(names)


class _Identifier:
    def __init__(self, answers: Answers, findings: Findings) -> None:
        self.answers, self.findings, self.result = answers, findings, Identified()

    def by_id(self, rows: Sequence[ListedPlayer]) -> list[ListedPlayer]:
        """Gives the rows that no id leads anywhere."""
        if not Player.objects.exists():
            return list(rows)
        by_id = _holders_of_ids({row.id for row in rows if row.id})
        by_fide_id = {record.fide_id: record for record in by_id.values() if record.fide_id}
        other_fide_ids = {row.fide_id for row in rows if row.fide_id} - by_fide_id.keys()
        by_fide_id |= {one.fide_id: one for one in read_records(fide_id__among=other_fide_ids, fide_id__isnull=False)}  # type: ignore[misc]
        unknown, altered = [], []
        for row in rows:
            holder, fide_holder = by_id.get(row.id), by_fide_id.get(row.fide_id or 0)
            record = holder or fide_holder
            if record is None:
                unknown.append(row)
            elif fide_holder and fide_holder.key not in (record.key, record.merged_into):
                template = gettext_noop("%(other)s (%(id)s) has the FIDE id %(fide_id)s already. Correct one of them.")
                other = {"other": fide_holder.name, "id": fide_holder.national_id}
                self.findings.error(row.line, template, fide_id=row.fide_id, **other)
            elif row.id and not holder and not record.has_given_id and not record.is_erased:
                self._ask(row, Doubt.IDS_DISAGREE.label, [record], may_be_new=False)
            elif record.is_erased or (row.name == record.name and row.birth_year in (None, record.birth_year)):
                self.result.known.append((row, record))
            else:
                altered.append((row, record))
        former = defaultdict(list)
        stored = FormerName.objects.filter(player__pk__among=[record.key for _row, record in altered])
        for key, name in stored.values_list("player", "name"):
            former[key].append(name)
        for row, record in altered:
            if reason := _doubt_of_id(row, record, former[record.key]):
                self._ask(row, reason, [record], may_be_new=False)
            else:
                self.result.known.append((row, record))
        return unknown

    def by_exact_name(self, rows: list[ListedPlayer]) -> list[ListedPlayer]:
        """A row without an id that says just what one record says, and fits no other of that name."""
        namesakes = defaultdict(list)
        for record in read_records(name__among={row.name for row in rows if not row.id}, merged_into=None):
            namesakes[record.name].append(record)
        unknown, taken = [], {record.key for _row, record in self.result.known} if namesakes else set()
        for row in rows:
            fitting = [] if row.id else [one for one in namesakes.get(row.name, ()) if not _other_year(row, one)]
            if len(fitting) > 1:
                fitting = [one for one in fitting if one.key not in taken]
            if len(fitting) == 1 and _says_the_same(row, fitting[0]):
                self.result.known.append((row, fitting[0]))
            else:
                unknown.append(row)
        return unknown

    def by_name(self, rows: list[ListedPlayer]) -> None:
        self._refuse_twins([row for row in rows if not row.id and not row.fide_id])
        # A player who has one of the federation's ids is not the person of a row that has another.
        without_id = Player.objects.filter(national_id__startswith=given_id(0)[:-1], is_guest=False, merged_into=None)
        may_gain_id, has_players = bool(rows) and without_id.exists(), Player.objects.exists()
        sought = [row for row in rows if (may_gain_id if row.id else has_players)]
        self.result.new += [row for row in rows if not (may_gain_id if row.id else has_players)]
        matches = match_people(list(map(person_of, sought, range(len(sought)))), ids="fide") if sought else []
        keys = {key for match in matches for key in (match.player, *match.candidates) if key}
        records = {record.key: record for record in read_records(pk__among=keys)}
        taken = {record.merged_into or record.key for _row, record in self.result.known}
        for row, match in zip(sought, matches, strict=True):
            self._judge(row, match, records, taken)

    def _judge(self, row: ListedPlayer, match: Match, records: dict[int, Record], taken: Collection[int]) -> None:
        # Whom another row has by id or to the letter, this row is not.
        candidates = [records[key] for key in (match.player, *match.candidates) if key and key not in taken]
        if row.id:
            candidates = [one for one in candidates if one.has_given_id and not _other_year(row, one)]
        if row.fide_id:
            candidates = [one for one in candidates if not one.fide_id]
        if not candidates:
            self.result.new.append(row)
        elif match.is_sure and not candidates[0].is_guest and not (row.id and row.birth_year is None):
            self.result.known.append((row, candidates[0]))
        else:
            self._ask(row, match.reason or _("A registered player has this name."), candidates, may_be_new=True)

    def keep_apart(self) -> None:
        """Only a merged record's row may lead to the same player as another row."""
        lines: dict[int, int] = {}
        for row, record in self.result.known:
            if (other := lines.setdefault(record.key, row.line)) != row.line:
                template = gettext_noop("This row and line %(other)s are both %(name)s (%(id)s). Delete one of them.")
                self.findings.error(row.line, template, other=other, name=record.name, id=record.national_id)

    def _refuse_twins(self, rows: list[ListedPlayer]) -> None:
        counts, first_lines = Counter(row.name for row in rows), dict[tuple[object, ...], int]()
        for row in (row for row in rows if counts[row.name] > 1):
            other = first_lines.setdefault((row.name, row.birth_year, row.birth_date, row.club), row.line)
            if other != row.line:
                template = gettext_noop(
                    "%(name)s is on line %(other)s too. Delete one row, or give each an id, a birth year or a club."
                )
                self.findings.error(row.line, template, name=row.name, other=other)

    def _ask(self, row: ListedPlayer, reason: object, candidates: list[Record], *, may_be_new: bool) -> None:
        take: dict[str, Callable[[], None]] = {SKIP: lambda: None}
        take |= {f"{SAME}:{one.national_id}": partial(self.result.known.append, (row, one)) for one in candidates}
        if may_be_new:
            take[NEW] = partial(self.result.new.append, row)
        answer = self.answers.get(row.line) or self.answers.get(EVERY_LINE, "")
        if answer == SAME and len(candidates) == 1:
            answer = f"{SAME}:{candidates[0].national_id}"
        take.get(answer, take[SKIP])()
        self.result.queries.append(Query(row, str(reason), candidates, may_be_new, answer if answer in take else ""))


def person_of(row: ListedPlayer, section: int = 0) -> Person:
    """Each row gets a section of its own, since `keep_apart` has the better message for two that meet."""
    born = {"birth_year": row.birth_year, "birth_date": row.birth_date}
    fide_id = str(row.fide_id or "")
    return Person(row.name, False, row.id, fide_id, row.sex, row.federation, club=row.club, section=section, **born)  # type: ignore[arg-type]


def _holders_of_ids(ids: set[str]) -> dict[str, Record]:
    """A spreadsheet drops an id's leading zeros, and people do not mind its letter case."""
    holders = {record.national_id: record for record in read_records(national_id__among=ids)}
    if missing := {_plain_id(written): written for written in ids if written not in holders}:
        stored = Player.objects.values_list("national_id", flat=True)
        spelt = {one: missing[plain] for one in stored if (plain := _plain_id(one)) in missing and one not in holders}
        holders |= {spelt[record.national_id]: record for record in read_records(national_id__among=spelt)}
    return holders


def _plain_id(written: str) -> str:
    return written.upper().lstrip("0")


def _doubt_of_id(row: ListedPlayer, record: Record, former_names: list[str]) -> str:
    alike = max(likeness(row.name, name) for name in (record.name, *former_names))
    if alike == Likeness.DIFFERENT and row.name not in withheld_names():
        return _("The registry has a very different name under this id.")
    # A year's difference under the same name is a slip put right. Under another it may be a sibling.
    gap = abs(row.birth_year - record.birth_year) if row.birth_year and record.birth_year else 0
    return _("The registry has another birth year under this id.") if gap > (alike == Likeness.SAME) else ""


def _other_year(row: ListedPlayer, record: Record) -> bool:
    return bool(row.birth_year and record.birth_year and row.birth_year != record.birth_year)


def _says_the_same(row: ListedPlayer, record: Record) -> bool:
    stated = ("sex", "birth_date", "federation", "fide_id")
    agrees = all(not getattr(row, name) or getattr(row, name) == getattr(record, name) for name in stated)
    return agrees and row.birth_year == record.birth_year and not record.is_guest and not record.is_erased
