"""Putting each row of a report on the right person, or saying why that takes an officer."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import combinations, starmap

from ledger.database import snapshot
from players.ids import fide_number, stated_id
from players.matching.candidates import Candidates
from players.matching.evidence import Circumstances, RatingsOf
from players.matching.judge import MOST_CANDIDATES, Judge, is_plain_from_id
from players.matching.remembered import recall
from players.matching.values import Doubt, IdKind, Match, Person
from players.names.likeness import Likeness, likeness


def match_people(
    people: Sequence[Person],
    *,
    ids: IdKind | None = None,
    ratings_of: RatingsOf | None = None,
    is_public: bool = False,
) -> list[Match]:
    """One match for each person. `ids` says what the FIDE column holds; without it, the registry shows which.

    An answer for the public knows nothing of withheld names, or of what officers have picked.
    """
    registry = Candidates(is_public=is_public)
    with snapshot():
        picks = [{} for _person in people] if is_public else recall(people)
        written = {stated_id(text) for one in people for text in (one.national_id, one.fide_id, _cell(one))}
        registry.read_ids(written, written)
        registry.read_players({key for picked in picks for key in picked})
        column = ids or _kind_of_ids(people, registry)
        rows = [_understood(person, column, registry, is_told=ids is not None) for person in people]
        names = {row.name for row in rows if row.name and not is_plain_from_id(row, registry)}
        registry.read_names(names)
        judge = Judge(registry, Circumstances({key for name in names for key in registry.named(name)}, ratings_of))
    return _kept_apart(rows, [judge.match(row, picked) for row, picked in zip(rows, picks, strict=True)])


def _cell(person: Person) -> str:
    return person.name.strip() if person.name_may_be_id else ""


def _bears_out(person: Person, key: int | None, registry: Candidates) -> bool:
    return key is not None and registry.likeness_by_id(person.name, key) > Likeness.DIFFERENT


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
