"""FIDE's ratings and titles of the registry's players, kept beside their national ones."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import IO, Any, NamedTuple

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from elobook.formats.lists.fide import name_rate, rate_in_name, read_fide
from elobook.formats.lists.listed import ListedPlayer, PlayerList
from ledger import audit
from ledger.audit import Actor, Change
from ledger.database import insert_rows, snapshot
from ledger.writing import Refused, writing
from players.models import Player
from players.names.likeness import Likeness, likeness
from ratings.models import FideHistory, FideRating
from ratings.months import Month
from ratings.rules.months import month_of, spell_month
from tournaments.findings import Findings
from tournaments.models import RATE_NAMES
from tournaments.rates import RATE_SLUGS, Rate

# One for each rate of play, as in `FideHistory`.
Ratings = tuple[int | None, ...]


class FideFigures(NamedTuple):
    fide_id: int
    title: str = ""
    standard: int | None = None
    rapid: int | None = None
    blitz: int | None = None


class FideChange(NamedTuple):
    key: int
    name: str
    before: FideFigures
    after: FideFigures


@dataclass(slots=True)
class FidePlan:
    month: int
    rates: list[Rate]
    findings: Findings
    changes: list[FideChange] = field(default_factory=list)
    # By player's key and FIDE id: the month's three ratings, where the history does not have them yet.
    history: dict[tuple[int, int], Ratings] = field(default_factory=dict)
    unchanged: int = 0
    # Players with a FIDE id whom the file lacks. They keep their figures, since the file may be a part of the list.
    absent: int = 0

    def totals(self) -> list[tuple[str, int]]:
        return [
            (_("Players whose figures change"), len(self.changes)),
            (_("Unchanged"), self.unchanged),
            (_("New points on players’ charts"), len(self.history)),
            (_("With a FIDE id, but not in the file"), self.absent),
        ]


def read_our_players(file: IO[bytes]) -> PlayerList:
    """Stream one of FIDE's lists, keeping only the players whose FIDE id the registry has."""
    wanted = Player.objects.filter(fide_id__isnull=False).values_list("fide_id", flat=True)
    listed, players = read_fide(file, Findings(), wanted_ids=set(wanted))  # type: ignore[arg-type]
    listed.players = list(players)
    name_rate(listed, file)
    return listed


def preview_fide(listed: PlayerList, month: int | None, rate: Rate | None, file_name: str) -> FidePlan:
    """`rate` is that of a single list. The month is the file's own unless given, or else today's."""
    is_told, month = bool(month), month or month_of(listed.month or timezone.localdate())
    findings = Findings(listed.findings)
    plan = FidePlan(month, rates := _rates_of(listed, rate, file_name, findings), findings)
    with snapshot():
        ours = Player.objects.filter(fide_id__isnull=False).values_list("fide_id", "pk", "name", "birth_year")
        players = {fide_id: (key, name, birth_year) for fide_id, key, name, birth_year in ours}
        stored = list(FideRating.objects.values_list("player", "month", *FideFigures._fields))
        kept, overtaken = _history_since(month)
    _check_month(month, max((row[1] for row in stored), default=0), plan.findings, is_told=is_told)
    figures = {(row[0], row[2]): FideFigures(*row[2:]) for row in stored}
    for row in listed.players:
        if row.fide_id and (player := players.pop(row.fide_id, None)):
            key, name, birth_year = player
            slot = key, row.fide_id
            before, point = figures.get(slot, FideFigures(row.fide_id)), kept.get(slot, (None,) * len(Rate))
            given = {one: listing.rating for one, listing in zip(rates, row.ratings, strict=True)}
            # An older list fills in the history, and leaves newer figures alone.
            newest: dict[str, Any] = {one.slug: given[one] for one in given if one not in overtaken[slot]}
            after = before._replace(title=before.title if overtaken[slot] else row.title, **newest)
            new_point = tuple((given[one] or 0) if one in given else point[one] for one in Rate)
            is_news = new_point != point and any((*new_point, *point, *before[2:]))
            if (after != before or is_news) and not _is_same_person(row, name, birth_year, plan.findings):
                continue
            if is_news:
                plan.history[slot] = new_point
            if after == before:
                plan.unchanged += 1
            else:
                plan.changes.append(FideChange(key, name, before, after))
    plan.absent = len(players)
    plan.findings.trim()
    return plan


