"""Finding the stored texts that may speak of a person. It reads the whole registry, so do it before the lock."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from django.db.models import F, Model, Q, QuerySet

from ledger.audit_search import keys_about
from ledger.models import AuditEntry
from players.models import Club, Mention, Ranking
from ratings.models import Edition, Revision
from tournaments.models import Entry, Game, Tournament
from tournaments.withheld_names import Identity, names_of_matches

Columns = Mapping[type[Model], tuple[str, ...]]

PUBLIC: Columns = {
    Tournament: ("name", "place", "time_control", "arbiter", "deputies", "organiser"),
    Entry: ("team",),
    Game: ("white_team", "black_team"),
    Revision: ("reason",),
}


class Cells(NamedTuple):
    """The rows in which one column holds one text."""

    model: Any
    column: str
    text: str
    keys: list[int]


@dataclass
class Sighting:
    """A public text that may speak of the person, with what is `left` of it if it does."""

    text: str
    left: str
    is_likely: bool
    is_ticked: bool
    places: list[Cells]


def sightings_of(identity: Identity) -> list[Sighting]:
    """The likely ones first. They are ticked, unless an officer has said otherwise before."""
    mentions, own = identity.mentions(), public_texts_about(identity.records)
    settled = dict(Mention.objects.filter(player__in=identity.records).values_list("text", "is_theirs"))

    def is_likely(text: str) -> bool:
        return mentions.partly_occur_in(text) if text in own or text in settled else mentions.occur_in(text)

    places = defaultdict(list)
    for cells in cells_holding(PUBLIC, lambda text: mentions.may_occur_in(text) or is_likely(text)):
        places[cells.text].append(cells)
    found = []
    for text, holding in places.items():
        left, likely = mentions.removed_from(text, is_about_them=True), is_likely(text)
        found.append(Sighting(text, left, is_likely=likely, is_ticked=settled.get(text, likely), places=holding))
    return sorted(found, key=lambda one: (not one.is_likely, one.text))


def named_after(identity: Identity) -> list[Club | Ranking]:
    """Imports and addresses go by these names, so they cannot take a gap. A ranking's address has its first name."""
    may_name = identity.mentions().may_occur_in
    rankings = (one for one in Ranking.objects.all() if may_name(f"{one.name} {one.slug.replace('-', ' ')}"))
    return [*(club for club in Club.objects.all() if may_name(club.name)), *rankings]


def public_texts_about(records: Collection[int]) -> set[str]:
    """The names of the person's matches, and the reasons of corrections to their record or their tournaments."""
    editions = AuditEntry.objects.filter(kind="edition", reason__among=reasons_about(records)).values("record")
    revisions = Revision.objects.filter(pk__in=Edition.objects.filter(pk__in=editions).values("revision"))
    return {*names_of_matches(played_in(records)).values(), *revisions.values_list("reason", flat=True)}


def reasons_about(records: Collection[int]) -> set[str]:
    """One reason is on all the entries of its change."""
    entries = {*keys_about("player", records), *keys_about("tournament", played_in(records))}
    return set(AuditEntry.objects.filter(pk__among=entries).exclude(reason="").values_list("reason", flat=True))


def played_in(records: Collection[int]) -> set[int]:
    return set(Entry.objects.filter(player__in=records).values_list("tournament", flat=True))


def cells_holding(columns: Columns, is_wanted: Callable[[str], bool]) -> Iterator[Cells]:
    for model, names in columns.items():
        yield from cells_among(model._default_manager.all(), {name: F(name) for name in names}, is_wanted)


def cells_among(rows: QuerySet[Any], columns: Mapping[str, Any], is_wanted: Callable[[str], bool]) -> Iterator[Cells]:
    """`columns` has an expression for each. Texts repeat, so each is judged once."""
    aliases = {f"text_{number}": column for number, column in enumerate(columns)}
    rows = rows.annotate(**{alias: columns[column] for alias, column in aliases.items()}).order_by()
    texts = {text for row in rows.values_list(*aliases).distinct() for text in row if text}
    if wanted := set(filter(is_wanted, texts)):
        keys = defaultdict(list)
        holding = rows.filter(Q(*((f"{alias}__among", wanted) for alias in aliases), _connector=Q.OR))
        for key, *row in holding.values_list("pk", *aliases):
            for column, text in zip(columns, row, strict=True):
                if text in wanted:
                    keys[column, text].append(key)
        yield from (Cells(rows.model, column, text, sorted(some)) for (column, text), some in keys.items())
