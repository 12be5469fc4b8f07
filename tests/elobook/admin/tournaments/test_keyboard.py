"""In Chromium, and never with the mouse."""

from playwright.sync_api import expect

from tests.browser import enter


def tab_to(page, text):
    for _ in range(60):
        page.keyboard.press("Tab")
        if page.evaluate("(e = document.activeElement, e.labels?.[0] ?? e).textContent.trim()").startswith(text):
            return
    raise AssertionError(f"Tab never reaches {text}")


def follow(page, text):
    tab_to(page, text)
    enter(page)


def test_a_tournament_goes_from_the_keyboard_to_the_players_page_and_the_api(page, sign_in, registry, officer, players):
    registry.publish("2025-01")
    sign_in(officer.user)
    page.goto("/admin/")
    follow(page, "New tournament")
    expect(page.get_by_label("Name")).to_be_focused()
    page.keyboard.type("Winter Open")
    tab_to(page, "First day")
    page.keyboard.type("01012025")  # the same whether the browser puts day or month first
    follow(page, "Create")
    for typed in ("anker", "berg in", "P3", "dahl"):
        expect(page.get_by_role("combobox", name="Add a player")).to_be_focused()
        with page.expect_navigation():
            page.keyboard.type(f"{typed}\n")
    follow(page, "Type the pairings")
    expect(page.locator("#boards input:focus")).to_be_visible()
    page.keyboard.type("1\nines\n1" + "olav\n4\n5")
    expect(page.locator("#results")).to_have_text("2 / 2")
    expect(page.locator(".board .white").first).to_contain_text("2000 +10.0 live 2010")
    expect(page.locator(".board .black").first).to_contain_text("2000 −10.0 live 1990")
    follow(page, "Finish")
    follow(page, "Approve")
    expect(page.locator("main")).to_contain_text("The list of February 2025 will rate them.")
    follow(page, "Approve")
    follow(page, "Publish")
    follow(page, "Publish the list of February 2025")
    page.goto("/players/P1/")
    expect(page.locator("main")).to_contain_text("2010")
    assert page.request.get("/api/v1/players/P1/").json()["ratings"]["standard"]["official"] == 2010
