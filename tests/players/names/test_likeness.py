import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from players.names.likeness import Likeness, likeness
from players.names.words import index_keys

SAME = [
    ("Anker, Rolf", "ROLF  ANKER"),
    ("Müller, Jörg", "Mueller,Joerg"),
    ("Müller, Jörg", "Mu\u0308ller Jo\u0308rg"),
    ("Müller, Jörg", "Muller Jorg"),
    ("Sæther, Bjørn Åge", "Saether, Bjoern Aage"),
    ("O’Brien, Seán", "Sean OBrien"),
    ("Lund-Holm, Eva", "Eva Lund Holm"),
    ("Šarić, Đuro", "Saric, Djuro"),
    ("Щербаков, Юрий", "Scherbakov, Yuri"),
    ("Кузнецов Александр", "Kuznetsov, Alexander"),
    ("Хомяков, Фёдор Ильич", "Khomyakov, Fyodor Ilyich"),
    ("Жуков, Евгений Петрович", "Zhukov, Yevgeny"),
    ("Чехова, Татьяна", "Tschechowa, Tatjana"),
    ("Nikolayev, Sergei", "Nikolaev, Sergei"),
    ("Dvořák, Jiří", "Dvorák, Jirí"),
    ("Ţurcanu, Ştefan", "Țurcanu, Ștefan"),
    ("Фёдоров, Пётр", "Федоров Петр"),
    ("Жданов, Вадим", "Żdanow, Wadim"),
    ("Сорокин, Сергей", "Copoкин, Cepгeй"),
    ("Sorokin, Sergey", "Sоrоkin, Sеrgеy"),
    ("Anker, Rolf", "Dr. Anker, Rolf (U14)"),
    ("van der Berg, Jan", "Berg, Jan van der"),
    ("García López, Juan", "Juan Garcia Lopez"),
]


@pytest.mark.parametrize(("one", "other"), SAME)
def test_spellings_of_one_name_are_the_same(one, other):
    assert likeness(one, other) == Likeness.SAME


@pytest.mark.parametrize(
    ("one", "other", "expected"),
    [
        ("Nikolaev, Sergei", "Nikolaev, Sergey", Likeness.VARIANT),
        ("Nowak, Paweł", "Nowak, Pavel", Likeness.VARIANT),
        ("Чехова, Наталья", "Чехова, Наталия", Likeness.VARIANT),
        ("Чехова, Наталья", "Chekhova, Natalia", Likeness.VARIANT),
        ("Kováč, Ján", "Kováč, Jan", Likeness.VARIANT),
        ("Weiss, Hans", "Weiss, Hans J.", Likeness.VARIANT),
        ("Anker, R.", "Anker, Rolf", Likeness.SHORTENED),
        ("Anker, Rolf", "Anker, Rolf Erik", Likeness.SHORTENED),
        ("Xiaoming Wang", "Wang, Xiao Ming", Likeness.SHORTENED),
        ("Meier, Jens", "Meyer, Jens", Likeness.SOUNDS_SAME),
        ("Köhler, Sören", "Köhler, Søren", Likeness.SOUNDS_SAME),
        ("张 伟", "章 伟", Likeness.SOUNDS_SAME),
        ("Царев, Иван", "Karev, Ivan", Likeness.SOUNDS_SAME),
        ("Зданов, Вадим", "Żdanow, Wadim", Likeness.SOUNDS_SAME),
        ("Сисов, Иван", "Šišov, Ivan", Likeness.SOUNDS_SAME),
        ("Bauer, Jens", "Baur, Jens", Likeness.SIMILAR),
        ("Махов, Иван", "Makov, Ivan", Likeness.SOUNDS_SAME),
        ("García López, Juan", "López García, Juan", Likeness.SOUNDS_SAME),
        ("Li, Xiao Ming", "Li, Ming Xiao", Likeness.SOUNDS_SAME),
        ("Martin, Thomas", "Thomas, Martin", Likeness.SHORTENED),
        ("Karthik, V.", "Karthik, V. S.", Likeness.SHORTENED),
        ("Максимович Иван Петрович", "Петрович Иван", Likeness.SHORTENED),
        ("Wang, Lee", "Vang, Lee", Likeness.SIMILAR),
        ("Meier, J.", "Meyer, Jens", Likeness.SIMILAR),
        ("Li, Yi", "Li, Ji", Likeness.SIMILAR),
        ("Hu, Ying", "Hu, Jing", Likeness.SIMILAR),
        ("Jiang, Wei", "Yang, Wei", Likeness.SIMILAR),
        ("Berg, Daniel", "Berg, Daniela", Likeness.SIMILAR),
        ("Anker", "Anker, Rolf", Likeness.SIMILAR),
        ("Anker, Rolf", "Anker, Eva", Likeness.DIFFERENT),
        ("Иванов Иван Петрович", "Иванов Иван Сергеевич", Likeness.DIFFERENT),
        ("Player 1001", "Player 101", Likeness.DIFFERENT),
        ("A. R.", "Anker, Rolf", Likeness.DIFFERENT),
    ],
)
def test_other_names_are_graded(one, other, expected):
    assert likeness(one, other) == likeness(other, one) == expected


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.text())
def test_any_text_gives_a_few_plain_index_keys(name):
    keys = index_keys(name)
    assert len(keys) <= 14
    assert set("".join(keys)) <= set("abcdefghijklmnopqrstuvwxyz0123456789 ")
