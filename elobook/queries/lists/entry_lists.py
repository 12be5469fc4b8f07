"""An organiser's entry list, checked against the registry. It needs no account, so it tells only what is public."""

import datetime
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields, replace
from typing import Literal, NamedTuple

from elobook.formats.exports.registry import ExportFormat
from elobook.formats.exports.rows import ListRow
from elobook.queries.editions import find_list
from elobook.queries.lists.filters import age_group
from elobook.queries.lists.rows import rows_of
from elobook.queries.moment import Moment
from elobook.queries.players import Card, Playing, cards
from players.ids import LOWEST_FIDE_ID, fide_number, id_within
from players.licences import keeps_licences, licensed_among
from players.matching.match import match_people
from players.matching.values import Person
from players.models import Player
from ratings.months import Month
from tournaments.rates import Rate

MOST_ENTRIES, LONGEST_ENTRY, MOST_CANDIDATES = 1000, 200, 5
# What stands before a name in a start list: "3. FM Anker, Rolf".
_NUMBER_AND_TITLE = re.compile(r"^(?:[0-9]{1,4}[.)] |[0-9]{1,3} (?=[^\W\d]))?(?:W?[GIFC]M (?=\S+ ))?")

Limit = Literal["max_rating", "max_age", "min_age"]


class Section(NamedTuple):
    """Where the entrants are to play. Each limit is the last value that is allowed."""

    date: datetime.date
    rate: Rate
    max_rating: int | None = None
    max_age: int | None = None
    min_age: int | None = None


@dataclass
class CheckedEntry:
    """`player` is null unless it is sure, and then all that follows `candidates` is empty too.

    `rating` is in force on the day. `seed` is the standard rating of one who has none at this rate of play.
    `licensed` is null where the registry holds no licences. Age is the day's year minus the birth year.
    `outside` names the limits that the player breaks, and `unchecked` those that need a birth year which is not known.
    """

    entry: str
    player: Card | None
    candidates: list[Card]
    rating: int | None
    seed: int | None
    licensed: bool | None
    age: int | None
    age_group: str | None
    outside: list[Limit]
    unchecked: list[Limit]
    is_repeat: bool
    _key: int | None


@dataclass
class EntryList:
    """`month` is that of the list whose ratings are given: null if none is in force on the day."""

    month: Month | None
    results: list[CheckedEntry]


def check_entries(moment: Moment, section: Section, entries: Sequence[str]) -> EntryList:
    matches = match_people([*map(_person, entries, range(len(entries)))], is_public=True)
    keys = {key for match in matches for key in (match.player, *match.candidates[:MOST_CANDIDATES]) if key}
    players = list(Player.objects.filter(pk__among=keys, is_erased=False))
    that_day = cards(replace(moment, today=section.date), players)
    known = {player.pk: card for player, card in zip(players, that_day, strict=True)}
    licensed = licensed_among(keys, section.date) if keeps_licences() else None
    results, seen = [], set()
    for entry, match in zip(entries, matches, strict=True):
        candidates = [known[key] for key in match.candidates[:MOST_CANDIDATES] if key in known]
        checked = CheckedEntry(entry, None, candidates, None, None, None, None, None, [], [], False, match.player)
        if key := match.player:
            _describe(checked, known[key], section)
            checked.licensed, checked.is_repeat = None if licensed is None else key in licensed, key in seen
            seen.add(key)
        results.append(checked)
    return EntryList(moment.in_force_on(section.date), results)


def _person(entry: str, place: int) -> Person:
    """An entry is a name, an id, or both, as in "Anker, Rolf (1042)". Nothing else in it counts as evidence."""
    text = _NUMBER_AND_TITLE.sub("", " ".join(entry.split()))
    written = id_within(text)
    if written == text or not ("#" in text or any(map(str.isdigit, written))):
        return Person(text, name_may_be_id=True, section=place)
    name = text[: text.rindex(written) - 1]
    if (fide_number(written) or 0) >= LOWEST_FIDE_ID:  # the matcher tells a long national id from one of FIDE's
        return Person(name, fide_id=written, section=place)
    return Person(name, national_id=written, section=place)


def _describe(checked: CheckedEntry, card: Card, section: Section) -> None:
    playing, age = Playing.of(card, section.rate), card.birth_year and section.date.year - card.birth_year
    checked.player, checked.age, checked.age_group = card, age, None if age is None else _age_group(age)
    checked.rating, checked.seed = (None, playing.rating) if playing.is_seed else (playing.rating, None)
    if section.max_rating is not None and (playing.rating or 0) > section.max_rating:
        checked.outside.append("max_rating")
    limits: dict[Limit, int | None] = {"max_age": section.max_age, "min_age": section.min_age}
    for name, limit in limits.items():
        if limit is not None and age is None:
            checked.unchecked.append(name)
        elif limit is not None and age is not None and (age > limit if name == "max_age" else age < limit):
            checked.outside.append(name)


def _age_group(age: int) -> str | None:
    lowest, highest = age_group(age)
    if highest:
        return f"U{highest}"
    return f"{lowest}+" if lowest else None


def export_entries(moment: Moment, section: Section, checked: EntryList, export: ExportFormat) -> tuple[str, bytes]:
    """A file's name and content. Each player is in it once, and whoever is not found is there by name alone."""
    content = export.write(_rows(moment, section, checked), section.rate, section.date)
    return f"entries-{section.date}-{export.name}.{export.extension}", b"".join(content)


def _rows(moment: Moment, section: Section, checked: EntryList) -> Iterator[ListRow]:
    keys, listed = [one._key for one in checked.results if one._key], {}
    if checked.month:
        listed = {row.id: row for row in rows_of(moment, find_list(moment, section.rate, checked.month), keys)}
    for one in checked.results:
        card, name = one.player, _person(one.entry, 0).name.strip()
        if card and not one.is_repeat:
            said = {fact: getattr(card, fact) for fact in ("sex", "birth_year", "federation", "title", "fide_id")}
            yield listed.get(card.id) or _unlisted(card.id, card.name, club=card.club and card.club.name, **said)
        elif not card and any(map(str.isalpha, name)):
            yield _unlisted("", name)


def _unlisted(national_id: str, name: str, **known: object) -> ListRow:
    blank = dict.fromkeys(field.name for field in fields(ListRow)) | {"games": 0, "year_games": 0, "inactive": False}
    return ListRow(**blank | known | {"id": national_id, "name": name})  # type: ignore[arg-type]
