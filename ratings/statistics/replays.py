"""The federation's history played again by one method: what it foretold of each game, and the list it ends on."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from ratings.rules.engine import MadeList, make_lists
from ratings.rules.facts import Facts
from ratings.rules.tables import Ints
from ratings.statistics.book import Book
from ratings.statistics.forecasts import has_forecast
from ratings.statistics.game_by_game import play_in_turn
from ratings.statistics.glicko import Floats
from ratings.statistics.listed import split


class Replay(NamedTuple):
    # White's expected score in each game of the rate of play; NaN where a player had no rating.
    forecasts: Floats
    # By player key, on the last list; 0 for one who is unrated or inactive.
    ratings: Ints


def _replay(facts: Facts, rate: int, book: Book, forecast: Callable[[MadeList, Ints], Floats]) -> Replay:
    forecasts = [np.empty(0, np.float32)]
    for made in make_lists(facts):
        rows, games = split(facts, made, rate)
        book.follow_list(made, rows)
        known = has_forecast(made.sides).take(games)
        forecasts.append(np.where(known, forecast(made, games), np.nan).astype(np.float32))
    return Replay(np.concatenate(forecasts), book.listed["rating"] * book.active(facts.months[-1]))


def _new_book(facts: Facts) -> Book:
    return Book(int(facts.players.key.max(initial=0)))


def _with_own_ratings(replay: Replay, ratings: Floats) -> Replay:
    """The same active players; one who has not played keeps the official rating."""
    has_own = (replay.ratings > 0) & (ratings > 0)
    return Replay(replay.forecasts, np.where(has_own, np.rint(ratings).astype(np.int32), replay.ratings))


def replay_lists(facts: Facts, rate: int) -> Replay:
    return _replay(facts, rate, _new_book(facts), lambda made, games: made.sides.expected.take(games) / 100)


def replay_game_by_game(facts: Facts, rate: int) -> Replay:
    book = _new_book(facts)
    ratings = np.zeros(len(book.listed))
    replay = _replay(facts, rate, book, lambda made, games: play_in_turn(ratings, facts, made, games))
    return _with_own_ratings(replay, ratings)


def replay_glicko(facts: Facts, rate: int) -> Replay:
    book = _new_book(facts)
    replay = _replay(facts, rate, book, lambda made, games: book.follow_games(facts, made, games))
    return _with_own_ratings(replay, book.glicko["rating"])
