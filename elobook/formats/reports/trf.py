"""FIDE's Tournament Report File, in every version: records that are not needed are passed over."""

import datetime
import math
import re
from collections import defaultdict

from elobook.formats.reports import trf_players
from elobook.formats.reports.crosstable import Crosstable
from elobook.formats.reports.particulars import federation_in
from elobook.formats.reports.report import ReportedPlayer, ReportedTournament
from elobook.formats.reports.trf_dates import read_days
from elobook.formats.reports.trf_players import BEFORE_ROUNDS, TrfRecord
from elobook.formats.tables.options import SizeLimits
from tournaments.findings import Findings, Unreadable, gettext_noop
from tournaments.limits import MAX_PLAYERS, MAX_ROUNDS, TOO_MANY_PLAYERS, TOO_MANY_ROUNDS
from tournaments.rates import parse_rate
from tournaments.results import Result
from tournaments.time_controls import minutes_for_coded

_RECORD = re.compile(r"(?<![^\r\n])(?:001 [ \d]{3}\d |012 \S)")
_PLAYER_ROW = re.compile(r"001  {0,3}\d{1,4} {0,3}(?<=^.{8})(?: |$)")
_NATIONAL_RECORD = re.compile(r"(?!XX|BB|DAT)[A-Z]{3} (?: {3}\d| {2}\d{2}| \d{3}|\d{4}) ")
_COUNT = re.compile(r"\d{1,9}")
_STATED_RATE = re.compile(r"\b(?:rapid|blitz|classical|standard chess)\b", re.IGNORECASE)
# Records that give results other points than 1, ½ and 0.
_SCORING = {"162", "299", "XXS", "BBW", "BBD", "BBL", "BBZ", "BBF", "BBU"}
_HALF_POINTS = {**dict.fromkeys("1+WFU", 2), **dict.fromkeys("=½DH", 1)}


def is_trf(text: str) -> bool:
    return bool(_RECORD.search(text, 0, 100_000))


def read_trf(
    text: str, limits: SizeLimits, findings: Findings, given: tuple[datetime.date | None, datetime.date | None]
) -> ReportedTournament:
    records = _records(text, findings)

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

    rows = [(line, trf_players.aligned(row)) for line, row in records.get("001", [])]
    rounds = max((math.ceil((len(row.rstrip()) - BEFORE_ROUNDS) / 10) for _line, row in rows), default=0)
    if rounds > MAX_ROUNDS:
        raise Unreadable(max(rows, key=lambda row: len(row[1]))[0], TOO_MANY_ROUNDS, limit=MAX_ROUNDS)
    limits.check(rows=len(rows) * rounds / 2)
    numbers = [int(row[4:8]) for _line, row in rows]
    players = tournament.players = trf_players.read_players(rows, findings)
    _add_other_records(
        records, header("172")[:3] or tournament.federation, dict(zip(numbers, players, strict=True)), findings
    )

    crosstable, pairing_bye = Crosstable(players, numbers, findings), _pairing_bye(records)
    for number in range(1, rounds + 1):
        cells = [trf_players.round_cell(row, number) for _line, row in rows]
        for game in crosstable.games(number, dates.get(number), cells):
            tournament.games.append(game._replace(result=pairing_bye) if game.result is Result.PAIRING_BYE else game)

    if _SCORING.isdisjoint(records):
        _check_totals(rows, players, findings)
    if (stated := _COUNT.match(header("062"))) and int(stated[0]) not in (0, len(players)):
        template = gettext_noop("The file states %(stated)s players but lists %(listed)s. Check that none is missing.")
        findings.warn(line_of("062"), template, stated=int(stated[0]), listed=len(players))
    return tournament


def _records(text: str, findings: Findings) -> dict[str, list[TrfRecord]]:
    """By code. Those of the federations' own rating systems are under "national"."""
    found = re.split(r"\r\r\n|\r\n?|\n", text.replace("\xa0", " "), maxsplit=20 * MAX_PLAYERS)
    records = defaultdict(list)
    for line, record in enumerate(map(str.rstrip, found), start=1):
        if record.lstrip()[:4].rstrip() == "001" and not _PLAYER_ROW.match(record):
            template = gettext_noop("This player's row has no start number in columns 5 to 8. Move it there.")
            findings.error(line, template)
        elif record[:3] != "001" or _PLAYER_ROW.match(record):
            records["national" if _NATIONAL_RECORD.match(record) else record[:3]].append((line, record))
    if len(found) > 20 * MAX_PLAYERS or len(records["001"]) > MAX_PLAYERS:
        raise Unreadable(None, TOO_MANY_PLAYERS, limit=MAX_PLAYERS)
    return dict(records)


def _pairing_bye(records: dict[str, list[TrfRecord]]) -> Result:
    """The bye that the pairing gives is worth a win, unless a record says otherwise."""
    scoring = " ".join(record for code in ("BBW", "BBU", "XXS", "162") for _line, record in records.get(code, []))
    win, bye = (re.search(rf"\b(?:{names})[ =]+(\d\d?(?:\.\d+)?)", scoring) for names in ("BBW|WW|W", "BBU|PAB|P"))
    if not bye or float(bye[1]) >= (float(win[1]) if win else 1):
        return Result.PAIRING_BYE
    return Result.HALF_BYE if float(bye[1]) else Result.ZERO_BYE


def _add_other_records(
    records: dict[str, list[TrfRecord]], federation: str, players: dict[int, ReportedPlayer], findings: Findings
) -> None:
    trf_players.add_national_records(records.get("national", []), federation, players, findings)
    for _, record in records.get("013", []):
        trf_players.add_team(record[4:36], record[36:], players)
    for _, record in records.get("310", []):
        trf_players.add_team(record[8:40], record[72:], players)


def _check_totals(rows: list[TrfRecord], players: list[ReportedPlayer], findings: Findings) -> None:
    template = gettext_noop(
        "%(name)s has %(stated)s points, but the results add up to %(sum)s. Check the row's results and byes."
    )
    for (line, row), player in zip(rows, players, strict=True):
        total = sum(_HALF_POINTS.get(sign, 0) for sign in row[BEFORE_ROUNDS + 9 :: 10].upper())
        if _stated_half_points(stated := row[80:84]) not in (None, total):
            findings.warn(line, template, name=player.name, stated=stated.strip(), sum=f"{total / 2:g}")


def _stated_half_points(text: str) -> float | None:
    try:
        return 2 * float(text.replace(",", "."))
    except ValueError:
        return None
