from datetime import date

import pytest

from players.clubs import move_to_clubs
from players.matching.match import Doubt, match_people
from players.matching.remembered import remember_choices
from players.matching.values import Person
from players.merge import absorb, anonymise
from players.register import Details, register
from tests.players.names.test_likeness import SAME
from tests.players.records import save_player

NAME = "Anker, Rolf"


def verdict(name=NAME, ratings=None, ids=None, **said):
    (match,) = match_people([Person(name, **said)], ids=ids, ratings_of=lambda keys: ratings or {})
    return match.player or match.doubt


@pytest.fixture
def namesakes(add, by):
    father, son = add(NAME, "1", birth_date=date(1960, 3, 4)), add(NAME, "2", birth_date=date(1990, 5, 6))
    move_to_clubs({father.pk: "North", son.pk: "South"}, None, by)
    return father.pk, son.pk


@pytest.mark.parametrize(("one", "other"), SAME + [pair[::-1] for pair in SAME])
def test_the_only_player_of_a_name_is_matched_in_any_spelling(add, one, other):
    assert add(one).pk == verdict(other)


def test_a_stranger_is_unknown(add):
    add(NAME)
    assert match_people([Person("Anker, Eva")])[0].is_unknown


@pytest.mark.parametrize(
    ("said", "doubt"),
    [
        ({"name": "Berg, Eva", "national_id": "1"}, Doubt.ID_OF_OTHER_NAME),
        ({"name": "Berg, Eva", "fide_id": "500"}, Doubt.ID_OF_OTHER_NAME),
        ({"national_id": "1", "birth_year": 1991}, Doubt.OTHER_BIRTH),
        ({"national_id": "1", "fide_id": "501"}, Doubt.IDS_DISAGREE),
        ({"national_id": "9"}, Doubt.OTHER_ID),
        ({"fide_id": "501"}, Doubt.OTHER_ID),
        ({"birth_year": 2010}, Doubt.OTHER_BIRTH),
        ({"federation": "SWE"}, Doubt.OTHER_DETAILS),
        ({"federation": "SWE", "birth_year": 1990}, Doubt.OTHER_DETAILS),
        ({"name": "Anker, R."}, Doubt.SIMILAR_NAME),
        ({"name": "Ankre, Rolf", "birth_year": 1990}, Doubt.SIMILAR_NAME),
    ],
)
def test_a_row_that_disagrees_is_put_to_the_officer(add, said, doubt):
    player = add(NAME, "1", fide_id=500, birth_year=1990, federation="NOR")
    (match,) = match_people([Person(**{"name": NAME} | said)])
    assert (match.player, match.doubt, match.candidates) == (None, doubt, (player.pk,))


def test_an_initial_needs_more_than_a_twin_would_share(add):
    key = add(NAME, birth_date=date(1990, 3, 4)).pk
    assert verdict("Anker R", birth_date=date(1990, 3, 4)) == Doubt.SIMILAR_NAME
    assert verdict("Anker R", birth_year=1990, rating=1810, ratings={key: 1800}) == key


@pytest.mark.parametrize(
    ("one", "other"), [("Jon", "Jens"), ("Paul", "Philipp"), ("Karim", "Khalid"), ("Olaf", "Oumar"), ("Tim", "Tsvetan")]
)
def test_an_initial_finds_everyone_it_may_stand_for(add, one, other):
    keys = {add(f"Meier, {given}").pk for given in (one, other)}
    assert set(match_people([Person(f"Meier, {one[0]}.")])[0].candidates) == keys


def test_a_name_that_only_sounds_the_same_needs_more_than_the_birth_year(add):
    key = add("Meier, Jens", birth_date=date(2014, 3, 4)).pk
    assert verdict("Meyer, Jens", birth_year=2014) == Doubt.SIMILAR_NAME
    assert verdict("Meyer, Jens", birth_date=date(2014, 3, 4)) == key


@pytest.mark.parametrize("name", ["Nowak, Pavel", "Nowak, Paweł J."])
def test_another_form_of_the_given_name_or_an_added_initial_needs_a_second_fact(add, name):
    key = add("Nowak, Paweł", birth_year=1990).pk
    assert verdict(name) == Doubt.SIMILAR_NAME
    assert verdict(name, birth_year=1990) == verdict(name, rating=1810, ratings={key: 1800}) == key


