from playwright.sync_api import expect

from ratings.verify import verify
from tests.browser import follow
from tournaments.models import Status


def type_round(page, tournament, number, keys):
    page.goto(f"/admin/tournaments/{tournament.pk}/rounds/{number}/")
    expect(page.locator("#boards input:focus")).to_be_visible()
    page.keyboard.type(keys)
    expect(page.locator("#results")).to_have_text("2 / 2")


def test_game_by_game_is_adopted_and_a_second_round_is_rated_from_the_first(page, sign_in, registry, officer):
    players = [registry.player(rating) for rating in (1600, 1600, 1700, 1500)]
    registry.publish("2025-01")
    sign_in(officer)
    page.goto("/admin/moving-in/house-rules/")
    follow(page, "Plain Elo, game by game", "link")
    # The example's adult beats someone 100 points higher, which expects 0.36.
    expect(page.locator("#example")).to_contain_text("20 × (1 − 0.36)")
    page.locator("#k-table input").nth(3).fill("32")
    expect(page.locator("#example")).to_contain_text("32 × (1 − 0.36)")
    follow(page, "Preview")
    expect(page.locator("main")).to_contain_text("What changes from February 2025")
    follow(page, "Adopt these rules")

    tournament = registry.tournament(players=players, status=Status.IN_PROGRESS, name="Winter Open")
    # 1600 beats 1600: 32 x 0.50 = 16. 1700 beats 1500: 32 x 0.24 = 7.68, so 8.
    type_round(page, tournament, 1, "1\n2\n1" + "3\n4\n1")
    # 1616 beats 1708, expecting 0.37: 32 x 0.63 = 20.16. On the list's ratings it would have been 20.48.
    type_round(page, tournament, 2, "1\n3\n1" + "2\n4\n5")
    expect(page.locator(".board .white").first).to_contain_text("1616 +20.16 live 1636")
    expect(page.locator(".board .black").first).to_contain_text("1708 −20.16 live 1688")

    page.goto("/calculations/standard/2025-02/P1/")
    expect(page.locator(".step")).to_have_text(["1600 + 16 = 1616", "1616 + 20 = 1636"])
    assert verify() == []
