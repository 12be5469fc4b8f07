"""What publishing the next list would do."""

import datetime
from dataclasses import dataclass

import numpy as np

from ledger.database import snapshot
from ledger.models import Position
from ledger.previews import digest
from ratings.publish import next_list
from ratings.rules.engine import make_lists
from ratings.rules.layouts import Outcome, Records, pick
from ratings.storage.loading import load_movers
from tournaments.models import Event, Status

LARGEST_CHANGES = 10


@dataclass(frozen=True, slots=True)
class Forecast:
    """The arrays hold STANDING records."""

    month: int
    closing_date: datetime.date
    included: list[Event]
    left_out: list[Event]
    games: int
    opened: int
    new_ratings: Records
    lost_ratings: Records
    gains: Records
    losses: Records
    token: str


def forecast_next_list() -> Forecast | None:
    with snapshot():
        position = Position.read()
        if (month := next_list(position)) is None:
            return None
        facts = load_movers(range(month, month + 1))
        events = Event.objects.filter(month=month, month__gt=facts.opening_month).select_related("tournament")
        due = list(events.exclude(tournament__status=Status.WITHDRAWN).order_by("first_day", "tournament__name"))
    standings, lines, _counts = next(make_lists(facts)).written()
    included = [event for event in due if event.is_approved]
    token = digest(month, standings.tobytes(), lines.tobytes(), sorted(event.pk for event in included))
    standings = pick(standings, np.argsort(-standings["rating"], kind="stable"))
    is_rated, was_rated = standings["rating"] > 0, standings["previous"] > 0
    is_opening = standings["outcome"] == Outcome.OPENING
    change = (standings["rating"] - standings["previous"]) * (is_rated & was_rated)
    rising, falling = (np.argsort(sign * change, kind="stable")[:LARGEST_CHANGES] for sign in (-1, 1))
    return Forecast(
        month=month,
        closing_date=facts.rulebook.calendar.closing_date(month),
        included=included,
        left_out=[event for event in due if not event.is_approved],
        games=len(facts.games.key),
        opened=int(is_opening.sum()),
        new_ratings=pick(standings, is_rated & ~was_rated & ~is_opening),
        lost_ratings=pick(standings, was_rated & ~is_rated),
        gains=pick(standings, rising[change[rising] > 0]),
        losses=pick(standings, falling[change[falling] < 0]),
        token=token,
    )
