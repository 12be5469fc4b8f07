"""What no constraint can see about a tournament that staff type in."""

import datetime
from collections.abc import Iterator, Mapping
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _

from ledger.audit import Actor, values_of
from ledger.previews import digest
from ledger.writing import Refused
from tournaments.models import RATE_NAMES, Status, Tournament
from tournaments.rates import Rate, rate_for
from tournaments.time_controls import minutes_for

EARLIEST_DAY = datetime.date(1900, 1, 1)
MOST_YEARS_AHEAD = 3
# Of an officer's note to an arbiter.
LONGEST_NOTE = 2000


class Misentered(Refused):
    """A refusal that knows the field of each fault."""

    def __init__(self, faults: Mapping[Any, str]) -> None:
        super().__init__(dict.fromkeys(faults.values()))
        self.faults = faults


def stored_to_change(tournament: Tournament, by: Actor) -> Tournament:
    """The tournament as it stands under the writers' lock, if this actor may change it."""
    stored = Tournament.objects.select_related("owner").filter(pk=tournament.pk).first()
    if stored is None:
        raise Refused(_("%(tournament)s has been deleted.") % {"tournament": tournament})
    if not by.is_officer and (stored.owner is None or stored.owner.get_username() != by.name):
        raise Refused(_("Only its own arbiter or an officer can change %(tournament)s.") % {"tournament": stored})
    if stored.status == Status.WITHDRAWN:
        raise Refused(_("%(tournament)s is withdrawn. An officer must reinstate it first.") % {"tournament": stored})
    return stored


def require_officer(by: Actor) -> None:
    if not by.is_officer:
        raise Refused(_("Only an officer can do this."))


def details_stamp(tournament: Tournament) -> str:
    """A stamp goes out with a form and comes back with it, to tell whether someone else has made a change meanwhile."""
    return digest(values_of(tournament) | {"status": None, "note": None})


def date_faults(tournament: Tournament) -> Iterator[tuple[str, str]]:
    today = timezone.localdate()
    for field, day in (("start", tournament.start), ("end", tournament.end)):
        if day < EARLIEST_DAY or day.year > today.year + MOST_YEARS_AHEAD:
            yield field, _("Check the year: %(year)s is too far from today.") % {"year": day.year}
    if tournament.end < tournament.start:
        yield "end", _("The last day cannot be before the first day.")
    if not tournament.pk:
        return
    if early := tournament.games.filter(date__lt=tournament.start).order_by("date").first():
        yield "start", _("A game is dated %(day)s, before this day. Change its date first.") % {"day": early.date}
    elif tournament.start > today and tournament.games.filter(black__isnull=False, result__isnull=False).exists():
        yield "start", _("It has results, so it cannot begin in the future.")


def time_faults(tournament: Tournament) -> Iterator[tuple[str, str]]:
    minutes, stated = tournament.minutes, minutes_for(tournament.time_control)
    if minutes is None:
        return
    figures = {"minutes": minutes, "stated": stated}
    if stated not in (None, minutes):
        yield "minutes", _("The time control gives %(stated)s minutes for 60 moves, not %(minutes)s.") % figures
    elif (rate := rate_for(minutes)) is None:
        yield "time_control", _("Minutes for 60 moves: %(minutes)s. A rated game needs more than 3.") % figures
    elif rate != tournament.rate:
        message = _("Minutes for 60 moves: %(minutes)s. That makes the rate of play “%(rate)s”.")
        yield "rate", message % {"minutes": minutes, "rate": RATE_NAMES[rate]}


def short_standard_faults(tournament: Tournament, since_year: int, least_minutes: int) -> Iterator[tuple[str, str]]:
    if tournament.start.year < since_year:
        yield "short_standard", _("45+30 can be approved only for events from %(year)s.") % {"year": since_year}
    elif tournament.rate != Rate.STANDARD or (tournament.minutes or least_minutes) < least_minutes:
        yield "short_standard", _("This is for standard events with a time control of at least 45+30.")
