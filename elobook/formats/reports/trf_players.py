"""TRF's player rows, national records and teams."""

import re

from elobook.formats.reports.crosstable import RoundCell
from elobook.formats.reports.particulars import births_in, id_in, rating_in, read_player
from elobook.formats.reports.report import ReportedPlayer
from tournaments.findings import Findings, gettext_noop

# With its line.
TrfRecord = tuple[int, str]

BEFORE_ROUNDS = 89

_PLACES = {
    "sex": slice(9, 10),
    "title": slice(10, 14),
    "rating": slice(48, 52),
    "federation": slice(53, 56),
    "fide_id": slice(57, 68),
}
_GAPS = (47, 52, 56, 68, 79, 84, 89)
_CELL = re.compile(r"  ([ 0-9]{4}) ([-WBNS ]) ([-+=10WDLFHZU *])")
_AFTER_NAME = re.compile(r" [ \d]{4} .{3} .{11} .{10} ([ \d.,]{4}) [ \d]{4}(?:  [ \d]{4} . .)* *")
_POINTS = re.compile(r"[ \d]\d[.,]\d")


def aligned(row: str) -> str:
    """The row with its columns where the standard has them."""
    row = row.ljust(BEFORE_ROUNDS + 1)
    return row if row.isascii() and all(row[gap] == " " for gap in _GAPS) else _realigned(row).ljust(BEFORE_ROUNDS)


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


def read_players(rows: list[TrfRecord], findings: Findings) -> list[ReportedPlayer]:
    births = births_in({row[69:79]: line for line, row in reversed(rows)}, findings)
    players = []
    for line, row in rows:
        player = read_player(line, row[14:48], {field: row[place] for field, place in _PLACES.items()}, findings)
        player.birth_year, player.birth_date = births[row[69:79]]
        players.append(player)
    return players


def round_cell(row: str, number: int) -> RoundCell:
    """Ten characters: "    25 b 1" is a win with Black against start number 25."""
    left = BEFORE_ROUNDS + 10 * (number - 1)
    text = row[left : left + 10].ljust(10)
    written, plain = text.strip(), text.upper().replace("½", "=")
    if len(sign := plain.strip()) == 1 and sign in "-+=FHZU":
        return RoundCell(written, 0, sign=sign)
    match = _CELL.fullmatch(plain)
    if match is None or " " in match[1].strip():
        return RoundCell(written)
    return RoundCell(written, int(match[1].strip() or 0), match[2].strip("- "), match[3].replace("*", " "))


def add_national_records(
    records: list[TrfRecord], federation: str, players: dict[int, ReportedPlayer], findings: Findings
) -> None:
    """Where a player has several, that of the host's rating system is read last, and stands."""
    for line, record in sorted(records, key=lambda record: record[1][:3] == federation):
        if player := players.get(int(record[4:8])):
            if not record.isascii() and not re.fullmatch(r" [ \d]{4} ", record.ljust(53)[47:53]):
                record = record.encode().decode("ascii", "replace")  # Its name is padded by bytes.
            player.national_id = id_in(record[57:68], line, findings)
            player.national_rating = rating_in(record[48:52], line, findings)
            if player.birth_year is None:
                born = record[69:79]
                player.birth_year, player.birth_date = births_in({born: line}, Findings())[born]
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
            word = word[:-4][-400:]  # a hundred members at most, or a long run of digits would take long
