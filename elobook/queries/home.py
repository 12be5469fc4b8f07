"""The figures of the home page."""

import datetime
from contextlib import suppress
from dataclasses import dataclass

from elobook.queries.editions import RatingList, find_list
from elobook.queries.lists.filters import Filters
from elobook.queries.lists.rankings import SavedRanking, saved_rankings
from elobook.queries.lists.rows import RankedRow, as_rows
from elobook.queries.lists.sql import TOP, ListQuery
from elobook.queries.moment import Moment
from elobook.queries.tournaments import Summary, summaries
from elobook.queries.values import Unknown
from players.federation import own_code
from ratings.months import Month
from tournaments.models import Status, Tournament
from tournaments.rates import RATES_BY_SLUG, Rate

SHOWN_PLAYERS = 10
SHOWN_TOURNAMENTS = 6
Rows = list[RankedRow]
Summaries = list[Summary]


@dataclass
class Leaders(SavedRanking):
    rows: Rows


ChosenRankings = list[Leaders]


@dataclass
class Home:
    """`top` and `gains` are of the `federation`'s own players on `list`, the one in force; without a code, of all.

    `rankings` are those that an officer has put on the home page.
    """

    federation: str | None
    rankings: ChosenRankings
    list: RatingList | None
    top: Rows
    gains: Rows
    recent: Summaries
    running: Summaries
    next_list: Month
    closing_date: datetime.date


def home(moment: Moment, rate: Rate = Rate.STANDARD) -> Home:
    rating_list, top, gains, rankings, code = None, [], [], [], own_code()
    if month := moment.current or moment.upcoming:
        rating_list = find_list(moment, rate, month)
        query = ListQuery(moment, rating_list, Filters(federation=code))
        top = as_rows(moment, query, query.rows(TOP, SHOWN_PLAYERS))
        gains = as_rows(moment, query, query.gains(SHOWN_PLAYERS))
        rankings = _chosen_rankings(moment, month)
    shown = Tournament.objects.exclude(status=Status.WITHDRAWN)
    recent = shown.filter(end__lt=moment.today).order_by("-end", "-pk")[:SHOWN_TOURNAMENTS]
    running = shown.filter(end__gte=moment.today, start__lte=moment.today).order_by("end", "pk")[:SHOWN_TOURNAMENTS]
    tournaments = summaries(moment, recent), summaries(moment, running)
    return Home(code or None, rankings, rating_list, top, gains, *tournaments, moment.next_list, moment.closing_date)


def _chosen_rankings(moment: Moment, month: Month) -> list[Leaders]:
    found = []
    for ranking in saved_rankings(home_position__isnull=False):
        # Its club or region may be gone. The ranking's own page says so.
        with suppress(Unknown):
            rating_list = find_list(moment, RATES_BY_SLUG[ranking.rate], month)
            query = ListQuery(moment, rating_list, Filters.among(ranking.filters))
            found.append(Leaders(**vars(ranking), rows=as_rows(moment, query, query.rows(TOP, SHOWN_PLAYERS))))
    return found
