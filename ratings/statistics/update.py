"""Working the statistics and the strengths out anew, after the lists have changed and outside the writers' lock."""

from collections.abc import Iterator

import numpy as np
from django.db.models import F
from django.utils import timezone

from ledger.database import snapshot
from ledger.models import Position
from ledger.writing import writing
from players.clubs import member_on
from players.models import Membership
from ratings.models import FideRating
from ratings.rules.engine import make_lists
from ratings.rules.facts import Facts
from ratings.rules.layouts import Records
from ratings.rules.months import list_date, month_of
from ratings.rules.tables import Ints
from ratings.statistics.forecasts import Figures
from ratings.statistics.history import load_history
from ratings.statistics.listed import Listed
from ratings.statistics.pool import describe_pool
from ratings.statistics.strength.estimates import Estimator
from ratings.statistics.strength.evidence import OutsideRatings
from ratings.statistics.summary import summarise
from ratings.statistics.tally import tally_list
from ratings.statistics_models import BLOCK, ListStatistics, StatisticsBasis, StrengthBlock
from tournaments.rates import Rate


def statistics_are_behind() -> bool:
    """Whether lists have been published or corrected since they were worked out."""
    worked_out = StatisticsBasis.objects.values("revision")
    return Position.objects.filter(published__isnull=False).exclude(revision__in=worked_out).exists()


def update_statistics() -> None:
    """If the lists change meanwhile, the work is done again."""
    while True:
        with snapshot():
            position = Position.read()
            if not (facts := load_history(position)):
                return
            # The list in force is shown, and a list published ahead will be.
            first_shown = min(facts.months[-1], facts.rulebook.calendar.list_in_force(month_of(timezone.localdate())))
            clubs = {month: _read_clubs(facts, month) for month in facts.lists if month >= first_shown}
            fide = _read_fide_ratings(facts)
        summaries, blocks, white_edges = _work_out(facts, clubs, fide)
        with writing():
            if Position.read().revision == position.revision:
                for model in (StatisticsBasis, ListStatistics, StrengthBlock):
                    model.objects.all().delete()
                StatisticsBasis.objects.create(revision=position.revision, white_edges=white_edges)
                ListStatistics.objects.bulk_create(summaries)
                StrengthBlock.objects.bulk_create(blocks)
                return


def _work_out(
    facts: Facts, clubs: dict[int, Ints], fide: OutsideRatings
) -> tuple[list[ListStatistics], list[StrengthBlock], list[float]]:
    """A summary is made of each list for which the clubs are given."""
    estimator, listed, summaries = Estimator(facts, fide), Listed(facts), []
    tallies: list[dict[int, Figures]] = [{} for _rate in Rate]
    for made in make_lists(facts):
        listed.follow(made)
        estimator.follow(listed)
        for rate, own in enumerate(tallies):
            own[made.month] = tally_list(facts, made, rate, listed)
            if made.month in clubs:
                pool = describe_pool(listed, rate, facts.players.birth_year, clubs[made.month])
                summaries.append(ListStatistics(rate=rate, month=made.month, summary=summarise(own) | pool))
    return summaries, list(_blocks(estimator.present(listed), estimator.past())), estimator.white_edges.tolist()


def _read_clubs(facts: Facts, month: int) -> Ints:
    """Each player's main club on the date of a list; 0 for none."""
    held = Membership.objects.filter(member_on(list_date(month)), is_main=True)
    clubs = dict(held.values_list("player", "club"))
    return np.array([clubs.get(key, 0) for key in facts.players.key.tolist()], int)


def _read_fide_ratings(facts: Facts) -> OutsideRatings:
    own = FideRating.objects.filter(fide_id=F("player__fide_id"))
    rows = [
        (key, rate, month, rating)
        for key, month, *ratings in own.values_list("player", "month", "standard", "rapid", "blitz")
        for rate, rating in enumerate(ratings)
        if rating
    ]
    keys, *columns = np.array(rows, int).reshape(-1, 4).T
    return OutsideRatings(np.searchsorted(facts.players.key, keys), *columns)


def _blocks(present: Records, past: Records) -> Iterator[StrengthBlock]:
    firsts = range(0, len(present), BLOCK)
    for first, own_past in zip(firsts, np.split(past, np.searchsorted(past["player"], firsts[1:])), strict=True):
        yield StrengthBlock(first // BLOCK, present=present[first : first + BLOCK].tobytes(), past=own_past.tobytes())
