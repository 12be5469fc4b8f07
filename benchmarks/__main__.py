"""`make bench`: build seeded registries, and measure each piece of work beside its yardstick in one run."""

import argparse
import tempfile
from collections.abc import Iterator
from contextlib import nullcontext
from pathlib import Path

from benchmarks import engine
from benchmarks.installations import Cost, Installation, postgresql_program, postgresql_server, run
from benchmarks.registries import Files, build, load_games, load_members
from benchmarks.synthetic import SIZES, Size, make_facts
from benchmarks.table import DATABASES, Row, markdown, note, spell

DOORS = {"page": "pages", "API": "API paths", "admin": "staff screens"}


def engine_rows(size: Size, seed: int) -> Iterator[Row]:
    times = engine.measure(make_facts(size, seed))
    own = Cost(times.pop("Elobook"))
    return (Row("Rate all games", peer, own, seconds) for peer, seconds in times.items())


def loading_rows(registry: Installation, files: Files) -> Iterator[Row]:
    members = load_members(registry, files)
    yardstick = Installation(registry.folder.with_name("yardstick"), registry.server, copy_of=registry)
    games = load_games(registry, files)
    bulk = yardstick.probe("bulk_load", registry.url or registry.file)["load"]
    loop = yardstick.probe("plain_loop")["a game"] * files.size.games
    yardstick.remove()
    yield Row("Import all games and publish all lists", "a plain Django loop", games, loop)
    yield Row("The same", "the database's bulk load", games, bulk)
    yield Row("Import the members and opening ratings", "importing the games", members, games.seconds)


def month_rows(registry: Installation, club: Installation) -> Iterator[Row]:
    large, small = registry.probe("month"), club.probe("month")
    yield Row("Save one result", "a club's registry", Cost(large["result"]), small["result"])
    yield Row("Publish one month", "a club's registry", Cost(large["publish"], large["peak"]), small["publish"])


def history_rows(registry: Installation) -> Iterator[Row]:
    times, extra = registry.probe("history"), registry.probe("statistics")
    yield Row("`verify`", "reading games and standings", Cost(times["verify"], times["peak"]), times["read"])
    yield Row("Preview a correction to last month", "`verify`", Cost(times["recent"]), times["verify"])
    yield Row("Preview one of ten years ago", "`verify`", Cost(times["old"]), times["verify"])
    yield Row("Fit the model of strength", "`verify`", Cost(extra["fit"]), times["verify"])
    yield Row("The same, with all statistics", "`verify`", Cost(extra["update"], extra["peak"]), times["verify"])
    yield Row("A what-if of ten Ks", "`verify`", Cost(extra["what-if"]), times["verify"])


def unit_rows(registry: Installation) -> Iterator[Row]:
    times = registry.probe("units")
    for unit in ("event", "game"):
        for work, name in (("`verify`", "verify"), ("Save one result", "result")):
            yield Row(
                f"{work}, rating by {unit}", "by month", Cost(times[f"{name} by {unit}"]), times[f"{name} by month"]
            )
    note(f"The slowest result by game: {spell(times['slowest result by game'])}")


def screen_rows(registry: Installation, club: Installation) -> Iterator[Row]:
    large, small = registry.probe("screens"), club.probe("screens")
    for door, screens in DOORS.items():
        names = sorted((name for name in large if name.startswith(door)), key=large.__getitem__)
        note("; ".join(f"{name} {spell(large[name])}" for name in names[-5:]))
        for which, name in (("median", names[len(names) // 2]), ("slowest", names[-1])):
            yield Row(f"The {which} of {len(names)} {screens}", "a club's registry", Cost(large[name]), small[name])


def api_rows(registry: Installation) -> Iterator[Row]:
    times = registry.probe("api")
    yield Row("A 100-row API page, asked before", "a plain `ModelViewSet`", Cost(times["kept page"]), times["peer"])
    yield Row("A 100-row API page, new", "a plain `ModelViewSet`", Cost(times["new page"]), times["peer"])
    yield Row("A whole list as CSV", "the database's dump", Cost(times["csv"]), times["dump"])
    yield Row("A whole list as a workbook", "the database's dump", Cost(times["xlsx"]), times["dump"])


def backup_rows(registry: Installation, postgresql: dict[str, float]) -> Iterator[Row]:
    """SQLite stands beside the same run's PostgreSQL figures, which the first call fills in."""
    file = registry.folder / "backup"
    if registry.url:
        copy = Installation(registry.folder.with_name("dumped"), registry.server)
        postgresql["dump"] = run([postgresql_program("pg_dump"), "-Fc", "-f", f"{file}.dump", registry.url])[0].seconds
        postgresql["restore"] = run([postgresql_program("pg_restore"), "-d", copy.url, f"{file}.dump"])[0].seconds
        copy.remove()
    if postgresql:
        yield Row("`backup`", "`pg_dump -Fc`", registry.command("backup", file), postgresql["dump"])
        copy = Installation(registry.folder.with_name("restored"), registry.server)
        yield Row("`restore`", "`pg_restore`", copy.command("restore", file), postgresql["restore"])
        copy.remove()


def database_rows(folder: Path, server: str, files: dict[str, Files], postgresql: dict[str, float]) -> Iterator[Row]:
    registry, club = Installation(folder / "large", server), build(folder / "club", server, files["club"])
    yield from loading_rows(registry, files["large"])
    yield from month_rows(registry, club)
    yield from history_rows(registry)
    club.command("update_statistics")
    yield from screen_rows(registry, club)
    yield from api_rows(registry)
    yield from backup_rows(registry, postgresql)
    yield from unit_rows(registry)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--size", choices=SIZES, default="nation")
    parser.add_argument("--database", choices=DATABASES, help="only this one")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    sizes = {"large": SIZES[options.size], "club": SIZES["club"]}
    in_memory = {row[:2]: row.cell() for row in engine_rows(sizes["large"], options.seed)}
    print(markdown(["Work", "Beside"], {"In memory": in_memory}), flush=True)
    columns: dict[str, dict[tuple[str, ...], str]] = {}
    postgresql: dict[str, float] = {}
    with tempfile.TemporaryDirectory() as scratch:
        files = {name: Files.write(one, Path(scratch, name), options.seed) for name, one in sizes.items()}
        for database in [options.database] if options.database else DATABASES:
            with postgresql_server() if database == "postgresql" else nullcontext("") as server:
                for row in database_rows(Path(scratch, database), server, files, postgresql):
                    columns.setdefault(DATABASES[database], {})[row[:2]] = row.cell()
                    note(f"{DATABASES[database]}: {row.work}, beside {row.beside}: {row.cell()}")
    print(markdown(["Work", "Beside"], columns))


if __name__ == "__main__":
    main()
