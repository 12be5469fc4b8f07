"""A worked example of some rules, by the engine that would make their lists."""

import datetime
from dataclasses import replace
from typing import Any

from elobook.queries import rules_in_words
from ratings.calculator.calculating import calculate
from ratings.calculator.question import Game, Question
from ratings.rules.editions import Rulebook, Rules

# The first player is this far above the floor, and the opponents this far above the player.
ABOVE_FLOOR = 400
RESULTS = ((100, 1), (200, 0.5), (-150, 0))
CHILD_ABOVE_FLOOR, CHILD_AGE = 5, 10


def worked_example(rules: Rules, today: datetime.date) -> dict[str, Any]:
    rulebook, rating = Rulebook([replace(rules, since=0, dated=0)]), rules.floor + ABOVE_FLOOR
    games = [Game(rating + gap, score) for gap, score in RESULTS]
    child = rules.floor + CHILD_ABOVE_FLOOR
    return {
        "adult": calculate(Question(rating, games, today), rulebook),
        "child": calculate(Question(child, [Game(child, 0)], today, birth_year=today.year - CHILD_AGE), rulebook),
        "newcomer": calculate(Question(None, games, today), rulebook),
        "today": today,
        "month": rulebook.calendar.first_list_for(today),
        "sentences": rules_in_words.when_ratings_change(rules),
    }
