"""Past lists without ids, in which several people have one name."""

import random

import pytest

from elobook.operations.lists.run import BadList
from players.models import Club, Player
from ratings.models import ARCHIVE, CURRENT, Standing
from ratings.rules.months import parse_month, spell_month
from tests.elobook.operations.lists.sheets import take

pytestmark = pytest.mark.django_db
FIRST = parse_month("2015-01")


def archive(number, *rows, name="Berg, Ola", **answers):
    """Each row is a club and a rating. Gives how many rows were asked about."""
    sheet = "name;club;rating" + "".join(f" / {name};{club};{rating}" for club, rating in rows)
    answers = {int(line[1:]): answer for line, answer in answers.items()}
    return len(take(sheet, spell_month(FIRST + number), archive=True, answers=answers).found.queries)


def histories():
    """Each player's ratings, as they changed."""
    stored = Standing.objects.filter(series=ARCHIVE, revision_to=CURRENT, rating__gt=0).order_by("month_from")
    return [[one.rating for one in stored.filter(player=player)] for player in Player.objects.order_by("pk")]


def test_namesakes_are_followed_by_club_and_rating_whatever_their_order():
    chance, truth = random.Random(1), [[1500], [1510], [2000]]
    archive(0, ("North", 1500), ("South", 1510), ("North", 2000))
    for number in range(1, 12):
        for ratings in truth:
            ratings.append(ratings[-1] + chance.choice([-30, -10, 20, 40]))
        rows = [(club, ratings[-1]) for club, ratings in zip(("North", "South", "North"), truth, strict=True)]
        assert archive(number, *chance.sample(rows, 3)) == 0
    assert histories() == truth
    assert not Club.objects.exists()


def test_a_namesake_who_arrives_moves_club_pauses_and_returns_needs_no_question():
    archive(0, ("North", 1500))
    archive(1, ("South", 1490), ("North", 1530))
    archive(2, ("West", 1495), ("North", 1700))
    archive(3, ("North", 1710))
    archive(4, ("North", 1720), ("West", 1480))
    assert histories() == [[1500, 1530, 1700, 1710, 1720], [1490, 1495, 1480]]


def test_an_arrival_too_close_to_call_is_asked_about_once():
    archive(0, ("", 1500))
    with pytest.raises(BadList, match="nothing tells them apart"):
        archive(1, ("", 1480), ("", 1530))
    assert archive(1, ("", 1480), ("", 1530), _2="new", _3="same") == 2
    assert archive(2, ("", 1545), ("", 1470)) == 0
    assert histories() == [[1500, 1530, 1545], [1480, 1470]]


def test_todays_namesakes_are_asked_about_for_the_first_list_alone():
    take("id;name / 1;Berg, Ola / 2;Berg, Ola")
    assert archive(0, ("Old", 1500), _2="same:2") == 1
    assert archive(1, ("Old", 1520)) + archive(2, ("New", 1530)) == 0
    assert histories() == [[], [1500, 1520, 1530]]


@pytest.mark.parametrize("answer", ["same", "new"])
def test_another_spelling_is_asked_about_for_the_first_list_alone(answer):
    take("id;name / 1;Berg, Olav")
    assert [archive(number, ("Old", 1500 + number), _0=answer) for number in range(3)] == [1, 0, 0]
    assert histories()[-1] == [1500, 1501, 1502]


def test_a_former_name_under_an_id_is_asked_about_once():
    take("id;name / 1;Holm, Eva")
    sheet = "id;name;rating / 1;Berg, Eva;1500"
    take(sheet, "2015-01", archive=True, answers={2: "same"})
    assert not take(sheet, "2015-02", archive=True).found.queries


def test_a_list_with_namesakes_imported_again_changes_nothing():
    sheet = "name;rating / Berg, Ola;1500 / Berg, Ola;1500 / Berg, Ola;1510 / Berg, Ola; / Berg, Ola;"
    take(sheet, "2015-01", archive=True)
    assert not take(sheet, "2015-01", archive=True).changes_something
