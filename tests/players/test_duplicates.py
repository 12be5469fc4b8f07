import random
from datetime import date

import pytest

from players import duplicates
from players.merge import anonymise
from players.models import Ground, Player, Resemblance
from players.register import Details, register, update


def suggested():
    return set(Resemblance.objects.values_list("older", "newer", "ground"))


def pair(players, *grounds):
    return {(players[0].pk, players[1].pk, ground) for ground in grounds}


@pytest.mark.parametrize("most_to_follow", [0, 100])
def test_records_are_paired_as_they_are_registered(add, monkeypatch, most_to_follow):
    monkeypatch.setattr(duplicates, "MOST_TO_FOLLOW", most_to_follow)
    name = add("Anker, Rolf", birth_year=1950), add("Rolf Anker")
    year = add("Иванов Сергей Петрович", birth_year=1990), add("Ivanov, Sergei", birth_year=1990)
    day = add("Holm, Kristine", birth_date=date(2011, 5, 17)), add("Hlom, Kristine", birth_date=date(2011, 5, 17))
    assert suggested() == pair(day, Ground.BIRTH_DATE) | pair(year, Ground.BIRTH_YEAR) | pair(name, Ground.NAME)


def test_twins_and_namesakes_known_to_differ_are_not_suggested(add):
    add("Holm, Eva", birth_date=date(2011, 5, 17)), add("Holm, Ida", birth_date=date(2011, 5, 17))
    add("Anker, Rolf", birth_year=1950), add("Anker, Rolf", birth_year=1980)
    add("Berg, Jon", fide_id=1), add("Berg, Jon", fide_id=2)
    assert suggested() == set()


def test_a_change_of_details_makes_and_unmakes_a_pair(add, by):
    both = add("Anker, Rolf", birth_year=1950), add("Berg, Jon", birth_year=1950)
    for details, expected in [
        (Details("Anker, Rolf", birth_year=1950), pair(both, Ground.BIRTH_YEAR)),
        (Details("Anker, Rolf", birth_year=1951), set()),
        (Details("Dahl, Tor"), pair(both, Ground.NAME)),
    ]:
        update({both[1].pk: details._replace(national_id=both[1].national_id)}, by)
        assert suggested() == expected
    anonymise(both[0], by)
    assert suggested() == set()


def test_a_name_that_seven_share_says_nothing(add):
    for _each in range(6):
        add("Li, Wei")
    assert len(suggested()) == 15
    add("Li, Wei")
    assert suggested() == set()


def test_following_each_change_finds_what_comparing_everyone_does(db, by, monkeypatch):
    chance = random.Random(1)

    def someone():
        name = f"{chance.choice(['Anker', 'Ancker', 'Holm', 'Hlom', 'Berg', 'Dahl'])}, {chance.choice(given)}"
        born = chance.choice([None, date(2011, 5, 17), date(2011, 6, 1), date(1980, 1, 2)])
        return Details(name, sex=chance.choice(["", "M", "F"]), birth_date=born)

    given = ["Rolf", "Kim Eva", "Eva", "Tor", ""]
    for _batch in range(8):
        register([someone() for _each in range(4)], by)
    for player in Player.objects.order_by("pk")[:8]:
        update({player.pk: Details.of(player)._replace(name=someone().name, sex=someone().sex)}, by)
    followed = suggested()
    monkeypatch.setattr(duplicates, "MOST_TO_FOLLOW", 0)
    duplicates.recheck([player.pk])
    assert followed == suggested()
    assert {ground for *_pair, ground in followed} == set(Ground)