@pytest.mark.parametrize(
    ("row", "meant", "relative"),
    [("Berg, Michael", "Berg, Michael", "Berg, Michaela"), ("Schafer, Jens", "Schäfer, Jens", "Schaffer, Jens")],
)
def test_a_name_that_may_be_anothers_cut_short_or_mistyped_needs_a_second_fact(add, row, meant, relative):
    key = add(meant, birth_year=1990).pk
    assert verdict(row) == key
    add(relative, birth_year=2001)
    assert (verdict(row), verdict(row, birth_year=1990)) == (Doubt.SIMILAR_NAME, key)


def test_an_id_is_found_with_or_without_its_leading_zeros(add):
    key = add(NAME, "0042").pk
    assert verdict("42", name_may_be_id=True) == verdict("Anker, R.", national_id="42") == key


def test_an_id_in_a_spelling_that_was_accepted_is_never_asked_about_again(add, by):
    key = add("Иванов, Александр", "7", birth_year=1990).pk
    assert verdict("Ivanov, Sasha", national_id="7") == Doubt.ID_OF_OTHER_NAME
    remember_choices([(Person("Ivanov, Sasha", club="North"), key)], by)
    add("Ivanov, Sasha", "8")
    assert verdict("Sasha IVANOV", national_id="7", club="South", birth_year=1990) == key
    remember_choices([(Person("Ivanov, Sasha", national_id="7", birth_year=1909, club="North"), key)], by)
    assert verdict("Ivanov, Sasha", national_id="7", birth_year=1909, club="South") == key


def test_a_middle_name_left_out_needs_more_than_the_birth_year(add):
    born = date(1990, 5, 6)
    assert add("Anker, Rolf Erik", birth_date=born).pk == verdict(birth_date=born)
    assert verdict(birth_year=1990) == Doubt.SIMILAR_NAME


def test_exchanged_fields_need_only_the_birth_year(add):
    assert add("Rolf, Anker", birth_year=1990).pk == verdict(birth_year=1990)


def test_a_name_of_one_word_may_be_anyones_surname(add):
    assert add("Anker").pk == verdict("Anker")
    add(NAME)
    assert verdict("Anker") == Doubt.NAMESAKES


def test_a_beginner_is_not_taken_for_a_master_of_that_name(add):
    key = add(NAME, birth_year=1990).pk
    assert verdict(rating=1450, ratings={key: 2300}) == Doubt.OTHER_RATING
    assert verdict(rating=1450, birth_year=1990, ratings={key: 2300}) == key
    assert verdict(rating=2000, ratings={key: 2300}) == key


def test_a_name_alone_is_not_put_on_a_guest(add):
    key = add(NAME, federation="SWE", is_guest=True).pk
    assert (verdict(), verdict(federation="SWE")) == (Doubt.GUEST, key)


def test_a_name_alone_is_not_put_on_one_who_had_left(add):
    key = add(NAME, left_on=date(2020, 5, 1)).pk
    assert (verdict(plays_on=date(2025, 1, 1)), verdict(plays_on=date(2019, 1, 1))) == (Doubt.LEFT, key)


def test_an_id_forgives_no_slip_of_the_name_where_the_sex_or_birthday_differs_too(add):
    add("Berg, Daniel", "1", sex="M", birth_date=date(2014, 3, 4))
    for said in ({"sex": "F"}, {"birth_date": date(2014, 9, 9)}):
        assert verdict("Berg, Daniela", national_id="1", **said) == Doubt.ID_OF_OTHER_NAME


def test_a_pick_for_one_name_says_nothing_of_its_lookalike(add, by):
    danish, swedish = add("Köhler, Søren"), add("Köhler, Sören")
    remember_choices([(Person("Köhler, Søren"), danish.pk)], by)
    assert (verdict("Søren Köhler"), verdict("Sören Köhler")) == (danish.pk, swedish.pk)


def test_an_id_forgives_a_slip_unless_the_name_is_another_players(add):
    assert add("Berg, Daniel", "1").pk == verdict("Berg, Daniela", national_id="1")
    add("Berg, Daniela", "2")
    assert verdict("Berg, Daniela", national_id="1") == Doubt.ID_OF_OTHER_NAME


def test_national_ids_in_the_fide_column_are_noticed(add):
    player, _other = add(NAME, "17"), add("Berg, Eva", "18", fide_id=17)
    known, new = match_people([Person(NAME, fide_id="17"), Person("Dahl, Ida", fide_id="19")])
    assert (known.player, new.national_id, new.fide_id) == (player.pk, "19", None)
    assert verdict(fide_id="17", ids="fide") == Doubt.ID_OF_OTHER_NAME


