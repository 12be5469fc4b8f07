import pytest
from django.contrib.auth.models import User

from elobook.accounts.roles import Role, give_role
from players.clubs import move_to_clubs
from ratings.changes.amend import amending
from ratings.statistics.update import update_statistics
from tournaments.models import Game


@pytest.fixture
def officer(db):
    user = User.objects.create_user("officer")
    give_role(user, Role.OFFICER)
    return user


@pytest.fixture
def beat(registry):
    """Publishes a list for each of the days, on which every winner beats every loser."""

    def beat(winners, losers, *days):
        for day in days:
            tournament = registry.tournament(day, players=winners + losers)
            with amending(registry.by) as amendment:
                amendment.games(tournament, approved=True)
                Game.objects.bulk_create(
                    Game(tournament=tournament, white=winner, black=loser, result=2)
                    if (board + other) % 2
                    else Game(tournament=tournament, white=loser, black=winner, result=0)
                    for board, winner in enumerate(winners)
                    for other, loser in enumerate(losers)
                )
            registry.publish()

    return beat


@pytest.fixture
def played(registry, beat):
    """Two lists on each of which twelve juniors beat twelve adults, all of whom began at 1800."""
    juniors = [registry.player(1800, birth_year=2012, name="Hidden, Child", is_withheld=True)]
    juniors += [registry.player(1800, birth_year=2012) for _ in range(11)]
    adults = [registry.player(1800, birth_year=1980) for _ in range(12)]
    move_to_clubs({one.pk: "<b>Cubs" for one in juniors} | {one.pk: "Owls" for one in adults}, None, registry.by)
    beat(juniors, adults, "2025-01-10", "2025-02-10")
    update_statistics()
    return juniors, adults