def import_fide(listed: PlayerList, month: int | None, rate: Rate | None, by: Actor, file_name: str) -> FidePlan:
    with writing():
        plan = preview_fide(listed, month, rate, file_name)
        if plan.findings.errors:
            raise Refused(plan.findings.error_lines(file_name, _))
        if plan.changes:
            replaced = FideRating.objects.filter(player__pk__among=[change.key for change in plan.changes])
            months = dict(replaced.values_list("player", "month"))
            replaced.delete()
            rows = ((one.key, max(plan.month, months.get(one.key, 0)), *one.after) for one in plan.changes)
            insert_rows(FideRating, ("player_id", "month", *FideFigures._fields), rows)
        if plan.changes or plan.history:
            FideHistory.objects.filter(month=plan.month, player__pk__among=[key for key, _id in plan.history]).delete()
            points = ((*slot, plan.month, *ratings) for slot, ratings in plan.history.items())
            insert_rows(FideHistory, ("player_id", "fide_id", "month", *RATE_SLUGS), points)
            # These are FIDE's facts, not the federation's, so one entry stands for them all.
            imported = {"month": spell_month(plan.month), "players": len(plan.changes)}
            audit.log(by, "import", FideRating, [Change(0, None, imported)])
    return plan


def _history_since(month: int) -> tuple[dict[tuple[int, int], Ratings], dict[tuple[int, int], set[Rate]]]:
    """By player's key and FIDE id: the month's ratings, and the rates of play that a later list has given."""
    kept = {}
    overtaken: dict[tuple[int, int], set[Rate]] = defaultdict(set)
    rows = FideHistory.objects.filter(month__gte=month).values_list("player", "fide_id", "month", *RATE_SLUGS)
    for key, fide_id, its_month, *ratings in rows.iterator():
        if its_month == month:
            kept[key, fide_id] = tuple(ratings)
        else:
            overtaken[key, fide_id] |= {rate for rate in Rate if ratings[rate] is not None}
    return kept, overtaken


def _rates_of(listed: PlayerList, given: Rate | None, file_name: str, findings: Findings) -> list[Rate]:
    if listed.rates == (None,):
        if (rate := rate_in_name(file_name) if given is None else given) is None:
            template = gettext_noop("This list does not say whether it is standard, rapid or blitz. Give its rate.")
            findings.error(None, template)
        return [rate or Rate.STANDARD]
    if given is not None and listed.rates and given not in listed.rates:
        template = gettext_noop("The file has no ratings for this rate of play: %(rate)s.")
        findings.error(None, template, rate=RATE_NAMES[given])
    return [rate for rate in listed.rates if rate is not None]


def _check_month(month: int, newest: int, findings: Findings, *, is_told: bool) -> None:
    if month < newest and not is_told:
        template = gettext_noop(
            "This list is of %(month)s, and the registry has figures of %(newest)s already."
            " To import it all the same, give its month."
        )
        findings.error(None, template, month=Month(month).name, newest=Month(newest).name)
    elif month > month_of(timezone.localdate()) + 1:
        findings.error(None, gettext_noop("%(month)s is still to come. Check the month."), month=Month(month).name)


def _is_same_person(row: ListedPlayer, name: str, birth_year: int | None, findings: Findings) -> bool:
    """A mistyped FIDE id must not bring a stranger's title. A new surname with the same birth year passes."""
    if not row.name or (birth_year and birth_year == row.birth_year) or likeness(row.name, name) > Likeness.DIFFERENT:
        return True
    template = gettext_noop("FIDE has %(theirs)s under %(id)s, not %(ours)s, who is left out. Check the FIDE id.")
    findings.warn(row.line, template, theirs=row.name, id=row.fide_id, ours=name)
    return False
