"""FIDE's Tournament Report File, in every version: records that are not needed are passed over."""

import datetime
import re
from collections import defaultdict

from elobook.formats.reports import trf_players
from elobook.formats.reports.crosstable import Crosstable
from elobook.formats.reports.report import ReportedPlayer, ReportedTournament
from elobook.formats.reports.trf_dates import read_days
from elobook.formats.tables.particulars import federation_in
from tournaments.findings import Findings, Unreadable, gettext_noop
from tournaments.limits import MAX_PLAYERS, MAX_ROUNDS, TOO_MANY_PLAYERS, TOO_MANY_ROUNDS
from tournaments.rates import parse_rate
from tournaments.time_controls import minutes_for_coded

_RECORD = re.compile(r"(?<![^\r\n])(?:001 [ \d]{3}\d |012 \S)")
_PLAYER_ROW = re.compile(r"001  {0,3}\d{1,4} {0,3}(?<=^.{8})(?: |$)")
_NATIONAL_RECORD = re.compile(r"(?!XX|BB|DAT)[A-Z]{3} (?: {3}\d| {2}\d{2}| \d{3}|\d{4}) ")
_COUNT = re.compile(r"\d{1,9}")
_STATED_RATE = re.compile(r"\b(?:rapid|blitz|classical|standard chess)\b", re.IGNORECASE)
# Records that give results other points than 1, ½ and 0.
_SCORING = {"162", "299", "XXS", "BBW", "BBD", "BBL", "BBZ", "BBF", "BBU"}
_HALF_POINTS = {**dict.fromkeys("1+WFU", 2), **dict.fromkeys("=½DH", 1)}
_HALF_POINTS_BY_BYTE = bytes(_HALF_POINTS.get(chr(byte).upper(), 0) for byte in range(256))
_BEFORE_ROUNDS = trf_players.BEFORE_ROUNDS


def is_trf(text: str) -> bool:
    return bool(_RECORD.search(text, 0, 100_000))


def read_trf(
    text: str, findings: Findings, given: tuple[datetime.date | None, datetime.date | None]
) -> ReportedTournament:
    lines, rows, records = _records(text, findings)

    def header(code: str) -> str:
        return records[code][0][1][4:].strip() if code in records else ""

    def line_of(code: str) -> int | None:
        return records[code][0][0] if code in records else None

    stated_rates = {parse_rate(word) for word in _STATED_RATE.findall(header("092").lower())}
    coded_control = header("222")
    tournament = ReportedTournament(
        line=line_of("042") or line_of("012"),
        name=header("012"),
        place=header("022"),
        federation=federation_in(header("032")),
        arbiter=header("102"),
        deputies="; ".join(filter(None, (record[4:].strip() for _line, record in records.get("112", [])))),
        time_control=header("122") or coded_control,
        minutes=minutes_for_coded(coded_control),
        rate=stated_rates.pop() if len(stated_rates) == 1 else None,
    )
    first, last = (line_of("042"), header("042")), (line_of("052"), header("052"))
    round_record = records["132"][0] if "132" in records else (None, "")
    tournament.start, tournament.end, dates = read_days(first, last, round_record, given, findings)

    if max(map(len, rows), default=0) > _BEFORE_ROUNDS + 10 * MAX_ROUNDS:
        raise Unreadable(lines[rows.index(max(rows, key=len))], TOO_MANY_ROUNDS, limit=MAX_ROUNDS)
    rows = trf_players.align(rows)
    numbers = [int(row[4:8]) for row in rows]
    players = tournament.players = trf_players.read_players(lines, rows, findings)
    _add_other_records(
        records, header("172")[:3] or tournament.federation, dict(zip(numbers, players, strict=True)), findings
    )

    crosstable = Crosstable(players, numbers, findings)
    for number, left in enumerate(range(_BEFORE_ROUNDS, len(rows[0]) if rows else 0, 10), start=1):
        tournament.games += crosstable.games(number, dates.get(number), rows, left, left + 10)

    if rows and _SCORING.isdisjoint(records):
        _check_totals(rows, players, findings)
    if (stated := _COUNT.match(header("062"))) and int(stated[0]) not in (0, len(players)):
        template = gettext_noop("The file states %(stated)s players but lists %(listed)s. Check that none is missing.")
        findings.warn(line_of("062"), template, stated=int(stated[0]), listed=len(players))
    return tournament


def _records(text: str, findings: Findings) -> tuple[list[int], list[str], dict[str, list[tuple[int, str]]]]:
    """The player rows with their line numbers, and the other records by code."""
    text = text.replace("\xa0", " ")
    found = list(map(str.rstrip, text.split("\n", 20 * MAX_PLAYERS)))
    if "\r" in text and "\r" in "".join(found):
        found = list(map(str.rstrip, re.split(r"\r\r\n|\r\n?|\n", text, maxsplit=20 * MAX_PLAYERS)))
    if len(found) > 20 * MAX_PLAYERS:
        raise Unreadable(None, TOO_MANY_PLAYERS, limit=MAX_PLAYERS)
    lines, rows, records = [], [], defaultdict(list)
    for line, record in enumerate(found, start=1):
        if _PLAYER_ROW.match(record):
            lines.append(line)
            rows.append(record)
        elif "001" in record and record.lstrip()[:4].rstrip() == "001":
            template = gettext_noop("This player's row has no start number in columns 5 to 8. Move it there.")
            findings.error(line, template)
        else:
            records["national" if record >= "A" and _NATIONAL_RECORD.match(record) else record[:3]].append(
                (line, record)
            )
    if len(rows) > MAX_PLAYERS:
        raise Unreadable(None, TOO_MANY_PLAYERS, limit=MAX_PLAYERS)
    return lines, rows, dict(records)


def _add_other_records(
    records: dict[str, list[tuple[int, str]]], federation: str, players: dict[int, ReportedPlayer], findings: Findings
) -> None:
    trf_players.add_national_records(records.get("national", []), federation, players, findings)
    for _, record in records.get("013", []):
        trf_players.add_team(record[4:36], record[36:], players)
    for _, record in records.get("310", []):
        trf_players.add_team(record[8:40], record[72:], players)


def _check_totals(rows: list[str], players: list[ReportedPlayer], findings: Findings) -> None:
    template = gettext_noop(
        "%(name)s has %(stated)s points, but the results add up to %(sum)s. Check the row's results and byes."
    )
    stated = [row[80:84] for row in rows]
    half_points = {text: _stated_half_points(text) for text in set(stated)}
    # The rows are of one width, so a round's signs are every so many bytes of them all.
    width, scores = len(rows[0]), "".join(rows).encode("latin-1", "replace")
    by_round = [scores[at::width].translate(_HALF_POINTS_BY_BYTE) for at in range(98, width, 10)]
    totals = list(map(sum, zip(*by_round, strict=True)))
    if totals == list(map(half_points.get, stated)):
        return
    for player, text, total in zip(players, stated, totals, strict=True):
        if half_points[text] != total and half_points[text] is not None:
            findings.warn(player.line, template, name=player.name, stated=text.strip(), sum=f"{total / 2:g}")


def _stated_half_points(text: str) -> float | None:
    try:
        return 2 * float(text.replace(",", "."))
    except ValueError:
        return None
