"""A player list in CSV, xlsx, xls or ods."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from elobook.formats.lists import limits
from elobook.formats.lists.fields import FIELDS, SAME_FIDE_ID, SAME_ID, tidy
from elobook.formats.lists.headings import PASSED_OVER
from elobook.formats.lists.layouts import LIST
from elobook.formats.lists.listed import DAYS, ListedPlayer, ListedRating, PlayerList
from elobook.formats.tables.columns import heading_key
from elobook.formats.tables.dates import Birth, check_half_converted, read_births, read_dates
from elobook.formats.tables.federations import FIDE_CODES, NOT_FEDERATIONS, federations_among
from elobook.formats.tables.find import read_table
from elobook.formats.tables.options import ReadOptions
from elobook.formats.tables.table import Record, Table
from tournaments.findings import Findings, gettext_noop
from tournaments.rates import Rate

_NAME_PARTS = ("name", "last_name", "first_name", "middle_name")
_BIRTHS = ("birth_date", "birth_year")
# What a column of FIDE's titles may hold beside them: masters, and categories such as “II”, “1 разряд” or “2 юн.”
_NATIONAL_TITLE = re.compile(
    r"w?nm|ncm|[кз]?мс|мсмк|гр|б/?р|(i{2,3}|iv|[1-4])|(i{1,3}|[1-4])(-?й)?\W*(юн?|юношеский|сп|р|разр|разряд)\b.*",
    re.IGNORECASE,
)


def read_sheet(data: bytes, listed: PlayerList, options: ReadOptions, federation: str) -> None:
    table = read_table(data, LIST, options, listed.guesses, listed.findings)
    if table is None:
        return
    _check_header(table, listed.findings)
    findings, own = Findings(), federation or options.own_federation
    figures = _figures_by_rate(table.fields)
    players, births = list[ListedPlayer](), {field: list[str]() for field in _BIRTHS if field in table.fields}
    days = {field: list[str]() for field in DAYS if field in table.fields}
    titles = list[str]()
    for row in table.records(findings):
        # A row that names no federation is taken for one of our own.
        code = row.values.get("federation", "").upper()
        if not federation or code == federation or code not in FIDE_CODES:
            titles.append(row.values.get("title", "").strip())
            players.append(_player(row, figures, findings))
            limits.check_players(len(players))
            for field, texts in (births | days).items():
                texts.append(row.values[field])
            if limits.is_full(findings):
                break
    _report_repeats(players, "id", SAME_ID, findings)
    _report_repeats(players, "fide_id", SAME_FIDE_ID, findings)
    players = _with_days(_with_titles(players, titles, findings), days, findings)
    listed.players = _without_provinces(_with_births(players, births, findings), own, findings)
    listed.rates = tuple(figures)
    present = {*table.fields, "name", *(figure for of_rate in figures.values() for figure in of_rate)} - {*_BIRTHS}
    present |= {"inactive"} if "active" in present else set()
    present |= {"birth_year"} if births else set()
    present |= {"birth_date"} if any(player.birth_date for player in listed.players) else set()
    listed.columns = frozenset(present & {*ListedPlayer._fields, *ListedRating._fields})
    listed.findings += table.without_flood(findings)


def _check_header(table: Table, findings: Findings) -> None:
    # Имя is a first name beside a surname, and a whole name on its own.
    has_surname = "name" in table.fields or "last_name" in table.fields
    if not has_surname and heading_key(table.header[table.fields.index("first_name")]) != "имя":
        findings.error(table.header_line, gettext_noop("There is no column of surnames. Head it “last_name”."))
    unread = [
        column.heading[:40] or f"№{at + 1}"
        for at, column in enumerate(table.columns)
        if not table.fields[at]
        and at not in table.chosen
        and (heading_key(column.heading) not in PASSED_OVER if column.heading else column.filled)
    ]
    if unread:
        template = gettext_noop("These columns are not read: %(columns)s. Say what any holds that should be.")
        findings.warn(table.header_line, template, columns=", ".join(unread[:30]))


def _figures_by_rate(fields: list[str]) -> dict[Rate | None, dict[str, str]]:
    """For each rate of play that has a rating column, the field of each of its figures."""
    prefixes: dict[Rate | None, str] = {rate: f"{rate.slug}_" for rate in Rate if f"{rate.slug}_rating" in fields}
    if "rating" in fields and Rate.STANDARD not in prefixes:
        # Beside a rapid or blitz column, a plain “rating” can only be the standard one.
        prefixes = {Rate.STANDARD if prefixes else None: "", **prefixes}
    figures: dict[Rate | None, dict[str, str]] = {rate: {} for rate in prefixes}
    for place, (rate, prefix) in enumerate(prefixes.items()):
        for figure in ListedRating._fields:
            # A plain “inactive” is said of the player; plain figures go with the first rate.
            plain = ["inactive", "active"] if figure == "inactive" else [] if place else [figure]
            if field := next((field for field in [prefix + figure, *plain] if field in fields), None):
                figures[rate][figure] = field
    return figures


def _player(row: Record, figures: Mapping[Rate | None, Mapping[str, str]], findings: Findings) -> ListedPlayer:
    name = _joined_name(*(tidy(row.values.get(part, "")) for part in _NAME_PARTS))
    if not name:
        findings.error(row.line, gettext_noop("The player has no name. Give one, or delete the row."))
    values: dict[str, Any] = {"name": FIELDS["name"].read(name, row.line, findings)}
    for field, text in row.values.items():
        if field not in (*_NAME_PARTS, *_BIRTHS, *DAYS, "title"):
            kind = FIELDS.get(field) or FIELDS[field.partition("_")[2]]
            values[field] = kind.read(tidy(text) if field == "id" else text, row.line, findings)
    ratings = (ListedRating(**{name: values[field] for name, field in of_rate.items()}) for of_rate in figures.values())
    particulars = {field: value for field, value in values.items() if field in ListedPlayer._fields}
    return ListedPlayer(row.line, ratings=tuple(ratings), **particulars)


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


def _report_repeats(players: list[ListedPlayer], field: str, template: str, findings: Findings) -> None:
    first_lines: dict[object, int] = {}
    for player in players:
        if (value := getattr(player, field)) and first_lines.setdefault(value, player.line) != player.line:
            findings.error(player.line, template, value=value, other=first_lines[value])
            if limits.is_full(findings):
                return


def _with_titles(players: list[ListedPlayer], texts: list[str], findings: Findings) -> list[ListedPlayer]:
    """Files keep national titles among FIDE's. Beside “II”, an “I” is a category and no international master."""
    has_categories, titled = not {"II", "III"}.isdisjoint(texts), list(players)
    for at, (player, text) in enumerate(zip(players, texts, strict=True)):
        if _NATIONAL_TITLE.fullmatch(text) or (has_categories and text == "I"):
            title = player.national_title or FIELDS["national_title"].read(text, player.line, findings)
            titled[at] = player._replace(national_title=title)
        elif text:
            titled[at] = player._replace(title=FIELDS["title"].read(text, player.line, findings))
    return titled


