from functools import partial

import pytest

from elobook.formats.reports.scorecards import read_scorecard
from elobook.operations.reports.abroad.enter import BadGames, Trip, enter_games_abroad
from elobook.operations.reports.abroad.opponents import is_player
from players.models import Player
from tests.registry import OFFICER, day
from tournaments.findings import Findings
from tournaments.models import Game, Tournament
from tournaments.rates import Rate

HEADER = "round;colour;opponent;federation;rating;result"


def travel(player, rows, name="Island Open", header=HEADER, **terms):
    findings, data = Findings(), f"{header} / {rows}".replace(" / ", "\n").encode()
    games = read_scorecard(data, partial(is_player, player=player), findings).games
    if findings.errors:
        raise BadGames(findings, "games.csv")
    trip = Trip(player, name, day("2025-01-10"), day("2025-01-12"), **terms)
    return enter_games_abroad(trip, games, OFFICER, "games.csv")


@pytest.fixture
def rolf(registry):
    return registry.player(1800, name="Anker, Rolf", federation="NOR")


def test_opponents_become_guests_and_only_our_player_is_rated(registry, rolf):
    outcome = travel(
        rolf, "1;b;Rossi, Ugo;ITA;2000;1 / 2;w;Petit, Luc;FRA;1800;½ / 3;w;Nagy, Ede;HUN;;1 / 4;b;Roth, Eva;GER;1900;-"
    )
    # 200 below expects 0.24: 20 x 0.76. The unrated opponent and the forfeit do not count.
    assert [game.change for game in outcome.games[:2]] == [15.2, 0]
    assert [game.counted for game in outcome.games] == [True, True, False, False]
    assert registry.publish() == {rolf: 1815}
    assert Player.objects.filter(is_guest=True).count() == 4
    assert Game.objects.get(round=1).black == rolf


def test_a_single_game_of_an_unrated_player_is_no_match(registry):
    outcome = travel(registry.player(), "1;w;Rossi, Ugo;ITA;2000;1")
    assert outcome.calculation.pool.games == 1


def test_two_members_in_one_event_share_it_and_their_game_is_stored_once(registry, rolf):
    ola = registry.player(1800, name="Berg, Ola")
    travel(rolf, "1;w;Rossi, Ugo;ITA;1800;= / 2;w;Berg, Ola;NOR;2222;1")
    travel(ola, "2;b;Rolf Anker;NOR;2111;0 / 3;w;Rossi, Ugo;ITA;1800;= / 4;w;Petit, Luc;FRA;1800;=", "island open")
    assert (Tournament.objects.count(), Game.objects.count(), Player.objects.count()) == (1, 4, 4)
    assert registry.publish() == {rolf: 1810, ola: 1790}


def test_a_foreign_namesake_of_a_member_is_a_guest_and_an_unclear_one_is_asked_about(registry, rolf):
    ola = registry.player(1800, name="Berg, Ola")
    with pytest.raises(BadGames, match="line 2: Berg, Ola may be our"):
        travel(rolf, "1;w;Berg, Ola;;1800;1")
    travel(rolf, "1;w;Berg, Ola;SWE;1800;1")
    assert registry.publish() == {rolf: 1810, ola: 1800}


@pytest.mark.parametrize("federation", ["NOR", ""])
def test_an_opponent_who_may_be_a_member_never_becomes_a_stranger_unasked(registry, rolf, federation):
    soren = registry.player(1800, name="Ødegård, Søren")
    with pytest.raises(BadGames, match=r"Odegaard, S may be our Ødegård, Søren \(P2\)"):
        travel(rolf, f"1;w;Odegaard, S;{federation};1800;1")
    travel(rolf, "1;w;p2;NOR;1800;1 / 2;b;Odegaard, S;DEN;1800;=")
    assert registry.publish() == {rolf: 1810, soren: 1790}


@pytest.mark.parametrize("name", ["Island Open", "Isle Open"])
def test_the_same_games_are_not_stored_twice(rolf, name):
    travel(rolf, "1;w;Rossi, Ugo;ITA;2000;1")
    with pytest.raises(BadGames, match="adds no game"):
        travel(rolf, "1;w;Rossi, Ugo;ITA;2000;1", name)
    assert (Game.objects.count(), Player.objects.count()) == (1, 2)


