import pytest
from axe_playwright_python.sync_playwright import Axe
from django.db import connection
from django.test.utils import CaptureQueriesContext
from playwright.sync_api import expect

from elobook.accounts.roles import Role, give_role
from tests.browser import follow


def test_an_officer_runs_a_what_if_in_a_browser(page, sign_in, officer, registry, beat):
    winners = [registry.player(1800, name="Hidden, Adult", is_withheld=True)]
    winners += [registry.player(1800) for _ in range(11)]
    beat(winners, [registry.player(1800) for _ in range(12)], "2025-01-10", "2025-02-10", "2025-03-10")
    sign_in(officer)
    page.goto("/admin/what-if/")
    page.get_by_label("Usual Ks").fill("10, 25")
    page.get_by_label("Floors").fill("1000")
    follow(page, "Replay")
    # The same players go on winning, so the faster their ratings rise, the better.
    rules, yardsticks = page.get_by_role("img").all()
    expect(rules).to_contain_text("K 10worseK 25betterFloor 1000no clear difference")
    expect(yardsticks).to_contain_text("Likely strengthbetterGlicko-2better")
    expect(page.get_by_role("heading", level=2).first).to_have_text(
        "Your usual K is 20 (20 on average over all games), "
        "and “K 25” foretold games clearly better, so consider adopting it."
    )
    actual = page.locator(".tops section").first
    # Twelve wins at K 20 bring 120 where 0.50 is expected, then 48 at 0.80, and 29 at 0.88.
    expect(actual.get_by_role("row").first).to_have_text("1. Name withheld1997")
    assert not Axe().run(page).generate_snapshot()
    follow(page, "Open the house rules with “K 25”", role="link")
    expect(page.locator("[name=k_normal]")).to_have_value("25")
    expect(page.locator("[name=k_junior]")).to_have_value("50")


def test_a_what_if_writes_nothing(client, officer, played):
    client.force_login(officer)
    with CaptureQueriesContext(connection) as queries:
        assert "K 30" in client.get("/admin/what-if/?rate=0&ks=30&yardsticks=glicko&yardsticks=model").text
    assert {query["sql"].split()[0] for query in queries} == {"SELECT"}


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("ks=10+2.5", "“2.5” is not a whole number from 1 to 100."),
        ("ks=101", "“101” is not a whole number from 1 to 100."),
        ("floors=1+2+3+4+5", "Give at most 4 numbers."),
        ("starting_ratings=1200+1500", "Starting rating 1200: A starting rating cannot be under the floor."),
        ("ks=", "Give a K or a floor to try, or tick a method."),
        ("ks=10", "Too few games to tell"),
    ],
)
def test_a_question_without_an_answer_is_told_why(client, officer, query, message):
    client.force_login(officer)
    assert message in client.get(f"/admin/what-if/?rate=0&{query}").text


def test_the_sentence_does_not_judge_rules_that_were_not_tried(client, officer, played):
    client.force_login(officer)
    sentence = client.get("/admin/what-if/?rate=0&ks=20&yardsticks=glicko").context["sentence"]
    assert sentence == "Your usual K is 20 (30 on average over all games), and no rule other than yours was tried."


def test_an_arbiter_may_not_ask(client, officer):
    give_role(officer, Role.ARBITER)
    client.force_login(officer)
    assert client.get("/admin/what-if/").status_code == 403
