"""TRF's player rows, national records and teams."""

import re
from itertools import repeat
from operator import itemgetter

from tournaments.formats.dates import read_births
from tournaments.formats.findings import Findings, gettext_noop
from tournaments.formats.particulars import federation_in, id_in, rating_in, sex_in, title_in
from tournaments.formats.report import ReportedPlayer

Record = tuple[int, str]

_GAPS = itemgetter(47, 52, 56, 68, 79, 84, 89)
_BLANK_GAPS = (" ",) * 7
_AFTER_NAME = re.compile(r" [ \d]{4} .{3} .{11} .{10} ([ \d.,]{4}) [ \d]{4}(?:  [ \d]{4} . .)* *")
_POINTS = re.compile(r"[ \d]\d[.,]\d")


def align(rows: list[str], width: int) -> list[str]:
    """Rows of one width, with their columns where the standard has them."""
    padded = [row.ljust(width) for row in rows]
    return [row if row.isascii() and _GAPS(row) == _BLANK_GAPS else _realigned(row) for row in padded]


def _realigned(row: str) -> str:
    """A name that is too long, or padded by bytes, moves all that follows it."""
    roomy = row + " " * 40
    if _AFTER_NAME.fullmatch(roomy, 47):
        return row
    for end in sorted(range(20, 80), key=lambda end: abs(end - 47)):
        match = _AFTER_NAME.fullmatch(roomy, end)
        if match and _POINTS.fullmatch(match[1]):
            return (row[:end].ljust(47)[:47] + row[end:].rstrip()).ljust(len(row))
    return row


def read_players(lines: list[int], rows: list[str], findings: Findings) -> list[ReportedPlayer]:
    """Column by column, so that each distinct spelling is read once."""
    ratings = [row[48:52] for row in rows]
    rating_of = {
        text: int(text) if text.isdecimal() and "0999" < text <= "4000" else rating_in(text, line, findings)
        for text, line in dict(zip(ratings, lines, strict=True)).items()
    }
    ids = [row[57:68].strip() for row in rows]
    born = [row[69:79] for row in rows]
    faults = Findings()
    birth_of = read_births(dict(zip(born, lines, strict=True)), faults)
    for fault in faults:
        findings.warn(fault.line, fault.template, **fault.values)
    births = [birth_of[text] for text in born]
    return list(
        map(
            ReportedPlayer,
            lines,
            [row[14:48].strip() for row in rows],
            repeat(False),
            repeat(""),
            [text if text.isdecimal() and text[0] != "0" else id_in(text) for text in ids],
            [sex_in(row[9]) for row in rows],
            [title_in(row[10:14]) for row in rows],
            [federation_in(row[53:56]) for row in rows],
            map(itemgetter(0), births),
            map(itemgetter(1), births),
            map(rating_of.get, ratings),
        )
    )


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
