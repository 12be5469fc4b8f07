"""`python -m benchmarks.wide`: each screen's time on a registry of another seed and shape.

It has a huge league, a player with thousands of games, thousands of clubs and one very large one, many namesakes and
many corrections. Each screen is timed for the largest player, tournament and club, and for usual ones.
"""

import argparse
import datetime
import tempfile
from collections.abc import Iterator
from contextlib import nullcontext
from pathlib import Path
from random import Random

from benchmarks.installations import Installation, postgresql_server
from benchmarks.registries import BUILT_THROUGH, Files, load_games, load_members
from benchmarks.sheets import player_id, write_sheet
from benchmarks.synthetic import LAST_LIST, Size
from ratings.rules.months import list_date, spell_month

SIZE, SEED = Size(30_000, 100_000, lists=60), 9
CLUBS, REGIONS, SURNAMES = 5000, 50, 30
LEAGUE_PLAYERS, LEAGUE_ROUNDS, BOARDS = 2200, 11, 8
BUSY_TOURNAMENTS, BUSY_ROUNDS = 500, 10
CORRECTIONS = 20
OPENING = LAST_LIST - SIZE.lists
GAME_COLUMNS = "tournament,start,end,round,white,black,result,white team,black team"
RESULTS = ("1-0", "1/2-1/2", "0-1")


def members(chance: Random) -> Iterator[tuple]:
    """The league's players, who are one club and share twenty names, and a member for each other club's region."""
    for number in range(LEAGUE_PLAYERS):
        name = f"Smith, {chance.choice('ABCDEFGHIJKLMNOPQRST')}ander"
        yield f"L{number}", name, chance.randint(1950, 2014), "Great Club", "Capital", chance.randint(1400, 2500)
    for club in range(1, CLUBS + 1):
        yield (
            f"R{club}",
            f"Jones, {chance.choice('ABCDE')}ander",
            1990,
            f"Club {club}",
            f"Region {club % REGIONS}",
            1500,
        )


def league(chance: Random) -> list[tuple]:
    start, half = list_date(BUILT_THROUGH - 2), LEAGUE_PLAYERS // 2
    heading = ("Great League", start, start + datetime.timedelta(LEAGUE_ROUNDS))
    rows = []
    for number in range(1, LEAGUE_ROUNDS + 1):
        for board in range(half):
            pair = (board, half + (board + number * BOARDS) % half)[:: 1 if number % 2 else -1]
            teams = (f"Team {player // BOARDS}" for player in pair)
            rows.append((*heading, number, *(f"L{player}" for player in pair), chance.choice(RESULTS), *teams))
    return rows


def busy_players_games(chance: Random) -> Iterator[tuple]:
    for number in range(BUSY_TOURNAMENTS):
        day = list_date(OPENING + number * (SIZE.lists - 2) // BUSY_TOURNAMENTS) + datetime.timedelta(number % 20)
        for round_number, opponent in enumerate(chance.sample(range(1, SIZE.players), BUSY_ROUNDS), 1):
            pair = ("L0", player_id(opponent))[:: 1 if round_number % 2 else -1]
            yield f"Weekly {number}", day, day, round_number, *pair, chance.choice(RESULTS), "", ""


def build(folder: Path, server: str) -> Installation:
    chance, registry, sheet = Random(SEED), Installation(folder / "wide", server), folder / "sheet.csv"
    files = Files.write(SIZE, folder / "files", SEED, clubs=CLUBS, surnames=SURNAMES)
    registry.command("migrate")
    write_sheet(sheet, "id,name,birth_date,club,region,rating", members(chance))
    registry.command("import_list", sheet, "--month", spell_month(OPENING))
    load_members(registry, files)
    games, weekly = league(chance), list(busy_players_games(chance))
    write_sheet(sheet, GAME_COLUMNS, games + weekly)
    registry.command("import_report", sheet)
    load_games(registry, files)
    # Each correction reaches the busy player, and so the league and most lists.
    for first in chance.sample(range(0, len(weekly) * 9 // 10, BUSY_ROUNDS), CORRECTIONS):
        rows = [(*row[:6], row[6][::-1].replace("2/1", "1/2"), "", "") for row in weekly[first : first + BUSY_ROUNDS]]
        write_sheet(sheet, GAME_COLUMNS, rows)
        registry.command(
            "import_report", sheet, "--replace", "--reason", "The results were entered the wrong way round"
        )
    registry.command("update_statistics")
    return registry


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--database", choices=["sqlite", "postgresql"], default="sqlite")
    serving = postgresql_server() if parser.parse_args().database == "postgresql" else nullcontext("")
    with tempfile.TemporaryDirectory() as scratch, serving as server:
        registry = build(Path(scratch), server)
        largest, usual = registry.probe("screens", "largest"), registry.probe("screens")
    del largest["peak"]
    print(f"{'Milliseconds':32}{'largest':>9}{'usual':>9}")
    for name in sorted(largest, key=largest.__getitem__, reverse=True):
        print(f"{name:32}{largest[name] * 1000:9.1f}{usual[name] * 1000:9.1f}")


if __name__ == "__main__":
    main()
