"""Seeded registries, built through the product's own commands."""

from pathlib import Path
from typing import NamedTuple

from benchmarks.installations import THIS_RELEASE, Cost, Installation, Release
from benchmarks.sheets import write_games, write_members
from benchmarks.synthetic import LAST_LIST, Size, make_facts
from ratings.rules.months import spell_month
from tournaments.rates import Rate

# The last lists are left for the probes to publish, and the very last one's games keep live ratings busy.
BUILT_THROUGH = LAST_LIST - 3


class Files(NamedTuple):
    size: Size
    members: dict[Rate, Path]
    games: Path

    @classmethod
    def write(cls, size: Size, folder: Path, seed: int, *, clubs: int = 0, surnames: int = 0) -> "Files":
        folder.mkdir()
        facts = make_facts(size, seed)
        members = write_members(facts, folder, clubs or size.players // 100, surnames or size.players // 3)
        return cls(size, members, write_games(facts, folder))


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
    importing = registry.command("import_report", files.games)
    return importing + registry.command("publish", "--through", spell_month(BUILT_THROUGH))


def build(folder: Path, server: str, files: Files, release: Release = THIS_RELEASE) -> Installation:
    registry = Installation(folder, server, release=release)
    load_members(registry, files)
    load_games(registry, files)
    return registry
