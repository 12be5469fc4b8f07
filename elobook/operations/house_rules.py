"""Adopting the federation's own rules. A published list keeps the rules that made it."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from django.core.exceptions import ValidationError
from django.db.models import Field
from django.utils.translation import gettext as _

from elobook.operations.reports.uploads.submissions import reassign_reports
from elobook.queries.rules_in_words import ks
from ledger import audit
from ledger.audit import Actor
from ledger.models import Position
from ledger.writing import Refused
from ratings.changes.amend import Amendment, amending
from ratings.changes.assign_lists import Filing
from ratings.models import HouseRules, Live, OpeningRating
from ratings.months import Month, name_months
from ratings.rules.editions import HIGHEST_K, KRow, Rules
from ratings.rules.months import EVERY_MONTH
from ratings.storage.rulebook import opening_month, read_calendar, read_rulebook
from tournaments.limits import HIGHEST_RATING
from tournaments.validation import Misentered, require_officer

SETTINGS = [field for field in HouseRules._meta.fields if field.name not in ("id", "since")]
MOST_K_ROWS = 50
_K_ROW_LIMITS = KRow(from_rating=HIGHEST_RATING, under_age=120, under_games=10_000, k=HIGHEST_K)


class Effect(NamedTuple):
    # Each setting that differs from the rules that were in force on that list: its name, that value and the new one.
    settings: list[tuple[str, str, str]]
    counts: list[tuple[str, int]]


def adopt_rules(rules: HouseRules, by: Actor) -> Effect:
    """Store new or altered house rules."""
    before = _Figures.read(rules.since)
    with amending(by) as amendment:
        store_rules(rules, amendment, by)
    return before.effect(_Figures.read(rules.since))


def drop_rules(rules: HouseRules, by: Actor) -> Effect:
    require_officer(by)
    before = _Figures.read(rules.since)
    with amending(by) as amendment:
        if not (stored := HouseRules.objects.filter(pk=rules.pk).first()):
            raise Refused(_("No house rules date from %(month)s.") % {"month": Month(rules.since).name})
        _refuse_published(stored.since, amendment.position)
        audit.delete(by, "delete", stored)
        _follow_calendar(amendment)
    return before.effect(_Figures.read(rules.since))


def rules_from(month: int) -> HouseRules:
    """The house rules that date from a list or, to start from, an unsaved copy of those in force on it."""
    rules = HouseRules.objects.filter(since__lte=month).order_by("since").last() or HouseRules(since=month)
    if rules.since != month:
        rules.pk, rules.since, rules._state.adding = None, month, True
    return rules


def store_rules(rules: HouseRules, amendment: Amendment, by: Actor) -> None:
    require_officer(by)
    for month in (rules.since, *HouseRules.objects.filter(pk=rules.pk or 0).values_list("since", flat=True)):
        _refuse_published(month, amendment.position)
    if faults := faults_of(rules) or _faults_of_month(rules):
        raise Misentered({name: f"{_label(name)}: {fault}" for name, fault in faults.items()})
    audit.save(by, "change" if rules.pk else "adopt", rules)
    _follow_calendar(amendment)


def _follow_calendar(amendment: Amendment) -> None:
    """Published lists stay, and what they have not rated is assigned afresh."""
    calendar = read_calendar()
    for month in OpeningRating.objects.order_by("month").values_list("month", flat=True).distinct():
        if not calendar.has_list(month):
            message = _("Opening ratings are stored for %(month)s, which would have no list. Remove them first.")
            raise Misentered({"list_months": message % {"month": Month(month).name}})
    Filing(amendment.position).reassign_unrated()
    reassign_reports(amendment.position.published or 0)
    amendment.coming_lists()


def faults_of(rules: HouseRules) -> dict[str, str]:
    """What is impossible in these settings, by field."""
    try:
        rules.clean_fields(exclude=["since"])
    except ValidationError as error:
        return {name: " ".join(messages) for name, messages in error.message_dict.items()}
    faults = {}
    if 0 < rules.starting_rating < rules.floor:
        faults["starting_rating"] = _("A starting rating cannot be under the floor.")
    if rules.list_months != sorted(set(rules.list_months) & set(EVERY_MONTH)):
        faults["list_months"] = _("Give months from 1 to 12, each once.")
    if 0 < rules.k_limit < HIGHEST_K:
        faults["k_limit"] = _("Give 0 for no limit, or %(least)s or more.") % {"least": HIGHEST_K}
    if fault := next(_faults_of_k_table([KRow(*row) for row in rules.k_table]), None):
        faults["k_table"] = fault
    return faults


def _faults_of_k_table(table: list[KRow]) -> Iterator[str]:
    if len(table) > MOST_K_ROWS:
        yield _("Give at most %(most)s rows.") % {"most": MOST_K_ROWS}
    for number, row in enumerate(table, 1):
        for name, value, most in zip(KRow._fields, row, _K_ROW_LIMITS, strict=True):
            least = 0 if name == "from_rating" else 1
            if (value is not None or name == "k") and value not in range(least, (most or 0) + 1):
                message = _("Row %(row)s: %(column)s must be from %(least)s to %(most)s.")
                yield message % {"row": number, "column": name, "least": least, "most": most}
        for earlier, other in enumerate(table[: number - 1], 1):
            if _fits_all_of(other, row):
                message = _("Row %(row)s would never apply: all whom it fits are taken by row %(earlier)s, above it.")
                yield message % {"row": number, "earlier": earlier}
    if table and any(table[-1][:3]):
        yield _("The last row must fit everyone: leave its conditions empty.")


def _fits_all_of(wide: KRow, narrow: KRow) -> bool:
    limits = (wide.under_age, narrow.under_age), (wide.under_games, narrow.under_games)
    is_looser = all(outer is None or (inner is not None and inner <= outer) for outer, inner in limits)
    return is_looser and (wide.from_rating or 0) <= (narrow.from_rating or 0)


def _faults_of_month(rules: HouseRules) -> dict[str, str]:
    if HouseRules.objects.filter(since=rules.since).exclude(pk=rules.pk or 0).exists():
        return {"since": _("House rules date from this list already. Change those instead.")}
    if rules.since < (opening := opening_month(Position.read()) or 0):
        message = _("The registry opens with the list of %(month)s. Choose that or a later one.")
        return {"since": message % {"month": Month(opening).name}}
    return {}


def _refuse_published(month: int, position: Position) -> None:
    if position.published and month <= position.published:
        message = _("The list of %(month)s is published, and keeps its rules. Adopt new ones from %(next)s or later.")
        names = {"month": Month(month).name, "next": Month(position.published + 1).name}
        raise Misentered({"since": message % names})


def _label(name: str) -> str:
    field: Any = HouseRules._meta.get_field(name)
    return str(field.verbose_name)


def spell(field: Field, rules: Rules) -> str:
    """A setting's value as an officer reads it."""
    value = getattr(rules, field.name)
    if field.choices:
        return str(dict(field.flatchoices)[value])
    if isinstance(value, bool):
        return _("yes") if value else _("no")
    if field.name == "list_months":
        return _("every month") if value == EVERY_MONTH else name_months(value)
    if field.name == "k_table" and value:
        return "; ".join(f"{who}: {k}" for who, k in ks(rules))
    return str(value or _("none"))


