"""Opening ratings (section 7 of the rules): what a list changes in them, and what the first list will print."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from django.db.models import Min, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from elobook.formats.lists.listed import ListedPlayer
from elobook.operations.lists.first_list import fault_of_month, ks_on_opening, warn_of_opening
from ledger import audit
from ledger.audit import Actor, Change
from ledger.database import insert_rows, reserve_keys
from ledger.models import Position
from ledger.writing import Refused
from players.models import Player
from ratings.changes.amend import Amendment, amending
from ratings.models import ARCHIVE, CURRENT, OpeningRating, Standing
from ratings.months import Month
from ratings.rules.editions import HOUSE_DEFAULTS, Rulebook
from ratings.rules.engine import make_lists
from ratings.rules.months import NEVER, month_of
from ratings.storage.loading import load_facts
from ratings.storage.rulebook import last_archived_month, read_calendar, read_rulebook
from tournaments.findings import Findings
from tournaments.rates import Rate

MOST_MONTHS_AHEAD = 24
# A rating, its K, the career games and whether the player is inactive.
Figures = tuple[int, int | None, int | None, bool]


class StoredOpening(NamedTuple):
    """Named as the table's columns."""

    id: int
    player_id: int
    rate: int
    month: int
    rating: int
    k: int | None
    career_games: int | None
    inactive: bool

    @property
    def figures(self) -> Figures:
        return self.rating, self.k, self.career_games, self.inactive

    @property
    def logged(self) -> dict[str, object]:
        return {name: value for name, value in self._asdict().items() if name not in ("id", "player_id")}


class Opening(NamedTuple):
    row: ListedPlayer
    # None for a player whom this import registers.
    record: Player | None
    rate: int
    figures: Figures


class OtherK(NamedTuple):
    row: ListedPlayer
    rate: int
    given: int
    printed: int


@dataclass(slots=True)
class OpeningChanges:
    month: int
    rates: list[Rate]
    floor: int = 0
    is_new_floor: bool = False
    # All that the file gives, and those of them that are not stored yet.
    standing: list[Opening] = field(default_factory=list)
    added: list[Opening] = field(default_factory=list)
    # Those that the file replaces, and that it takes away.
    replaced: list[StoredOpening] = field(default_factory=list)
    removed: list[StoredOpening] = field(default_factory=list)
    other_ks: list[OtherK] = field(default_factory=list)
    under_floor: int = 0
    lowest: int = 0

    def __bool__(self) -> bool:
        return bool(self.added or self.removed)


def plan_openings(
    rows: Sequence[tuple[ListedPlayer, Player | None]],
    places: dict[Rate, int],
    month: int,
    floor: int | None,
    findings: Findings,
) -> OpeningChanges:
    """`places` says where in a row's `ratings` each rate of play is. A `floor` is to be adopted with them."""
    changes, position = OpeningChanges(month, list(places)), Position.read()
    if not _may_open(month, position, findings):
        return changes
    keys = [record.pk for _row, record in rows if record]
    rated = _rated_before(month, position) if keys else set()
    # Until its list is published, a later opening rating gives way to this one, under which it would not count.
    last = NEVER if month > (position.published or 0) else month
    openings = OpeningRating.objects.filter(player__pk__among=keys, month__range=(month, last)).order_by("month")
    stored: dict[tuple[int, int], list[StoredOpening]] = {}
    for one in _read(openings):
        stored.setdefault((one.player_id, one.rate), []).append(one)
    left_out = []
    for rate, place in places.items():
        for row, record in rows:
            rating, k, _games, career, inactive = row.ratings[place]
            slot = (record.pk if record else 0, rate.value)
            former = stored.get(slot, [])
            is_stored = bool(former) and former[0].month == month
            if not rating:
                if is_stored:
                    changes.removed.append(former[0])
            elif slot in rated:
                left_out.append(row)
            else:
                changes.standing.append(opening := Opening(row, record, slot[1], (rating, k, career, inactive)))
                if not is_stored or former[0].figures != opening.figures:
                    changes.added.append(opening)
                    changes.replaced += former
    _report_left_out(left_out, changes, findings)
    _foresee(changes, floor, position, findings)
    return changes


def _may_open(month: int, position: Position, findings: Findings) -> bool:
    if position.opening and month < position.opening:
        template = gettext_noop(
            "The registry opened with the list of %(opening)s, so nothing can open in %(month)s."
            " Import an earlier list as an archive."
        )
        findings.error(None, template, opening=Month(position.opening).name, month=Month(month).name)
    elif month <= (archived := last_archived_month() or 0):
        template = gettext_noop("The archive runs to %(last)s. Opening ratings must be of a later month.")
        findings.error(None, template, last=Month(archived).name)
    elif fault := fault_of_month(month):
        findings.append(fault)
    elif month > month_of(timezone.localdate()) + MOST_MONTHS_AHEAD:
        findings.error(None, gettext_noop("%(month)s is still to come. Check the month."), month=Month(month).name)
    else:
        return True
    return False


