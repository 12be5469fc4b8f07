"""Recomputing every list and live rating from the facts, and naming each difference."""

import datetime
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from django.db.models import Count, Max, Min, Q
from django.utils.translation import gettext as _

from ledger.database import snapshot
from ledger.models import Position
from ledger.triggers import missing_triggers
from players.models import Player
from ratings.changes.assign_lists import WHOLE, Filing, part_of, span_of
from ratings.live import LIVE_COLUMNS, coming_lists, live_rows
from ratings.models import FIGURES, Edition, Live
from ratings.rules.engine import make_lists
from ratings.rules.layouts import pick
from ratings.rules.months import NEVER, spell_month
from ratings.storage.editions import Tally
from ratings.storage.histograms import unpack_histogram
from ratings.storage.loading import load_facts
from ratings.storage.recount import miscounted_editions
from ratings.storage.standings import Explained, read_calculations, read_written_on, slot_keys
from tournaments.models import Event, Game, Tournament
from tournaments.rates import Rate

Row = dict[str, object]


def verify(on_list: Callable[[], None] = lambda: None) -> list[str]:
    """Every difference between what is stored and what the facts give."""
    with snapshot():
        position = Position.read()
        faults = [
            _("The trigger %(name)s is missing. Run `elobook migrate`.") % {"name": name} for name in missing_triggers()
        ]
        faults += _misfiled(Filing(position))
        if position.opening and position.published:
            faults += _list_faults(range(position.opening, position.published + 1), on_list)
        return [*faults, *_miscounted(), *_live_faults(position)]


def _misfiled(filing: Filing) -> Iterator[str]:
    unfiled = Game.objects.filter(event=None, result__isnull=False, black__isnull=False)
    keys = set(unfiled.values_list("tournament", flat=True))
    results = _results_by_event()
    for event in Event.objects.select_related("tournament").iterator():
        tournament, facts = event.tournament, results.get(event.pk)
        if not (facts and _fits(event, [tournament], *facts)):
            stood = filing.as_rated(tournament, tournament.events.all()).get(event.pk, tournament)
            if not (facts and _fits(event, [tournament, stood], *facts)):
                keys.add(tournament.pk)
        if event.month < filing.calendar.first_list_for(event.last_day) or not filing.calendar.has_list(event.month):
            keys.add(tournament.pk)
    for tournament in Tournament.objects.filter(pk__among=keys):
        message = _("%(name)s (tournament %(key)s): its results or dates do not fit the lists that rate it.")
        yield message % {"name": tournament.name, "key": tournament.pk}


def _results_by_event() -> dict[int, list[Any]]:
    """How many of an event's games have no date, how many are no result at all, and the first and last date."""
    filed = Game.objects.filter(event__isnull=False).values_list("event")
    undated, strays = Count("pk", filter=Q(date=None)), Count("pk", filter=Q(result=None) | Q(black=None))
    days = {"first": Min("date"), "last": Max("date")}
    return {key: facts for key, *facts in filed.annotate(undated=undated, strays=strays, **days)}


def _fits(event: Event, versions: list[Tournament], undated: int, strays: int, *days: datetime.date | None) -> bool:
    """Whether filing would have made this event of results like these, in its tournament as it is or was."""
    dated = [day for day in days if day]
    parts = [{part_of(one, day) for day in dated} | ({WHOLE} if undated else set()) for one in versions]
    first, last = dated or (event.tournament.start, event.tournament.end)
    return (
        not strays
        and {event.part} in parts
        and (event.first_day, event.last_day) in [span_of(one, event.part, first, last) for one in versions]
    )


def _miscounted() -> Iterator[str]:
    message = _("%(list)s %(rate)s, edition %(number)s: the ratings are not those with which it was issued.")
    for edition in miscounted_editions():
        yield message % {"list": spell_month(edition.month), "rate": Rate(edition.rate).slug, "number": edition.number}


def _list_faults(months: range, on_list: Callable[[], None]) -> Iterator[str]:
    facts = load_facts(months)
    highest_key = int(facts.players.key.max(initial=0))
    tally, ends = Tally(highest_key), np.zeros((len(Rate), highest_key + 1), np.int16)
    for made in make_lists(facts):
        month, wanted = made.month, Explained.of(made)
        stored = read_written_on(month)
        order = np.argsort(slot_keys(stored.standings))
        found = Explained(pick(stored.standings, order), read_calculations(stored.keys[order]))
        if found.standings.tobytes() != wanted.standings.tobytes() or found.calculations != wanted.calculations:
            yield from _differences(spell_month(month), _rows(found), _rows(wanted))

        slots = stored.standings["rate"], stored.standings["player"]
        broken = (ends[slots] != 0) & (ends[slots] != month)
        yield from _gaps(slots[0][broken], slots[1][broken])
        ends[slots] = stored.month_to

        tally.add(wanted.standings)
        newest = {
            one.series: one
            for one in Edition.objects.filter(series__in=list(map(int, Rate)), month=month).order_by("number")
        }
        for rate in Rate:
            edition, (rated, histogram) = newest.get(rate), tally.count(rate, month)
            if (
                not edition
                or edition.rated_players != rated
                or (unpack_histogram(edition.histogram) != histogram).any()
            ):
                yield _("%(list)s %(rate)s: the list's ranks do not fit its ratings.") % {
                    "list": spell_month(month),
                    "rate": rate.slug,
                }
        on_list()
    yield from _gaps(*np.nonzero((ends != 0) & (ends != NEVER)))


def _live_faults(position: Position) -> Iterator[str]:
    loader, months = coming_lists(position)
    wanted = set(live_rows(loader.facts(months))) if months else set()
    found = set(Live.objects.values_list(*LIVE_COLUMNS))
    found_only, wanted_only = (
        {(rate, player): dict(zip(LIVE_COLUMNS[2:], figures, strict=True)) for player, rate, *figures in rows}
        for rows in (found - wanted, wanted - found)
    )
    yield from _differences(_("live"), found_only, wanted_only)


def _rows(explained: Explained) -> dict[tuple[int, int], Row]:
    return {
        (rate, player): dict(zip(FIGURES, figures, strict=True)) | {"calculation": calculation}
        for (player, rate, _month, *figures), calculation in zip(
            explained.standings.tolist(), explained.calculations, strict=True
        )
    }


def _differences(where: str, found: dict[tuple[int, int], Row], wanted: dict[tuple[int, int], Row]) -> Iterator[str]:
    slots = sorted(slot for slot in found | wanted if found.get(slot) != wanted.get(slot))
    players = {one.pk: one for one in Player.objects.filter(pk__among=[player for _rate, player in slots])}
    for slot in slots:
        stored, due = found.get(slot), wanted.get(slot)
        if stored is None or due is None:
            fault = _("figures are stored that the facts do not give") if stored else _("the figures are missing")
        elif name := next((name for name in due if stored[name] != due[name] and name != "calculation"), None):
            fault = _("%(figure)s is %(stored)s, but the facts give %(due)s") % {
                "figure": name,
                "stored": stored[name],
                "due": due[name],
            }
        else:
            fault = _("the calculation is not that of the stored games")
        yield f"{where} {Rate(slot[0]).slug}, {players.get(slot[1], slot[1])}: {fault}."


def _gaps(rates: np.ndarray, players: np.ndarray) -> Iterator[str]:
    for rate, key in zip(rates.tolist(), players.tolist(), strict=True):
        message = _("%(player)s: the %(rate)s ratings have a gap or an overlap.")
        yield message % {"player": Player.objects.get(pk=key), "rate": Rate(rate).slug}
