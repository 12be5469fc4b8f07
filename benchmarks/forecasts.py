"""`python -m benchmarks.forecasts GAMES.csv`: how well each method foretells a real history, a month at a time.

The file, which may be gzipped, has a row for each game: `date`, `event`, `rate`, `round`, `white`, `black`, and White's
`score`. Each month's games make the next list. The months after the first two thirds of the games are foretold.
"""

import argparse
import csv
import datetime
import gzip
from dataclasses import replace
from pathlib import Path

import numpy as np

from ratings.rules.editions import HOUSE_DEFAULTS, OUT_OF_REACH, Rulebook
from ratings.rules.facts import Events, Facts, Games, Players
from ratings.rules.months import NEVER, list_date, month_of
from ratings.rules.tables import Floats
from ratings.statistics.replays import replay_methods, replay_model, replay_rules
from ratings.statistics.yardsticks import Fifa, Glicko, Harkness, TrueSkill
from tournaments.rates import RATES_BY_SLUG, Rate

FLOOR = 100


def read_facts(rows: list[dict[str, str]], ratings: str, starting_rating: int) -> Facts:
    def event_of(row: dict[str, str]) -> tuple[int, str, int]:
        return month_of(datetime.date.fromisoformat(row["date"])) + 1, row["event"], RATES_BY_SLUG[row["rate"]].value

    rows = sorted(rows, key=lambda row: (event_of(row), int(row["round"] or 0)))
    events = {event: position for position, event in enumerate(dict.fromkeys(map(event_of, rows)))}
    month, rate = (np.array([event[part] for event in events]) for part in (0, 2))
    names, sides = np.unique([[row[colour] for row in rows] for colour in ("white", "black")], return_inverse=True)
    adopted = np.array([[int(row.get(f"{colour}_{ratings}") or 0) for row in rows] for colour in ("white", "black")])
    order, nobody, no_game = np.arange(len(events)), np.zeros(len(names), int), np.zeros(len(rows), int)
    last_day = np.array([list_date(one - 1).toordinal() for one in month.tolist()])
    return Facts(
        range(month[0] - 1, month[-1] + 1),
        int(month[0] - 1),
        Players(np.arange(len(names)) + 1, nobody, nobody + NEVER, nobody),
        Events(order, rate, month, month - 1, 0 * order, 0 * order + OUT_OF_REACH, order, last_day, 0 * order + 100),
        Games(
            key=np.arange(len(rows)),
            round=np.array([int(row["round"] or 0) for row in rows]),
            event=np.array([events[event_of(row)] for row in rows]),
            players=sides.reshape(2, -1),
            score=np.array([round(2 * float(row["score"])) for row in rows]),
            adopted=adopted * (adopted >= FLOOR),
            after_decision=no_game,
            day=no_game,
        ),
        rulebook=Rulebook([replace(HOUSE_DEFAULTS, since=0, floor=FLOOR, starting_rating=starting_rating)]),
    )


def errors(facts: Facts) -> dict[str, float]:
    """On the later standard games between players who have had one before."""
    month = facts.events.month[facts.games.event]
    standard = np.flatnonzero(facts.events.rate[facts.games.event] == Rate.STANDARD)
    debut = np.full(len(facts.players.key), NEVER)
    for players in facts.games.players[:, standard]:
        np.minimum.at(debut, players, month[standard])
    is_later = month[standard] > month[standard[len(standard) * 2 // 3]]
    tested = standard[is_later & (debut[facts.games.players[:, standard]] < month[standard]).all(axis=0)]

    methods = [method(len(facts.players.key)) for method in (Glicko, TrueSkill, Fifa, Harkness)]
    forecasts: dict[str, Floats] = {"Lists": replay_rules(facts, Rate.STANDARD).forecasts}
    forecasts |= {type(one).__name__: told for one, told in replay_methods(facts, Rate.STANDARD, methods).items()}
    forecasts["Likely strength"] = np.empty(len(month))
    for each in np.unique(month[tested]).tolist():  # fitted anew for every list, as the registry does
        forecasts["Likely strength"][month == each] = replay_model(facts, each)[month == each]
    print(f"{len(tested)} games; the lists call {np.isnan(forecasts['Lists'][tested]).sum()} even, lacking a rating")
    results = facts.games.score[tested] / 2
    return {name: np.mean((results - np.nan_to_num(told[tested], nan=0.5)) ** 2) for name, told in forecasts.items()}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--ratings", default="rating", help="adopt the columns white_RATINGS and black_RATINGS")
    parser.add_argument("--starting-rating", type=int, default=1200)
    parser.add_argument("--all-rates", action="store_true", help="learn from rapid and blitz games too")
    given = parser.parse_args()
    with (gzip.open if given.file.suffix == ".gz" else open)(given.file, "rt", newline="") as file:
        games = [row for row in csv.DictReader(file) if given.all_rates or row["rate"] == "standard"]
    for name, error in errors(read_facts(games, given.ratings, given.starting_rating)).items():
        print(f"{name:16}{error:.4f}")