def _rated_before(month: int, position: Position) -> set[tuple[int, int]]:
    """The players and rates of play on the list before a month's, published or as it would be."""
    first = position.published + 1 if position.published else _earliest_opening() or month
    listed = Standing.objects.filter(revision_to=CURRENT, series__lt=ARCHIVE, month_from__lt=month, month_to__gte=month)
    ratings = {(key, rate): rating for key, rate, rating in listed.values_list("player", "series", "rating")}
    for made in make_lists(load_facts(range(first, month))) if first < month else ():
        written = made.written()[0][["player", "rate", "rating"]]
        ratings |= {(key, rate): rating for key, rate, rating in written.tolist()}
    return {slot for slot, rating in ratings.items() if rating}


def _report_left_out(rows: list[ListedPlayer], changes: OpeningChanges, findings: Findings) -> None:
    before = Month(read_calendar().list_before(changes.month)).name
    if rows and not changes.standing:
        template = gettext_noop(
            "Everyone rated in this file is on the list of %(before)s already, and an opening rating is for a player"
            " who is not. To correct opening ratings, import them under their own month."
        )
        findings.error(None, template, before=before)
        return
    for row in rows:
        template = gettext_noop("%(name)s is on the list of %(before)s already, and keeps that rating.")
        findings.warn(row.line, template, name=row.name, before=before)


def _foresee(changes: OpeningChanges, floor: int | None, position: Position, findings: Findings) -> None:
    standing, month = changes.standing, changes.month
    opening = min(month, position.opening or _earliest_opening() or month)
    rulebook = read_rulebook(opening)
    changes.floor = rulebook.at(month).floor if floor is None else floor
    changes.is_new_floor = changes.floor != rulebook.at(month).floor
    if not standing:
        return
    if changes.is_new_floor and not rulebook.at(month).is_house:
        rulebook = Rulebook([replace(HOUSE_DEFAULTS, since=0)])
    ratings = [one.figures[0] for one in standing]
    changes.under_floor, changes.lowest = sum(rating < changes.floor for rating in ratings), min(ratings)
    years = [one.row.birth_year or (one.record.birth_year if one.record else 0) or 0 for one in standing]
    printed = ks_on_opening(month, [(one.rate, *one.figures) for one in standing], years, rulebook)
    for (row, _record, rate, (_rating, given, *_rest)), k in zip(standing, printed, strict=True):
        if given and given != k:
            changes.other_ks.append(OtherK(row, rate, given, k))
            template = gettext_noop("%(name)s has K %(given)s in the file, but the list will print K %(printed)s.")
            findings.warn(row.line, template, name=row.name, given=given, printed=k)
    if month == opening and not position.published and changes.added:
        warn_of_opening(month, rulebook, findings)


def _earliest_opening() -> int | None:
    return OpeningRating.objects.aggregate(first=Min("month"))["first"]


def store_openings(changes: OpeningChanges, new_keys: dict[int, int], amendment: Amendment, by: Actor) -> None:
    """`new_keys` gives the players just registered, by line."""
    if not changes:
        return
    players = [one.record.pk if one.record else new_keys[one.row.line] for one in changes.added]
    if changes.month <= (amendment.position.published or 0):
        amendment.players([*players, *(one.player_id for one in changes.removed)])
    amendment.coming_lists()
    _delete([*changes.replaced, *changes.removed], by)
    keys = reserve_keys(OpeningRating, len(players)) if players else range(0)
    rows = [
        StoredOpening(key, player, one.rate, changes.month, *one.figures)
        for key, player, one in zip(keys, players, changes.added, strict=True)
    ]
    insert_rows(OpeningRating, StoredOpening._fields, rows)
    audit.log(by, "import", OpeningRating, (Change(row.id, None, row.logged, row.player_id) for row in rows))


def remove_openings(month: int, rate: Rate, by: Actor) -> None:
    """Take back a list that was imported under the wrong month or rate of play."""
    with amending(by) as amendment:
        if month <= (amendment.position.published or 0):
            message = _("The list of %(month)s is published. Correct it by importing its ratings again.")
            raise Refused(message % {"month": Month(month).name})
        amendment.coming_lists()
        _delete(_read(OpeningRating.objects.filter(month=month, rate=rate)), by)


def _delete(rows: list[StoredOpening], by: Actor) -> None:
    OpeningRating.objects.filter(pk__among=[row.id for row in rows]).delete()
    audit.log(by, "delete", OpeningRating, (Change(row.id, row.logged, None, row.player_id) for row in rows))


def _read(openings: QuerySet[OpeningRating]) -> list[StoredOpening]:
    return [StoredOpening(*row) for row in openings.values_list(*StoredOpening._fields)]
