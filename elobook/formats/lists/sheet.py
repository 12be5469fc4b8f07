"""A player list in CSV, xlsx, xls or ods. It is read a column at a time, which costs far less than a row at a time."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice, repeat
from typing import Any

from elobook.formats.lists import limits
from elobook.formats.lists.fields import FIELDS, SAME_FIDE_ID, SAME_ID, are_tidy, tidy
from elobook.formats.lists.headings import ALIASES, PASSED_OVER
from elobook.formats.lists.listed import ListedPlayer, ListedRating, PlayerList
from elobook.formats.tables.dates import Birth, read_births
from elobook.formats.tables.tables import Table, heading_key, read_table
from tournaments.findings import Finding, Findings, gettext_noop
from tournaments.rates import Rate

Columns = dict[str, list[Any]]

_NAME_PARTS = ("name", "last_name", "first_name", "middle_name")
_BIRTHS = ("birth_date", "birth_year")
# Few enough that a chunk's rows are gone before the garbage collector takes an interest in them.
_CHUNK_ROWS = 250


def read_sheet(data: bytes, listed: PlayerList, encodings: Sequence[str], federation: str) -> None:
    findings = listed.findings
    table = read_table(data, ALIASES, findings, required=[["name"], ["last_name"], ["first_name"]], encodings=encodings)
    if table is None:
        return
    _check_header(table, findings)
    columns = _read_columns(table, federation, findings)
    lines = columns["line"]
    _report_repeats(columns.get("id", []), lines, SAME_ID, findings)
    _report_repeats(columns.get("fide_id", []), lines, SAME_FIDE_ID, findings)
    _read_births(columns, findings)
    prefixes = _rating_prefixes(columns)
    listed.rates = tuple(prefixes)
    present = {name.removeprefix(prefix) for name in columns for prefix in ("", *prefixes.values())}
    listed.columns = frozenset(present & {*ListedPlayer._fields, *ListedRating._fields} - {"line"})
    if prefixes:
        columns["ratings"] = list(zip(*(_values(ListedRating, columns, p) for p in prefixes.values()), strict=True))
    listed.players = list(_values(ListedPlayer, columns))


def _values(kind: type[ListedPlayer | ListedRating], columns: Columns, prefix: str = "") -> Iterator[Any]:
    count = len(columns["line"])
    fields = [columns.get(prefix + name) or repeat(kind._field_defaults.get(name), count) for name in kind._fields]
    return map(tuple.__new__, repeat(kind), zip(*fields, strict=True))


def _check_header(table: Table, findings: Findings) -> None:
    # Имя is a first name beside a surname, and a whole name on its own.
    has_surname = table.columns.keys() & {"name", "last_name"}
    if not has_surname and heading_key(table.header[table.columns["first_name"]]) != "имя":
        findings.error(table.header_line, gettext_noop("There is no column of surnames. Head it “last_name”."))
    unread = [
        heading.strip()[:40]
        for position, heading in enumerate(table.header)
        if position not in table.columns.values() and heading_key(heading) not in PASSED_OVER
    ]
    if unread:
        template = gettext_noop("These columns are not read: %(columns)s. Rename any that should be.")
        findings.warn(table.header_line, template, columns=", ".join(unread[:30]))


def _read_columns(table: Table, federation: str, findings: Findings) -> Columns:
    positions = {name: position for name, position in table.columns.items() if name not in _NAME_PARTS}
    columns: Columns = {name: [] for name in ("line", "name", *positions)}
    rows = table.rows
    if federation and (at := positions.get("federation")) is not None:
        rows = (row for row in rows if not _is_foreign(row[1][at], federation))
    births: dict[str, str] = {}
    while (chunk := list(islice(rows, _CHUNK_ROWS))) and not limits.is_full(findings):
        lines, cells = zip(*chunk, strict=True)
        by_position = list(zip(*cells, strict=True))
        columns["line"] += lines
        limits.check_players(len(columns["line"]))
        parts = {name: _tidied(by_position[table.columns[name]]) for name in _NAME_PARTS if name in table.columns}
        columns["name"] += _read_names(parts, lines, findings)
        for name, position in positions.items():
            texts = _tidied(by_position[position]) if name == "id" else by_position[position]
            if name in _BIRTHS:
                columns[name] += map(births.setdefault, texts, texts)
            else:
                field = FIELDS.get(name) or FIELDS[name.partition("_")[2]]
                columns[name] += field.read_column(texts, lines, findings)
    if "active" in columns:
        columns.setdefault("inactive", columns.pop("active"))
    return columns


def _is_foreign(text: str, federation: str) -> bool:
    """A row that names no federation is taken for one of our own, and one that cannot be read stays to be reported."""
    try:
        return FIELDS["federation"].parse(text) not in ("", federation)
    except ValueError:
        return False


def _tidied(texts: Sequence[str]) -> Sequence[str]:
    return texts if are_tidy(texts) else list(map(tidy, texts))


def _read_names(parts: dict[str, Sequence[str]], lines: Sequence[int], findings: Findings) -> Sequence[str]:
    if len(parts) == 1:
        (names,) = parts.values()
    else:
        names = list(map(_joined_name, *(parts.get(name) or repeat("") for name in _NAME_PARTS)))
    if "" in names:
        for line, name in zip(lines, names, strict=True):
            if not name:
                findings.error(line, gettext_noop("The player has no name. Give one, or delete the row."))
    return FIELDS["name"].read_column(names, lines, findings)


def _joined_name(name: str, last: str, first: str, middle: str) -> str:
    """Beside a surname or a first name, “Name” is the other of the two, unless it holds both."""
    if name and not (last and first):
        if "," in name or (" " in name and f" {last or first} " in f" {name} "):
            return name
        last, first = (last, name) if last else (name, first)
    given = f"{first} {middle}" if first and middle else first or middle
    if not first and " " in last and middle:
        return f"{last} {middle}"
    return f"{last}, {given}" if last and given else last or given


def _report_repeats(values: list[Any], lines: list[int], template: str, findings: Findings) -> None:
    given = list(filter(None, values))
    if len(set(given)) == len(given):
        return
    repeated = {value for value, count in Counter(given).items() if count > 1}
    first_lines: dict[Any, int] = {}
    for value, line in zip(values, lines, strict=True):
        if value in repeated and first_lines.setdefault(value, line) != line:
            findings.error(line, template, value=value, other=first_lines[value])
            if limits.is_full(findings):
                return


def _read_births(columns: Columns, findings: Findings) -> None:
    """Turn the texts into `birth_year` and, only if some row gives a whole date, `birth_date`."""
    lines = columns["line"]
    read = [_births(columns.pop(name), lines, findings) for name in _BIRTHS if name in columns]
    if not read:
        return
    births = read[0]
    for place, other in enumerate(read[1] if len(read) > 1 else ()):
        if births[place].year is None:
            births[place] = other
        elif other.year not in (None, births[place].year):
            findings.error(lines[place], gettext_noop("The birth year is not that of the birth date. Correct one."))
    columns["birth_year"] = [birth[0] for birth in births]
    if any(dates := [birth[1] for birth in births]):
        columns["birth_date"] = dates


def _births(texts: list[str], lines: list[int], findings: Findings) -> list[Birth]:
    first_lines = dict(zip(reversed(texts), reversed(lines), strict=True))
    faults = Findings()
    births = read_births(dict(reversed(first_lines.items())), faults)
    if faults:
        # Each was found on the first line that has its text, and holds for every such line.
        by_line = {fault.line: fault for fault in faults}
        for text, line in zip(texts, lines, strict=True):
            if fault := by_line.get(first_lines[text]):
                findings.append(Finding(line, fault.template, fault.values, fault.is_error))
    return list(map(births.__getitem__, texts))


def _rating_prefixes(columns: Columns) -> dict[Rate | None, str]:
    """Each rate of play that has a rating column, with what its columns' names begin with."""
    prefixes: dict[Rate | None, str] = {rate: f"{rate.slug}_" for rate in Rate if f"{rate.slug}_rating" in columns}
    if "rating" in columns and Rate.STANDARD not in prefixes:
        # Beside a rapid or blitz column, a plain “rating” can only be the standard one.
        prefixes = {Rate.STANDARD if prefixes else None: "", **prefixes}
    # A plain “inactive” is said of the player; plain figures go with the first rate.
    for place, prefix in enumerate(prefixes.values()):
        for name in ListedRating._fields if place == 0 else ("inactive",):
            if name in columns:
                columns.setdefault(prefix + name, columns[name])
    return prefixes
