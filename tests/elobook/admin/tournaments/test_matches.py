import re

import pytest

from elobook.operations.tournaments.approval import approve
from tests.browser import follow
from tests.elobook.admin.tournaments.test_tournaments import at, hidden
from tournaments.models import Game, Status
from tournaments.results import Result


@pytest.fixture
def league(registry, players, arbiter):
    return registry.tournament("2025-01-05", "2025-06-01", status=Status.IN_PROGRESS, owner=arbiter.user)


def sheet(*boards, home="North", away="South", day="2025-01-10"):
    typed = {"home": home, "away": away, "day": day, "boards": len(boards)}
    for number, cells in enumerate(boards, 1):
        typed |= {f"{number}-{name}": cell for name, cell in zip(("home", "away", "result"), cells, strict=True)}
        typed[f"{number}-colour"] = "white" if number % 2 else "black"
    return typed


def stored(number=1):
    columns = ("board", "white__national_id", "white_team", "black__national_id", "black_team", "result")
    return list(Game.objects.filter(round=number).order_by("board").values_list(*columns))


def test_a_match_is_typed_from_the_home_teams_side_with_the_keyboard(page, sign_in, arbiter, league):
    sign_in(arbiter.user)
    page.goto(at(league, "rounds/1/"))
    follow(page, "Type in a match", "link")
    page.keyboard.type("North\nSouth\n")
    page.get_by_label("Played on").fill("2025-01-10")
    for number, home, away in ((1, "anker", "dahl"), (2, "olav", "ines")):
        page.locator(f"[name='{number}-home']").focus()
        for text, next_field in ((home, "Away player"), (away, "Result")):
            page.keyboard.type(f"{text}\n")
            page.locator(f"[aria-label='{number}. {next_field}']:focus").wait_for()
        page.keyboard.type("1\n")
    with page.expect_event("dialog") as asked:
        page.once("dialog", lambda dialog: dialog.dismiss())
        page.get_by_role("link", name="Cancel").click(no_wait_after=True)
    assert asked.value.type == "beforeunload"
    follow(page, "Save, and type another match")
    assert "Saved: North 2 – 0 South." in page.inner_text("main")
    assert stored() == [
        (1, "P1", "North", "P4", "South", Result.WHITE_WINS),
        (2, "P2", "South", "P3", "North", Result.BLACK_WINS),
    ]


def test_a_player_changes_team_between_rounds_and_an_empty_board_is_the_others_point(arbiter, league):
    arbiter.post(at(league, "rounds/1/match/"), sheet(("P1", "P2", "5")))
    arbiter.post(at(league, "rounds/2/match/"), sheet(("", "P1", "0"), ("P3", "P4", ""), home="north", away="South"))
    assert stored(2) == [(1, "P1", "South", None, "North", Result.FULL_BYE), (2, "P4", "South", "P3", "North", None)]
    assert stored(1) == [(1, "P1", "North", "P2", "South", Result.DRAW)]


@pytest.mark.parametrize(
    ("typed", "field"),
    [
        (sheet(("P1", "P2", "1"), ("P3", "P1", "0")), "2-away"),
        (sheet(("P1", "P2", "1"), ("P3", "", "0")), "2-result"),
        (sheet(("P1", "P2", "2-0")), "1-result"),
        (sheet(("P1", "berg", "1")), "1-away"),
        (sheet(("P1", "P2", "1"), day=""), "day"),
        (sheet(("P1", "P2", "1"), away="NORTH"), "away"),
    ],
)
def test_a_fault_is_marked_in_its_place_and_nobody_is_entered(arbiter, league, typed, field):
    page = arbiter.post(at(league, "rounds/1/match/"), typed)
    assert re.findall(r'name="([\w-]+)"[^>]*aria-invalid', page.text) == [field]
    assert (stored(), league.entries.count()) == ([], 0)


def test_a_board_of_a_match_is_stored_once_and_more_boards_keep_the_typing(arbiter, league):
    url = at(league, "rounds/1/match/")
    wider = arbiter.post(url, sheet(("P1", "P2", "1")) | {"more": ""}).text
    assert ('value="P2"' in wider, 'name="9-home"' in wider, stored()) == (True, True, [])
    arbiter.post(url, sheet(("P1", "P2", "1")))
    assert "stored already" in arbiter.post(url, sheet(("P3", "P4", "1"), home="South", away="North")).text
    arbiter.post(url, sheet(("", "", ""), ("P3", "P4", "1")))
    assert len(stored()) == 2


def test_a_games_teams_follow_its_players_and_can_be_changed_until_it_is_approved(registry, arbiter, league):
    arbiter.post(at(league, "rounds/1/match/"), sheet(("P1", "P2", "1")))
    url = f"/admin/games/{Game.objects.get().pk}/"

    def change(**typed):
        shown = hidden(arbiter.get(url))
        shown |= dict(re.findall(r'name="(initial-\w+)" value="([^"]*)"', arbiter.get(url).text))
        teams = {name.removeprefix("initial-"): value for name, value in shown.items() if name.startswith("initial-")}
        turned = {"white": "P2", "black": "P1", "result": 0, "round": 1, "date": "2025-01-10"}
        return arbiter.post(url, shown | teams | turned | typed)

    change()
    assert stored() == [(1, "P2", "South", "P1", "North", Result.BLACK_WINS)]
    change(black_team="North B")
    approve(league, registry.by)
    assert "An officer has approved" in change(black_team="West").text
    assert stored() == [(1, "P2", "South", "P1", "North B", Result.BLACK_WINS)]


def test_the_round_screen_and_an_entrys_new_team_give_games_their_teams(arbiter, event):
    event.entries.filter(number=1).update(team="North")
    arbiter.post(at(event, "rounds/1/"), {"white-1": "1", "black-1": "2", "result-1": "1"})
    for number in (1, 2):
        url = f"/admin/entries/{event.entries.get(number=number).pk}/"
        arbiter.post(url, hidden(arbiter.get(url)) | {"player": f"P{number}", "number": number, "team": "South"})
    assert stored() == [(None, "P1", "North", "P2", "South", Result.WHITE_WINS)]


def test_an_entry_takes_a_known_teams_spelling(arbiter, league):
    for player, team in (("P1", "North B"), ("P2", "north  b")):
        arbiter.post(at(league, "players/"), {"player": player, "team": team})
    assert list(league.entries.values_list("team", flat=True)) == ["North B"] * 2


def test_an_approved_match_leaves_the_arbiter_only_its_postponed_game(registry, arbiter, league):
    arbiter.post(
        at(league, "rounds/1/match/"),
        sheet(("P1", "P2", "1"), ("P3", "P4", ""), (registry.player().national_id, "", "1")),
    )
    approve(league, registry.by)
    assert re.findall(r'name="result-(\d)"', arbiter.get(at(league, "rounds/1/")).text) == ["2"]
