import pytest
from playwright.sync_api import expect

from players.search import who_is_meant


@pytest.mark.parametrize(
    ("typed", "is_sure"),
    [
        ("liv gra", True),
        ("42", True),
        ("Gran, Liv (0042)", True),
        ("Gran #42", True),
        ("Gram, Liv", False),
        ("004", False),
    ],
)
def test_only_an_id_or_the_start_of_a_name_is_taken_without_a_choice(registry, typed, is_sure):
    liv = registry.player(name="Gran, Liv", national_id="0042")
    assert who_is_meant(typed) == (liv if is_sure else None, [liv])


def test_enter_does_not_take_a_player_who_is_one_letter_away(page, sign_in, registry, officer):
    liv, tournament = registry.player(name="Gran, Liv"), registry.tournament()
    sign_in(officer.user)
    page.goto(f"/admin/tournaments/{tournament.pk}/players/")
    expect(page.get_by_role("combobox", name="Add a player")).to_be_focused()
    page.keyboard.type("Gram, Liv\n")
    expect(page.get_by_role("option", name="Gran, Liv")).to_have_attribute("aria-selected", "false")
    page.keyboard.press("Enter")
    assert not tournament.entries.exists()
    page.keyboard.press("ArrowDown")
    with page.expect_navigation():
        page.keyboard.press("Enter")
    assert tournament.entries.get().player == liv
