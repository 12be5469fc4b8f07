"""List day beside the first release: `python -m benchmarks.list_day`.

A registry is built with that release, and a copy of it is upgraded. Each is then served under a mix of pages, search
and API: first in quiet, then while a list is published and a correction confirmed.
"""

import argparse
import csv
import random
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import nullcontext
from functools import partial
from pathlib import Path
from statistics import median
from urllib.parse import quote

from benchmarks.installations import Installation, install_release, postgresql_server
from benchmarks.load import Load, get, serving
from benchmarks.registries import BUILT_THROUGH, Files, build
from benchmarks.synthetic import SIZES
from benchmarks.table import DATABASES, markdown, note, spell
from benchmarks.timing import seconds
from ratings.rules.months import spell_month
from tournaments.rates import Rate

FIRST_RELEASE = "e39bd15"
VISITORS, DOWNLOADERS = 8, 16
IN_THE_MIX, STRANGERS = 250, 200
LIST = "/api/v1/lists/standard/current/"
Figures = Iterator[tuple[str, float]]


def mix(players: list[dict[str, str]]) -> Iterator[str]:
    for number, player in enumerate(players, 1):
        yield from (f"/players/{player['id']}/", f"/search/?q={quote(player['name'])}")
        yield from (f"/api/v1/players/{player['id']}/", LIST)
        club = f"/api/v1/clubs/{number % 3 + 1}/players/"
        yield ("/", "/lists/standard/current/", f"/tournaments/{number}/", club)[number % 4]


def first_visit(port: int, players: list[dict[str, str]]) -> float:
    return median(seconds(partial(get, port, f"/players/{player['id']}/")) for player in players)


def publish_and_correct(registry: Installation, port: int) -> int:
    """Counts the lists that a reader saw which were not as it stood before, between or after the two changes."""
    whole_list = partial(get, port, f"{LIST}?page_size=1000")
    settled, seen = {whole_list()}, set()
    publishing = ["elobook", "publish", "--through", spell_month(BUILT_THROUGH + 1)]
    for words in (publishing, ["benchmarks.probes", "correction"]):
        with registry.start(*words) as writer:
            while writer.poll() is None:
                seen.add(whole_list())
                time.sleep(0.25)
        if writer.returncode:
            sys.exit(f"{' '.join(words)} failed")
        settled.add(whole_list())
    return len(seen - settled)


def measure(registry: Installation, players: list[dict[str, str]], length: int) -> Figures:
    paths, strangers = list(mix(players[:IN_THE_MIX])), players[IN_THE_MIX:]
    yield "`verify`", registry.command("verify").seconds
    with serving(registry) as port:
        with Load(port, paths, VISITORS, length // 6):
            pass
        yield "A player's page that nobody has asked for", first_visit(port, strangers[::2])
        with Load(port, paths, VISITORS, length // 4) as quiet:
            pass
        yield "Requests a second, quiet", quiet.served.requests_a_second
        yield "99th percentile, quiet", quiet.served.seconds
        with Load(port, [f"{LIST}?format=xlsx"], DOWNLOADERS, length // 4):
            time.sleep(1)
            yield f"The same page while {DOWNLOADERS} visitors download", first_visit(port, strangers[1:20:2])
        with Load(port, paths, VISITORS, length) as busy:
            half_made = publish_and_correct(registry, port)
        yield "Requests a second, list day", busy.served.requests_a_second
        yield "99th percentile, list day", busy.served.seconds
    if errors := quiet.served.errors + busy.served.errors + half_made:
        sys.exit(f"Failed requests and half-made lists: {errors}")


def cell(work: str, old: float, new: float) -> str:
    if work.startswith("Requests"):
        return f"{new / old:.1f}x as many ({new:.0f}, from {old:.0f})"
    return f"{old / new:.1f}x as fast ({spell(new)}, from {spell(old)})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--size", choices=SIZES, default="nation")
    parser.add_argument("--database", choices=DATABASES, help="only this one")
    parser.add_argument("--seconds", type=int, default=60)
    options = parser.parse_args()
    columns: dict[str, dict[tuple[str, ...], str]] = {}
    with tempfile.TemporaryDirectory() as scratch:
        release = install_release(FIRST_RELEASE, Path(scratch, "release"))
        files = Files.write(SIZES[options.size], Path(scratch, "files"), seed=1)
        with files.members[Rate.STANDARD].open() as members:
            everyone = list(csv.DictReader(members))
        players = random.Random(0).sample(everyone, min(IN_THE_MIX + STRANGERS, len(everyone)))
        for database in [options.database] if options.database else DATABASES:
            with postgresql_server() if database == "postgresql" else nullcontext("") as server:
                first = build(Path(scratch, f"first_{database}"), server, files, release)
                upgraded = Installation(Path(scratch, f"upgraded_{database}"), server, copy_of=first)
                upgrade = upgraded.command("migrate") + upgraded.command("update_statistics")
                old, new = (dict(measure(registry, players, options.seconds)) for registry in (first, upgraded))
            column = {(work,): cell(work, old[work], new[work]) for work in new}
            columns[DATABASES[database]] = column | {("The upgrade itself",): spell(upgrade.seconds)}
            note(f"{DATABASES[database]} is measured")
    print(markdown(["Beside 0.1.0"], columns))


if __name__ == "__main__":
    main()
