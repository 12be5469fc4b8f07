"""A registry to test with. It opens with the list of January 2025, and events are in that month unless said."""

import datetime
from itertools import count

from ledger.audit import Actor
from ledger.models import Door, Position
from players.models import Player
from ratings.changes.amend import amending
from ratings.models import CURRENT, Live, OpeningRating, Standing
from ratings.publish import publish
from ratings.rules.months import parse_month
from tests.players.records import register_players
from tournaments.models import Entry, Game, Status, Tournament
from tournaments.rates import RATES_BY_SLUG
from tournaments.results import Result

OFFICER = Actor("officer", Door.COMMAND, is_officer=True)
RESULTS = {result.spelling: result.value for result in Result} | {None: None}


def day(text):
    return datetime.date.fromisoformat(text) if isinstance(text, str) else text


class Registry:
    by = OFFICER

    def __init__(self):
        self._numbers = count(1)

    def player(self, rating=None, *, k=None, rate="standard", month="2025-01", career_games=None, **details):
        number = next(self._numbers)
        player = Player(**{"name": f"Player{number}, Test", "national_id": f"P{number}"} | details)
        register_players([player], self.by)
        if rating:
            with amending(self.by) as amendment:
                amendment.players([player.pk])
                OpeningRating.objects.create(
                    player=player,
                    rate=RATES_BY_SLUG[rate],
                    month=parse_month(month),
                    rating=rating,
                    k=k,
                    career_games=career_games,
                )
        return player

    def tournament(self, start="2025-01-10", end=None, *, rate="standard", players=(), **details):
        details = {"name": f"Open {next(self._numbers)}", "status": Status.APPROVED} | details
        tournament = Tournament.objects.create(
            start=day(start), end=day(end or start), rate=RATES_BY_SLUG[rate].value, **details
        )
        for player in players:
            self.enter(tournament, player)
        return tournament

    def enter(self, tournament, player, **details):
        details["number"] = tournament.entries.count() + 1
        return Entry.objects.get_or_create(tournament=tournament, player=player, defaults=details)[0]

    def play(self, white, black, result, tournament=None, *, round=None, date=None, **in_match):
        """Without a tournament the game is a match of its own, which an unrated player's game cannot count in."""
        tournament = tournament or self.tournament()
        for side, player in (("white_team", white), ("black_team", black)):
            if player:
                in_match.setdefault(side, self.enter(tournament, player).team)
        with amending(self.by) as amendment:
            amendment.games(tournament, approved=tournament.status == Status.APPROVED)
            round = round or tournament.games.count() + 1
            game = tournament.games.create(
                round=round, date=day(date), white=white, black=black, result=RESULTS[result], **in_match
            )
        return Game.objects.get(pk=game.pk)

    def publish(self, through=None, rate="standard"):
        """Publish through a month, by default the next that can rate games, and give its ratings."""
        month = parse_month(through) if through else max(Position.read().published or 0, parse_month("2025-01")) + 1
        publish(month, self.by)
        return self.ratings(month, rate)

    def ratings(self, month, rate="standard", revision=CURRENT - 1):
        month = parse_month(month) if isinstance(month, str) else month
        rows = Standing.objects.filter(
            series=RATES_BY_SLUG[rate], month_from__lte=month, month_to__gt=month, rating__gt=0
        )
        rows = rows.filter(revision_from__lte=revision, revision_to__gt=revision)
        return {row.player: row.rating for row in rows.select_related("player")}

    def live(self, rate="standard"):
        return {row.player: row.rating for row in Live.objects.filter(rate=RATES_BY_SLUG[rate], rating__gt=0)}
