"""Which of an import's newcomers are guests, who are on no list."""

from collections import Counter
from collections.abc import Iterable, Sequence

from elobook.operations.reports.newcomers import Newcomers, ReportRow
from elobook.operations.reports.values import Section
from players.federation import own_code
from players.matching.answers import NEW
from players.models import Player
from tournaments.findings import gettext_noop

MEMBERS_ASKED, MOST_NAMED = 1000, 5


def settle_guests(newcomers: Newcomers, sections: Sequence[Section]) -> None:
    """A guest is of another federation and has no id of this one, unless an officer says otherwise."""
    stated = {at: row for at, row in enumerate(newcomers.rows) if row.person.federation and row.choice in (None, NEW)}
    if not stated:
        return
    code = own_code()
    members = [] if code else _federations_of_members()
    known_home = code or _most_of(members)
    home = known_home or _home_by_report(sections)
    # Where only a few rows state a federation, those are the foreigners. Otherwise a first report is all there is.
    is_first = not (home or members) and len(stated) * 2 > len(newcomers.rows)
    foreign = {at: row for at, row in stated.items() if row.person.federation != home}
    guests = {at: row for at, row in foreign.items() if not (is_first or newcomers.details[at].national_id)}
    for at in guests:
        newcomers.details[at] = newcomers.details[at]._replace(is_guest=True)
    if not code:
        template = gettext_noop(
            "New guests, who will be on no list: %(count)s (%(names)s). "
            "Set your federation's code, under Imports and house rules, to be sure."
        )
        _tell(guests.values(), template)
    template = (
        gettext_noop(
            "New members who may be of another federation: %(count)s (%(names)s). They will be on your lists. "
            "Set your federation's code, under Imports and house rules, to have foreigners registered as guests."
        )
        if is_first
        else gettext_noop(
            "New members of another federation: %(count)s (%(names)s). They have national ids, so they will be on "
            "your lists. Mark as a guest any who should not be."
        )
    )
    _tell((row for at, row in foreign.items() if at not in guests), template)
    if not known_home and len(foreign) < len(stated):
        template = gettext_noop(
            "The report suggests that your federation is %(code)s, so its new players become members. "
            "Set your federation's code, under Imports and house rules, to be sure."
        )
        sections[0].findings.warn(None, template, code=home)


def _federations_of_members() -> list[str]:
    members = Player.objects.filter(is_guest=False, is_erased=False, merged_into=None).order_by("pk")
    return list(members.values_list("federation", flat=True)[:MEMBERS_ASKED])


def _home_by_report(sections: Sequence[Section]) -> str:
    """What the report says of the members in it or, if it has none, of most of its players."""
    rows = [(key, one.federation) for at in sections for key, one in zip(at.keys, at.reported.players, strict=True)]
    registered = Player.objects.filter(pk__among={key for key, _federation in rows if key > 0}, is_guest=False)
    members = set(registered.values_list("pk", flat=True))
    return _most_of([federation for key, federation in rows if key in members or not members])


def _most_of(federations: list[str]) -> str:
    [(federation, times)] = Counter(federations).most_common(1) or [("", 0)]
    return federation if times * 2 > len(federations) else ""


def _tell(newcomers: Iterable[ReportRow], template: str) -> None:
    if rows := list(newcomers):
        names = [f"{row.person.name}, {row.person.federation}" for row in rows[:MOST_NAMED]]
        shown = "; ".join(names + ["…"] * (len(rows) > MOST_NAMED))
        rows[0].section.findings.warn(rows[0].reported.line, template, count=len(rows), names=shown)
