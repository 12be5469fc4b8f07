"""The Handbook read slowly, game by game and in fractions. It shares only the two table files with the engine."""

import csv
from collections import defaultdict
from dataclasses import dataclass, field
from fractions import Fraction
from importlib.resources import files
from math import floor
from types import SimpleNamespace

from tests.ratings.rules.history import STANDARD, Row

HALF = Fraction(1, 2)
MARCH_2024 = 2024 * 12 + 2


def _table(name):
    return list(csv.reader(files("ratings.rules").joinpath(name).read_text().splitlines()))[1:]


PD = [(int(start), Fraction(higher), Fraction(lower)) for start, _, higher, lower in _table("pd-table.csv")]
DP = {Fraction(p): int(dp) for p, dp in _table("dp-table.csv")}


def pd(difference):
    _, higher, lower = next(band for band in reversed(PD) if band[0] <= abs(difference))
    return higher if difference > 0 else lower


def half_up(number):
    return floor(number + HALF)


def dp(fraction):
    return DP[Fraction(half_up(100 * fraction), 100)]


def numbers(history, month):
    """The figures that a federation may vary."""
    if own := [rules for rules in history.house if rules.since <= month]:
        return own[-1]
    is_old = month <= MARCH_2024
    return SimpleNamespace(
        is_house=False,
        gap_limit=400,
        starting_rating=0,
        first_rating_games=5,
        k_elite=10,
        k_junior=40,
        k_new=40,
        k_normal=20,
        elite_rating=2400,
        junior_rating=2300,
        junior_age=18,
        new_games=30,
        floor=1000 if is_old else 1400,
        imaginary_rating=None if is_old else 1800,
    )


@dataclass
class Career:
    rating: int | None = None
    games: int = 0
    highest: int = 0
    last_played: int = 0
    has_begun: bool = False
    pool: list = field(default_factory=list)


@dataclass
class Counted:
    event: int
    score: Fraction
    opponent: int
    rating: int | None
    k: int | None
    is_seed: bool


