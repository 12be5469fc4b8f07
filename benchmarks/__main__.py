"""`make bench`: build seeded registries, and measure each piece of work beside its yardstick in one run."""

import argparse
import csv
import sys
import tempfile
from collections.abc import Iterator
from contextlib import nullcontext
from pathlib import Path

from benchmarks import engine, glicko
from benchmarks.installations import Cost, Installation, postgresql_program, postgresql_server, run
from benchmarks.registries import Files, build, load_games, load_members
from benchmarks.synthetic import SIZES, Size, make_facts
from benchmarks.table import Row, markdown, note
from benchmarks.timing import seconds
from tournaments.rates import Rate

DATABASES = {"postgresql": "PostgreSQL", "sqlite": "SQLite"}
# The screens that have a row of their own. Of the rest, each door's median and worst are shown.
SCREENS = ("player", "list", "list by sex", "list by age", "tournament", "club", "search")
DOORS = {"page": "other pages", "API": "API paths", "admin": "admin screens"}


def engine_rows(size: Size, seed: int) -> Iterator[Row]:
    times = engine.measure(make_facts(size, seed))
    for peer in [name for name in times if not name.startswith("Elobook")]:
        yield Row("The engine", peer, 1 / 4, Cost(times["Elobook"]), times[peer])
    times = glicko.measure()
    yield Row("Glicko-2, 100,000 games", "glicko2-py", 1 / 10, Cost(times["own"]), times["peer"])


def member_rows(folder: Path, server: str, sheet: Path) -> Iterator[Row]:
    registry, yardstick = Installation(folder / "members", server), Installation(folder / "empty", server)
    registry.command("migrate"), yardstick.command("migrate")
    own, again = (registry.command("import_list", sheet) for _time in range(2))
    bulk = yardstick.probe("bulk_load", registry.url or registry.file, "members")["load"]
    with sheet.open(newline="") as file:
        reading = seconds(lambda: list(csv.reader(file)))
    registry.remove(), yardstick.remove()
    yield Row("Import the members", "the bulk load and `csv`", 3, own, bulk + reading)
    yield Row("The same file again", "the first time", 1, again, own.seconds)


def loading_rows(registry: Installation, files: Files) -> Iterator[Row]:
    load_members(registry, files)
    yardstick = Installation(registry.folder.with_name("yardstick"), registry.server, copy_of=registry)
    own = load_games(registry, files)
    bulk = yardstick.probe("bulk_load", registry.url or registry.file, "games")["load"]
    loop = yardstick.probe("plain_loop")["a game"] * files.size.games
    yardstick.remove()
    yield Row("Import all games, publish all lists", "a plain Django loop", 1 / 50, own, loop)
    yield Row("The same", "the database's bulk load", 3, own, bulk)


def month_rows(registry: Installation, tenth: Installation, club: Installation) -> Iterator[Row]:
    large, short, small = (one.probe("month") for one in (registry, tenth, club))
    yield Row("Publish one month", "a tenth of the history", 2, Cost(large["publish"], large["peak"]), short["publish"])
    yield Row("Save one result", "a tenth of the history", 2, Cost(large["result"]), short["result"])
    yield Row("Save one result", "club size", 2.5, Cost(large["result"]), small["result"])


def history_rows(registry: Installation) -> Iterator[Row]:
    times = registry.probe("history")
    yield Row("`verify`", "reading games and standings", 2, Cost(times["verify"], times["peak"]), times["read"])
    yield Row("Preview a change to last month", "`verify`", 1 / 10, Cost(times["recent"]), times["verify"])
    yield Row("Preview a change ten years back", "`verify`", 1 / 2, Cost(times["old"]), times["verify"])
    yield Row("Confirm a change to last month", "`verify`", None, Cost(times["confirm"]), times["verify"])
    extra = registry.probe("statistics")
    yield Row("Fit the model of strength", "`verify`", 3, Cost(extra["fit"]), times["verify"])
    yield Row("The same, with all statistics", "`verify`", None, Cost(extra["update"]), times["verify"])
    yield Row("A what-if of ten Ks", "`verify`", 3, Cost(extra["what-if"], extra["peak"]), times["verify"])
    yield Row("A what-if of all five yardsticks", "`verify`", None, Cost(extra["yardsticks"]), times["verify"])


