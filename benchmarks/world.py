"""`python -m benchmarks.world`: the product's work at world size, beside the same at nation size, on PostgreSQL."""

import tempfile
from pathlib import Path

from benchmarks.installations import Cost, Installation, postgresql_server
from benchmarks.registries import Files, load_games, load_members
from benchmarks.synthetic import SIZES
from benchmarks.table import Row, markdown, note, spell

MOST_TIMES = 12
# So that no file has over a million games.
PARTS = 10
LOADING = "Import all games, publish all lists"
PAGES = ("player", "list", "tournament", "club", "search")


def costs(folder: Path, server: str, size: str) -> dict[str, Cost]:
    found: dict[str, Cost] = {}

    def keep(work: str, cost: Cost) -> None:
        found[work] = cost
        note(f"{size}: {work}: {spell(cost.seconds)}" + (f", {cost.megabytes:.0f} MB" if cost.megabytes else ""))

    def probe(name: str, works: dict[str, str]) -> None:
        times = registry.probe(name)
        for key, work in works.items():
            # The other probes' memory is mostly their own set-up.
            keep(work, Cost(times[key], times["peak"] if key == "publish" else None))

    files = Files.write(SIZES[size], folder / f"{size}-files", seed=0, parts=PARTS)
    registry = Installation(folder / size, server)
    keep("Import the members and opening ratings", load_members(registry, files))
    keep(LOADING, load_games(registry, files))
    probe("month", {"publish": "Publish one month", "result": "Save one result"})
    keep("`verify`", registry.command("verify"))
    probe("api", {"csv": "A whole list as CSV", "first page": "A 100-row API page, new"})
    keep("`backup`", registry.command("backup", folder / f"{size}-backup"))
    probe("screens", {f"page: {name}": f"Page: {name}" for name in PAGES})
    registry.remove()
    keep("`restore`", Installation(folder / size, server).command("restore", folder / f"{size}-backup"))
    return found


def nation_from_one_file(folder: Path, server: str) -> Cost:
    files, registry = Files.write(SIZES["nation"], folder / "one-file", seed=0), Installation(folder / "one", server)
    load_members(registry, files)
    return load_games(registry, files)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch, postgresql_server() as url:
        at_once = nation_from_one_file(Path(scratch), url)
        nation, world = (costs(Path(scratch), url, size) for size in ("nation", "world"))
    rows = [Row(work, "nation size", MOST_TIMES, cost, nation[work].seconds) for work, cost in world.items()]
    rows.insert(2, Row("The same", "nation size, from one file", MOST_TIMES, world[LOADING], at_once.seconds))
    print(markdown({"World size": rows}))
