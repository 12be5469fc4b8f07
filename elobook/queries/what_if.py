"""A what-if on the registry's own published lists. It only reads."""

from ledger.database import snapshot
from ledger.models import Position
from ratings.statistics.what_if import Answer, Question, answer
from ratings.storage.loading import load_facts


def ask_what_if(question: Question) -> Answer | None:
    """None if the lists hold too few games."""
    with snapshot():
        position = Position.read()
        if not position.opening or not position.published:
            return None
        facts = load_facts(range(position.opening, position.published + 1))
    return answer(facts, question)