def _with_days(players: list[ListedPlayer], columns: Mapping[str, list[str]], findings: Findings) -> list[ListedPlayer]:
    """One file writes all its days in one order, so that any column can settle it for the others."""
    if not columns:
        return players
    rows = list(zip(players, zip(*columns.values(), strict=True), strict=True))
    first_lines = {text: player.line for player, texts in reversed(rows) for text in texts}
    check_half_converted(first_lines, findings)
    dates, dated = read_dates(first_lines, findings), []
    for player, texts in rows:
        days: dict[str, Any] = dict(zip(columns, map(dates.get, texts), strict=True))
        dated.append(player._replace(**days))
        for held in ("licence", "national_title"):
            first, last = days.get(f"{held}_from"), days.get(f"{held}_until")
            if first and last and last < first:
                template = gettext_noop("The last day, %(last)s, is before the first day, %(first)s. Correct one.")
                findings.error(player.line, template, first=first, last=last)
    return dated


def _with_births(
    players: list[ListedPlayer], columns: Mapping[str, list[str]], findings: Findings
) -> list[ListedPlayer]:
    lines = [player.line for player in players]
    for texts in columns.values():
        for at, birth in enumerate(_births(texts, lines, findings)):
            if players[at].birth_year is None:
                players[at] = players[at]._replace(birth_year=birth.year, birth_date=birth.date)
            elif birth.year not in (None, players[at].birth_year):
                findings.error(lines[at], gettext_noop("The birth year is not that of the birth date. Correct one."))
    return players


def _births(texts: list[str], lines: list[int], findings: Findings) -> list[Birth]:
    first_lines = dict(zip(reversed(texts), reversed(lines), strict=True))
    faults = Findings()
    births = read_births(dict(reversed(first_lines.items())), faults)
    # Each was found on the first line that has its text, and holds for every such line.
    by_line = {fault.line: fault for fault in faults}
    for text, line in zip(texts, lines, strict=True):
        if fault := by_line.get(first_lines[text]):
            findings.append(replace(fault, line=line))
    return [births[text] for text in texts]


def _without_provinces(players: list[ListedPlayer], own: str, findings: Findings) -> list[ListedPlayer]:
    kept = {"", *federations_among((player.federation for player in players), own)}
    if others := [player for player in players if player.federation not in kept]:
        findings.warn(others[0].line, NOT_FEDERATIONS, codes=", ".join(sorted({one.federation for one in others})[:30]))
    return [player if player.federation in kept else player._replace(federation="") for player in players]
