"""What FIDE's text and XML lists have in common: the fields of a player, under the XML's names."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from elobook.formats.lists.fields import FIELDS, tidy
from elobook.formats.lists.listed import ListedPlayer, ListedRating, PlayerList
from elobook.formats.tables.dates import Birth, read_births
from tournaments.findings import Findings, Unreadable, gettext_noop
from tournaments.rates import Rate

Record = Mapping[str, str]


class Damage(NamedTuple):
    """In place of a record: what is wrong, and what stands there."""

    fault: str
    text: bytes = b""


CUT_OFF = gettext_noop("The file ends in the middle of the list. Download it again.")
_COLUMNS = {"fideid": "fide_id", "country": "federation", "birthday": "birth_year", "flag": "inactive"}
_PREFIXES = {None: "", Rate.STANDARD: "", Rate.RAPID: "rapid_", Rate.BLITZ: "blitz_"}
_LONGEST_RECORD = 100_000
_SPACE_AT_COMMA = re.compile(r" ?, ?")


def describe(listed: PlayerList, names: Collection[str]) -> None:
    """Say what a list with these fields holds. A single list does not name its rate of play."""
    listed.is_fide = "id" not in names
    columns = {_COLUMNS.get(name, name) for name in names}
    listed.columns = frozenset(columns & {*ListedPlayer._fields, *ListedRating._fields})
    if "rapid_rating" in names or "blitz_rating" in names:
        listed.rates = tuple(rate for rate in Rate if f"{_PREFIXES[rate]}rating" in names)
    elif "rating" in names:
        listed.rates = (None,)


def split(blocks: Iterable[bytes], end: bytes) -> Iterator[tuple[list[bytes], bool]]:
    """The pieces between `end`s, a block's worth at a time, and last what follows the final one, marked True."""
    rest = b""
    for block in blocks:
        pieces = (rest + block).split(end)
        rest = pieces.pop()
        yield pieces, False
        if len(rest) > _LONGEST_RECORD:
            raise Unreadable(None, gettext_noop("The file goes on with something other than players. Check it."))
    yield [rest], True


def player_from(record: Record, line: int, listed: PlayerList) -> ListedPlayer | None:
    """None, with the findings, if any figure is impossible."""
    faults = Findings()

    def read(field: str, name: str = "") -> Any:
        return FIELDS[field].read(record.get(name or field, "").strip(), line, faults)

    is_flagged = read("inactive", "flag")
    ratings = []
    for rate in listed.rates:
        rating, k, games = (read(figure, _PREFIXES[rate] + figure) for figure in ("rating", "k", "games"))
        # The combined list has one flag for three ratings. Games just rated show a player to be active in that rate.
        inactive = bool(rating and is_flagged and not (rate and games))
        ratings.append(ListedRating._make((rating, k, games, None, inactive)))
    # FIDE has never listed a rating under 1000, so a shorter one has lost a digit.
    if listed.is_fide and any(figures.rating and figures.rating < 1000 for figures in ratings):
        faults.error(line, gettext_noop("A rating is under 1000, which none of FIDE's is. Correct it."))
    name = tidy(record.get("name", ""))
    if listed.is_fide and "," in name:
        name = _SPACE_AT_COMMA.sub(", ", name).strip(", ")
    birthday = record.get("birthday", "").strip()
    birth = _birth(birthday)
    if birth is None:
        faults.warn(line, gettext_noop("“%(text)s” cannot be a birth year, and is left out."), text=birthday[:60])
    player = ListedPlayer(
        line,
        read("id"),
        FIELDS["name"].read(name, line, faults),
        read("sex"),
        *(birth or Birth()),
        federation=read("federation", "country"),
        title=read("title") or read("title", "w_title"),
        fide_id=read("fide_id", "fideid"),
        ratings=tuple(ratings),
    )
    if not (player.id or player.fide_id or faults.errors):
        faults.error(line, gettext_noop("The player has no id. Give one, or delete the player."))
    if player.birth_date:
        listed.columns |= {"birth_date"}
    listed.findings.extend(faults)
    return None if faults and faults.errors else player


def _birth(text: str) -> Birth | None:
    """None for an impossible one."""
    faults = Findings()
    birth = read_births({text: 0}, faults)[text]
    return None if faults else birth
