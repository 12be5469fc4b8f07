import pytest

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
RUSSIAN = ["Иванов Иван;Петрова Анна", "ЩУКИН ЮРИЙ;ФЁДОРОВ ПЁТР", "Ли Ян;Ким Олег", "Иванов Иван;Smith"]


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
@pytest.mark.parametrize("plain_rows", [0, 300])
def test_names_come_through_in_each_encoding(names, encoding, plain_rows):
    plain = "Brown Ann;Smith Joe;1-0\n" * plain_rows
    text = f"white;black;result\n{plain}{names};1-0\n{plain}"
    assert decode(text.encode(encoding)) == text


def test_bytes_in_none_of_the_encodings_are_refused():
    with pytest.raises(Unreadable, match="Save it as UTF-8"):
        decode("Müller".encode("cp1252"), ["utf_8"])
