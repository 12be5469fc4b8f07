"""A tournament's way from its arbiter to a list."""

from collections.abc import Collection
from typing import NamedTuple

from django.db.models import Count
from django.utils import timezone
from django.utils.translation import gettext as _

from elobook.operations.tournaments.doubles import overlaps_of
from elobook.queries.crosstables.scoreboard import Scoreboard
from elobook.queries.moment import Moment
from ledger import audit
from ledger.audit import Actor
from ledger.models import Position
from ledger.previews import digest
from ledger.writing import Refused, writing
from ratings.changes.amend import amending
from ratings.changes.assign_lists import WHOLE, Filing
from ratings.rules.months import is_long, month_of
from ratings.storage.rulebook import opening_month
from tournaments.models import Event, Status, Tournament
from tournaments.validation import details_stamp, require_officer, stored_to_change


class StoredAgain(Refused):
    """An officer can say that they are other games."""


class Part(NamedTuple):
    """An event, and where it stands."""

    event: Event
    results: int
    is_published: bool
    # Played before the opening list, which no list rates.
    is_history: bool
    # A month of a long event in which more may be played.
    is_running: bool
    is_late: bool
    # The published list that it would have been on, had it been approved in time.
    missed_list: int | None
    # Approved results of the same month of play, not yet published, with which it will form one event.
    joins: Event | None

    @property
    def month(self) -> int:
        """The list that rates it, or will once it is approved."""
        return max(self.event.month, self.joins.month if self.joins else 0)

    @property
    def delays(self) -> Event | None:
        """The approved results that approving it takes to a later list."""
        return self.joins if self.joins and self.joins.month < self.month else None


def parts_of(tournament: Tournament) -> list[Part]:
    position, today = Position.read(), timezone.localdate()
    filing, opening = Filing(position), opening_month(position) or 0
    events = tournament.events.annotate(results=Count("games")).order_by("first_day", "month", "pk")
    approved = {event.part: event for event in events if event.is_approved and not filing.is_published(event.month)}
    parts = []
    for event in events:
        first, waits = filing.calendar.first_list_for(event.last_day), not event.is_approved
        parts.append(
            Part(
                event,
                event.results,
                is_published=filing.is_published(event.month),
                is_history=event.month <= opening,
                is_running=event.part == month_of(today) and tournament.end > today,
                is_late=waits and filing.is_late(max(tournament.end, event.last_day)),
                missed_list=first if waits and filing.is_published(first) else None,
                joins=approved.get(event.part) if waits else None,
            )
        )
    return parts


def approval_token(tournament: Tournament) -> str:
    """Of what an officer is shown: the results, the lists that will rate them, and each player's change."""
    games = tournament.games.exclude(result=None).order_by("pk").values_list("date", "white", "black", "result")
    lists = [(part.event.pk, part.month, part.is_late, part.missed_list) for part in parts_of(tournament)]
    lines = Scoreboard(Moment.now(), tournament.pk).standings()
    return digest(details_stamp(tournament), list(games), lists, [(one.rating, one.change) for one in lines])


def submit(tournament: Tournament, by: Actor) -> None:
    with writing():
        stored = stored_to_change(tournament, by)
        if not stored.events.filter(is_approved=False).exists():
            raise Refused(_("%(tournament)s has no results that await approval.") % {"tournament": stored})
        _set_status(tournament, stored, Status.SUBMITTED, "submit", by)