def test_every_fault_is_named_with_its_line_and_no_guest_stays_behind(rolf):
    with pytest.raises(BadGames) as refusal:
        travel(rolf, "1;w;Rossi, Ugo;ITA;20000;1 / 2;b;Petit, Luc;FRA;1800;1-0 / 3;x;Nagy, Ede;HUN;1700;2")
    assert [error.line for error in refusal.value.findings.errors] == [2, 3, 4, 4]
    with pytest.raises(BadGames) as refusal:
        travel(rolf, "1;w;Rossi, Ugo;ITA;2000;1 / 1;b;Petit, Luc;FRA;1800;1 / 2;b;Rossi, Ugo;ITA;2100;1")
    assert [error.line for error in refusal.value.findings.errors] == [3, 4]
    assert Player.objects.count() == 1


def test_an_event_that_missed_its_third_list_is_rated_only_when_asked(registry, rolf):
    registry.publish("2025-04")
    with pytest.raises(BadGames, match="missed its third list"):
        travel(rolf, "1;w;Rossi, Ugo;ITA;1800;1")
    travel(rolf, "1;w;Rossi, Ugo;ITA;1800;1", late=True)
    assert registry.publish() == {rolf: 1810}


def test_a_results_sites_player_card_is_read(rolf):
    outcome = travel(
        rolf,
        "1;Rossi Ugo;1800;ITA;s 1 / 2;bye;0;;- 1 / 3;Petit Luc;1800;FRA;w ½ / 4;Nagy Ede;1800;HUN;w 0",
        header="Rd.;Name;Rtg;FED;Res.",
    )
    assert [(game.colour, game.score) for game in outcome.games] == [("black", 1), ("white", 0.5), ("white", 0)]


def test_our_players_games_are_taken_from_a_whole_report(registry, rolf):
    rows = "1;Rossi, Ugo;Anker, Rolf;0-1;2000;2222 / 1;Petit, Luc;Nagy, Ede;1-0;1800;1700"
    travel(rolf, rows, header="round;white;black;result;white_rating;black_rating")
    assert (registry.publish(), Game.objects.count()) == ({rolf: 1815}, 1)


def test_two_members_game_is_rated_once_under_two_spellings_of_the_event(registry, rolf):
    ola = registry.player(1800, name="Berg, Ola")
    travel(rolf, "1;w;Rossi, Ugo;ITA;1800;= / 2;w;Berg, Ola;NOR;;1")
    outcome = travel(ola, "1;w;Petit, Luc;FRA;1800;= / 2;;Rolf Anker;NOR;;0", "Open des Iles")
    assert "“Island Open” has one of these games" in outcome.warnings[0].message()
    assert (Tournament.objects.count(), registry.publish()) == (1, {rolf: 1810, ola: 1790})


@pytest.mark.parametrize(
    ("row", "terms", "cause"),
    [
        ("3;b;P1;;;0", {}, "contradicts"),
        ("2;b;P1;;;=", {}, "contradicts"),
        ("2;b;P1;;;0", {"rate": Rate.RAPID}, "stored as"),
    ],
)
def test_two_members_must_agree_on_their_game_unless_it_is_another(registry, rolf, row, terms, cause):
    ola = registry.player(1800, name="Berg, Ola")
    travel(rolf, "2;w;P2;;;1")
    with pytest.raises(BadGames, match=cause):
        travel(ola, row, "Open des Iles", **terms)
    travel(ola, row, "Open des Iles", allow_duplicate=True, **terms)
    assert Game.objects.count() == 2


def test_a_game_without_a_colour_is_not_said_to_be_played_with_white(rolf):
    travel(rolf, "1;;Rossi, Ugo;ITA;2000;1 / 2;w;Petit, Luc;FRA;1800;0")
    assert list(Game.objects.order_by("round").values_list("colours_known", flat=True)) == [False, True]


def test_a_whole_report_that_lacks_our_player_is_refused(rolf):
    with pytest.raises(BadGames, match="must have our player once"):
        travel(rolf, "Rossi, Ugo;Petit, Luc;1-0", header="white;black;result")


def test_an_event_at_home_takes_no_games_from_abroad(registry, rolf):
    registry.play(
        rolf, registry.player(1800), "1-0", registry.tournament("2025-01-10", "2025-01-12", name="Island Open")
    )
    with pytest.raises(BadGames, match="stored as an event at home"):
        travel(rolf, "2;b;Rossi, Ugo;ITA;2000;1")