class PlainReading:
    def __init__(self, history):
        self.history, self.events = history, history.events_in_order()
        self.careers, self.published = defaultdict(Career), {history.opening - 1: {}}

    def lists(self, after):
        months = range(self.history.opening, self.history.opening + after + 1)
        for month in months:
            self.published[month] = self.make(month)
        return [self.published[month] for month in months]

    def since(self, month, year, month_of_year):
        return numbers(self.history, month).is_house or month >= year * 12 + month_of_year - 1

    def has_flat_k(self, rate, month):
        return rate != STANDARD and not self.since(month, 2022, 10)

    def is_junior(self, player, month):
        born = self.history.people[player].birth_year
        return born > 0 and month // 12 - born <= numbers(self.history, month).junior_age

    def playing(self, player, event):
        """The playing rating, its K, and whether it is a seed."""
        start_list, rules = self.published[max(event.began, self.history.opening)], numbers(self.history, event.began)
        if row := start_list.get((event.rate, player)):
            return row.rating, row.k, False
        standard = start_list.get((STANDARD, player))
        starting = 0 if self.history.people[player].is_guest else rules.starting_rating
        if not (seed := standard.rating if standard else event.adopted.get(player) or starting):
            return None, None, False
        if self.has_flat_k(event.rate, event.began):
            return seed, 20, True
        return seed, rules.k_elite if seed >= rules.elite_rating else rules.k_new, True

    def counts(self, event, game):
        ratings = [rating for player in game[:2] if (rating := self.playing(player, event)[0])]
        top, minutes = max(ratings, default=0), event.minutes
        if event.is_match and (len(ratings) < 2 or game.after_decision):
            return False
        if minutes is not None:
            needed = 120 if top >= 2400 else 90 if top >= 1800 else 60
            if not (minutes >= needed, 10 < minutes < 60, 3 < minutes <= 10)[event.rate]:
                return False
        is_too_wide = len(ratings) == 2 and top - min(ratings) >= 600 and top > 2600
        return not (is_too_wide and event.rate != STANDARD and self.since(event.began, 2024, 12))

    def make(self, month):
        rules, counted = numbers(self.history, month), defaultdict(list)
        for at, event in enumerate(self.events):
            for game in event.games if event.month == month else ():
                score = Fraction(game.score)
                for player, other, own in ((game.white, game.black, score), (game.black, game.white, 1 - score)):
                    opponent = self.playing(other, event)[0]
                    if opponent and self.counts(event, game) and not self.history.people[player].is_guest:
                        counted[event.rate, player].append(Counted(at, own, opponent, *self.playing(player, event)))
        previous, shown = self.published[month - 1], defaultdict(int)
        openings = {
            (each.rate, each.player): each
            for each in self.history.openings
            if each.month == month and (each.rate, each.player) not in previous
            if not self.history.people[each.player].is_guest
        }
        for slot, games in counted.items():
            if slot not in openings:
                shown[slot] = self.rate(self.careers[slot], previous.get(slot), games, month)
        if month == MARCH_2024 and not rules.is_house:
            for career in self.careers.values():
                if career.rating and career.rating < 2000:
                    career.rating += half_up(Fraction(2, 5) * (2000 - career.rating))
        for slot, opening in openings.items():
            self.open(self.careers[slot], opening)
        return {slot: self.row(slot, month, shown[slot]) for slot, career in self.careers.items() if career.rating}

    def rate(self, career, previous, games, month):
        """Returns the games that the list shows."""
        if previous:
            base = previous.rating
            for game in games:
                if game.rating is None:
                    game.rating, game.k = previous.rating, previous.k
        elif any(game.is_seed for game in games):
            games = [game for game in games if game.is_seed]
            base, career.games = games[-1].rating, 0
        else:
            return self.pool(career, games, month)
        total = sum(min(game.k, 700 // len(games)) * (game.score - pd(self.gap(game, games))) for game in games)
        career.rating = base + (half_up(total) if total > 0 else -half_up(-total))
        career.games += len(games)
        career.last_played, career.pool, career.has_begun = month, [], False
        if career.rating < numbers(self.history, month).floor:
            career.rating, career.games = None, 0
        return len(games)

    def gap(self, game, games):
        event, gap = self.events[game.event], game.rating - game.opponent
        limit = numbers(self.history, event.began).gap_limit
        if event.rate == STANDARD and game.rating >= 2650 and self.since(event.began, 2025, 10):
            return gap
        if gap > 0 and not self.since(event.began, 2024, 3):
            widest = min((other for other in games if other.event == game.event), key=lambda other: other.opponent)
            if game is not widest:
                return gap
        return max(-limit, min(gap, limit))

    def pool(self, career, games, month):
        rules = numbers(self.history, month)
        if not career.has_begun and not any(game.score for game in games if game.event == games[0].event):
            games = [game for game in games if game.event != games[0].event]
        career.has_begun = True
        career.pool = [(when, game) for when, game in career.pool if when > month - 26]
        career.pool += [(month, game) for game in games]
        n = len(career.pool)
        if not games or n < rules.first_rating_games:
            return 0
        points, total = sum(game.score for _, game in career.pool), sum(game.opponent for _, game in career.pool)
        if rules.imaginary_rating:
            rating = min(
                half_up(Fraction(total + 2 * rules.imaginary_rating, n + 2)) + dp((points + 1) / (n + 2)), 2200
            )
        else:
            rating = half_up(Fraction(total, n)) + (int(20 * (2 * points - n)) if 2 * points > n else dp(points / n))
        if rating >= rules.floor:
            career.rating, career.games, career.last_played, career.pool, career.has_begun = rating, n, month, [], False
        return n

    def open(self, career, opening):
        rules, junior = numbers(self.history, opening.month), self.is_junior(opening.player, opening.month)
        k = None if self.has_flat_k(opening.rate, opening.month) else opening.k
        if k == rules.k_elite:
            career.highest = max(career.highest, rules.elite_rating)
        if k == rules.k_normal and junior:
            career.highest = max(career.highest, rules.junior_rating)
        career.games = opening.career if opening.career >= 0 else 5 if k == rules.k_new and not junior else 30
        career.rating, career.last_played = opening.rating, 0 if opening.inactive else opening.month
        career.pool, career.has_begun = [], False

    def row(self, slot, month, games):
        (rate, player), career, rules = slot, self.careers[slot], numbers(self.history, month)
        career.highest = max(career.highest, career.rating)
        if self.has_flat_k(rate, month):
            k = 20
        elif career.highest >= rules.elite_rating:
            k = rules.k_elite
        elif self.is_junior(player, month) and career.highest < rules.junior_rating:
            k = rules.k_junior
        else:
            k = rules.k_new if career.games < rules.new_games else rules.k_normal
        inactive = month - career.last_played >= 12 or month >= self.history.people[player].leaves
        return Row(career.rating, k, games, inactive)
