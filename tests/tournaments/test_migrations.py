from importlib import import_module

from django.apps import apps

from tournaments.models import Game


def test_stored_games_take_the_teams_of_their_entries(registry):
    ann, bob, cy = (registry.player() for _ in range(3))
    league, other = registry.tournament(), registry.tournament()
    registry.enter(league, ann, team="North")
    registry.enter(league, bob, team="South")
    for white, black, result, tournament in (
        (bob, ann, "1-0", league),
        (ann, cy, "1-0", league),
        (bob, None, "F", league),
        (ann, bob, "1-0", other),
    ):
        registry.play(white, black, result, tournament)
    import_module("tournaments.migrations.0003_fill_in_order_and_teams").give_games_their_teams(apps, None)
    teams = list(Game.objects.order_by("pk").values_list("white_team", "black_team"))
    assert teams == [("South", "North"), ("North", ""), ("South", ""), ("", "")]
