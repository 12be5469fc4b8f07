"""Who may play when. A registry that has stored no licence does not speak of them."""

import datetime
from collections import defaultdict
from collections.abc import Iterable

from django.db.models import Q

from players.models import Licence, Player


def valid_on(day: datetime.date) -> Q:
    """Licences or awards that hold on a day."""
    return (Q(first_day=None) | Q(first_day__lte=day)) & (Q(last_day=None) | Q(last_day__gte=day))


def keeps_licences() -> bool:
    return Licence.objects.exists()


def licensed_among(player_keys: Iterable[int], day: datetime.date) -> set[int]:
    held = Licence.objects.filter(valid_on(day), player__pk__among=list(player_keys))
    return set(held.values_list("player_id", flat=True))


def without_licence(appearances: Iterable[tuple[int, datetime.date]]) -> set[tuple[int, datetime.date]]:
    """Of these pairs of a player's key and a day, those that no licence covers. Guests need none."""
    asked = set(appearances)
    if not keeps_licences():
        return set()
    members = Player.objects.filter(pk__among={key for key, _day in asked}, is_guest=False)
    periods = defaultdict(list)
    for key, licence, first, last in members.values_list("pk", "licences", "licences__first_day", "licences__last_day"):
        periods[key] += [(first or datetime.date.min, last or datetime.date.max)] if licence else []
    return {
        (key, day)
        for key, day in asked
        if key in periods and not any(first <= day <= last for first, last in periods[key])
    }
