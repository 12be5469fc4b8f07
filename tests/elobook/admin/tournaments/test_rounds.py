import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from elobook.operations.tournaments.approval import approve
from elobook.operations.tournaments.boards import Board
from elobook.operations.tournaments.results import pair_round_robin, record_boards
from players.models import Player
from tests.players.records import register_players
from tournaments.games import Pairing
from tournaments.models import Entry, Game
from tournaments.results import Result


def url(event, number=1):
    return f"/admin/tournaments/{event.pk}/rounds/{number}/"


def fields(response):
    """What a browser would post."""
    form = response.text.partition("<datalist")[0]
    return dict(re.findall(r'name="((?:game|white|black|result)-\d+)" value="([^"]*)"', form))


def row(number, white, black, result):
    return {f"white-{number}": white, f"black-{number}": black, f"result-{number}": result}


def results():
    return list(Game.objects.filter(round=1).order_by("pk").values_list("result", flat=True))


def test_without_scripts_a_round_is_typed_by_number_name_or_id_and_shows_both_changes(arbiter, event, players):
    page = arbiter.post(url(event), row(1, "1", "ines", "1") | row(2, "P3", "dahl", "0,5"), follow=True)
    games = [(game.white, game.black, game.result) for game in Game.objects.order_by("pk")]
    assert games == [(*players[:2], Result.WHITE_WINS), (*players[2:], Result.DRAW)]
    for shown in ("+10.0", "−10.0", "live 2010", "live 1990", "K 20 × (1 − 0.50)"):
        assert shown in page.text


@pytest.mark.parametrize(
    ("black", "typed", "result"),
    [
        ("2", "0", Result.BLACK_WINS),
        ("2", "5", Result.DRAW),
        ("2", "W", Result.WHITE_WINS_BY_FORFEIT),
        ("2", "b", Result.BLACK_WINS_BY_FORFEIT),
        ("2", "x", Result.DOUBLE_FORFEIT),
        ("2", "", None),
        ("", "1", Result.PAIRING_BYE),
        ("", "5", Result.HALF_BYE),
        ("", "0", Result.ZERO_BYE),
    ],
)
def test_one_key_is_a_result(arbiter, event, black, typed, result):
    arbiter.post(url(event), row(1, "1", black, typed))
    assert results() == [result]


def test_a_wrong_entry_is_refused_beside_its_field_and_all_the_typing_stays(arbiter, event):
    typed = row(1, "1", "4", "1") | row(2, "berg", "<i>Nobody", "2-0")
    page = arbiter.post(url(event), typed)
    assert results() == []
    assert typed.items() - fields(page).items() == {("black-2", "<i>Nobody")}
    assert "<i>Nobody" not in page.text
    assert re.findall(r'name="([\w-]+)"[^>]*aria-invalid', page.text) == ["white-2", "black-2", "result-2"]
    assert "2. Berg, Inès (P2); 3. Berg, Olav (P3)" in page.text


def test_two_people_in_one_round_keep_each_others_results_and_are_told_of_a_clash(registry, officer, arbiter, event):
    pair_round_robin(event, registry.by)
    opened = fields(arbiter.get(url(event)))
    officer.post(url(event), opened | {"result-1": "1"})
    arbiter.post(url(event), opened | {"result-2": "0"})
    assert results() == [Result.WHITE_WINS, Result.BLACK_WINS]
    page = arbiter.post(url(event), opened | {"result-1": "5"})
    assert "Someone else has just saved" in page.text
    assert results() == [Result.WHITE_WINS, Result.BLACK_WINS]
    arbiter.post(url(event), fields(page))
    assert results() == [Result.DRAW, Result.BLACK_WINS]


def test_a_published_game_is_not_edited_in_its_round_but_links_to_its_correction(registry, officer, event, players):
    game = registry.play(*players[:2], "1-0", event)
    opened = fields(officer.get(url(event)))
    approve(event, registry.by)
    registry.publish()
    page = officer.post(url(event), opened | {"result-1": "0"})
    assert results() == [Result.WHITE_WINS]
    assert "result-1" not in fields(page)
    assert f'/admin/games/{game.pk}/">Correct' in page.text


def test_a_game_of_another_tournament_cannot_be_reached_through_ones_own(registry, arbiter, event, players):
    game = registry.play(*players[:2], "1-0")
    arbiter.post(url(event), {"game-1": f"{game.pk}/{Pairing.of(game).text}", "result-1": "0"})
    assert results() == [Result.WHITE_WINS]


def test_showing_a_round_and_saving_a_result_take_no_more_queries_in_a_large_round(registry, officer, event):
    def queries():
        with CaptureQueriesContext(connection) as made:
            opened = fields(officer.get(url(event)))
            result = "0" if opened["result-1"] == "1-0" else "1"
            officer.post(url(event), {"one_row": "", "game-1": opened["game-1"], "result-1": result})
        return len(made)

    officer.post(url(event), row(1, "1", "2", "1"))
    few = queries()
    register_players(more := [Player(name=f"Extra{number}, Test") for number in range(100)], registry.by)
    Entry.objects.bulk_create(Entry(tournament=event, player=each, number=5 + at) for at, each in enumerate(more))
    pairs = zip(more[::2], more[1::2], strict=True)
    record_boards(event, [Board(Pairing(1, None, a.pk, b.pk, Result.DRAW)) for a, b in pairs], registry.by)
    assert queries() == few


@pytest.mark.parametrize(
    ("typed", "result"),
    [("1/2-0", Result.BLACK_PENALISED), ("0-1/2", Result.WHITE_PENALISED), ("L-L", Result.BOTH_PENALISED)],
)
def test_a_penalty_shows_in_its_round_and_is_chosen_on_its_games_page(arbiter, event, typed, result):
    page = arbiter.post(url(event), row(1, "1", "2", typed), follow=True)
    assert results() == [result]
    assert fields(page)["result-1"] == typed.replace("1/2", "½")
    assert f'<option value="{result.value}" selected>' in arbiter.get(f"/admin/games/{Game.objects.get().pk}/").text
