"""What an import of a list does, in sentences for the command and the admin alike."""

from collections import Counter
from collections.abc import Iterator

from django.utils.text import capfirst
from django.utils.translation import gettext as _

from elobook.operations.lists.members import Alteration
from elobook.operations.lists.run import ListPlan
from players.models import Player
from ratings.months import Month
from ratings.storage.archive import ArchivedList
from tournaments.models import RATE_NAMES


def totals(plan: ListPlan) -> list[tuple[str, int]]:
    """Each kind of change that there is, with its count."""
    return [(label, count) for label, count in _totals(plan) if count]


def _totals(plan: ListPlan) -> Iterator[tuple[str, int]]:
    members, openings = plan.members, plan.openings
    yield _("Players already registered"), len(plan.found.known)
    yield _("New players"), len(members.new)
    yield _("Renamed"), len(members.renames)
    yield _("Other details changed"), sum(one.before[1:] != one.after[1:] for one in members.alterations)
    yield _("Club moves"), len(members.moves)
    yield _("New clubs"), len(members.new_clubs)
    yield _("Clubs given a region"), len(members.regions)
    if openings is not None:
        month = Month(openings.month).name
        for rate, count in sorted(Counter(one.rate for one in openings.added).items()):
            yield _("Opening ratings, %(rate)s %(month)s") % {"rate": RATE_NAMES[rate], "month": month}, count
        yield _("Stored opening ratings replaced"), len(openings.replaced)
        yield _("Opening ratings taken away"), len(openings.removed)
        yield _("Ratings under the floor of %(floor)s") % {"floor": openings.floor}, openings.under_floor
        yield _("Ks that the list will print otherwise"), len(openings.other_ks)
    for past in plan.archive.lists if plan.archive is not None else ():
        named = {"rate": RATE_NAMES[past.rate], "month": Month(plan.archive.month).name}  # type: ignore[union-attr]
        if past.replaces:
            yield _("Rows that differ from the archived list, %(rate)s %(month)s") % named, past.differences
        else:
            yield _("Archived ratings, %(rate)s %(month)s") % named, len(past.players)


def describe(alteration: Alteration) -> str:
    """Each detail that changes: "Name: Hansen, Anna → Berg, Anna"."""
    pairs = zip(alteration.before._fields, alteration.before, alteration.after, strict=True)
    return "; ".join(
        _("No longer a guest")
        if name == "is_guest"
        else f"{capfirst(Player._meta.get_field(name).verbose_name)}: {before or '–'} → {after or '–'}"  # type: ignore[union-attr]
        for name, before, after in pairs
        if before != after
    )


def removal_totals(lists: list[ArchivedList]) -> list[tuple[str, int]]:
    label = _("Archived ratings removed, %(rate)s %(month)s")
    return [
        (label % {"rate": RATE_NAMES[one.rate], "month": Month(one.month).name}, one.rated_players) for one in lists
    ]
