"""Pages stay light, and take a fixed number of queries, however much they have to show."""

from pathlib import Path

from django.db import connection
from django.test.utils import CaptureQueriesContext

from elobook import pages
from players.models import Club, Membership, Player
from ratings.changes.amend import amending
from ratings.models import OpeningRating
from ratings.rules.months import parse_month
from tests.players.records import register_players
from tournaments.models import Entry, Game

HEAVIEST = 150_000 - sum(file.stat().st_size for file in (Path(pages.__file__).parent / "static/pages").iterdir())
MOST_QUERIES = {
    "/": 15,
    "/search/?q=Константинопольская": 10,
    "/players/0/": 21,
    "/history/0/": 11,
    "/results/0/": 13,
    "/games/0/": 12,
    "/head-to-head/0/?opponent=1": 25,
    "/calculations/standard/2025-02/0/": 17,
    "/lists/standard/2025-02/": 11,
    "/lists/standard/2025-02/?print=1": 10,
    "/tournaments/": 5,
    "/tournaments/{open}/": 11,
    "/tournaments/{open}/?view=crosstable": 11,
    "/clubs/": 5,
    "/clubs/{club}/": 14,
    "/calculator/?rating=1800" + "&opponent=1234&score=1" * 40: 4,
    "/rules/": 4,
}


def test_a_tournament_of_2000_players_and_a_player_of_3000_games_open_without_strain(client, registry):
    players = [Player(name="Константинопольская, Александра", national_id=str(number)) for number in range(2000)]
    register_players(players, registry.by)
    club = Club.objects.create(name="Шахматный клуб имени Чигорина")
    Membership.objects.bulk_create(Membership(player=player, club=club) for player in players)

    def store(entrants, pairs):
        event = registry.tournament(name="Открытый чемпионат города по классическим шахматам")
        amendment.games(event, approved=True)
        Entry.objects.bulk_create(Entry(tournament=event, player=players[at], number=at + 1) for at in entrants)
        Game.objects.bulk_create(
            Game(tournament=event, round=round, white=players[white], black=players[black], result=(white + round) % 3)
            for round, white, black in pairs
        )
        return event

    with amending(registry.by) as amendment:
        OpeningRating.objects.bulk_create(
            OpeningRating(player=player, rate=0, month=parse_month("2025-01"), rating=1500 + at % 900)
            for at, player in enumerate(players)
        )
        rounds = [(round, at, 1000 + (at + round) % 1000) for round in range(1, 10) for at in range(1000)]
        great_open = store(range(2000), rounds)
        for _event in range(10):
            store(range(4), [(round, 0, 1 + round % 3) for round in range(1, 301)])
    registry.publish("2025-02")

    for pattern, most in MOST_QUERIES.items():
        address = pattern.format(open=great_open.pk, club=club.pk)
        with CaptureQueriesContext(connection) as queries:
            response = client.get(address, headers={"Accept-Language": "ru"})
        assert response.status_code == 200, address
        assert len(queries) <= most, address
        assert len(response.content) < HEAVIEST, address
