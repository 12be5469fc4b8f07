"""Working out the statistics, the model's fit alone, and what-ifs."""

from functools import partial

from benchmarks.timing import seconds
from elobook.queries.statistics.what_if import Question, Setting, Yardstick, ask_what_if
from ledger.models import Position
from ratings.statistics.strength.estimates import Estimator
from ratings.statistics.update import update_statistics
from ratings.statistics_models import StatisticsBasis
from ratings.storage.loading import load_facts

TEN_KS = tuple(Setting("usual_k", k) for k in range(5, 55, 5))


def measure() -> dict[str, float]:
    position = Position.read()
    StatisticsBasis.objects.all().delete()
    return {
        "update": seconds(update_statistics),
        "fit": seconds(lambda: Estimator(load_facts(range(position.opening, position.published + 1)))),
        "what-if": seconds(partial(ask_what_if, Question(settings=TEN_KS, one_k_for_everyone=True))),
        "yardsticks": seconds(partial(ask_what_if, Question(yardsticks=tuple(Yardstick)))),
    }
