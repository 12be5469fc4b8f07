import pytest

from elobook.pages import tournaments


def test_standings_give_par_performance_and_change(read, federation):
    page = read(f"/tournaments/{federation.winter.pk}/")
    # Par is 0.36 + 0.92. The rated opponents average 1625, and 75% is worth 193.
    assert "1 Anker, Rolf 1800 Rooks 1800 2½ 1.28 1½/2 1818 +4.4" in page
    assert "Rated on: February 2025" in page
    assert "Biggest upsets Winner Opponent Round Difference Anker, Rolf 1800 WCM Берг, Анна 1900 1 100" in page


def test_a_crosstable_gives_each_round_its_opponent_colour_and_score(read, federation):
    page = read(f"/tournaments/{federation.winter.pk}/?view=crosstable")
    assert "1 Anker, Rolf 1800 4w 1 5b ½ 3w 1 2½" in page
    assert "4 WCM Берг, Анна 1900 1b 0 2w + 1" in page


def test_where_all_play_all_the_crosstable_is_a_grid(read, registry):
    first, second, third = (registry.player(rating) for rating in (1900, 1800, 1700))
    event = registry.tournament()
    registry.play(first, second, "1-0", event)
    registry.play(second, third, "1/2-1/2", event)
    registry.play(third, first, None, event)
    page = read(f"/tournaments/{event.pk}/?view=crosstable")
    assert "1 Player1, Test 1900 * 1 1 2 Player3, Test 1700 * ½ ½ 3 Player2, Test 1800 0 ½ ½" in page


def test_a_team_has_one_performance_over_all_its_games(read, federation):
    # The Pawns' three rated games: ½ against an average of 1767, and 17% is worth -273.
    assert " 3 1½ 0.83 1494" in read(f"/tournaments/{federation.winter.pk}/?view=teams")


def test_tournaments_are_found_by_name(read, federation):
    page = read("/tournaments/?q=winter")
    assert "Winter Open 10 January 2025 Harbour Standard 5 players" in page
    assert "Spring Cup" not in page


def test_a_link_from_a_player_opens_the_page_with_that_players_row(read, federation, monkeypatch):
    monkeypatch.setattr(tournaments, "ROWS", 2)
    page = read(f"/tournaments/{federation.winter.pk}/?player={federation.dahl.national_id}")
    assert "5 Dahl, Ida" in page
    assert "5–5 of 5" in page


@pytest.mark.parametrize("typed", ["северо-западного", "СЕВЕРО-западного (ю]ноши^"])
def test_a_tournament_is_found_in_any_letter_case(read, registry, typed):
    registry.tournament(name="Первенство Северо-Западного округа (Ю]ноши^)")
    assert "Первенство" in read("/tournaments/", query_params={"q": typed})
    assert "Первенство" not in read("/tournaments/", query_params={"q": "северо.западного"})
