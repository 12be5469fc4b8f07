import pytest

from tests.tournaments.formats.samples import errors, only, pair, trf
from tournaments.formats.findings import Unreadable
from tournaments.formats.text import decode

WESTERN = [
    "Müller;" + "½-½ " * 30,
    "Müller, Jürgen;Béart, Inès",
    "Ó Díg, Seán;Smith",
    "Muñoz;Åberg, Søren",
    "Groß;D’Arcy",
    "Éa;Smith",
    "Ash;½-½",
    "½;½",
]
RUSSIAN = ["Иванов Иван;Петрова Анна", "ЩУКИН ЮРИЙ;ФЁДОРОВ ПЁТР", "Ли Ян;Ким Олег", "Иванов Иван;Smith", "Ким;Smith"]


@pytest.mark.parametrize(
    ("names", "encoding"),
    [
        *[(names, "cp1252") for names in WESTERN],
        *[(names, "cp1251") for names in RUSSIAN],
        *[(names, "utf-8") for names in [*WESTERN, *RUSSIAN, "Inès,王伟;Müller"]],
        (RUSSIAN[0], "utf-16"),
        (WESTERN[0], "utf-8-sig"),
    ],
)
@pytest.mark.parametrize("plain_rows", [0, 3, 5000])
def test_names_come_through_in_each_encoding(names, encoding, plain_rows):
    plain = "Brown Ann;Smith Joe;1-0\n" * plain_rows
    text = f"white;black;result\n{plain}{names};1-0\n{plain}"
    assert decode(text.encode(encoding)) == text


def test_bytes_in_none_of_the_encodings_are_refused():
    with pytest.raises(Unreadable, match="Save it as UTF-8"):
        decode("Müller".encode("cp1252"), ["utf_8"])


@pytest.mark.parametrize(("name", "encoding"), [("Dvořák", "cp1250"), ("Γιώργος", "cp1253"), ("Ян", "cp1251")])
def test_an_installation_with_one_encoding_reads_that_and_unicode(name, encoding):
    assert {decode(name.encode(each), [encoding]) for each in (encoding, "utf-8", "utf-16")} == {name}


@pytest.mark.parametrize(
    "source",
    [
        "white;black;result\nÇàéöåâ Ý.;Smith;1-0\n",
        "event;white;black;result\nÊóáîê 2026;Ash;Smith;1-0\n",
        trf(*pair(), "102 Èâàíîâ"),
    ],
)
def test_cyrillic_that_was_taken_for_western_text_is_refused(source):
    assert "has garbled letters" in errors(source)


def test_names_full_of_accents_are_not_taken_for_garbled():
    players = only("white;black;result\nSæþór Guðþórsson;Ó Díg, É.Á.;1-0\nJÄÄSKELÄINEN;Þórð Ööpik;1-0\n").players
    assert len(players) == 4
