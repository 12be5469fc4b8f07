"""Adopting the federation's own edition of the rules. A published list keeps the rules that made it."""

from copy import copy
from typing import NamedTuple

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from ledger import audit
from ledger.audit import Actor
from ledger.models import Position
from ledger.writing import Refused, writing
from ratings.changes.amend import Amendment, amending
from ratings.models import HouseRules, Live
from ratings.months import Month
from ratings.storage.rulebook import opening_month, read_rulebook

NUMBERS = [field for field in HouseRules._meta.fields if field.name not in ("id", "since")]


class Effect(NamedTuple):
    # Each number that differs from the rules now in force on that list: its name, that value and the new one.
    numbers: list[tuple[str, int, int]]
    counts: list[tuple[str, int]]


def adopt_rules(rules: HouseRules, by: Actor) -> None:
    """Store new or altered house rules."""
    with amending(by) as amendment:
        store_rules(rules, amendment, by)


def drop_rules(rules: HouseRules, by: Actor) -> None:
    with amending(by) as amendment:
        stored = HouseRules.objects.get(pk=rules.pk)
        _refuse_published(stored.since, amendment.position)
        amendment.coming_lists()
        audit.delete(by, "delete", stored)


def preview_rules(rules: HouseRules, by: Actor, *, dropping: bool = False) -> Effect:
    """Try the change out, and take it back."""
    with writing(dry_run=True):
        former, before = read_rulebook().at(rules.since), _live_ratings()
        (drop_rules if dropping else adopt_rules)(copy(rules), by)
        coming, after = read_rulebook().at(rules.since), _live_ratings()
    numbers = [
        (str(field.verbose_name), getattr(former, field.name), getattr(coming, field.name))
        for field in NUMBERS
        if getattr(former, field.name) != getattr(coming, field.name)
    ]
    # One who has no live rating keeps the published one, which is the other side's `previous`.
    pairs = [
        (before[slot][0] if slot in before else previous, after[slot][0] if slot in after else previous)
        for slot, (_rating, previous) in (before | after).items()
    ]
    counts = [
        (_("Players who gain a rating"), sum(not old and bool(new) for old, new in pairs)),
        (_("Players who lose their rating"), sum(bool(old) and not new for old, new in pairs)),
        (_("Live ratings that change"), sum(old != new for old, new in pairs if old and new)),
    ]
    return Effect(numbers, counts)


def _live_ratings() -> dict[tuple[int, int], tuple[int, int]]:
    rows = Live.objects.values_list("player", "rate", "rating", "previous")
    return {(player, rate): (rating, previous) for player, rate, rating, previous in rows}


def rules_from(month: int) -> HouseRules:
    """The house rules that date from a list or, to start from, an unsaved copy of those in force on it."""
    rules = HouseRules.objects.filter(since__lte=month).order_by("since").last() or HouseRules(since=month)
    if rules.since != month:
        rules.pk, rules.since, rules._state.adding = None, month, True
    return rules


def store_rules(rules: HouseRules, amendment: Amendment, by: Actor) -> None:
    for month in (rules.since, *HouseRules.objects.filter(pk=rules.pk or 0).values_list("since", flat=True)):
        _refuse_published(month, amendment.position)
    if faults := faults_of(rules):
        raise Refused(f"{one.verbose_name}: {faults[one.name]}" for one in rules._meta.fields if one.name in faults)
    amendment.coming_lists()
    audit.save(by, "change" if rules.pk else "adopt", rules)


def faults_of(rules: HouseRules) -> dict[str, str]:
    """By field."""
    try:
        rules.clean_fields()
    except ValidationError as error:
        return {name: " ".join(messages) for name, messages in error.message_dict.items()}
    faults = {}
    if HouseRules.objects.filter(since=rules.since).exclude(pk=rules.pk or 0).exists():
        faults["since"] = _("House rules date from this list already. Change those instead.")
    elif rules.since < (opening := opening_month(Position.read()) or 0):
        faults["since"] = _("The registry opens with the list of %(month)s. Choose that or a later one.") % {
            "month": Month(opening).name
        }
    if 0 < rules.starting_rating < rules.floor:
        faults["starting_rating"] = _("A starting rating cannot be under the floor.")
    return faults


def _refuse_published(month: int, position: Position) -> None:
    if position.published and month <= position.published:
        message = _("The list of %(month)s is published, and keeps its rules. Adopt new ones from %(next)s or later.")
        raise Refused(message % {"month": Month(month).name, "next": Month(position.published + 1).name})