def approve(
    tournament: Tournament,
    by: Actor,
    *,
    events: Collection[int] | None = None,
    late: bool = False,
    backdated: bool = False,
    allow_duplicate: bool = False,
    seen: str | None = None,
) -> list[int]:
    """Approve these events, or all that wait, and give the lists that will rate them.

    `late` overrides the limit of three lists. `backdated` puts them on the published lists that they missed, which is
    a correction. `seen` is the `approval_token` of what the officer looked at.
    """
    require_officer(by)
    with amending(by) as amendment:
        stored = stored_to_change(tournament, by)
        if seen not in (None, approval_token(stored)):
            raise Refused(_("The tournament or its rating changes are not what you saw. Look again, then approve."))
        waiting = [part for part in parts_of(stored) if not part.event.is_approved]
        chosen = [part for part in waiting if events is None or part.event.pk in events]
        if not chosen:
            raise Refused(_("%(tournament)s has no results that await approval.") % {"tournament": stored})
        if not (late or backdated) and any(part.is_late for part in chosen):
            message = _(
                "%(tournament)s has missed its third list (9.1). It is rated only if an officer overrides that."
            )
            raise Refused(message % {"tournament": stored})
        if not allow_duplicate:
            _refuse_doubles(stored)
        amendment.tournament(stored)
        lists = {_approve_part(part, by, late=late, backdated=backdated) for part in chosen}
        left = [part for part in waiting if part not in chosen]
        if stored.status == Status.SUBMITTED and not all(part.is_running for part in left):
            status = Status.SUBMITTED
        else:
            status = Status.IN_PROGRESS if left or _runs_on(stored) else Status.APPROVED
        stored.note = ""
        _set_status(tournament, stored, status, "approve", by)
    return sorted(lists)


def _approve_part(part: Part, by: Actor, *, late: bool, backdated: bool) -> int:
    event, month = part.event, part.month
    event.is_approved = True
    if backdated and part.missed_list:
        event.month = month = part.missed_list
        # Results that were forgotten join the rest of their event.
        if rest := Event.objects.filter(tournament=event.tournament_id, part=event.part, month=event.month).first():
            event.games.update(event=rest)
            audit.delete(by, "approve", event, event.tournament_id)
            if event.part != WHOLE:
                rest.first_day, rest.last_day = min(rest.first_day, event.first_day), max(rest.last_day, event.last_day)
            event = rest
    audit.save(by, "approve late" if late and part.is_late else "approve", event, event.tournament_id)
    return month


def send_back(tournament: Tournament, note: str, by: Actor) -> None:
    """Where nothing awaits approval, this takes back the approval of whatever is not published yet."""
    require_officer(by)
    if not note.strip():
        raise Refused(_("Tell the arbiter what to put right."))
    with writing():
        stored = stored_to_change(tournament, by)
        unpublished = [part.event for part in parts_of(stored) if not part.is_published]
        if not unpublished:
            raise Refused(_("%(tournament)s has no unpublished results to send back.") % {"tournament": stored})
        if all(event.is_approved for event in unpublished):
            for event in unpublished:
                event.is_approved = False
                audit.save(by, "send back", event, stored.pk)
        stored.note = note.strip()
        _set_status(tournament, stored, Status.SENT_BACK, "send back", by)


def withdraw(tournament: Tournament, by: Actor) -> None:
    """Its games stay stored, and none is rated."""
    require_officer(by)
    with amending(by) as amendment:
        stored = stored_to_change(tournament, by)
        amendment.tournament(stored)
        _set_status(tournament, stored, Status.WITHDRAWN, "withdraw", by)


def reinstate(tournament: Tournament, by: Actor, *, allow_duplicate: bool = False) -> None:
    require_officer(by)
    with amending(by) as amendment:
        stored = Tournament.objects.filter(pk=tournament.pk, status=Status.WITHDRAWN).first()
        if stored is None:
            raise Refused(_("%(tournament)s is not withdrawn.") % {"tournament": tournament})
        amendment.tournament(stored)
        is_approved = set(stored.events.values_list("is_approved", flat=True)) == {True} and not _runs_on(stored)
        _set_status(tournament, stored, Status.APPROVED if is_approved else Status.IN_PROGRESS, "reinstate", by)
        if not allow_duplicate:
            _refuse_doubles(stored)


def _refuse_doubles(tournament: Tournament) -> None:
    for overlap, _games in overlaps_of(tournament):
        if overlap.is_double:
            message = _("Its games are stored in “%(other)s” too, and would be rated twice.")
            raise StoredAgain(message % {"other": overlap.other.tournament})


def _runs_on(tournament: Tournament) -> bool:
    return is_long(tournament.start, tournament.end) and tournament.end > timezone.localdate()


def _set_status(given: Tournament, stored: Tournament, status: Status, action: str, by: Actor) -> None:
    stored.status = status
    audit.save(by, action, stored)
    given.status, given.note = stored.status, stored.note