def screen_rows(registry: Installation, club: Installation) -> Iterator[Row]:
    large, small = registry.probe("screens"), club.probe("screens")
    rows = {
        name: Row(name, "club size", 5 if "sex" in name or "by age" in name else 2, Cost(large[name]), small[name])
        for name in large
        if name != "peak"
    }
    for name in SCREENS:
        yield rows.pop(f"page: {name}")._replace(work=f"Page: {name}")
    for door, screens in DOORS.items():
        others = sorted((row for name, row in rows.items() if name.startswith(door)), key=lambda row: row.ratio)
        misses = (f"{row.work} {row.cell()}" for row in others if row.is_miss)
        note("; ".join(misses) or f"{screens}: all within their targets")
        yield others[len(others) // 2]._replace(work=f"{len(others)} {screens}: the median", target=2)
        yield [row for row in others if row.target == 2][-1]._replace(work=f"{len(others)} {screens}: the worst")


def api_rows(registry: Installation) -> Iterator[Row]:
    times = registry.probe("api")
    for work, name in (("A 100-row API page, asked before", "kept page"), ("A 100-row API page, new", "first page")):
        yield Row(work, "a plain `ModelViewSet`", 1 / 2, Cost(times[name]), times["peer"])
    yield Row("The last page", "the first", None, Cost(times["last page"]), times["first page"])
    yield Row("A whole list as CSV", "the database's dump", 2, Cost(times["csv"]), times["dump"])


def backup_rows(registry: Installation, postgresql: dict[str, float]) -> Iterator[Row]:
    """SQLite stands beside the same run's PostgreSQL figures, which the first call fills in."""
    file = registry.folder / "backup"
    if registry.url:
        copy = Installation(registry.folder.with_name("dumped"), registry.server)
        postgresql["dump"] = run([postgresql_program("pg_dump"), "-Fc", "-f", f"{file}.dump", registry.url])[0].seconds
        postgresql["restore"] = run([postgresql_program("pg_restore"), "-d", copy.url, f"{file}.dump"])[0].seconds
        copy.remove()
    if postgresql:
        yield Row("`backup`", "`pg_dump -Fc`", 3, registry.command("backup", file), postgresql["dump"])
        copy = Installation(registry.folder.with_name("restored"), registry.server)
        yield Row("`restore`", "`pg_restore`", 3, copy.command("restore", file), postgresql["restore"])
        copy.remove()


def start_up_row(club: Installation) -> Row:
    bare = "import django, django.conf as c; c.settings.configure(INSTALLED_APPS=['django.contrib.' + app for app in "
    bare += "('admin', 'auth', 'contenttypes', 'sessions')]); django.setup()"
    own = min(club.command("export_list", "2026-01") for _round in range(3))
    return Row(
        "A small command",
        "starting Django",
        None,
        own,
        min(run([sys.executable, "-c", bare])[0] for _round in range(3)).seconds,
    )


def database_rows(folder: Path, server: str, files: dict[str, Files], postgresql: dict[str, float]) -> Iterator[Row]:
    tenth, club = (build(folder / name, server, files[name]) for name in ("tenth", "club"))
    registry = Installation(folder / "large", server)
    yield from member_rows(folder, server, files["large"].members[Rate.STANDARD])
    yield from loading_rows(registry, files["large"])
    yield from month_rows(registry, tenth, club)
    yield from history_rows(registry)
    yield from screen_rows(registry, club)
    yield from api_rows(registry)
    yield from backup_rows(registry, postgresql)
    yield start_up_row(club)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--size", choices=["club", "nation"], default="nation")
    parser.add_argument("--database", choices=DATABASES, help="only this one")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    size = SIZES[options.size]
    sizes = {"large": size, "tenth": Size(size.players, size.games // 10, size.lists // 10), "club": SIZES["club"]}
    columns: dict[str, list[Row]] = {}
    postgresql: dict[str, float] = {}
    print(markdown({"In memory": list(engine_rows(size, options.seed))}), end="\n\n", flush=True)
    with tempfile.TemporaryDirectory() as scratch:
        files = {name: Files.write(one, Path(scratch, name), options.seed) for name, one in sizes.items()}
        for database in [options.database] if options.database else DATABASES:
            with postgresql_server() if database == "postgresql" else nullcontext("") as server:
                for row in database_rows(Path(scratch, database), server, files, postgresql):
                    columns.setdefault(DATABASES[database], []).append(row)
                    note(f"{DATABASES[database]}: {row.work}, beside {row.beside}: {row.cell()}")
    print(markdown(columns))


if __name__ == "__main__":
    main()
