"""What each organiser has had rated in a period, for the treasurer."""

import datetime
from collections import Counter, defaultdict
from typing import Any, NamedTuple

import numpy as np
from django.db.models.functions import Coalesce

from elobook.queries.lines import read_table
from elobook.queries.moment import Moment
from players.licences import without_licence
from players.models import Player
from ratings.rules.layouts import Verdict
from tournaments.models import Game, Status, Tournament
from tournaments.results import FORFEITS


class Organised(NamedTuple):
    """A tournament's figures within the period."""

    tournament: Tournament
    players: int
    # Those that count for the rating, or the first rating, of at least one player.
    rated_games: int
    unlicensed: list[Player]


def organised(moment: Moment, first_day: datetime.date, last_day: datetime.date) -> list[Organised]:
    """Of approved results, by organiser. A game without a day counts on its tournament's last, so in one period."""
    approved = Game.objects.filter(event__is_approved=True, tournament__is_abroad=False)
    near = approved.filter(event__first_day__lte=last_day, event__last_day__gte=first_day)
    games: list[Any] = list(
        near.exclude(tournament__status=Status.WITHDRAWN)
        .annotate(day=Coalesce("date", "event__last_day"))
        .filter(day__range=(first_day, last_day))
        .values_list(
            "pk", "tournament", "tournament__rate", "event__month", "day", "white", "black", "result", named=True
        )
    )
    played = defaultdict[int, set[tuple[int, datetime.date]]](set)
    for game in games:
        if game.result not in FORFEITS:
            played[game.tournament] |= {(game.white, game.day), (game.black, game.day)}
    unlicensed = without_licence(set().union(*played.values()))
    people = {player.pk: player for player in Player.objects.filter(pk__among={key for key, _day in unlicensed})}
    rated = _rated(moment, games)
    counts = Counter(game.tournament for game in games if game.pk in rated)
    found = [
        Organised(
            tournament,
            players=len({key for key, _day in played[tournament.pk]}),
            rated_games=counts[tournament.pk],
            unlicensed=sorted({people[key] for key, _day in played[tournament.pk] & unlicensed}, key=str),
        )
        for tournament in Tournament.objects.filter(pk__among=list(played)).order_by("start", "pk")
    ]
    return sorted(found, key=lambda each: (not each.tournament.organiser, each.tournament.organiser.casefold()))


def unlicensed_in(tournament: Tournament) -> list[Player]:
    """Those who have played one of its games without a licence."""
    played = tournament.games.filter(result__isnull=False, black__isnull=False).exclude(result__in=sorted(FORFEITS))
    games = [] if tournament.is_abroad else played.values_list("white", "black", "date")
    found = without_licence((key, day or tournament.end) for *pair, day in games for key in pair)
    return list(Player.objects.filter(pk__among={key for key, _day in found}).order_by("name"))


def _rated(moment: Moment, games: list[Any]) -> set[int]:
    players = {key for game in games for key in (game.white, game.black)}
    rates, months = {game.tournament__rate for game in games}, {game.event__month for game in games}
    lines = read_table(moment, players, rates, months).records
    return set(lines["game"][np.isin(lines["verdict"], (Verdict.COUNTED, Verdict.POOLED))].tolist())
