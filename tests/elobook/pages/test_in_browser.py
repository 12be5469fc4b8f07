from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from ledger.writing import writing
from players.models import Licence, Player
from tests.browser import enter, follow

OVERFLOWING = """[...document.querySelectorAll("html, .card")]
    .filter((box) => box.scrollWidth > box.clientWidth).map((box) => box.innerText.slice(0, 40))"""
UNTIL_COLOURS_SETTLE = """async () => {
    await new Promise(requestAnimationFrame);
    await Promise.allSettled(document.getAnimations().map((animation) => animation.finished));
}"""


def test_a_search_leads_by_keyboard_to_a_games_calculation(page, federation):
    page.goto("/")
    page.get_by_role("combobox").fill("rolf ankre")
    expect(page.get_by_role("option")).to_contain_text("Anker, Rolf")
    page.keyboard.press("ArrowDown")
    enter(page)
    page.get_by_role("link", name="February 2025").focus()
    enter(page)
    expect(page.locator(".game").first).to_contain_text("20 × (1 − 0.36)")


def test_a_marked_suggestion_stays_marked_when_a_later_answer_arrives(page, federation):
    def mark_and_answer(route):
        page.keyboard.press("ArrowDown")
        route.continue_()

    page.route("**/?q=anker+r", mark_and_answer)
    page.goto("/")
    page.get_by_role("combobox").fill("anker")
    earlier = page.get_by_role("option", name="Anker, Rolf").element_handle()
    page.get_by_role("combobox").fill("anker r")
    earlier.wait_for_element_state("hidden")
    enter(page)
    assert page.url.endswith("/players/N/1/")


def test_the_calculator_takes_a_picked_opponent_and_keeps_its_state_in_the_address(page, federation):
    page.goto("/calculator/")
    page.get_by_role("combobox", name="Your rating").fill("1887")
    page.get_by_role("combobox", name="Opponent 1").fill("berg")
    page.get_by_role("option", name="Берг").click()
    page.get_by_label("Result 1").select_option("Win")
    follow(page, "Calculate")
    expect(page.locator("#answer")).to_contain_text("1887 + 10 = 1897")
    assert "rating=1887" in page.url


def test_a_charts_points_are_read_by_touch_and_by_keyboard(browser, live_server, transactional_db, federation):
    phone = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "locale": "en-GB"}
    with browser.new_context(base_url=live_server.url, **phone) as context:
        page = context.new_page()
        page.goto("/compare/?player=N/1&player=P2")
        page.locator(".chart > svg").tap(position={"x": 30, "y": 30})
        reading = page.locator(".reading")
        expect(reading).to_have_text("Anker, Rolf · January 2025: 1800 Берг, Анна · January 2025: 1900")
        page.locator(".chart > svg").press("ArrowRight")
        expect(reading).to_contain_text("Anker, Rolf · February 2025: 1804")


def test_search_and_the_language_switch_need_no_javascript(browser, live_server, transactional_db, federation):
    with browser.new_context(base_url=live_server.url, java_script_enabled=False, locale="en-GB") as context:
        page = context.new_page()
        page.goto("/")
        page.get_by_role("searchbox").fill("anker")
        enter(page)
        follow(page, "Anker, Rolf", "link")
        follow(page, "Русский")
        expect(page.locator(".rates")).to_contain_text("Официальный")


def test_every_kind_of_page_fits_a_phone_and_passes_axe_in_light_and_dark(page, live_server, settings, federation):
    federation.correct()
    # No name may widen a page, and Russian has the longer words.
    with writing():
        Player.objects.filter(pk=federation.berg.pk).update(name="Константинопольская, Анна")
    page.context.add_cookies([{"name": settings.LANGUAGE_COOKIE_NAME, "value": "ru", "url": live_server.url}])
    page.set_viewport_size({"width": 360, "height": 740})
    axe = Axe()
    for address in (
        "/",
        "/players/N/1/",
        "/head-to-head/N/1/?opponent=P2",
        "/calculations/standard/2025-02/N/1/?edition=1",
        "/lists/standard/2025-02/?sex=F",
        f"/tournaments/{federation.winter.pk}/",
        f"/tournaments/{federation.winter.pk}/?view=crosstable",
        f"/clubs/{federation.club.pk}/",
        "/calculator/?rating=%23N/1&opponent=P2&score=1&opponent=0",
        "/api/v1/docs/",
    ):
        page.goto(address, wait_until="networkidle" if "api" in address else "load")
        assert page.evaluate(OVERFLOWING) == [], address
        for scheme, options in (("light", {}), ("dark", {"runOnly": ["color-contrast", "link-in-text-block"]})):
            page.emulate_media(color_scheme=scheme)
            page.evaluate(UNTIL_COLOURS_SETTLE)
            results = axe.run(page, options={"resultTypes": ["violations"], "preload": False, **options})
            assert not results.violations_count, f"{address}, {scheme}: {results.generate_report()}"


def test_a_checked_entry_list_fits_a_phone_in_russian(page, live_server, settings, federation):
    Licence.objects.create(player=federation.berg)
    page.context.add_cookies([{"name": settings.LANGUAGE_COOKIE_NAME, "value": "ru", "url": live_server.url}])
    page.set_viewport_size({"width": 360, "height": 740})
    page.goto("/entry-list/")
    page.locator("textarea").fill("N/1\nP2\nP2\nNobody Here")
    page.locator("[name=max_age]").fill("14")
    follow(page, "Проверить")
    expect(page.locator("tbody tr")).to_have_count(4)
    assert page.evaluate(OVERFLOWING) == []
