from datetime import date

import pytest

from tests.elobook.formats.reports.samples import errors, games, only, pair, read, row, trf, warnings
from tournaments.rates import Rate

ANN, BOB = "Ash, Ann", "Birch, Bob"
ANN_WINS = [(1, ANN, BOB, "1-0")]


def test_a_report_by_the_standard_is_read_in_full():
    text = (
        "012 Spring Open\n022 Exampleton\n032 FRA\n042 2026/03/07\n052 2026/03/08\n062 2\n102 Cedar, Cy\n122 15+10\n"
        + "132".ljust(91)
        + "26/03/08\n"
        "001    1 wWIM Ash, Ann                          2210 FRA   900000001 2001/11/08  0.0    2     2 b 0\n"
        "001    2 m    Birch, Bob                                                         1.0    1     1 w 1\n"
    )
    tournament = only(text)
    assert read(text).findings == []
    assert (tournament.name, tournament.place, tournament.federation) == ("Spring Open", "Exampleton", "FRA")
    assert (tournament.start, tournament.end) == (date(2026, 3, 7), date(2026, 3, 8))
    assert (tournament.arbiter, tournament.minutes, tournament.rate) == ("Cedar, Cy", 25, Rate.RAPID)
    ann = tournament.players[0]
    assert (ann.line, ann.sex, ann.title, ann.rating, ann.federation) == (10, "F", "WIM", 2210, "FRA")
    assert (ann.fide_id, ann.birth_date) == ("900000001", date(2001, 11, 8))
    assert games(tournament) == [(1, BOB, ANN, "1-0")]
    assert tournament.games[0].date == date(2026, 3, 8)


@pytest.mark.parametrize(
    ("one", "other", "result"),
    [
        ("2 w =", "1 b =", "1/2-1/2"),
        ("2 w ½", "1 b ½", "1/2-1/2"),
        ("2 W 0", "1 B 1", "0-1"),
        ("0002 w 1", "0001 b 0", "1-0"),
        ("2 w +", "1 b -", "+-"),
        ("2 - -", "1 - +", "-+"),
        ("2 w -", "1 b -", "--"),
        ("2 w W", "1 b L", "W-L"),
        ("2 w d", "1 b d", "D-D"),
        ("2 w  ", "1 b  ", None),
    ],
)
def test_two_rows_make_one_game(one, other, result):
    assert games(only(trf(*pair(one, other)))) == [(1, ANN, BOB, result)]


@pytest.mark.parametrize(("white", "black"), ["BN", "bn", "ws"])
def test_french_and_german_colours_are_understood(white, black):
    assert games(only(trf(*pair(f"2 {black} 1", f"1 {white} 0")))) == [(1, BOB, ANN, "0-1")]


@pytest.mark.parametrize(
    ("cell", "bye"),
    [
        *[("0000 - H", "H"), ("0000 - h", "H"), ("0000 - =", "H"), ("H", "H"), ("0000 - U", "U")],
        *[("0000 - +", "F"), ("0000 - 1", "F"), ("0 - F", "F"), ("0000 -  ", "Z"), ("0000 - -", "Z"), ("-", "Z")],
    ],
)
def test_a_bye_has_no_opponent(cell, bye):
    assert games(only(trf(row(1, ANN, cell)))) == [(1, ANN, None, bye)]


@pytest.mark.parametrize("name", ["BYE", "bye", "(Bye)", "BYE, BYE", "Bye 2", "spielfrei", "Свободен"])
def test_a_pretend_player_is_neither_a_person_nor_an_opponent(name):
    tournament = only(trf(row(1, name, "2 w 0"), row(2, ANN, "1 b 1", "3 w 1"), row(3, BOB, "", "2 b 0")))
    assert [player.name for player in tournament.players] == [ANN, BOB]
    assert games(tournament) == [(1, ANN, None, "U"), (2, ANN, BOB, "1-0")]


def test_a_person_called_bye_is_a_person():
    assert games(only(trf(row(1, "Bye, Ola", "2 w 1"), row(2, BOB, "1 b 0")))) == [(1, "Bye, Ola", BOB, "1-0")]


@pytest.mark.parametrize(
    ("one", "other", "fault"),
    [
        ("2 w 1", "1 b 1", "4: Ash, Ann has “2 w 1” in round 1, but Birch, Bob has “1 b 1” (line 5)"),
        ("2 w 1", "", "the row of Birch, Bob (line 5) does not name them"),
        ("2 w 1", "1 w 0", "the same colour"),
        ("9 w 1", "", "no player has that start number"),
        ("0000 w 1", "", "no player has that start number"),
        ("1 w 1", "", "their own opponent"),
        ("2 w \0", "", "has “2 w ?” in round 1"),
        ("2 w 7", "", "not an opponent, a colour and a result"),
    ],
)
def test_rows_that_do_not_pair_up_are_errors(one, other, fault):
    assert fault in errors(trf(*pair(one, other)))


