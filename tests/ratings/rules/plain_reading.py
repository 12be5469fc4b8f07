"""The Handbook and the house rules read slowly, game by game and in fractions.

It shares only the two table files with the engine.
"""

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


def logistic(difference):
    higher = Fraction(half_up(100 / (1 + 10 ** (-abs(difference) / 400))), 100)
    return higher if difference > 0 else 1 - higher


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
        unit="start-list",
        curve="table",
        floor_holds=False,
        k_table=(),
        k_limit=700,
        list_months=range(1, 13),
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


def has_list(history, month):
    return month % 12 + 1 in numbers(history, month).list_months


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
        self.careers, self.published = defaultdict(Career), {}

    def lists(self, after):
        for month in range(self.history.opening, self.history.opening + after + 1):
            if has_list(self.history, month):
                self.published[month] = self.make(month)
        return list(self.published.values())

    def in_force(self, month):
        return max((listed for listed in self.published if listed <= month), default=self.history.opening)

    def since(self, month, year, month_of_year):
        return numbers(self.history, month).is_house or month >= year * 12 + month_of_year - 1

    def has_flat_k(self, rate, month):
        return rate != STANDARD and not self.since(month, 2022, 10)

    def is_junior(self, player, month):
        born = self.history.people[player].birth_year
        return born > 0 and month // 12 - born <= numbers(self.history, month).junior_age

    def k_by_table(self, rules, player, listed, rating, games):
        born = self.history.people[player].birth_year
        return next(
            k
            for from_rating, under_age, under_games, k in rules.k_table
            if from_rating is None or rating >= from_rating
            if under_age is None or (born and listed // 12 - born < under_age)
            if under_games is None or games < under_games
        )

    def k(self, slot, month, listed):
        """By one month's rules, and the player's age on a list."""
        (rate, player), career, rules = slot, self.careers[slot], numbers(self.history, month)
        highest, born = max(career.highest, career.rating), self.history.people[player].birth_year
        if rules.k_table:
            return self.k_by_table(rules, player, listed, career.rating, career.games)
        if self.has_flat_k(rate, month):
            return 20
        if highest >= rules.elite_rating:
            return rules.k_elite
        if born and listed // 12 - born <= rules.junior_age and highest < rules.junior_rating:
            return rules.k_junior
        return rules.k_new if career.games < rules.new_games else rules.k_normal

    def playing(self, player, event):
        """The playing rating, its K, and whether it is a seed."""
        slot, unit = (event.rate, player), numbers(self.history, event.month).unit
        start_list, previous = self.in_force(event.began), self.in_force(event.month - 1)
        listed, month = (start_list, event.began) if unit == "start-list" else (previous, event.month)
        if unit in ("event", "game"):
            if rating := self.careers[slot].rating:
                return rating, self.k(slot, month, listed), False
        elif row := self.published[listed].get(slot):
            return row.rating, row.k, False
        standard = event.rate != STANDARD and self.published[start_list].get((STANDARD, player))
        starting = 0 if self.history.people[player].is_guest else numbers(self.history, event.began).starting_rating
        if not (seed := standard.rating if standard else event.adopted.get(player) or starting):
            return None, None, False
        if (rules := numbers(self.history, month)).k_table:
            return seed, self.k_by_table(rules, player, listed, seed, 0), True
        if self.has_flat_k(event.rate, month):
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

    def units(self, month):
        """Each is a list of games, with the place of their event."""
        unit = numbers(self.history, month).unit
        events = [(at, event) for at, event in enumerate(self.events) if event.month == month]
        if unit not in ("event", "game"):
            yield [(at, game) for at, event in events for game in event.games]
            return
        for at, event in sorted(events, key=lambda item: item[1].last_day):
            if unit == "event":
                yield [(at, game) for game in event.games]
                continue
            for number in sorted({game.round for game in event.games} - {0}):
                yield [(at, game) for game in event.games if game.round == number]
            yield from ([(at, game)] for game in sorted(event.games, key=lambda game: game.day) if not game.round)

    def counted(self, unit):
        counted = defaultdict(list)
        for at, game in unit:
            event, score = self.events[at], Fraction(game.score)
            for player, other, own in ((game.white, game.black, score), (game.black, game.white, 1 - score)):
                opponent = self.playing(other, event)[0]
                if opponent and self.counts(event, game) and not self.history.people[player].is_guest:
                    counted[event.rate, player].append(Counted(at, own, opponent, *self.playing(player, event)))
        return counted

    def make(self, month):
        rules, previous = numbers(self.history, month), self.published.get(self.in_force(month - 1), {})
        openings = {
            (each.rate, each.player): each
            for each in self.history.openings
            if each.month == month and (each.rate, each.player) not in previous
            if not self.history.people[each.player].is_guest
        }
        shown, unrated = defaultdict(int), defaultdict(list)
        for unit in self.units(month):
            for slot, games in self.counted(unit).items():
                if slot in openings:
                    continue
                if self.careers[slot].rating or any(game.is_seed for game in games):
                    shown[slot] += self.rate(self.careers[slot], previous.get(slot), games, month)
                    unrated.pop(slot, None)
                else:
                    unrated[slot] += games
        for slot, games in unrated.items():
            shown[slot] += self.pool(self.careers[slot], sorted(games, key=lambda game: game.event), month)
        if month == MARCH_2024 and not rules.is_house:
            for career in self.careers.values():
                if career.rating and career.rating < 2000:
                    career.rating += half_up(Fraction(2, 5) * (2000 - career.rating))
        for slot, opening in openings.items():
            self.open(self.careers[slot], opening)
        return {slot: self.row(slot, month, shown[slot]) for slot, career in self.careers.items() if career.rating}

    def rate(self, career, previous, games, month):
        """One unit. Returns the games that count."""
        rules = numbers(self.history, month)
        if base := career.rating:
            for game in games:
                if game.rating is None:
                    game.rating, game.k = previous.rating, previous.k
        else:
            games = [game for game in games if game.is_seed]
            base, career.games = games[-1].rating, 0
        total = 0
        for game in games:
            event = self.events[game.event]
            k = min(half_up(Fraction(game.k * event.weight, 100)), 100) if rules.is_house else game.k
            k = min(k, rules.k_limit // len(games)) if rules.k_limit else k
            curve = logistic if numbers(self.history, event.began).curve == "logistic" else pd
            total += k * (game.score - curve(self.gap(game, games)))
        career.rating = base + (half_up(total) if total > 0 else -half_up(-total))
        career.games += len(games)
        career.last_played, career.pool, career.has_begun = month, [], False
        if career.rating < rules.floor:
            career.rating, career.games = (rules.floor, career.games) if rules.floor_holds else (None, 0)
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
        if rating < rules.floor:
            return 0
        career.rating, career.games, career.last_played, career.pool, career.has_begun = rating, n, month, [], False
        return n

    def open(self, career, opening):
        rules, junior = numbers(self.history, opening.month), self.is_junior(opening.player, opening.month)
        k = None if self.has_flat_k(opening.rate, opening.month) else opening.k
        if rules.k_table:
            careers = [30, 5, 0, *sorted(row.under_games for row in rules.k_table if row.under_games)]
            ks = [self.k_by_table(rules, opening.player, opening.month, opening.rating, games) for games in careers]
            implied = careers[ks.index(k)] if k in ks else 30
        else:
            if k == rules.k_elite:
                career.highest = max(career.highest, rules.elite_rating)
            if k == rules.k_normal and junior:
                career.highest = max(career.highest, rules.junior_rating)
            implied = 5 if k == rules.k_new and not junior else 30
        career.games = opening.career if opening.career >= 0 else implied
        career.rating, career.last_played = opening.rating, 0 if opening.inactive else opening.month
        career.pool, career.has_begun = [], False

    def row(self, slot, month, games):
        career = self.careers[slot]
        career.highest = max(career.highest, career.rating)
        inactive = month - career.last_played >= 12 or month >= self.history.people[slot[1]].leaves
        return Row(career.rating, self.k(slot, month, month), games, inactive)
