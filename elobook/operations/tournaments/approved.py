"""What an officer's approval closes to the arbiter.

An arbiter's new result waits for approval in its turn. Byes, entries and details have no approval of their own, so
they are closed with the results that they stand beside. A waiting result shows in the standings, so a tournament that
is over and published takes one only for a game that was paired.
"""

from functools import cached_property

from django.utils import timezone
from django.utils.translation import gettext as _

from ledger.audit import Actor
from ledger.models import Position
from ledger.writing import Refused
from ratings.changes.assign_lists import WHOLE
from ratings.rules.months import month_of
from tournaments.models import Tournament


class Closed:
    """Nothing is closed to an officer."""

    def __init__(self, tournament: Tournament, by: Actor) -> None:
        self.tournament = tournament
        events = [] if by.is_officer else list(tournament.events.all())
        approved = [event for event in events if event.is_approved]
        parts = {event.part for event in approved}
        self.in_part = bool(approved)
        # A league goes on after a month's approval, until its last. Another tournament does not.
        has_last_month = month_of(tournament.end) in parts or (self.in_part and approved == events)
        self.as_a_whole = WHOLE in parts or (has_last_month and tournament.end < timezone.localdate())

    @cached_property
    def to_new_games(self) -> bool:
        if not self.as_a_whole or self.tournament.end >= timezone.localdate():
            return False
        return self.tournament.events.filter(part=WHOLE, month__lte=Position.read().published or 0).exists()

    def has_round(self, number: int | None) -> bool:
        return self.as_a_whole or (self.in_part and (number is None or number in self._approved_rounds))

    def refuse_if(self, is_closed: object) -> None:
        if is_closed:
            message = _("%(tournament)s: an officer has approved this. Ask the officer to change it.")
            raise Refused(message % {"tournament": self.tournament})

    @cached_property
    def _approved_rounds(self) -> set[int | None]:
        return set(self.tournament.games.filter(event__is_approved=True).values_list("round", flat=True).distinct())
