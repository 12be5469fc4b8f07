"""A made-up federation's facts as the files that its officer would import."""

import csv
import datetime
from collections.abc import Iterable
from pathlib import Path

import numpy as np

from ratings.rules.facts import Facts
from ratings.rules.months import list_date
from tournaments.rates import Rate
from tournaments.results import Result

SYLLABLES = [consonant + vowel for consonant in "bdfgklmnprstvz" for vowel in "aeiou"]


def player_id(key: int) -> str:
    return f"N{key}"


def write_members(facts: Facts, folder: Path, clubs: int, surnames: int) -> dict[Rate, Path]:
    """A list for each rate of play. The standard one also holds the unrated."""
    chance, count = np.random.default_rng(1), len(facts.players.key)
    family, given = _words(chance, surnames, 3), _words(chance, 400, 2)
    people = {
        key: (player_id(key), f"{family[last]}, {given[first]}", "F" if is_woman else "M", year, f"Club {club}")
        for key, year, last, first, is_woman, club in zip(
            facts.players.key.tolist(),
            facts.players.birth_year.tolist(),
            (chance.random(count) ** 2 * surnames).astype(int).tolist(),
            chance.integers(len(given), size=count).tolist(),
            (chance.random(count) < 0.12).tolist(),
            chance.integers(1, clubs + 1, size=count).tolist(),
            strict=True,
        )
    }
    paths = {rate: folder / f"{rate.slug}.csv" for rate in Rate}
    for rate, path in paths.items():
        ratings = dict(facts.openings[facts.openings["rate"] == rate][["player", "rating"]].tolist())
        rows = ((*people[key], ratings.get(key)) for key in (people if rate == Rate.STANDARD else ratings))
        write_sheet(path, "id,name,sex,birth_date,club,rating", rows)
    return paths


def write_games(facts: Facts, folder: Path) -> Path:
    games, events = facts.games, facts.events
    headings = [
        (f"Open {key}", *_days(key, began, month), Rate(rate).slug)
        for key, rate, month, began in np.array(
            [events.tournament, events.rate, events.month, events.first_day_month]
        ).T.tolist()
    ]
    spellings = [result.spelling for result in Result]
    columns = games.event, games.round, *facts.players.key[games.players], games.score
    rows = (
        (*headings[event], round_number, player_id(white), player_id(black), spellings[score])
        for event, round_number, white, black, score in np.array(columns).T.tolist()
    )
    write_sheet(folder / "games.csv", "tournament,start,end,rate,round,white,black,result", rows)
    return folder / "games.csv"


def _days(key: int, began: int, month: int) -> tuple[datetime.date, datetime.date]:
    if began == month - 1:
        start = list_date(began) + datetime.timedelta(key % 20)
        return start, start + datetime.timedelta(3)
    return list_date(began) + datetime.timedelta(24), list_date(month - 1) + datetime.timedelta(2)


def _words(chance: np.random.Generator, count: int, syllables: int) -> list[str]:
    picks = chance.integers(len(SYLLABLES), size=(count, syllables)).tolist()
    return [("".join(SYLLABLES[pick] for pick in word) + "nrls"[word[0] % 4]).title() for word in picks]


def write_sheet(path: Path, header: str, rows: Iterable[Iterable[object]]) -> None:
    with path.open("w", newline="") as file:
        file.write(header + "\r\n")
        csv.writer(file).writerows(rows)
