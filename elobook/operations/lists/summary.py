"""What an import of a list does, in sentences for the command and the admin alike."""

from collections import Counter
from collections.abc import Iterator

from django.utils.text import capfirst
from django.utils.translation import gettext as _

from elobook.operations.lists.clubs import Move
from elobook.operations.lists.members import Alteration
from elobook.operations.lists.run import ListPlan
from players.models import Club, Player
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
    yield _("Club moves"), len(plan.clubs.moves)
    yield _("Memberships of a second club"), len(plan.clubs.seconds)
    yield _("New clubs"), len(plan.clubs.new)
    yield _("Clubs with another name, code or region"), len(plan.clubs.altered)
    yield _("New licences"), len(plan.licences.added)
    yield _("Licences with another last day"), len(plan.licences.ended)
    yield _("Players whose licence lapses"), len(plan.licences.lapsing_players)
    yield _("New national titles"), len(plan.awards.added)
    yield _("National titles with another last day"), len(plan.awards.ended)
    if openings is not None:
        month = Month(openings.month).name
        for rate, count in sorted(Counter(one.rate for one in openings.added).items()):
            yield _("Opening ratings, %(rate)s %(month)s") % {"rate": RATE_NAMES[rate], "month": month}, count
        yield _("Stored opening ratings replaced"), len(openings.replaced)
        yield _("Opening ratings taken away"), len(openings.removed)
        yield _("Ratings under the floor of %(floor)s") % {"floor": openings.floor}, openings.under_floor
        yield _("Ks that the list will print otherwise"), len(openings.other_ks)
    if plan.archive is None:
        return
    for past in plan.archive.lists:
        named = {"rate": RATE_NAMES[past.rate], "month": Month(plan.archive.month).name}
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


def describe_move(move: Move) -> str:
    named = {"before": move.before or "–", "after": move.after, "day": move.day}
    if move.before == move.after:
        return _("Joined %(after)s on %(day)s") % named
    if move.before or move.row.club_since:
        return _("%(before)s → %(after)s, from %(day)s") % named
    return f"– → {move.after}"


def describe_club(before: Club, after: Club) -> str:
    return " → ".join(", ".join(filter(None, (one.name, one.code, one.region))) for one in (before, after))


def removal_totals(lists: list[ArchivedList]) -> list[tuple[str, int]]:
    label = _("Archived ratings removed, %(rate)s %(month)s")
    return [
        (label % {"rate": RATE_NAMES[one.rate], "month": Month(one.month).name}, one.rated_players) for one in lists
    ]
