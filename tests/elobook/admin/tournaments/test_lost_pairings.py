import pytest

from elobook.operations.tournaments.results import pair_round_robin
from tests.elobook.admin.tournaments.test_tournaments import at, hidden
from tournaments.models import Game


def test_a_first_round_robin_asks_nothing(arbiter, event):
    arbiter.post(at(event, "round-robin/"), {"cycles": 1})
    assert Game.objects.count() == 6


@pytest.mark.parametrize(("what", "lost", "left"), [("round robin", 6, 12), ("entry", 3, 3), ("game", 1, 5)])
def test_pairings_are_destroyed_only_once_they_have_been_shown(registry, arbiter, event, what, lost, left):
    pair_round_robin(event, registry.by)
    game = Game.objects.earliest("pk")
    url, typed = {
        "round robin": (at(event, "round-robin/"), {"cycles": 2}),
        "entry": (f"/admin/entries/{event.entries.get(number=1).pk}/", {"remove": "yes"}),
        "game": (f"/admin/games/{game.pk}/", {"remove": "yes", "white": "P1", "black": "P4"}),
    }[what]
    asked = arbiter.post(url, hidden(arbiter.get(f"/admin/games/{game.pk}/")) | typed)
    assert (f"removes for good: {lost}." in asked.text, Game.objects.count()) == (True, 6)
    arbiter.post(url, hidden(asked))
    assert Game.objects.count() == left


def test_a_pairing_made_after_the_question_is_not_destroyed_unseen(registry, arbiter, event, players):
    registry.play(*players[:2], None, event)
    asked = arbiter.post(at(event, "round-robin/"), {"cycles": 1})
    registry.play(*players[2:], None, event)
    assert "have changed since" in arbiter.post(at(event, "round-robin/"), hidden(asked)).text
    assert Game.objects.count() == 2
