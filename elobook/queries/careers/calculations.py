"""How one list came to a player's rating: in any edition, or on a list still to come."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

from django.db.models import F, Q
from django.utils.translation import gettext as _

from elobook.queries import wording
from elobook.queries.careers.games import GameLine, Teller, games_of, read_played, with_months
from elobook.queries.careers.pools import Pool, Pooled, Standings, pool_after, pooled_by_list
from elobook.queries.careers.steps import Step, steps_of
from elobook.queries.editions import Issue, RatingList, find_list
from elobook.queries.lines import as_lines, coming_standings
from elobook.queries.moment import Moment
from elobook.queries.players import find_player
from elobook.queries.standings import alteration, explain, read_spans
from elobook.queries.values import Missing, Reason, Revised, Unknown
from players.lookup import holder_of_id
from players.models import Player
from ratings.models import FIGURES, Standing
from ratings.months import Month
from ratings.rules.editions import Unit
from ratings.rules.layouts import CARRIED_FIELDS, Outcome
from ratings.storage.packing import unpack_lines
from tournaments.models import Game, Tournament
from tournaments.rates import RATE_SLUGS, Rate, RateName


@dataclass
class Calculation:
    """`total` is the sum of the games' changes. Rounded, it is added to `base`: the previous rating, or a seed.

    Where the `unit` is an event or a game, each is rounded by itself, as `steps` show, and `rounded` is their sum.
    `lift` is the single rise of March 2024. `k` is the list's, for events that start while it is in force.
    `pooled` names the lists whose games make up the `pool`.
    """

    rate: RateName
    month: Month
    is_live: bool
    edition: int | None
    editions: list[Issue]
    outcome: Reason
    previous: int | None
    base: int | None
    games: list[GameLine]
    counted_games: int
    total: float
    rounded: int
    lift: int
    rating: int | None
    k: int | None
    k_reason: Reason | None
    pool: Pool | None
    pooled: list[Pooled]
    unit: Unit
    k_limit: int
    floor: int
    steps: list[Step]
    revised: Revised | None = None


def calculation(moment: Moment, player: Player, rate: Rate, month: int, edition: int | None = None) -> Calculation:
    if month >= moment.next_list:
        if edition is not None:
            raise Unknown("edition", _("Live ratings have no editions."))
        for coming in live_calculations(moment, player, rate):
            if coming.month == month:
                return coming
        raise Missing(_("The player has no games waiting for the list of %(month)s.") % {"month": Month(month).name})

    rating_list = find_list(moment, rate, month, edition)
    if rating_list.status == "archived":
        raise Missing(_("An archived list has no calculations."))
    standings = standings_through(player, [rating_list._series], month, rating_list._revision)
    lines = []
    if not standings or standings[-1]["month"] < month:
        standings.append(_carried(standings[-1] if standings and standings[-1]["month_to"] > month else {}, month))
    else:
        packed = Standing.objects.values_list("calculation", flat=True).get(pk=standings[-1]["id"])
        lines = as_lines(player.pk, rate, month, unpack_lines(packed))
    [written] = _write_out(moment, player, rate, standings, {month: lines}, not rating_list.is_superseded)
    written.edition, written.editions = rating_list.edition, rating_list.editions
    written.revised = _revised(moment, player, rating_list)
    return written


def record_in_edition(moment: Moment, national_id: str, rate: Rate, month: int, edition: int | None) -> Player:
    """Whose calculation an id means: a merged record's own, in an edition from before the merge."""
    player, record = find_player(national_id), holder_of_id(national_id)
    if record and record != player and edition is not None and month < moment.next_list:
        rating_list = find_list(moment, rate, month, edition)
        if standings_through(record, [rating_list._series], month, rating_list._revision):
            return record
    return player


def live_calculations(moment: Moment, player: Player, rate: Rate) -> list[Calculation]:
    """One for each list to come that moves the player's figures, oldest first."""
    coming = [(figures, lines) for *_slot, figures, lines in coming_standings([player.pk], [rate])]
    if not coming:
        return []
    standings = standings_through(player, [rate], moment.published or 0, moment.revision)
    lines_by_month = {figures["month"]: as_lines(player.pk, rate, figures["month"], lines) for figures, lines in coming}
    return _write_out(moment, player, rate, standings + [figures for figures, _lines in coming], lines_by_month, True)


