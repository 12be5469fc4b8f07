"""FIDE's Tournament Report File, in every version: records that are not needed are passed over."""

import datetime
import re
from collections import defaultdict
from functools import lru_cache

from tournaments.formats import trf_players
from tournaments.formats.findings import Findings, Unreadable, gettext_noop
from tournaments.formats.limits import MAX_PLAYERS, MAX_ROUNDS, TOO_MANY_PLAYERS, TOO_MANY_ROUNDS
from tournaments.formats.pairings import Crosstable
from tournaments.formats.particulars import federation_in
from tournaments.formats.rates import parse_rate
from tournaments.formats.report import ReportedPlayer, ReportedTournament
from tournaments.formats.time_controls import minutes_for_coded
from tournaments.formats.trf_dates import read_days

_RECORD = re.compile(r"^(?:001 [ \d]{3}\d |012 \S)", re.MULTILINE)
_NATIONAL_RECORD = re.compile(r"(?!XX|BB|DAT)[A-Z]{3} (?: {3}\d| {2}\d{2}| \d{3}|\d{4}) ")
_STATED_RATE = re.compile(r"\b(?:rapid|blitz|classical|standard chess)\b", re.IGNORECASE)
# Records that give results other points than 1, ½ and 0.
_SCORING = {"162", "299", "XXS", "BBW", "BBD", "BBL", "BBZ", "BBF", "BBU"}
_HALF_POINTS = {**dict.fromkeys("1+WFU", 2), **dict.fromkeys("=½DH", 1)}
_BEFORE_ROUNDS = 89


def is_trf(text: str) -> bool:
    return bool(_RECORD.search(text[:100_000].replace("\r", "\n")))


def read_trf(
    text: str, findings: Findings, given: tuple[datetime.date | None, datetime.date | None]
) -> ReportedTournament:
    lines, rows, records = _records(text, findings)

    def header(code: str) -> tuple[int | None, str]:
        line, record = records[code][0] if code in records else (None, "")
        return line, record[4:].strip()

    stated_rates = {parse_rate(word) for word in _STATED_RATE.findall(header("092")[1].lower())}
    tournament = ReportedTournament(
        line=header("042")[0] or header("012")[0],
        name=header("012")[1],
        place=header("022")[1],
        federation=federation_in(header("032")[1]),
        arbiter=header("102")[1],
        time_control=header("122")[1] or header("222")[1],
        minutes=minutes_for_coded(header("222")[1]),
        rate=stated_rates.pop() if len(stated_rates) == 1 else None,
    )
    round_record = records["132"][0] if "132" in records else (None, "")
    tournament.start, tournament.end, dates = read_days(header("042"), header("052"), round_record, given, findings)

    longest = max(map(len, rows), default=0)
    rounds = max(0, -((_BEFORE_ROUNDS - longest) // 10))
    if rounds > MAX_ROUNDS:
        raise Unreadable(lines[rows.index(max(rows, key=len))], TOO_MANY_ROUNDS, limit=MAX_ROUNDS)
    # A row that is realigned may grow by up to three rounds.
    rounds += 0 if text.isascii() else 3
    rows = trf_players.align(rows, _BEFORE_ROUNDS + 10 * rounds + 1)
    numbers = [int(row[4:8]) for row in rows]
    players = tournament.players = trf_players.read_players(lines, rows, findings)
    _add_other_records(
        records, header("172")[1][:3] or tournament.federation, dict(zip(numbers, players, strict=True)), findings
    )

    crosstable = Crosstable(players, numbers, findings)
    for number in range(1, rounds + 1):
        left = _BEFORE_ROUNDS + 10 * (number - 1)
        cell = slice(left, left + 10)
        tournament.games += crosstable.games(number, dates.get(number), [row[cell] for row in rows])

    if not _SCORING & records.keys():
        _check_totals(rows, players, findings)
    line, count = header("062")
    if (stated := re.match(r"\d{1,9}", count)) and int(stated[0]) not in (0, len(players)):
        template = gettext_noop("The file states %(stated)s players but lists %(listed)s. Check that none is missing.")
        findings.warn(line, template, stated=int(stated[0]), listed=len(players))
    return tournament


def _records(text: str, findings: Findings) -> tuple[list[int], list[str], dict[str, list[tuple[int, str]]]]:
    """The player rows with their line numbers, and the other records by code."""
    if "\r" in text:
        text = re.sub(r"\r\r?\n?", "\n", text) if "\r\r\n" in text else text.replace("\r\n", "\n").replace("\r", "\n")
    if text.count("\n") > 20 * MAX_PLAYERS:
        raise Unreadable(None, TOO_MANY_PLAYERS, limit=MAX_PLAYERS)
    lines, rows, records = [], [], defaultdict(list)
    for line, record in enumerate(text.replace("\xa0", " ").split("\n"), start=1):
        if record[:4] == "001 " and record[4:8].strip().isdecimal() and record[8:9] == " ":
            lines.append(line)
            rows.append(record.rstrip())
        elif record.lstrip()[:4].rstrip() == "001":
            template = gettext_noop("This player's row has no start number in columns 5 to 8. Move it there.")
            findings.error(line, template)
        else:
            records["national" if _NATIONAL_RECORD.match(record) else record[:3]].append((line, record))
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
    for row, player in zip(rows, players, strict=True):
        stated, total = _stated_half_points(row[80:84]), _half_points(row[98::10])
        if stated != total and stated is not None:
            findings.warn(player.line, template, name=player.name, stated=row[80:84].strip(), sum=f"{total / 2:g}")


@lru_cache(maxsize=256)
def _stated_half_points(text: str) -> float | None:
    try:
        return 2 * float(text.replace(",", "."))
    except ValueError:
        return None


def _half_points(signs: str) -> int:
    return signs.translate(_STROKES).count("|")


# A stroke for each half point, so that a row is added up without a loop.
_STROKES = str.maketrans({"|": ""} | {case(s): "|" * n for s, n in _HALF_POINTS.items() for case in (str, str.lower)})
