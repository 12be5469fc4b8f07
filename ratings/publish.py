"""Publishing the three lists of each month that has them."""

from collections.abc import Callable

from django.db.models import Max, Min, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from ledger.audit import Actor
from ledger.database import refresh_statistics, sweep_after_commit
from ledger.models import Position
from ledger.writing import Refused, writing
from ratings.live import refresh_live
from ratings.models import Edition, Live, Revision, Standing
from ratings.months import Month
from ratings.rules.engine import make_lists
from ratings.rules.facts import Facts
from ratings.rules.months import month_of
from ratings.storage.editions import Tally, new_edition, seal
from ratings.storage.loading import load_movers
from ratings.storage.rulebook import opening_month, read_calendar
from ratings.storage.standings import Explained, append_standings
from tournaments.models import Event, Status
from tournaments.rates import Rate
from tournaments.submissions import Submission
from tournaments.validation import require_officer

# Standings are written in batches of about this many, which bounds memory however long the history.
BATCH = 1_000_000
# Nobody watches a scheduled publication, and none can be taken back. More lists than this suggest a wrong clock.
MOST_DUE_LISTS = 2


def next_list(position: Position) -> int | None:
    """The first list not yet published; None while there is nothing to make one from."""
    return read_calendar().list_after(position.published) if position.published else opening_month(position)


def publish(through: int, by: Actor, on_list: Callable[[], None] = lambda: None) -> list[int]:
    """Publish each list still missing, up to this month's. Gives their months: none, if that was done already."""
    require_officer(by)
    with writing():
        position = Position.read()
        months = _missing_lists(position, through)
        if months:
            rows_before, revision = _standings_stored(), position.revision + 1
            editions = _store_lists(load_movers(range(months[0], months[-1] + 1)), revision, on_list)
            seal(revision, Revision.Kind.PUBLICATION, editions, by)
            opening, last = position.opening or months[0], months[-1]
            Position.objects.update(opening=opening, published=last)
            left_out = Event.objects.filter(is_approved=False, month__gt=opening, month__lte=last)
            left_out.update(month=read_calendar().list_after(last))
            refresh_live()
            # The planner's figures are renewed each time that the table passes a power of two.
            if _standings_stored().bit_length() > rows_before.bit_length():
                refresh_statistics()
                sweep_after_commit(Live)
    return months


def publish_due(by: Actor, on_list: Callable[[], None] = lambda: None) -> tuple[list[int], int | None]:
    """Publish up to today's list. Gives the months, and the list held back for a report that awaits approval."""
    # Looking first spares the caches, which every write empties.
    months, held = due_lists(Position.read())
    if not months:
        return months, held
    with writing():
        months, held = due_lists(Position.read())
        if len(months) > MOST_DUE_LISTS:
            message = _(
                "By this machine's clock it is %(today)s, and %(count)s lists are missing. Nothing is published. "
                "If the clock is right, publish them with `elobook publish --through %(month)s`."
            )
            raise Refused(message % {"today": timezone.localdate(), "count": len(months), "month": Month(months[-1])})
        return publish(months[-1], by, on_list) if months else months, held


def due_lists(position: Position) -> tuple[list[int], int | None]:
    """The missing lists up to today's, short of one for which a report awaits approval; and that one."""
    first, due = next_list(position), month_of(timezone.localdate())
    if first is None:
        return [], None
    awaited = first_list_awaiting_approval(opening_month(position) or first)
    held = max(awaited, first) if awaited is not None and max(awaited, first) <= due else None
    return read_calendar().lists(range(first, due + 1 if held is None else held)), held


def waiting_events() -> QuerySet[Event]:
    """Typed results that wait for an officer: those submitted, and a long event's months that are over."""
    is_over = Q(part__range=(1, month_of(timezone.localdate()) - 1), tournament__status=Status.IN_PROGRESS)
    return Event.objects.filter(Q(tournament__status=Status.SUBMITTED) | is_over, is_approved=False)


def first_list_awaiting_approval(opening: int) -> int | None:
    waiting = waiting_events().filter(month__gt=opening)
    uploaded = Submission.objects.filter(status=Submission.Status.WAITING, replaces=None, month__gt=opening)
    return min(
        filter(None, (rows.aggregate(first=Min("month"))["first"] for rows in (waiting, uploaded))), default=None
    )


def _missing_lists(position: Position, through: int) -> list[int]:
    first = next_list(position)
    if first is None:
        raise Refused(_("There is nothing to publish yet. Import opening ratings or enter a tournament first."))
    if through < (opening := position.opening or first):
        message = _("The registry opens with the list of %(opening)s, so it has none for %(month)s.")
        raise Refused(message % {"opening": Month(opening).name, "month": Month(through).name})
    calendar = read_calendar()
    months = calendar.lists(range(first, through + 1))
    if months and timezone.localdate() < (closing := calendar.closing_date(months[-1])):
        message = _("The list of %(month)s closes on %(day)s, and cannot be published before that day.")
        raise Refused(message % {"month": Month(months[-1]).name, "day": closing.isoformat()})
    return months


def _standings_stored() -> int:
    return Standing.objects.aggregate(last=Max("pk"))["last"] or 0


def _store_lists(facts: Facts, revision: int, on_list: Callable[[], None]) -> list[Edition]:
    tally = Tally.of_newest_list()
    editions: list[Edition] = []
    batch: list[Explained] = []
    for made in make_lists(facts):
        batch.append(Explained.of(made))
        tally.add(batch[-1].standings)
        editions += [new_edition(rate.value, made.month, 1, *tally.count(rate, made.month)) for rate in Rate]
        if made.month == facts.months[-1] or sum(len(part.standings) for part in batch) >= BATCH:
            append_standings(revision, Explained.joined(batch))
            batch.clear()
        on_list()
    return editions