def standings_through(player: Player, series: Iterable[int], month: int, revision: int) -> Standings:
    """Oldest first."""
    stored = player.standings.filter(series__in=list(series), revision_from__lte=revision, revision_to__gt=revision)
    rows: Any = stored.values("id", "series", "month_from", "month_to", *FIGURES, month=F("month_from"))
    return sorted((row for row in rows if row["month"] <= month), key=lambda standing: standing["month"])


def _carried(last: dict[str, int], month: int) -> dict[str, int]:
    carried = {name: last.get(name, 0) if name in CARRIED_FIELDS else 0 for name in FIGURES}
    return carried | {"month": month, "previous": carried["rating"]}


def _revised(moment: Moment, player: Player, rating_list: RatingList) -> Revised | None:
    month, slot = rating_list.month, (player.pk, rating_list._series)
    spans = read_spans([player.pk], [rating_list._series], month, month, superseded=True)[slot]
    altered = alteration(spans, month, rating_list._first_revision, rating_list._revision)
    return explain(moment, {slot: altered}).get(slot)


def _write_out(
    moment: Moment, player: Player, rate: Rate, standings: Standings, lines: dict[int, list[Any]], is_newest: bool
) -> list[Calculation]:
    """Games that never reached the engine are known only as they stand today, so only a newest edition lists them."""
    every_line = [line for own in lines.values() for line in own]
    rated = {line.game for line in every_line}
    # The type checker does not know of the added `month`, and does not look inside a Q.
    played = read_played(with_months(games_of(player, rate)).filter(Q(month__in=list(lines)))) if is_newest else []
    unrated = [game for game in played if game.id not in rated]
    named = Tournament.objects.filter(pk__among={line.tournament for line in every_line})
    tournaments = {key: (name, start.toordinal()) for key, name, start in named.values_list("pk", "name", "start")}
    tournaments |= {game.tournament: (game.tournament_name, game.start.toordinal()) for game in unrated}
    gone = (_("A tournament that has since been removed"), 0)
    stored = Game.objects.filter(pk__among=rated).values_list("pk", "date", "colours_known")
    dates, colourless = {key: date for key, date, _known in stored}, {key for key, _date, known in stored if not known}
    opponents = [line.opponent for line in every_line] + [game.opponent_of(player.pk) for game in unrated]
    teller = Teller(moment, player.pk, opponents)

    def order(game: GameLine) -> tuple[float, ...]:
        by_event = tournaments.get(game.tournament.id, gone)[1], game.tournament.id, game.round or 0, game.id
        is_running = moment.rulebook.at(game.month or 0).unit.is_running
        return (game.unit or math.inf, *by_event) if is_running else by_event

    written = []
    for month, own in lines.items():
        games = [teller.rated(line, tournaments.get(line.tournament, gone)[0], dates.get(line.game)) for line in own]
        games = [replace(game, colour=None) if game.id in colourless else game for game in games]
        games += [teller.tell(game, None) for game in unrated if game.month == month]
        so_far = [standing for standing in standings if standing["month"] <= month]
        written.append(_calculation(moment, rate, so_far, own, sorted(games, key=order)))
    return written


def _calculation(
    moment: Moment, rate: Rate, standings: Standings, lines: list[Any], games: list[GameLine]
) -> Calculation:
    figures = standings[-1]
    rules = moment.rulebook.at(figures["month"])
    steps = steps_of(lines, figures["base"], rules)
    is_pooling = figures["outcome"] in (Outcome.POOLED, Outcome.FIRST_RATING)
    pool = pool_after(standings, figures["month"], rules) if is_pooling else None
    return Calculation(
        rate=RATE_SLUGS[rate],
        month=Month(figures["month"]),
        is_live=figures["month"] >= moment.next_list,
        edition=None,
        editions=[],
        outcome=wording.outcome(figures["outcome"], rules),
        previous=figures["previous"] or None,
        base=figures["base"] or figures["previous"] or None,
        games=games,
        counted_games=figures["games"],
        total=figures["total"] / 100,
        rounded=sum(step.rounded for step in steps),
        lift=figures["lift"],
        rating=figures["rating"] or None,
        k=figures["k"] or None,
        k_reason=wording.k_reason(figures["k_reason"], rules),
        pool=pool,
        pooled=pooled_by_list(standings, pool.games) if pool else [],
        unit=rules.unit,
        k_limit=rules.k_limit,
        floor=rules.floor,
        steps=steps,
    )
