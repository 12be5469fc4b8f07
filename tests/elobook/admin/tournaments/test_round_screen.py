"""In Chromium: what is typed is stored, or says that it is not."""

import pytest
from playwright.sync_api import expect

from elobook.operations.tournaments.results import pair_round_robin
from tests.elobook.by_hand import record_result
from tests.elobook.staff import PASSWORD
from tournaments.models import Game
from tournaments.results import Result

WIN, DRAW, LOSS = Result.WHITE_WINS, Result.DRAW, Result.BLACK_WINS


class Screen:
    """`line` is what becomes of a save: it is "open", or "cut" before the registry, or "deaf" to its answer."""

    def __init__(self, page, event):
        self.page, self.event, self.line = page, event, "open"
        # Set before the page loads: on an open page, the next request can leave before Chromium starts to intercept.
        page.route("**/rounds/1/", self._carry)
        # However long the test takes between two keys, the page sees no pause.
        page.add_init_script("Object.defineProperty(Event.prototype, 'timeStamp', { get: () => 0 })")
        page.on("dialog", lambda dialog: dialog.accept())

    def _carry(self, route):
        if route.request.method != "POST" or self.line == "open":
            return route.continue_()
        if self.line == "deaf":
            route.fetch()
        return route.abort()

    def open(self):
        self.page.goto(f"/admin/tournaments/{self.event.pk}/rounds/1/")
        expect(self.page.locator("#boards input:focus")).to_be_visible()

    def type(self, text="", *, on=None, key=None, line="open"):
        """Gives the round's stored results, once the page has nothing left to send."""
        self.line = line
        if on:
            self.result(on).focus()
        self.page.keyboard.type(text)
        if key:
            self.page.keyboard.press(key)
        return self.stored()

    def stored(self):
        expect(self.page.locator(".board.saving")).to_have_count(0)
        return list(Game.objects.filter(round=1).order_by("pk").values_list("result", flat=True))

    def result(self, board):
        return self.page.locator(f"[name=result-{board}]")

    def says(self):
        return " ".join(self.page.get_by_role("alert").all_inner_texts())


@pytest.fixture
def unpaired(page, sign_in, arbiter, event):
    sign_in(arbiter.user)
    return Screen(page, event)


@pytest.fixture
def screen(unpaired, registry, event):
    pair_round_robin(event, registry.by)
    unpaired.open()
    return unpaired


def another_saves(registry, result):
    record_result(Game.objects.earliest("pk"), result, registry.by)


def test_results_land_on_their_boards_however_they_are_typed(screen):
    assert screen.type("1-0" + "1/2-1/2") == [WIN, DRAW]
    assert screen.type("+-" + "0-1", on=1) == [Result.WHITE_WINS_BY_FORFEIT, LOSS]
    assert screen.type("цЧ", on=1) == [Result.WHITE_WINS_BY_FORFEIT, Result.DOUBLE_FORFEIT]
    for with_enter, results in (("0\n1\n", [LOSS, WIN]), ("1-0\n\n0-1\n\n", [WIN, LOSS])):
        assert screen.type(with_enter, on=1) == results
    assert screen.page.url.endswith("/rounds/1/")
    screen.type("5", on=1)
    screen.result(1).evaluate("field => { field.focus(); field.setSelectionRange(2, 2) }")
    assert screen.type("1") == [WIN, LOSS]
    assert (screen.result(1).input_value(), screen.says()) == ("1-0", "")


def test_after_a_lost_answer_the_next_key_is_stored_whatever_the_page_took_to_be_stored(screen):
    screen.type("1")
    assert screen.type("0", on=1, line="deaf") == [LOSS, None]
    assert "may not be saved" in screen.says()
    assert (screen.type("1", on=1), screen.says()) == ([WIN, None], "")
    assert screen.type(on=1, key="Delete", line="deaf") == [None, None]
    assert (screen.type("1"), screen.says()) == ([WIN, None], "")
    screen.type("5", on=2, line="deaf")
    assert (screen.type(on=2, key="Delete"), screen.says()) == ([WIN, None], "")
    screen.type("0", on=1, line="deaf")
    screen.type(on=1, key="Escape")
    assert (screen.result(1).input_value(), screen.says()) == ("0-1", "")
    assert screen.type("5", on=1, line="cut") == [LOSS, None]
    assert (screen.type(on=2, key="Enter"), screen.says()) == ([DRAW, None], "")


def test_anothers_result_is_replaced_only_after_being_shown(screen, registry):
    another_saves(registry, WIN)
    screen.type("0")
    assert "Someone else has just saved" in screen.says()
    screen.type("-1")  # the rest of what was begun before the news
    screen.type(key="ArrowUp")
    screen.type(key="ArrowDown")
    assert screen.type("5") == [WIN, DRAW]
    assert (screen.type(on=1, key="Enter"), screen.says()) == ([LOSS, DRAW], "")
    another_saves(registry, DRAW)
    assert screen.type("0", on=1) == [DRAW, DRAW]  # what the page took to be stored already
    assert "Someone else has just saved" in screen.says()
    assert screen.type("0", on=1) == [LOSS, DRAW]
    screen.type("1", on=1, line="deaf")
    another_saves(registry, DRAW)
    assert screen.type("0", on=1) == [DRAW, DRAW]
    assert "Someone else has just saved" in screen.says()


def test_a_new_board_whose_answer_was_lost_is_found_and_not_stored_twice(unpaired):
    unpaired.open()
    assert unpaired.type("1\n2\n1" + "3\n4\n0", line="deaf") == [WIN, LOSS]
    assert unpaired.type("5", on=2) == [WIN, DRAW]
    unpaired.page.get_by_role("button", name="Try again").click()
    assert (unpaired.stored(), unpaired.says()) == ([WIN, DRAW], "")
    expect(unpaired.page.locator("#results")).to_have_text("2 / 2")


def test_what_was_typed_while_signed_out_is_saved_after_signing_in_again(screen, page, arbiter, settings):
    page.context.clear_cookies(name=settings.SESSION_COOKIE_NAME)
    assert screen.type("1") == [None, None]
    with page.context.expect_page() as opened:
        page.get_by_role("link", name="Sign in, in a new tab").click()
    opened.value.locator("[name=username]").fill(arbiter.user.username)
    opened.value.locator("[name=password]").fill(PASSWORD)
    with opened.value.expect_navigation():
        opened.value.keyboard.press("Enter")
    opened.value.close()
    screen.stored()  # coming back to the tab may itself have sent it again
    assert (screen.type(on=2, key="Enter"), screen.says()) == ([WIN, None], "")


def test_played_on_goes_with_a_result_that_is_typed_again_and_is_never_dropped(screen, page, event):
    screen.type("10")
    page.get_by_label("Played on").fill(str(event.start))
    screen.type("15", on=1)
    assert [game.date for game in Game.objects.filter(round=1)] == [event.start] * 2
    page.get_by_label("Played on").press("Backspace")
    assert screen.type("0", on=1) == [WIN, DRAW]
    assert screen.says() == "Finish the date in “Played on”. The stored result is 1-0."


def test_a_phone_has_a_button_for_each_result(screen, page):
    page.set_viewport_size({"width": 360, "height": 700})
    for name in ("Black wins by forfeit", "½-½"):
        page.get_by_role("button", name=name).click()
    assert screen.stored() == [Result.BLACK_WINS_BY_FORFEIT, DRAW]
