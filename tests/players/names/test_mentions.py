import datetime

import pytest

from players.names.mentions import Mentions

MENTIONS = Mentions(["Müller, Jörg", "Петрова, Анна", "O'Brien, Pat"], [datetime.date(2011, 3, 4)], [1503014])


@pytest.mark.parametrize(
    ("text", "left"),
    [
        ("Cup of Jörg Müller, 2025", "Cup of […], 2025"),
        ("MUELLER, JORG won", "[…] won"),
        ("muller_jorg.trf", "[…].trf"),
        ("Партия Анны Петровой", "Партия […]"),
        ("Anna Petrova", "[…]"),
        ("Müller Memorial on 2011-03-04", "Müller Memorial on 2011-03-04"),
        ("Pat Müller", "Pat Müller"),
        ("IA J. Müller and Müller,J", "IA […] and […]"),
        ("Müller J league, K. Müller", "Müller J league, K. Müller"),
        ("Pat OBrien", "[…]"),
    ],
)
def test_any_text_loses_only_the_whole_name(text, left):
    assert MENTIONS.removed_from(text) == left


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("van der Berg, Jan", "Jan van der Wiel"),
        ("Berg, Anna Maria", "Anna Maria Holm"),
        ("Иванов Иван Петрович", "Сидоров Иван Петрович"),
        ("Berg, S.", "Berg Open"),
        ("Berg,", "Berg Open"),
    ],
)
def test_anothers_name_that_shares_some_words_is_left(name, text):
    assert Mentions([name]).removed_from(text) == text


@pytest.mark.parametrize(
    ("text", "left"),
    [
        ("Müller's game with Berg", "[…]'s game with Berg"),
        ("born 4.3.2011, not 14.3.2011", "born […], not 14.3.2011"),
        ("Петрова родилась 4 марта 2011", "[…] родилась […]"),
        ("FIDE id 1503014", "FIDE id […]"),
        ("O'Brien was patient", "[…] was patient"),
    ],
)
def test_a_text_about_the_person_loses_each_name_the_birthday_and_the_id(text, left):
    assert MENTIONS.removed_from(text, is_about_them=True) == left
