"""A Swiss crosstable in a sheet, as chess-results exports it: one row a player, and cells such as 84b1."""

import re

from elobook.formats.reports.crosstable import EMPTY_CELL, Crosstable
from elobook.formats.reports.report import ReportedPlayer, ReportedTournament
from elobook.formats.tables.particulars import federation_in, id_in, rating_in, sex_in
from elobook.formats.tables.tables import Table, heading_key
from tournaments.findings import Findings, Unreadable
from tournaments.limits import MAX_PLAYERS, MAX_ROUNDS, TOO_MANY_PLAYERS, TOO_MANY_ROUNDS

ALIASES = {
    # Cells point at the rank where there is one, and otherwise at the start number.
    "number": ["rk", "rank", "rg", "место", "ст", "no", "nr", "sno", "№", "#", "ном"],
    "name": ["player", "имя", "фио", "участник"],
    "rating": ["rtg", "elo", "rtgi", "рейт", "рейтинг"],
    "federation": ["fed", "фед"],
    "fide_id": [],
    "id": [],
    "sex": ["пол"],
    "round_1": ["1rd", "rd1", "r1", "1тур", "тур1"],
}
REQUIRED = [("number", "name", "round_1")]

_ROUND_HEADING = re.compile(r"(\d{1,4})(?:rd|тур)|(?:round|rd|r|тур)(\d{1,4})")
_GAME = re.compile(r"(\d{1,4})([wbsбч])([-+=10]?)")
_PLAIN = str.maketrans({"½": "=", " ": None, "\xa0": None})
_BYES = {"-1": "U", "-=": "H", "-0.5": "H", "-0": "Z", "0": "Z", "-": "Z"}


def read_crosstable(table: Table, findings: Findings) -> ReportedTournament:
    headings = [_ROUND_HEADING.fullmatch(heading_key(heading)) for heading in table.header]
    rounds = {int(match[1] or match[2]): position for position, match in enumerate(headings) if match}
    if max(rounds) > MAX_ROUNDS:
        raise Unreadable(table.header_line, TOO_MANY_ROUNDS, limit=MAX_ROUNDS)
    tournament, numbers, rows = ReportedTournament(line=table.header_line), list[int](), list[list[str]]()
    for line, row in table.rows:
        if len(rows) == MAX_PLAYERS:
            raise Unreadable(line, TOO_MANY_PLAYERS, limit=MAX_PLAYERS)
        cells = dict.fromkeys(ALIASES, "") | {name: row[at].strip() for name, at in table.columns.items()}
        # Tied players' ranks are blank, or the same: they count on from the row above.
        stated = re.match(r"\d{1,4}", cells["number"])
        numbers.append(int(stated[0]) if stated and int(stated[0]) not in numbers else max(numbers, default=0) + 1)
        rows.append(row)
        tournament.players.append(
            ReportedPlayer(
                line,
                cells["name"],
                national_id=id_in(cells["id"]),
                fide_id=id_in(cells["fide_id"]),
                sex=sex_in(cells["sex"]),
                federation=federation_in(cells["federation"]),
                rating=rating_in(cells["rating"], line, findings),
            )
        )
    crosstable = Crosstable(tournament.players, numbers, findings)
    for number, position in sorted(rounds.items()):
        tournament.games += crosstable.games(number, None, [_as_in_trf(row[position]) for row in rows])
    return tournament


def _as_in_trf(text: str) -> str:
    text = text.lower().translate(_PLAIN)
    if match := _GAME.fullmatch(text):
        return f"{match[1]:>6} {'w' if match[2] in 'wб' else 'b'} {match[3]:1}"
    if text in _BYES:
        return f"  0000 - {_BYES[text]}"
    return text[:20].ljust(11) if text else EMPTY_CELL
