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
        ("IA Jörg M. Müller (FIDE 1503014), Tor Dahl", "IA […] (FIDE […]), Tor Dahl"),
        ("Jörg Maria Müller Cup", "[…] Cup"),
        ('Jörg "Joggi" Müller', "[…]"),
        ("Jörg Müllers Turnier", "[…] Turnier"),
        ("Jo\u0308rg Mu\u0308ller", "[…]"),
        ("Судья: А. И. Петрова", "Судья: […]"),
        ("Петрова А.И., Сидоров Б.В.", "[…], Сидоров Б.В."),
        ("Анна Ивановна Петрова", "[…]"),
        ("Кубок Петровой Анны Ивановны 2025", "Кубок […] 2025"),
        ("Jörg Holm and Eva Müller", "Jörg Holm and Eva Müller"),
        ("Permit 15030145", "Permit 15030145"),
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
        ("K. Müller and Müllerpokal", "[…] and Müllerpokal"),
        ("Der Müllerpokal", "Der […]"),
        ("Jörg Mülelr Cup", "[…] Cup"),
    ],
)
def test_a_text_about_the_person_loses_each_name_the_birthday_and_the_id(text, left):
    assert MENTIONS.removed_from(text, is_about_them=True) == left


@pytest.mark.parametrize(
    ("text", "is_offered"),
    [("Müller Open", True), ("Müllerpokal", True), ("Mülelr", True), ("Id n-17", True), ("Jörg's Cup, round 7", False)],
)
def test_a_text_with_the_surname_a_word_like_it_or_a_telling_id_may_be_theirs(text, is_offered):
    assert Mentions(["Müller, Jörg"], national_ids=["N-17", "7"]).may_occur_in(text) == is_offered
