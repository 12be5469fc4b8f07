"""A table with a row for each player: a Swiss crosstable, with cells such as 84b1, or the grid of a round robin."""

import re
from itertools import combinations

from elobook.formats.reports import crosstable_cells
from elobook.formats.reports.crosstable import RESULTS, Crosstable
from elobook.formats.reports.name_cells import parts_of
from elobook.formats.reports.particulars import read_player
from elobook.formats.reports.report import ReportedGame, ReportedPlayer, ReportedTournament
from elobook.formats.tables.table import Record, Table
from tournaments.findings import Findings, Unreadable, gettext_noop
from tournaments.limits import MAX_PLAYERS, MAX_ROUNDS, TOO_MANY_PLAYERS, TOO_MANY_ROUNDS


def read_crosstable(table: Table, findings: Findings) -> ReportedTournament:
    tournament, rows = ReportedTournament(line=table.header_line), list[Record]()
    for row in table.records(findings):
        if len(rows) == MAX_PLAYERS:
            raise Unreadable(row.line, TOO_MANY_PLAYERS, limit=MAX_PLAYERS)
        table.options.limits.check(rows=len(rows) * len(table.positions("round_cells") or table.positions("grid")) / 3)
        rows.append(row)
        parts = parts_of(row.values["name"])
        said = parts | {field: text for field, text in row.values.items() if text}
        tournament.players.append(read_player(row.line, parts["name"], said, findings))
    if "round_cells" in table.fields:
        numbers = crosstable_cells.row_numbers([row.values.get("number", "") for row in rows])
        crosstable = Crosstable(tournament.players, numbers, findings)
        for number, positions in _rounds(table):
            cells = [crosstable_cells.joined([row.cells[at] for at in positions]) for row in rows]
            tournament.games += crosstable.games(number, None, list(map(crosstable_cells.parse_round_cell, cells)))
    else:
        tournament.games = _grid_games(table, rows, tournament.players, findings)
    return tournament


def _rounds(table: Table) -> list[tuple[int, list[int]]]:
    """Each round's number and columns. The headings number them, unless one does not."""
    rounds = crosstable_cells.round_columns(table.columns, table.positions("round_cells"))
    stated = [int(found[0]) for at, *_ in rounds if (found := re.search(r"\d{1,4}", table.header[at]))]
    numbers = stated if len(set(stated) - {0}) == len(rounds) else list(range(1, len(rounds) + 1))
    if max(numbers) > MAX_ROUNDS:
        raise Unreadable(table.header_line, TOO_MANY_ROUNDS, limit=MAX_ROUNDS)
    return sorted(zip(numbers, rounds, strict=True))


def _grid_games(
    table: Table, rows: list[Record], players: list[ReportedPlayer], findings: Findings
) -> list[ReportedGame]:
    """A grid gives neither rounds nor colours. A row's own column is that with its number, or else its place."""
    columns = table.positions("grid")
    by_heading = {table.header[at]: at for at in columns}
    numbers = [row.values.get("number", "") for row in rows]
    if sorted(numbers) == sorted(by_heading) and len(by_heading) == len(columns):
        by_number = [by_heading[number] for number in numbers]
        columns = by_number if _crosses(rows, by_number) else columns
    if not _crosses(rows, columns):
        template = gettext_noop("The grid needs a column for each player, in the order of the rows. Correct it.")
        raise Unreadable(table.header_line, template)
    games = []
    for one, other in combinations(range(len(rows)), 2):
        cell, answer = rows[one].cells[columns[other]], rows[other].cells[columns[one]]
        ours, theirs = crosstable_cells.grid_signs(cell), crosstable_cells.grid_signs(answer)
        pairs = [a + b for a, b in zip(ours or "", theirs or "", strict=False)]
        if ours is None or theirs is None or len(ours) != len(theirs) or not RESULTS.keys() >= set(pairs):
            template = gettext_noop(
                "%(name)s has “%(cell)s” against %(opponent)s, who has “%(answer)s” (line %(other)s). "
                "These are not the two sides of a result: correct one of them."
            )
            names = {"name": players[one].name, "opponent": players[other].name, "other": rows[other].line}
            findings.error(rows[one].line, template, cell=cell[:60], answer=answer[:60], **names)
        else:
            line = rows[one].line
            games += [ReportedGame(line, None, None, one, other, RESULTS[pair], colours_known=False) for pair in pairs]
    return games


def _crosses(rows: list[Record], columns: list[int]) -> bool:
    """Whether each row has nothing in its own column."""
    return len(rows) == len(columns) and all(
        crosstable_cells.is_diagonal(row.cells[at]) for row, at in zip(rows, columns, strict=True)
    )
