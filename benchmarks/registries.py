"""Seeded registries, built through the product's own commands."""

from pathlib import Path
from typing import NamedTuple

from benchmarks.installations import Cost, Installation
from benchmarks.sheets import write_games, write_members
from benchmarks.synthetic import LAST_LIST, Size, make_facts
from ratings.rules.months import spell_month
from tournaments.rates import Rate

# The last lists are left for the probes to publish, and the very last one's games keep live ratings busy.
BUILT_THROUGH = LAST_LIST - 3


class Files(NamedTuple):
    size: Size
    members: dict[Rate, Path]
    games: list[Path]

    @classmethod
    def write(
        cls, size: Size, folder: Path, seed: int, *, clubs: int = 0, surnames: int = 0, parts: int = 1
    ) -> "Files":
        folder.mkdir()
        facts = make_facts(size, seed)
        members = write_members(facts, folder, clubs or size.players // 100, surnames or size.players // 3)
        return cls(size, members, write_games(facts, folder, size.games // parts))


def load_members(registry: Installation, files: Files) -> Cost:
    registry.command("migrate")
    cost = Cost(0)
    for rate, path in files.members.items():
        cost += registry.command(
            "import_list", path, "--month", spell_month(LAST_LIST - files.size.lists), "--rate", rate.slug
        )
    return cost


def load_games(registry: Installation, files: Files) -> Cost:
    """Import all games and publish the lists."""
    cost = Cost(0)
    for number, path in enumerate(files.games, 1):
        cost += registry.command("import_report", path)
        # An officer with several files publishes what each completes.
        through = LAST_LIST - files.size.lists * (len(files.games) - number) // len(files.games) - 1
        cost += registry.command("publish", "--through", spell_month(min(through, BUILT_THROUGH)))
    return cost


def build(folder: Path, server: str, files: Files) -> Installation:
    registry = Installation(folder, server)
    load_members(registry, files)
    load_games(registry, files)
    return registry