def test_a_cell_may_be_an_id_or_a_name(add):
    player = add(NAME, "17", fide_id=1500123)
    assert [verdict(cell, name_may_be_id=True) for cell in ("17", NAME, "1500123", "18")] == [player.pk] * 3 + [None]


def test_old_names_and_ids_still_match_but_an_erased_id_does_not(add, by):
    keep, drop = add("Berg, Eva", "1", fide_id=5), add("Holm, Eva", "2", fide_id=6)
    keep.name = "Dahl, Eva"
    save_player(keep, by)
    absorb(keep, drop, by)
    assert verdict("Eva Berg") == verdict("Eva Holm") == keep.pk
    assert verdict("Eva Holm", national_id="2", fide_id="6") == keep.pk
    anonymise(keep, by)
    assert verdict("2", name_may_be_id=True) == Doubt.ERASED


def test_namesakes_are_told_apart_by_id_birth_club_or_rating(namesakes):
    father, son = namesakes
    ratings = {father: 2100, son: 1600}
    assert verdict() == verdict(rating=1850, ratings=ratings) == Doubt.NAMESAKES
    assert verdict(national_id="2") == verdict(birth_year=1990) == verdict(club="South II") == son
    assert verdict(rating=2080, ratings=ratings) == father
    assert verdict(club="South", rating=2100, ratings=ratings) == Doubt.NAMESAKES


def test_a_namesake_of_whom_nothing_is_known_is_neither_chosen_nor_ruled_out(add):
    known, _blank = add(NAME, birth_date=date(1960, 3, 4)), add(NAME)
    assert verdict(birth_year=1990) == verdict(birth_year=1960) == Doubt.NAMESAKES
    assert verdict(rating=2000, ratings={known.pk: 2000}) == Doubt.NAMESAKES
    assert verdict(birth_date=date(1960, 3, 4)) == known.pk


def test_two_rows_of_a_section_never_become_one_player(add):
    player = add(NAME)
    rows = [Person(NAME), Person("Rolf Anker"), Person(NAME, section=1), *[Person("New", national_id="7")] * 2]
    outcomes = [match.player or match.doubt for match in match_people(rows)]
    assert outcomes == [Doubt.TWICE, Doubt.TWICE, player.pk, Doubt.TWICE, Doubt.TWICE]


def test_two_newcomers_who_share_an_id_are_both_new_and_neither_gets_it(db):
    matches = match_people([Person("Berg, Eva", fide_id="7"), Person("Berg, Jon", fide_id="7")])
    assert [(match.is_unknown, match.fide_id) for match in matches] == [(True, None)] * 2


def test_a_remembered_spelling_holds_until_a_lookalike_is_registered(add, by):
    player = add(NAME)
    remember_choices([(Person("Ankre, Rolf"), player.pk)], by)
    assert verdict("Ankre, Rolf") == player.pk
    add("Ankre, Rolf")
    assert verdict("Ankre, Rolf") == Doubt.CHOSEN_BEFORE


def test_a_pick_between_namesakes_is_only_suggested_for_a_bare_name(namesakes, by):
    father, son = namesakes
    remember_choices([(Person(NAME), son)], by)
    (match,) = match_people([Person(NAME)])
    assert (match.doubt, match.candidates) == (Doubt.CHOSEN_BEFORE, (son, father))


@pytest.mark.parametrize("said", [{"club": "Old Boys"}, {"national_id": "77"}])
def test_a_pick_holds_for_the_same_team_or_id_until_it_is_contradicted(namesakes, by, said):
    father, son = namesakes
    remember_choices([(Person(NAME, **said), son)], by)
    assert verdict(**said) == son
    assert verdict(birth_year=1960, club="Old Boys") == father
    remember_choices([(Person(NAME, **said), father)], by)
    assert verdict(**said) == Doubt.CHOSEN_BEFORE


def test_a_league_takes_a_fixed_number_of_queries(by, django_assert_max_num_queries):
    keys = list(register([Details(f"Player {number}") for number in range(1728)], by))
    with django_assert_max_num_queries(12):
        matches = match_people([Person(f"{number} player") for number in range(1728)])
    assert [match.player for match in matches] == keys
