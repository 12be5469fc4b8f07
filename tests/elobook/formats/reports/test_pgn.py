from datetime import date

import pytest

from tests.elobook.formats.reports.samples import errors, games, only, pgn

ANN, BOB = "Ash, Ann", "Birch, Bob"


@pytest.mark.parametrize("moves", ["", "1. e4 e5 1-0", '1. e4 {as in [White "Cedar"] before} e5 1-0'])
def test_games_are_read_by_their_tags_alone(moves):
    text = pgn(moves, Round="9.5") + pgn(moves, Round="10.1", White=BOB, Black="ash,ann", Result="1/2-1/2")
    assert games(only(text)) == [(9, ANN, BOB, "1-0"), (10, BOB, ANN, "1/2-1/2")]


def test_a_broadcast_gives_particulars_but_no_name_or_days():
    first = pgn(Event="Round 1: Ash - Birch", WhiteElo="2210", WhiteFideId="900001", WhiteTitle="WIM")
    tournament = only(first + pgn(Event="Round 2: Ash - Birch", Round="2", Date="2026.03.07"))
    ann = tournament.players[0]
    assert (ann.rating, ann.fide_id, ann.title) == (2210, "900001", "WIM")
    assert (tournament.name, tournament.start) == ("", None)


def test_dated_games_give_the_first_and_last_day():
    tournament = only(pgn(Date="2026.03.08") + pgn(Date="2026.03.07", Round="2"))
    assert (tournament.name, tournament.start, tournament.end) == ("Spring Open", date(2026, 3, 7), date(2026, 3, 8))


def test_unknown_rounds_and_dates_stay_unknown():
    tournament = only(
        (pgn(White="Иванов Иван", Black="Петров Пётр", Round="?", Date="2026.??.??") * 2).encode("cp1251")
    )
    assert games(tournament) == [(None, "Иванов Иван", "Петров Пётр", "1-0")] * 2
    assert tournament.start is None


def test_the_games_of_a_knockout_match_are_rounds_of_their_own():
    assert [game.round for game in only(pgn(Round="1.1") + pgn(Round="1.2")).games] == [1, 2]


def test_namesakes_are_told_apart_by_their_ids():
    assert len(only(pgn(Black=ANN, WhiteFideId="1", BlackFideId="2")).players) == 2
    assert "is both White and Black" in errors(pgn(Black=ANN))


@pytest.mark.parametrize(
    ("tags", "game"),
    [
        ({"Result": "*"}, (1, ANN, BOB, None)),
        ({"Termination": "Unplayed"}, (1, ANN, BOB, "+-")),
        ({"Variant": "Chess960"}, (1, ANN, BOB, "W-L")),
        ({"Black": "BYE"}, (1, ANN, None, "U")),
    ],
)
def test_what_was_not_played_at_chess_is_not_rated(tags, game):
    assert games(only(pgn(**tags))) == [game]


def test_every_fault_is_reported_in_one_pass():
    found = errors(pgn() + pgn(Black="Cedar, Cy") + pgn(Round="2", Result="2-0") + pgn(Black="?"))
    assert "9: Ash, Ann is in two games of round 1: here and on line 1" in found
    assert "17: “2-0” is not a result" in found
    assert "25: This game does not name both players" in found
