"""Time the TRF reader against the `trf` package: python -m benchmarks.trf_reading [FILE...]

Both sides start from bytes. The package is timed twice: after the same decoding as ours, which a file of unknown
encoding needs, and after a bare `bytes.decode` that has been told the encoding.
"""

import datetime
import random
import sys
from collections.abc import Callable
from pathlib import Path

import trf  # type: ignore[import-untyped]

from benchmarks.timing import best_of
from tournaments.formats.reading import read_report
from tournaments.formats.report import ReportedGame, ReportedPlayer, ReportedTournament
from tournaments.formats.results import Result
from tournaments.formats.text import decode
from tournaments.formats.trf_writing import write_trf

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
    encoding = "utf-8" if decode(data).encode() == data else "cp1252"
    try:
        players = len(trf.loads(decode(data)).players)
    except Exception:  # It raises whatever its parsing happens to meet.
        return f"{name:36} the trf package cannot read it"
    jobs: dict[str, Callable[[], object]] = {
        "ours": lambda: read_report(data),
        "theirs": lambda: trf.loads(decode(data)),
        "told": lambda: trf.loads(data.decode(encoding, "replace")),
    }
    ours, theirs, told = best_of(max(5, BYTES_A_FILE // len(data)), jobs).values()
    return f"{name:36} {players:7} {ours * 1e3:10.2f} {theirs * 1e3:7.2f} {theirs / ours:6.2f}x {told / ours:13.2f}x"


def main() -> None:
    files = {Path(name).name: Path(name).read_bytes() for name in sys.argv[1:]} or {
        f"made up, {players} players, {rounds} rounds": made_up_report(players, rounds)
        for players, rounds in ((10, 9), (40, 5), (200, 9), (2000, 11))
    }
    print(f"{'File':36} Players Elobook ms  trf ms   Ratio  Encoding told")
    for name, data in files.items():
        print(compare(name, data))


if __name__ == "__main__":
    main()
