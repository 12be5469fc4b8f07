"""The same facts under other rules, for the engine to replay."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from ratings.calculator import logistic
from ratings.rules.editions import Rulebook, Rules
from ratings.rules.facts import Facts
from ratings.rules.tables import Ints

HIGHEST_K = 100
_KS = ("k_elite", "k_junior", "k_new", "k_normal", "flat_fast_k")


def _vary(facts: Facts, change: Callable[[Rules], Rules]) -> Facts:
    return replace(facts, rulebook=Rulebook(map(change, facts.rulebook.editions)))


def with_k(facts: Facts, usual: int, for_everyone: bool = False) -> Facts:
    """Another usual K. The Ks of newcomers, juniors and top players keep their proportion to it, or equal it."""

    def scaled(k: int, rules: Rules) -> int:
        if not k:
            return 0
        return usual if for_everyone else min(max(round(k * usual / rules.k_normal), 1), HIGHEST_K)

    varied = _vary(facts, lambda rules: replace(rules, **{name: scaled(getattr(rules, name), rules) for name in _KS}))  # type: ignore[arg-type]
    # An opening K tells the engine what a player has been, so it must be put in the new terms too.
    varied.openings = facts.openings.copy()
    months, ks = facts.openings["month"], facts.openings["k"]
    for month in np.unique(months).tolist():
        table = np.array([scaled(k, facts.rulebook.at(month)) for k in range(int(ks.max()) + 1)])
        varied.openings["k"][months == month] = table[ks[months == month]]
    return varied


def with_floor(facts: Facts, floor: int) -> Facts:
    return _vary(facts, lambda rules: replace(rules, floor=floor))


def with_logistic_curve(facts: Facts) -> Facts:
    def curve(difference: Ints) -> Ints:
        return np.rint(logistic.expected_score(difference)).astype(np.int32)

    return replace(facts, curve=curve)
