"""The figures of the home page."""

import datetime
from dataclasses import dataclass

from elobook.queries.editions import RatingList, find_list
from elobook.queries.filters import Filters
from elobook.queries.list_sql import TOP, ListQuery
from elobook.queries.lists import RankedRow, as_rows
from elobook.queries.moment import Moment
from elobook.queries.tournaments import Summary, summaries
from ratings.months import Month
from tournaments.models import Status, Tournament
from tournaments.rates import Rate

SHOWN_PLAYERS = 10
SHOWN_TOURNAMENTS = 6
Rows = list[RankedRow]
Summaries = list[Summary]


@dataclass
class Home:
    """`top` and `gains` are from `list`, the one in force."""

    list: RatingList | None
    top: Rows
    gains: Rows
    recent: Summaries
    running: Summaries
    next_list: Month
    closing_date: datetime.date


def home(moment: Moment, rate: Rate = Rate.STANDARD) -> Home:
    rating_list, top, gains = None, [], []
    if month := moment.current or moment.upcoming:
        rating_list = find_list(moment, rate, month)
        query = ListQuery(moment, rating_list, Filters())
        top = as_rows(moment, query, query.rows(TOP, SHOWN_PLAYERS))
        gains = as_rows(moment, query, query.gains(SHOWN_PLAYERS))
    shown = Tournament.objects.exclude(status=Status.WITHDRAWN)
    recent = shown.filter(end__lt=moment.today).order_by("-end", "-pk")[:SHOWN_TOURNAMENTS]
    running = shown.filter(end__gte=moment.today, start__lte=moment.today).order_by("end", "pk")[:SHOWN_TOURNAMENTS]
    tournaments = summaries(moment, recent), summaries(moment, running)
    return Home(rating_list, top, gains, *tournaments, moment.next_list, moment.closing_date)
