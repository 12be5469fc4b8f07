"""Past lists, kept as they were printed. Nothing is worked out from them, and only what changed is stored."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
from django.db.models import Max
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from ledger.audit import Actor
from ledger.models import Position
from ratings.formats.listed import ListedPlayer
from ratings.models import ARCHIVE, Edition, Revision
from ratings.moving_in.identifying import Record
from ratings.records.public_texts import public_reason
from ratings.rules.months import NEVER, month_of, spell_month
from ratings.rules.records import STANDING, Outcome, Records, join, pick
from ratings.rules.tables import Ints
from ratings.storage.editions import new_edition, seal
from ratings.storage.histograms import count_players, unpack_histogram
from ratings.storage.rulebook import opening_month
from ratings.storage.standings import Explained, append_standings, of_players, read_standings, rewrite_standings
from tournaments.formats.findings import Findings
from tournaments.formats.rates import Rate

# A whole list is an array with these rows and a column for each player key. A rating of 0 is none.
RATING, K, INACTIVE, GAMES = range(4)
_READ = ("player", "month", "rating", "k", "inactive_from", "games")


@dataclass(slots=True)
class PastList:
    rate: Rate
    # Each rated row's player, or minus its line for one whom this import registers.
    players: Ints
    figures: Ints
    # Of the stored list of this month; 0 if there is none.
    edition: int
    # The players whose row differs from the stored list's.
    differences: int

    @property
    def is_needed(self) -> bool:
        return not self.edition or self.differences > 0


@dataclass(slots=True)
class ArchiveChanges:
    month: int
    lists: list[PastList] = field(default_factory=list)

    def __bool__(self) -> bool:
        return any(one.is_needed for one in self.lists)


def plan_archive(
    rows: Sequence[tuple[ListedPlayer, Record | None]], places: dict[Rate, int], month: int, findings: Findings
) -> ArchiveChanges:
    changes, opening = ArchiveChanges(month), opening_month(Position.read())
    if opening and month >= opening:
        template = gettext_noop("The registry opens with the list of %(opening)s. Only earlier lists can be archived.")
        findings.error(None, template, opening=spell_month(opening))
    elif month > month_of(timezone.localdate()):
        findings.error(None, gettext_noop("%(month)s is still to come. Check the month."), month=spell_month(month))
    else:
        for rate, place in places.items():
            figures = [
                (record.key if record else -row.line, one.rating, one.k or 0, one.inactive, one.games or 0)
                for row, record in rows
                if (one := row.ratings[place]).rating
            ]
            table = np.array(figures, np.int32).reshape(-1, 5).T
            past = PastList(rate, table[0], table[1:], _editions(rate + ARCHIVE).get(month, 0), 0)
            past.differences = _differences(past, month) if past.edition else 0
            if figures or past.edition:
                changes.lists.append(past)
    return changes


def store_archive(changes: ArchiveChanges, new_keys: dict[int, int], by: Actor) -> None:
    if not changes:
        return
    revision, editions = Position.read().revision + 1, []
    for past in (one for one in changes.lists if one.is_needed):
        players = np.array([new_keys.get(-key, key) for key in past.players.tolist()], np.int32)
        editions += _store_list(past.rate + ARCHIVE, changes.month, players, past.figures, revision)
    if not by.reason and any(edition.number > 1 for edition in editions):
        by = by.because(_("The list of %(month)s was imported.") % {"month": spell_month(changes.month)})
    seal(revision, Revision.Kind.ARCHIVE, editions, by, public_reason(by.reason))


def _editions(series: int) -> dict[int, int]:
    """Each month's newest."""
    return dict(Edition.objects.filter(series=series).values_list("month").annotate(Max("number")))


def _differences(past: PastList, month: int) -> int:
    is_known = past.players > 0
    stored, listed = _whole(_stored(past.rate + ARCHIVE, month), (past.players[is_known], past.figures[:, is_known]))
    return int((stored != listed).any(axis=0).sum() + (~is_known).sum())


def _stored(series: int, month: int | None) -> tuple[Ints, Ints]:
    where = "series = %s AND month_to > %s AND month_from + 0 <= %s AND rating > 0"
    rows = read_standings(where, [series, month, month], _READ).standings if month else np.empty(0, STANDING)
    figures = [rows["rating"], rows["k"], rows["inactive_from"] < NEVER, rows["games"] * (rows["month"] == month)]
    return rows["player"], np.array(figures, np.int32)


def _whole(*lists: tuple[Ints, Ints]) -> Ints:
    whole = np.zeros((len(lists), 4, 1 + max(int(players.max(initial=0)) for players, _figures in lists)), np.int32)
    for one, (players, figures) in zip(whole, lists, strict=True):
        one[:, players] = figures
    return whole


def _store_list(series: int, month: int, players: Ints, figures: Ints, revision: int) -> list[Edition]:
    numbers = _editions(series)
    earlier = max((one for one in numbers if one < month), default=None)
    later = min((one for one in numbers if one > month), default=None)
    replaced = month if month in numbers else None
    before, former, new, after = _whole(
        _stored(series, earlier), _stored(series, replaced), (players, figures), _stored(series, later)
    )
    rated, histogram = count_players(month, new[RATING], np.where(new[INACTIVE], month, NEVER))
    editions = [new_edition(series, month, numbers.get(month, 0) + 1, rated, histogram)]
    if not later and not replaced:
        append_standings(revision, _unexplained(_standings(series, month, before, new)))
        return editions

    # The next list was stored as its differences from what it followed, so it is stored anew with this one.
    followed = former if replaced else before
    touched = np.flatnonzero((new[:GAMES] != followed[:GAMES]).any(axis=0) | (new[GAMES] != former[GAMES]))
    parts = [_standings(series, month, before, new), *([_standings(series, later, new, after)] if later else [])]
    added, (only, keys) = join(parts, STANDING), of_players(touched)
    old = read_standings(f"series = %s{only}", [series, *keys])
    dropped = np.isin(old.standings["month"], [month, later or month])
    rewrite_standings(revision, old, dropped, _unexplained(pick(added, np.isin(added["player"], touched))))
    if later and ((new[RATING] != followed[RATING]) & (after[RATING] > 0)).any():
        # Its column of changes is no longer what its newest edition prints.
        next_list = Edition.objects.get(series=series, month=later, number=numbers[later])
        histogram = unpack_histogram(next_list.histogram)
        editions.append(new_edition(series, later, next_list.number + 1, next_list.rated_players, histogram))
    return editions


def _standings(series: int, month: int, before: Ints, listed: Ints) -> Records:
    """One for each player who has games on a list, or other figures than on the list before it."""
    players = np.flatnonzero((before[:GAMES] != listed[:GAMES]).any(axis=0) | (listed[GAMES] > 0))
    rating, k, inactive, games = listed[:, players]
    standings = np.zeros(len(players), STANDING)
    columns = {"player": players, "rate": series, "month": month, "rating": rating, "k": k, "games": games}
    columns |= {"previous": before[RATING, players], "inactive_from": np.where(inactive, 0, NEVER)}
    for name, column in (columns | {"outcome": Outcome.ARCHIVED.value}).items():
        standings[name] = column
    return standings


def _unexplained(standings: Records) -> Explained:
    return Explained(standings, [b""] * len(standings))
