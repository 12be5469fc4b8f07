"""Time the TRF reader against the `trf` package: python -m benchmarks.trf_reading [FILE...]

The package reads only text, so both sides are given the same text. In the last column both start from bytes, and decode
them alike. The package only cuts rows into fields; Elobook also pairs the games, reads the dates and checks it all.
"""

import datetime
import random
import sys
from collections.abc import Callable
from pathlib import Path

import trf  # type: ignore[import-untyped]

from benchmarks.timing import best_of
from elobook.formats.reports.read import read_report
from elobook.formats.reports.report import ReportedGame, ReportedPlayer, ReportedTournament
from elobook.formats.reports.trf_writer import write_trf
from elobook.formats.tables.guesses import Guesses
from elobook.formats.tables.options import DEFAULT_OPTIONS
from elobook.formats.tables.text import decode
from tournaments.results import Result

# A small file is read more often.
BYTES_A_FILE = 4_000_000


def made_up_report(players: int, rounds: int) -> bytes:
    chance, start = random.Random(players), datetime.date(2026, 3, 7)
    open_ = ReportedTournament(name="Made-up Open", start=start, end=start + datetime.timedelta(rounds - 1))
    open_.time_control = "90 min + 30 sec"
    for number in range(players):
        born = datetime.date(1950, 1, 1) + datetime.timedelta(chance.randrange(24_000))
        player = ReportedPlayer(0, f"Player, Number {number}", fide_id=str(9_000_000 + number), federation="FID")
        player.sex, player.rating, player.birth_date = chance.choice("FM"), chance.randrange(1400, 2600), born
        open_.players.append(player)
    for number in range(1, rounds + 1):
        seats, date = chance.sample(range(players), players), start + datetime.timedelta(number - 1)
        for white, black in zip(seats[::2], seats[1::2], strict=True):
            open_.games.append(ReportedGame(0, number, date, white, black, Result(chance.randrange(3))))
    return write_trf(open_).encode()


def compare(name: str, data: bytes) -> str:
    def text() -> str:
        return decode(data, DEFAULT_OPTIONS, Guesses())

    try:
        players = len(trf.loads(text()).players)
    except Exception:  # It raises whatever its parsing happens to meet.
        players = 0
    if not players:
        return f"{name:36} the trf package cannot read it"
    jobs: dict[str, Callable[[], object]] = {"ours": lambda: read_report(data), "theirs": lambda: trf.loads(text())}
    ours, theirs = best_of(max(5, BYTES_A_FILE // len(data)), jobs).values()
    return f"{name:36} {players:7} {ours * 1e3:10.2f} {theirs * 1e3:7.2f} {theirs / ours:6.2f}x"


def main() -> None:
    files = {Path(name).name: Path(name).read_bytes() for name in sys.argv[1:]} or {
        f"made up, {players} players, {rounds} rounds": made_up_report(players, rounds)
        for players, rounds in ((10, 9), (40, 5), (200, 9), (2000, 11))
    }
    print(f"{'File':36} Players Elobook ms  trf ms   Ratio")
    for name, data in files.items():
        print(compare(name, data))


if __name__ == "__main__":
    main()
