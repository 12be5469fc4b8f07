"""Audit entries in words, with keys turned into names in a fixed number of queries."""

import datetime
from collections.abc import Sequence
from functools import cache
from typing import Any, NamedTuple

from django.apps import apps
from django.urls import reverse
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.html import format_html
from django.utils.translation import gettext as _

from elobook.admin.audit.words import ACTIONS, KINDS, UNSAID, VALUES
from elobook.pages.templatetags.figures import day, month_name
from ledger.audit_search import PARTS
from ledger.models import AuditEntry, Door
from players.names.mentions import GAP
from ratings.rules.months import parse_month
from tournaments.models import RATE_NAMES
from tournaments.rates import RATES_BY_SLUG

# The kind of record that a value is the key of.
KEYS = {
    **dict.fromkeys(("player_id", "white_id", "black_id", "merged_into_id", "namesake_id"), "player"),
    **dict.fromkeys(("festival_id", "replaces_id"), "tournament"),
    "club_id": "club",
    "owner_id": "user",
}
PARENTS = {part: parent for parent, parts in PARTS.items() for part in parts}
# What a record's text needs of others.
RELATED = {"game": ("white", "black"), "entry": ("player",), "membership": ("club",)}
NAMED = ("player", "club", "tournament", "user", "token", "submission", *RELATED)
MONTHS = ("month", "since", "part")


class Value(NamedTuple):
    label: Any
    before: str
    after: str


class Line(NamedTuple):
    entry: AuditEntry
    # When, who and through which door, as HTML.
    heading: str
    kind: Any
    action: Any
    subject: str
    url: str
    parent: str
    parent_url: str
    is_change: bool
    values: list[Value]


@cache
def model_of(kind: str) -> Any:
    return next((model for model in apps.get_models() if model._meta.model_name == kind), None)


def lines_of(entries: Sequence[AuditEntry], unknown: str = "") -> list[Line]:
    """A record that is not stored is called `unknown` or, without that, a deleted one."""
    names = Names(entries, unknown)
    # The entries of one change share their heading.
    heading = cache(_heading)
    return [_line(entry, heading(entry.at, entry.who, entry.door), names) for entry in entries]


def _heading(at: datetime.datetime, who: str, door: str) -> str:
    at = timezone.localtime(at)
    html = '<time datetime="{}">{}</time> <span><b>{}</b> · {}</span>'
    return format_html(html, at.isoformat(), date_format(at, "j E Y, H:i"), who, dict(Door.choices).get(door, door))


class Names:
    def __init__(self, entries: Sequence[AuditEntry], unknown: str) -> None:
        self._unknown = unknown
        wanted = {(entry.kind, entry.record) for entry in entries}
        wanted |= {(PARENTS[entry.kind], entry.parent) for entry in entries if entry.kind in PARENTS and entry.parent}
        sides = [side for entry in entries for side in (entry.before, entry.after) if side]
        wanted |= {(KEYS[name], side[name]) for side in sides for name in KEYS if isinstance(side.get(name), int)}
        self._known: dict[tuple[str, int | None], str] = {}
        for kind in NAMED:
            if not (keys := [key for each, key in wanted if each == kind and key is not None]):
                continue
            records = model_of(kind).objects.filter(pk__in=keys)
            for record in records.select_related(*RELATED.get(kind, [None])):
                self._known[kind, record.pk] = str(record.club if kind == "membership" else record)

    def of(self, kind: str, key: int | None) -> str:
        return self._known.get((kind, key), "")

    def or_number(self, kind: str, key: int | None) -> str:
        return self.of(kind, key) or self._unknown or _("deleted record %(key)s") % {"key": key}


def _line(entry: AuditEntry, heading: str, names: Names) -> Line:
    before, after = entry.before or {}, entry.after or {}
    stated, is_change = before | after, bool(before and after)
    parent = PARENTS.get(entry.kind) if entry.parent else None
    fields = {field.attname: field for field in model._meta.fields} if (model := model_of(entry.kind)) else {}
    values = [
        Value(
            VALUES.get(f"{entry.kind}.{name}")
            or VALUES.get(name)
            or (fields[name].verbose_name if name in fields else name),
            *(_spelt(name, side.get(name), fields.get(name), names) for side in (before, after)),
        )
        for name in sorted(stated, key=lambda name: ([*fields, name].index(name), name))
        if name not in UNSAID and (is_change or _says_something(name, stated[name], entry))
    ]
    return Line(
        entry=entry,
        heading=heading,
        kind=KINDS.get(entry.kind, entry.kind),
        action=ACTIONS.get(entry.action, entry.action),
        subject=names.of(entry.kind, entry.record) or str(stated.get("name", "")),
        url=reverse("admin:history", args=[entry.kind, entry.record]),
        parent=names.or_number(parent, entry.parent) if parent else "",
        parent_url=reverse("admin:history", args=[parent, entry.parent]) if parent else "",
        is_change=is_change,
        values=values,
    )


def _says_something(name: str, value: Any, entry: AuditEntry) -> bool:
    """Of a new or deleted record, empty values go unsaid, as does the player whose part it is."""
    is_parent = name == "player_id" and PARENTS.get(entry.kind) == "player"
    return not is_parent and (bool(value) or (value == 0 and name in ("rate", "result")))


def _spelt(name: str, value: Any, field: Any, names: Names) -> str:
    if value in (None, "") or (name == "part" and not value):
        return "–"
    if value == GAP:
        return GAP
    if name in KEYS:
        return names.or_number(KEYS[name], value)
    if name == "rate":
        return str(RATE_NAMES.get(RATES_BY_SLUG.get(value, value), value))
    if isinstance(value, bool):
        return _("yes") if value else _("no")
    if name in MONTHS and isinstance(value, int):
        return month_name(value)
    if name == "month" and isinstance(value, str):
        return month_name(parse_month(value))
    if isinstance(value, dict):
        return "; ".join(f"{key}: {chosen}" for key, chosen in value.items() if chosen) or "–"
    if field and field.get_internal_type() == "DateField":
        return day(datetime.date.fromisoformat(value))
    return str(dict(field.flatchoices).get(value, value) if field and field.choices else value)
