"""What looks like a game, a player or an id, and is not."""

import pytest

from elobook.formats.tables.options import Choices, ReadOptions
from tests.elobook.formats.reports.samples import errors, games, only, pair, pgn, read, row, trf, warnings
from tournaments.results import Result, turned

ANN, BOB = "Ash, Ann", "Birch, Bob"
BEGUN = pgn(Round="2")


@pytest.mark.parametrize(
    ("moves", "result"),
    [("1-0", "+-"), ("1. d4 {d5 was expected} 1-0", "+-"), ("1. d2-d4 1-0", "+-"), ("1. d4 d5 1-0", "1-0")],
)
def test_a_game_abandoned_before_both_have_moved_is_a_forfeit(moves, result):
    assert games(only(pgn(moves, Termination="Abandoned") + BEGUN))[0][3] == result


@pytest.mark.parametrize(
    ("answers", "result"), [({1: "played"}, "1-0"), ({0: "forfeit"}, "+-"), ({0: "forfeit", 1: "played"}, "1-0")]
)
def test_a_game_without_moves_among_others_waits_for_an_answer(answers, result):
    text = pgn("1-0") + BEGUN
    assert errors(text).startswith("1: Ash, Ann – Birch, Bob has a result but no moves")
    assert games(only(text, options=ReadOptions(Choices(without_moves=answers))))[0][3] == result


def test_in_a_file_of_tags_alone_only_an_abandoned_game_is_asked_about():
    assert [
        game.line for game in read(pgn("", Termination="abandoned") + pgn("", Round="2")).guesses.without_moves
    ] == [1]


@pytest.mark.parametrize(
    ("nobody", "score", "bye"),
    [("BYE", "*", "Z"), ("( half point bye )", "*", "H"), ("Full-point bye", "1-0", "F"), ("0", "1-0", "U")],
)
def test_a_bye_is_worth_what_the_file_says_and_no_more(nobody, score, bye):
    assert games(only(pgn(score, Black=nobody, Result=score) + BEGUN))[0] == (1, ANN, None, bye)


def test_a_player_called_bye_who_has_an_id_is_a_player():
    assert games(only(pgn(Black="Bye", BlackFideId="990002"))) == [(1, ANN, "Bye", "1-0")]


@pytest.mark.parametrize(
    ("records", "bye"),
    [
        (["BBU  0.5"], "H"),
        (["BBU  0.0"], "Z"),
        (["BBW  3.0", "BBU  1.0"], "H"),
        (["162  W 1.0    P 0.5"], "H"),
        (["BBU  1.0"], "U"),
    ],
)
def test_a_trf_says_what_the_pairings_bye_is_worth(records, bye):
    assert games(only(trf(row(1, ANN, "0000 - U"), *records))) == [(1, ANN, None, bye)]


@pytest.mark.parametrize(("white", "black", "result"), [("=", "0", "1/2-0"), ("0", "=", "0-1/2"), ("0", "0", "L-L")])
def test_a_penalty_result_is_kept_with_a_warning_and_is_not_a_played_game(white, black, result):
    text = trf(*pair(f"2 w {white}", f"1 b {black}"))
    assert games(tournament := only(text)) == [(1, ANN, BOB, result)]
    assert not tournament.games[0].result.is_played
    assert "kept, but not rated" in warnings(text)


@pytest.mark.parametrize("result", [result for result in Result if not result.is_bye])
def test_a_result_seen_from_the_other_side_exchanges_the_points(result):
    assert (turned(result).half_points, turned(result).is_penalty) == (result.half_points[::-1], result.is_penalty)


@pytest.mark.parametrize(("written", "fide_id"), [("03/04/1999", ""), ("1.23E+07", ""), ("'00990011'", "00990011")])
def test_an_id_is_left_out_only_with_a_warning(written, fide_id):
    text = trf(*pair(id=written))
    assert (only(text).players[0].fide_id, "is not an id" in warnings(text)) == (fide_id, not fide_id)


@pytest.mark.parametrize(
    ("codes", "kept"), [("CAT MAD VAL", "- - -"), ("ESP FRA POR CAT", "ESP FRA POR -"), ("MAD MAD", "MAD MAD")]
)
def test_provinces_are_not_federations(codes, kept):
    text = trf(*(row(number, f"Player {number}", fed=code) for number, code in enumerate(codes.split(), start=1)))
    assert [player.federation or "-" for player in only(text).players] == kept.split()
    assert ("provinces" in warnings(text)) == ("-" in kept)