class _Figures(NamedTuple):
    """The rules of a list, each live rating with the published one, and the list of each event."""

    rules: Rules
    live: dict[tuple[int, int], tuple[int, int]]
    lists: set[tuple[int, int]]

    @classmethod
    def read(cls, month: int) -> "_Figures":
        rows = Live.objects.values_list("player", "rate", "rating", "previous")
        live = {(player, rate): (rating, previous) for player, rate, rating, previous in rows}
        events = Filing(Position.read()).unrated_events().values_list("pk", "month")
        return cls(read_rulebook().at(month), live, set(events))

    def effect(self, after: "_Figures") -> Effect:
        settings = [
            (str(field.verbose_name), spell(field, self.rules), spell(field, after.rules)) for field in SETTINGS
        ]
        # One who has no live rating keeps the published one, which is the other side's `previous`.
        pairs = [
            (self.live.get(slot, [previous])[0], after.live.get(slot, [previous])[0])
            for slot, (_rating, previous) in (self.live | after.live).items()
        ]
        counts = [
            (_("Players who gain a rating"), sum(not old and bool(new) for old, new in pairs)),
            (_("Players who lose their rating"), sum(bool(old) and not new for old, new in pairs)),
            (_("Live ratings that change"), sum(old != new for old, new in pairs if old and new)),
            (_("Events that move to another list"), len(after.lists - self.lists)),
        ]
        return Effect([(name, old, new) for name, old, new in settings if old != new], counts)