@pytest.mark.parametrize(
    ("record", "fault"),
    [
        (row(2, "Cedar, Cy"), "5: Start number 2 is also on line 6"),
        (row(3, ""), "6: A player has no name"),
        (row(3, "Cedar\x07"), "6: “Cedar?” has a control character"),
        (" " + row(3, "Cedar, Cy"), "6: This player's row has no start number"),
    ],
)
def test_a_faulty_player_is_an_error(record, fault):
    assert fault in errors(trf(*pair("", ""), record))


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        (trf(*pair(points="2.0")), "4: Ash, Ann has 2.0 points, but the results add up to 1."),
        (trf("062 6", *pair()), "4: The file states 6 players but lists 2."),
        (trf(*pair(rating="18x0")), "4: “18x0” is not a rating"),
        (trf(*pair(born="1990/13/45")), "4: “1990/13/45” is not a date"),
        (trf(*pair(id="77"), row(3, "Ashe, Anne", id="77")), "6: Ashe, Anne has the same id, 77, as Ash, Ann (line 4)"),
    ],
)
def test_what_loses_no_game_only_warns(text, warning):
    assert games(only(text)) == ANN_WINS
    assert warning in warnings(text)


def test_other_records_and_other_scoring_pass_without_a_word():
    others = ["062 2 (1)", "XXR 1", "XXS WW=3", "DAT x", "00A x", "### note", "123456789", "DDD SSSS sTTT NNNN", ""]
    assert read(trf(*others, *pair(points="3.0"))).findings == []


@pytest.mark.parametrize(
    ("written", "field", "value"),
    [
        *[({"sex": sex}, "sex", value) for sex, value in zip("mMfFwX", [*"MMFFF", ""], strict=True)],
        *[({"title": title}, "title", value) for title, value in [("g", "GM"), ("wf", "WFM"), ("1N", ""), ("NC", "")]],
        *[({"rating": rating}, "rating", None) for rating in ("0", "0000", "")],
        *[({"born": born}, "birth_date", date(1975, 2, 3)) for born in ("1975-02-03", "1975.02.03", "03.02.1975")],
        *[({"born": born}, "birth_year", 1975) for born in ("1975", "1975.  .", "1975/00/00", "03/02/1975")],
        ({"born": "03/02/1975"}, "birth_date", None),
        ({"born": "    .  ."}, "birth_year", None),
        ({"id": "0"}, "fide_id", ""),
        ({"id": "450138  "}, "fide_id", "450138"),
        ({"fed": "ST."}, "federation", ""),
    ],
)
def test_particulars_are_read_as_programs_write_them(written, field, value):
    assert getattr(only(trf(*pair(**written))).players[0], field) == value


@pytest.mark.parametrize("points", ["1.0", "1", ""])
@pytest.mark.parametrize("name", ["Béart, Inès", "Щукина, Юлия", "Ö"])
def test_a_name_padded_by_bytes_moves_no_column(name, points):
    record = row(1, "@" * len(name.encode()), "2 w 1", rating="1850", id="77", points=points)
    tournament = only(trf(record.replace("@" * len(name.encode()), name), row(2, BOB, "1 b 0")))
    assert games(tournament) == [(1, name, BOB, "1-0")]
    assert (tournament.players[0].rating, tournament.players[0].fide_id) == (1850, "77")


def test_a_name_may_start_a_column_late():
    assert games(only(trf(row(1, " " + ANN, "2 w 1"), row(2, BOB, "1 b 0")))) == ANN_WINS


@pytest.mark.parametrize("line_end", ["\r\n", "\r", "\r\r\n", "   \n"])
def test_line_ends_change_nothing(line_end):
    assert only(trf(*pair()).replace("\n", line_end)) == only(trf(*pair()))


def test_a_national_record_gives_the_national_id_and_rating():
    national = row(2, BOB, code="FRA", rating="1399", id="D50113", born="2012/00/00")
    bob = only(trf("172 NIDOF", *pair(), national)).players[1]
    assert (bob.national_id, bob.national_rating, bob.birth_year, bob.rating) == ("D50113", 1399, 2012, None)


@pytest.mark.parametrize(
    "record",
    [f"013 {'Rooks':32}   1    2", f"013 {'Rooks':32}    1     2", f"310   1 {'Rooks':32}{'12.0   3':>31}     1    2"],
)
def test_teams_are_read_however_their_numbers_are_spaced(record):
    assert [player.team for player in only(trf(*pair(), row(3, "Cedar, Cy"), record)).players] == ["Rooks", "Rooks", ""]
