"""All that the published lists rest on, as the statistics read it."""

import numpy as np

from ledger.models import Position
from ratings.rules.facts import Facts
from ratings.storage.loading import load_facts
from tournaments.models import Game


def load_history(position: Position) -> Facts | None:
    """None before the first list."""
    if not (position.opening and position.published):
        return None
    facts = load_facts(range(position.opening, position.published + 1))
    facts.colourless = np.array(Game.objects.filter(colours_known=False).values_list("pk", flat=True), int)
    return facts
