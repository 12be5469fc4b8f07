"""In Chromium, and never with the mouse."""

from playwright.sync_api import expect

from elobook.operations.tournaments.results import pair_round_robin, record_result
from tests.browser import enter
from tournaments.models import Game
from tournaments.results import Result


def tab_to(page, text):
    for _ in range(60):
        page.keyboard.press("Tab")
        if page.evaluate("(e = document.activeElement, e.labels?.[0] ?? e).textContent.trim()").startswith(text):
            return
    raise AssertionError(f"Tab never reaches {text}")


def follow(page, text):
    tab_to(page, text)
    enter(page)


def open_round(page, event):
    # However long the test takes between two keys, the page sees no pause.
    page.add_init_script("Object.defineProperty(Event.prototype, 'timeStamp', { get: () => 0 })")
    page.goto(f"/admin/tournaments/{event.pk}/rounds/1/")
    expect(page.locator("#boards input:focus")).to_be_visible()


def results(page):
    expect(page.locator(".board.saving")).to_have_count(0)
    return list(Game.objects.filter(round=1).order_by("pk").values_list("result", flat=True))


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


def test_a_result_that_is_written_out_stays_on_its_board(page, sign_in, registry, arbiter, event):
    pair_round_robin(event, registry.by)
    sign_in(arbiter.user)
    open_round(page, event)
    page.keyboard.type("1-0" + "1/2-1/2")
    expect(page.locator("[name=result-2]")).to_have_value("½-½")
    assert results(page) == [Result.WHITE_WINS, Result.DRAW]
    page.locator("[name=result-1]").select_text()
    page.keyboard.type("+-" + "0-1")
    expect(page.locator("[data-saved='0-1']")).to_be_visible()
    assert results(page) == [Result.WHITE_WINS_BY_FORFEIT, Result.BLACK_WINS]


def test_anothers_result_is_replaced_only_after_being_shown(page, sign_in, registry, arbiter, event):
    pair_round_robin(event, registry.by)
    sign_in(arbiter.user)
    open_round(page, event)
    record_result(Game.objects.earliest("pk"), Result.WHITE_WINS, registry.by)
    page.keyboard.type("0")
    expect(page.get_by_role("alert")).to_contain_text("Someone else has just saved")
    page.keyboard.type("-1")  # the rest of what was begun before the news
    for key in ("ArrowUp", "ArrowDown", "5"):
        page.keyboard.press(key)
    expect(page.locator("#results")).to_have_text("2 / 2")
    assert results(page) == [Result.WHITE_WINS, Result.DRAW]
    page.locator("[name=result-1]").press("Enter")
    expect(page.get_by_role("alert")).to_have_count(0)
    assert results(page) == [Result.BLACK_WINS, Result.DRAW]


def test_a_result_that_did_not_reach_the_registry_says_so_and_can_be_sent_again(
    page, sign_in, registry, arbiter, event
):
    pair_round_robin(event, registry.by)
    sign_in(arbiter.user)
    cut = {"POST"}
    # Set before the page loads: on an open page, the next request can leave before Chromium starts to intercept.
    page.route("**/rounds/1/", lambda route: route.abort() if route.request.method in cut else route.continue_())
    open_round(page, event)
    page.keyboard.type("1")
    expect(page.get_by_role("alert")).to_contain_text("Not saved")
    assert results(page) == [None, None]
    cut.clear()
    page.keyboard.press("ArrowUp")
    page.keyboard.press("Enter")
    expect(page.locator("#results")).to_have_text("1 / 2")
    assert results(page) == [Result.WHITE_WINS, None]


def test_the_same_keys_give_forfeits_in_the_russian_layout(page, sign_in, registry, arbiter, event):
    pair_round_robin(event, registry.by)
    sign_in(arbiter.user)
    open_round(page, event)
    page.keyboard.type("цЧ")
    expect(page.locator("#results")).to_have_text("2 / 2")
    assert results(page) == [Result.WHITE_WINS_BY_FORFEIT, Result.DOUBLE_FORFEIT]
