"""The typed results that wait for an officer. The home page shows them, and they hold back a list that is due."""

from django.db.models import Q, QuerySet
from django.utils import timezone

from ratings.rules.months import month_of
from tournaments.models import Event, Status


def waiting_events() -> QuerySet[Event]:
    """Those that were submitted, and a long event's months that are over, which nobody need submit."""
    is_over = Q(part__range=(1, month_of(timezone.localdate()) - 1), tournament__status=Status.IN_PROGRESS)
    return Event.objects.filter(Q(tournament__status=Status.SUBMITTED) | is_over, is_approved=False)
