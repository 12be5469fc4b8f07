"""A list's rows as the matcher's people, and what an officer's answers make of the doubtful ones."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

from django.conf import settings
from django.utils import translation
from django.utils.translation import gettext_noop

from elobook.formats.lists.listed import ListedPlayer
from players.matching.answers import NEW, SAME, SKIP, Answer, Answers
from players.matching.listed import match_listed
from players.matching.namesakes import Series
from players.matching.values import Match, Person
from players.models import Player
from tournaments.findings import Findings


class Query(NamedTuple):
    row: ListedPlayer
    reason: str
    candidates: list[Player]
    may_be_new: bool
    # In full, as "same:N1001"; empty until the officer has given one that fits.
    answer: str


class Past(NamedTuple):
    """What a past list's people are followed by: the lists around it, and which of a row's ratings they hold."""

    series: Series
    place: int


@dataclass(slots=True)
class Identified:
    """A row that is in neither `known` nor `new` is left out. A known row's record may have been merged."""

    known: list[tuple[ListedPlayer, Player]] = field(default_factory=list)
    new: list[ListedPlayer] = field(default_factory=list)
    queries: list[Query] = field(default_factory=list)


def identify(
    rows: Sequence[ListedPlayer], answers: Answers, file_name: str, findings: Findings, past: Past | None
) -> Identified:
    people = [person_of(row, past and row.ratings[past.place].rating) for row in rows]
    found, matches = Identified(), match_listed(people, past and past.series)
    keys = {key for match in matches for key in (*match.candidates, None if match.holder else match.player) if key}
    players = {player.pk: player for player in Player.objects.filter(pk__among=keys)}
    for row, match in zip(rows, matches, strict=True):
        answer: Answer | None = match.player or NEW
        if match.holder and match.doubt and match.holder.kept.pk not in match.candidates:
            answer, other = SKIP, players[match.candidates[0]]
            template = gettext_noop("%(other)s (%(id)s) has the FIDE id %(fide_id)s already. Correct one of them.")
            findings.error(row.line, template, fide_id=row.fide_id, other=other.name, id=other.national_id)
        elif match.doubt and past and not any(one.rating for one in row.ratings):
            answer = SKIP  # the archive would keep nothing of this row
        elif match.doubt:
            answer = answers.to(file_name, row.line, row.name, match.candidates)
            answer = None if answer == NEW and match.holder else answer
            found.queries.append(_query(row, match, answer, players))
        if isinstance(answer, int):
            found.known.append((row, match.holder or players[answer]))
        elif answer == NEW:
            found.new.append(row)
    if not past:
        _refuse_twins([row for row in found.new if not row.id and not row.fide_id], findings)
    _refuse_shared_records(found.known, findings)
    return found


def person_of(row: ListedPlayer, rating: int | None = None) -> Person:
    return Person(
        "" if row.id and row.name in withheld_names() else row.name,
        national_id=row.id,
        fide_id=str(row.fide_id or ""),
        sex=row.sex,
        federation=row.federation,
        birth_year=row.birth_year,
        birth_date=row.birth_date,
        rating=rating,
        club=row.club,
    )


def picks_of(found: Identified) -> list[tuple[Person, int]]:
    """The officer's answers that are worth remembering."""
    keys = {row.line: record.kept.pk for row, record in found.known}
    return [(person_of(query.row), keys[query.row.line]) for query in found.queries if query.answer.startswith(SAME)]


@cache
def withheld_names() -> frozenset[str]:
    """What the registry's own exports print in place of a name."""
    names = set()
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            names.add(Player(is_withheld=True).public_name)
    return frozenset(names)


def _query(row: ListedPlayer, match: Match, answer: Answer | None, players: dict[int, Player]) -> Query:
    spelt = f"{SAME}:{players[answer].national_id}" if isinstance(answer, int) else answer or ""
    return Query(row, match.reason, [players[key] for key in match.candidates], not match.holder, spelt)


def _refuse_twins(rows: list[ListedPlayer], findings: Findings) -> None:
    """No later list could tell them apart."""
    first_lines: dict[object, int] = {}
    for row in rows:
        other = first_lines.setdefault((row.name, row.birth_year, row.birth_date, row.club), row.line)
        if other != row.line:
            template = gettext_noop(
                "%(name)s is on line %(other)s too. Delete one row, or give each an id, a birth year or a club."
            )
            findings.error(row.line, template, name=row.name, other=other)


def _refuse_shared_records(known: list[tuple[ListedPlayer, Player]], findings: Findings) -> None:
    """Only a merged record's row may lead to the same player as another row."""
    lines: dict[int, int] = {}
    for row, record in known:
        if (other := lines.setdefault(record.pk, row.line)) != row.line:
            template = gettext_noop("This row and line %(other)s are both %(name)s (%(id)s). Delete one of them.")
            findings.error(row.line, template, other=other, name=record.name, id=record.national_id)
