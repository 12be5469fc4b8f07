import pytest

from elobook.formats.tables.cells import is_garbled
from elobook.formats.tables.text import decode
from tests.elobook.formats.reports.samples import errors, only, pair, trf
from tournaments.findings import Unreadable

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
RUSSIAN = ["Иванов Иван;Петрова Анна", "ЩУКИН ЮРИЙ;ФЁДОРОВ ПЁТР", "Ли Ян;Ким Олег", "Иванов Иван;Smith"]


def sheet(names, plain_rows):
    plain = "Brown Ann;Smith Joe;1-0\n" * plain_rows
    return f"white;black;result\n{plain}{names};1-0\n{plain}"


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
@pytest.mark.parametrize("plain_rows", [0, 3])
def test_names_come_through_in_each_encoding(names, encoding, plain_rows):
    text = sheet(names, plain_rows)
    assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize(
    ("names", "encoding"),
    [
        *[(names, "cp1251") for names in [*RUSSIAN, "Ким;Smith"]],
        ("Järvenpää;Smith", "cp1252"),
        ("Sæther;Bøe", "cp1252"),
    ],
)
@pytest.mark.parametrize("plain_rows", [0, 5000])
def test_a_few_names_among_plain_ones_come_through_or_are_known_for_garbled(names, encoding, plain_rows):
    text = sheet(names, plain_rows)
    assert (read := decode(text.encode(encoding))) == text or is_garbled(read)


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
        "white;black;result\nMьller;Smith;1-0\n",
        "white;black;result\nANDRЙ;Smith;1-0\n",
        "white;black;result\nMÃ¼ller;Smith;1-0\n",
    ],
)
def test_a_name_that_went_through_the_wrong_encoding_is_refused(source):
    assert "has garbled letters" in errors(source)


@pytest.mark.parametrize("text", ["Cepгeй", "Sоrоkin", "IVэтап", "ШахматыPRO", "Open-турнир", "Юноши U14", "SÃO PAULO"])
def test_alphabets_mixed_on_purpose_or_by_a_slip_are_not_garbled(text):
    assert not is_garbled(text)


def test_names_full_of_accents_are_not_taken_for_garbled():
    players = only("white;black;result\nSæþór Guðþórsson;Ó Díg, É.Á.;1-0\nJÄÄSKELÄINEN;Þórð Ööpik;1-0\n").players
    assert len(players) == 4
