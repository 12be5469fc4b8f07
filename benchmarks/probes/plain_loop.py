"""The plain Django way: save a game, then both players' ratings."""

import random

from django.core.management.color import no_style
from django.db import connection

from benchmarks.timing import seconds
from ledger.database import execute
from ratings.models import OpeningRating
from tournaments.models import Game, Tournament

SAMPLE = 500


def measure() -> dict[str, float]:
    # The bulk load brought its own keys.
    for statement in connection.ops.sequence_reset_sql(no_style(), [Tournament, Game]):
        execute(statement)
    tournament = Tournament.objects.create(name="Sample", start="2026-01-01", end="2026-01-01")
    chance, keys = random.Random(0), list(OpeningRating.objects.filter(rate=0).values_list("pk", flat=True))
    pairs = [chance.sample(keys, 2) for _game in range(SAMPLE)]

    def rate() -> None:
        for pair in pairs:
            white, black = (OpeningRating.objects.get(pk=key) for key in pair)
            Game.objects.create(tournament=tournament, white_id=white.player_id, black_id=black.player_id, result=2)
            change = round(20 * (1 - 1 / (1 + 10 ** ((black.rating - white.rating) / 400))))
            white.rating, black.rating = white.rating + change, black.rating - change
            white.save(), black.save()

    return {"a game": seconds(rate) / SAMPLE}
