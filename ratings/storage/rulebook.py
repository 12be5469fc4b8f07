"""The rules that this federation goes by, and the list that it opens with."""

from dataclasses import replace

from django.db.models import Min

from ledger.models import Position
from ratings.models import HouseRules, OpeningRating
from ratings.rules.editions import Rulebook
from ratings.rules.months import Calendar, Schedule, month_of
from ratings.storage.archive import archived_lists
from tournaments.models import Event, Status


def opening_month(position: Position) -> int | None:
    """The first list: that of the earliest opening rating or, with none, the one in force for the first event."""
    if position.opening is not None:
        return position.opening
    if month := OpeningRating.objects.aggregate(first=Min("month"))["first"]:
        return month
    day = Event.objects.exclude(tournament__status=Status.WITHDRAWN).aggregate(first=Min("first_day"))["first"]
    if day is None:
        return None
    calendar = read_calendar()
    return max(calendar.list_in_force(month_of(day)), calendar.list_after(last_archived_month() or 0))


def last_archived_month() -> int | None:
    """The registry's own lists begin after this one, so events of the archive's time are unrated history."""
    return max((one.month for one in archived_lists()), default=None)


def read_rulebook(opening: int | None = None) -> Rulebook:
    """House rules that date from the opening list also govern the events that were running then."""
    house = [rules.as_rules() for rules in HouseRules.objects.order_by("since")]
    if house and house[0].since <= (opening or opening_month(Position.read()) or 0):
        house[0] = replace(house[0], since=0)
    return Rulebook(house)


def read_calendar() -> Calendar:
    return Calendar(map(Schedule._make, HouseRules.objects.values_list(*Schedule._fields)))
