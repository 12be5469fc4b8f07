"""TRF's player rows, national records and teams."""

import re
from functools import cache, lru_cache
from itertools import repeat
from operator import itemgetter

from elobook.formats.reports.report import ReportedPlayer
from elobook.formats.tables.dates import read_births
from elobook.formats.tables.particulars import federation_in, id_in, rating_in, sex_in, title_in
from tournaments.findings import Findings, gettext_noop
from tournaments.limits import HIGHEST_RATING

Record = tuple[int, str]

BEFORE_ROUNDS = 89

_GAPS = (47, 52, 56, 68, 79, 84, 89)
_GAPS_OF = itemgetter(*_GAPS)
_BLANK_GAPS = (" ",) * len(_GAPS)
_AFTER_NAME = re.compile(r" [ \d]{4} .{3} .{11} .{10} ([ \d.,]{4}) [ \d]{4}(?:  [ \d]{4} . .)* *")
_POINTS = re.compile(r"[ \d]\d[.,]\d")


def align(rows: list[str]) -> list[str]:
    """Rows of one width, in whole rounds, with their columns where the standard has them."""
    padded = _padded(rows)
    text = "".join(padded)
    if not rows or (text.isascii() and all(text[gap :: len(padded[0])].isspace() for gap in _GAPS)):
        return padded
    return _padded([row if row.isascii() and _GAPS_OF(row) == _BLANK_GAPS else _realigned(row) for row in padded])


def _padded(rows: list[str]) -> list[str]:
    rounds = max(1, -((BEFORE_ROUNDS - max(map(len, rows), default=0)) // 10))
    return list(map(str.ljust, rows, repeat(BEFORE_ROUNDS + 10 * rounds)))


def _realigned(row: str) -> str:
    """A name that is too long, or padded by bytes, moves all that follows it."""
    roomy = row + " " * 40
    if _AFTER_NAME.fullmatch(roomy, 47):
        return row
    by_bytes = len(row.encode()[:47].decode(errors="ignore"))
    for end in [by_bytes, *sorted(range(20, 80), key=lambda end: abs(end - 47))]:
        match = _AFTER_NAME.fullmatch(roomy, end)
        if match and (end == by_bytes or _POINTS.fullmatch(match[1])):
            return row[:end].ljust(47)[:47] + row[end:].rstrip()
    return row


def read_players(lines: list[int], rows: list[str], findings: Findings) -> list[ReportedPlayer]:
    """Each distinct rating and birth date is read first, so that a row is only looked up."""
    ratings, born = [row[48:52] for row in rows], [row[69:79] for row in rows]
    rating_of = _plain_ratings()
    if odd := set(ratings).difference(rating_of):
        rating_of = rating_of | {text: rating_in(text, lines[ratings.index(text)], findings) for text in sorted(odd)}
    faults = Findings()
    birth_of = read_births(dict(zip(born, lines, strict=True)), faults)
    for fault in faults:
        findings.warn(fault.line, fault.template, **fault.values)
    players = []
    for line, row, rating, birth in zip(lines, rows, ratings, born, strict=True):
        name, fide_id, (year, date) = row[14:48].strip(), row[57:68].strip(), birth_of[birth]
        if fide_id and (fide_id[0] == "0" or not fide_id.isdecimal()):
            fide_id = id_in(fide_id)
        (sex, title), federation = _sex_and_title(row[9:14]), federation_in(row[53:56])
        players.append(
            ReportedPlayer(line, name, False, "", fide_id, sex, title, federation, year, date, rating_of[rating])
        )
    return players


@lru_cache(maxsize=256)
def _sex_and_title(text: str) -> tuple[str, str]:
    return sex_in(text[0]), title_in(text[1:])


@cache
def _plain_ratings() -> dict[str, int | None]:
    return {f"{rating:4}": rating or None for rating in range(HIGHEST_RATING + 1)} | {"    ": None, "0000": None}


def add_national_records(
    records: list[Record], federation: str, players: dict[int, ReportedPlayer], findings: Findings
) -> None:
    """Where a player has several, that of the host's rating system is read last, and stands."""
    for line, record in sorted(records, key=lambda record: record[1][:3] == federation):
        if player := players.get(int(record[4:8])):
            if not record.isascii() and not re.fullmatch(r" [ \d]{4} ", record.ljust(53)[47:53]):
                record = record.encode().decode("ascii", "replace")  # Its name is padded by bytes.
            player.national_id = id_in(record[57:68])
            player.national_rating = rating_in(record[48:52], line, findings)
            if player.birth_year is None:
                born = record[69:79]
                player.birth_year, player.birth_date = read_births({born: line}, Findings())[born]
        else:
            template = gettext_noop("No player has start number %(number)s, so this record is left out.")
            findings.warn(line, template, number=int(record[4:8]))


def add_team(name: str, members: str, players: dict[int, ReportedPlayer]) -> None:
    """Programs space the start numbers as they please, and some let four-digit ones touch."""
    name = name.strip()
    for word in members.split():
        while word.isdecimal():
            if player := players.get(int(word[-4:])):
                player.team = name
            word = word[:-4][-400:]
