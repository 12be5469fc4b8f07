"""Past lists, kept as they were printed. Nothing is worked out from them."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

import numpy as np
from django.conf import settings
from django.utils import timezone, translation
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from elobook.formats.lists.listed import ListedPlayer
from elobook.operations.lists.archive_rows import count_differences, store_list
from ledger.audit import Actor
from ledger.models import Position
from ledger.writing import Refused
from players.matching.namesakes import Series
from players.models import Player
from ratings.changes.amend import Amendment, amending
from ratings.models import ARCHIVE, CURRENT, Revision, Standing
from ratings.months import Month
from ratings.rules.months import month_of
from ratings.rules.tables import Ints
from ratings.storage.archive import ArchivedList, archived_lists
from ratings.storage.editions import seal
from ratings.storage.rulebook import opening_month
from tournaments.findings import Findings
from tournaments.models import RATE_NAMES
from tournaments.rates import Rate


@dataclass(slots=True)
class PastList:
    rate: Rate
    # Each rated row's player, or minus its line for one whom this import registers.
    players: Ints
    # Rating, K, inactivity and games, each for all the players.
    figures: Ints
    # The archive holds a list of this month, and so many players' rows differ from it.
    replaces: bool
    differences: int = 0

    @property
    def is_needed(self) -> bool:
        return not self.replaces or self.differences > 0


@dataclass(slots=True)
class ArchiveChanges:
    month: int
    lists: list[PastList] = field(default_factory=list)

    def __bool__(self) -> bool:
        return any(one.is_needed for one in self.lists)


def series_around(month: int, rate: Rate) -> Series:
    """What the archive says of the people who may be on a list of this month."""
    months = [one.month for one in archived_lists() if one.rate == rate]
    nearest = min(months, key=lambda other: abs(other - month), default=month)
    standings = Standing.objects.filter(series=rate + ARCHIVE, revision_to=CURRENT, rating__gt=0)
    listed = dict(standings.filter(month_from__lte=nearest, month_to__gt=nearest).values_list("player", "rating"))

    def ratings_of(keys: Collection[int]) -> dict[int, int]:
        absent = standings.filter(player__pk__among=[key for key in keys if key not in listed])
        spans = absent.values_list("player", "rating", "month_from", "month_to")
        nearest_last = sorted(spans, key=lambda span: -max(span[2] - month, month - span[3]))
        return {key: rating for key, rating, _first, _end in nearest_last} | listed

    return Series(ratings_of, listed.keys())


def plan_archive(
    rows: Sequence[tuple[ListedPlayer, Player | None]], places: dict[Rate, int], month: int, findings: Findings
) -> ArchiveChanges:
    changes, opening = ArchiveChanges(month), opening_month(Position.read())
    if opening and month >= opening:
        template = gettext_noop("The registry opens with the list of %(opening)s. Only earlier lists can be archived.")
        findings.error(None, template, opening=Month(opening).name)
    elif month > month_of(timezone.localdate()):
        findings.error(None, gettext_noop("%(month)s is still to come. Check the month."), month=Month(month).name)
    else:
        held = {one.series for one in archived_lists() if one.month == month}
        for rate, place in places.items():
            figures = [
                (record.pk if record else -row.line, one.rating, one.k or 0, one.inactive, one.games or 0)
                for row, record in rows
                if (one := row.ratings[place]).rating
            ]
            table = np.array(figures, np.int32).reshape(-1, 5).T
            past = PastList(rate, table[0], table[1:], replaces=rate + ARCHIVE in held)
            if past.replaces:
                past.differences = count_differences(rate + ARCHIVE, month, past.players, past.figures)
            if past.differences:
                template = gettext_noop("This takes the place of the archived list of %(month)s, %(rate)s.")
                findings.warn(None, template, month=Month(month).name, rate=RATE_NAMES[rate])
            if figures or past.replaces:
                changes.lists.append(past)
    return changes


def store_archive(changes: ArchiveChanges, new_keys: dict[int, int], amendment: Amendment, by: Actor) -> None:
    if not changes:
        return
    revision, editions = amendment.position.revision + 1, []
    for past in (one for one in changes.lists if one.is_needed):
        players = np.array([new_keys.get(-key, key) for key in past.players.tolist()], np.int32)
        editions += store_list(past.rate + ARCHIVE, changes.month, players, past.figures, revision)
    if not by.reason and any(edition.number > 1 for edition in editions):
        by = by.because(_reason(changes))
    seal(revision, Revision.Kind.ARCHIVE, editions, by, by.reason)
    if not amendment.position.published and not all(len(past.players) for past in changes.lists):
        # Without opening ratings, the registry's own lists may now begin earlier.
        amendment.coming_lists()


def remove_archived(month: int, rate: Rate | None, by: Actor) -> list[ArchivedList]:
    """Give a month's list an empty edition, at one rate of play or at all, and say what it held."""
    with amending(by) as amendment:
        found = [one for one in archived_lists() if one.month == month and rate in (None, one.rate)]
        if not found:
            raise Refused(_("The archive has no such list of %(month)s.") % {"month": Month(month).name})
        nobody = np.empty((5, 0), np.int32)
        emptied = [PastList(one.rate, nobody[0], nobody[1:], True, one.rated_players) for one in found]
        store_archive(ArchiveChanges(month, emptied), {}, amendment, by)
    return found


def _reason(changes: ArchiveChanges) -> str:
    """It is stored and public, so it is in the federation's language."""
    with translation.override(settings.LANGUAGE_CODE):
        if any(len(past.players) for past in changes.lists):
            return _("The list of %(month)s was imported.") % {"month": Month(changes.month).name}
        return _("The list of %(month)s was removed from the archive.") % {"month": Month(changes.month).name}
