"""The old system went game by game with K 20.

Anker and Berg begin on 1600. Anker wins twice: 10 points, and then 20 x 0.47 = 9.4. By the list it would be 20.
"""

import pytest
from django.core.management import call_command
from django.urls import reverse

from elobook.admin.house_rules.form import as_query
from ledger.models import Position
from ratings.rules.months import parse_month
from ratings.rules.systems import SYSTEMS
from tests.browser import follow
from tests.elobook.operations.reports.sheets import load, sheet
from tests.elobook.pages.conftest import words

NAMES = ("Anker", "=Berg", "Cole", "Dahl")


@pytest.fixture
def trial(client, officer, tmp_path):
    def archive(month, *ratings):
        rows = [f"P{at},{name},{rating}" for at, (name, rating) in enumerate(zip(NAMES, ratings, strict=True))]
        (tmp_path / "list.csv").write_text("\n".join(["id,name,rating", *rows]))
        call_command("import_list", tmp_path / "list.csv", "--archive", "--month", month)

    archive("2024-10", 1600, 1600, 1500, 1900)
    # Cole's games are not stored, and Dahl played none.
    archive("2024-11", 1619, 1581, 1530, 1900)
    load(sheet("1,P0,P1,1-0", "2,P1,P0,0-1", start="2024-10-12", end="2024-10-13"), late=True)
    client.force_login(officer)

    def replay(system, **more):
        season = {"rate": 0, "first": parse_month("2024-10"), "last": parse_month("2024-11")}
        return client.get(reverse("admin:trial_season"), as_query(SYSTEMS[system]) | season | more)

    return replay


def test_the_old_system_s_rules_give_its_figures_and_nothing_is_stored(trial):
    before = Position.read().counter
    page = words(trial("plain-elo"))
    assert "November 2024: 2 of 3 ratings come out exactly" in page
    assert "neither played nor moved are not counted: 1" in page
    assert "although no game of theirs is stored: 1" in page
    assert Position.read().counter == before


def test_other_rules_miss_and_both_figures_stand_side_by_side(trial):
    [compared] = trial("fide").context["lists"]
    assert (compared.exact, compared.bands[0], compared.bands[3]) == (0, (1, 1, 2), (21, 50, 1))
    assert trial("fide", csv=1).text.splitlines()[1:] == [
        "P2,Cole,1500,0,1530,1500,-30",
        "P0,Anker,1600,2,1619,1620,1",
        "P1,'=Berg,1600,2,1581,1580,-1",
    ]


def test_games_wait_for_the_next_list_that_the_rules_have(trial):
    [compared] = trial("quarterly").context["lists"]
    assert [pair.replayed for pair in compared.pairs] == [1500, 1600, 1600]


@pytest.mark.parametrize(
    ("wrong", "cause"),
    [
        ({"last": parse_month("2024-10")}, "Choose a list after the first"),
        ({"rate": 1}, "no list of this rate of play"),
        ({"starting_rating": 50}, "cannot be under the floor"),
    ],
)
def test_an_impossible_trial_says_why(trial, wrong, cause):
    assert cause in words(trial("plain-elo", **wrong))


@pytest.mark.parametrize(("system", "exact"), [("plain-elo", 2), ("by-event", 0)])
def test_the_page_s_own_button_replays_the_rules_that_it_was_opened_with(trial, page, sign_in, officer, system, exact):
    sign_in(officer)
    page.goto(reverse("admin:trial_season", query=as_query(SYSTEMS[system])))
    rules = page.locator("section.card").first.inner_text()
    follow(page, "Replay")
    assert f"November 2024: {exact} of 3 ratings come out exactly" in page.inner_text("main")
    assert page.locator("section.card").first.inner_text() == rules
