from datetime import date

from players.duplicates import Ground, likely_duplicates
from players.merging import absorb


def test_the_likeliest_pairs_come_first(add, by):
    name = add("Anker, Rolf", birth_year=1950), add("Rolf Anker")
    year = add("Иванов Сергей Петрович", birth_year=1990), add("Ivanov, Sergei", birth_year=1990)
    day = add("Holm, Kristine", birth_date=date(2011, 5, 17)), add("Hlom, Kristine", birth_date=date(2011, 5, 17))
    assert likely_duplicates() == [(*day, Ground.BIRTH_DATE), (*year, Ground.BIRTH_YEAR), (*name, Ground.NAME)]
    absorb(*day, by)
    assert likely_duplicates(1) == [(*year, Ground.BIRTH_YEAR)]


def test_twins_and_namesakes_known_to_differ_are_not_suggested(add):
    add("Holm, Eva", birth_date=date(2011, 5, 17)), add("Holm, Ida", birth_date=date(2011, 5, 17))
    add("Anker, Rolf", birth_year=1950), add("Anker, Rolf", birth_year=1980)
    add("Berg, Jon", fide_id=1), add("Berg, Jon", fide_id=2)
    assert likely_duplicates() == []
