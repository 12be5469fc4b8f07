import pytest

from elobook.formats.tables.cells import is_garbled
from elobook.formats.tables.options import Choices, ReadOptions
from tests.elobook.formats.reports.samples import errors, only, pair, read, trf

NAMES = {
    "cp1252": ["Järvenpää, Väinö", "Hämäläinen, Päivi", "Määttä, Yrjö", "Sjöström, Åke"],
    "cp1250": ["Dvořák, Jiří", "Čech, Tomáš", "Růžička, Zdeněk", "Novák, Petr"],
    "cp1251": ["Иванов Иван", "Петрова Анна", "Щукин Юрий", "Smith, Joe"],
    "cp1253": ["Παπαδόπουλος Γιώργος", "Νικολάου Ελένη", "Δημητρίου Νίκος", "Smith, Joe"],
    "cp1254": ["Yılmaz, Çağrı", "Şahin, Ayşe", "Doğan, İpek", "Kaya, Ali"],
    "cp1257": ["Bērziņš, Jānis", "Kalniņa, Līga", "Ozoliņš, Mārtiņš", "Liepa, Ģirts"],
}


def sheet(names):
    return "white;black;result\n{};{};1-0\n{};{};0-1\n".format(*names)


@pytest.mark.parametrize("own", NAMES)
@pytest.mark.parametrize("unicode", [None, "utf-8", "utf-8-sig", "utf-16"])
def test_names_come_through_in_their_own_encoding_and_in_unicode(own, unicode):
    report = read(sheet(NAMES[own]).encode(unicode or own))
    assert [player.name for player in report.tournaments[0].players] == NAMES[own]
    assert report.guesses.encoding == (unicode or own)


@pytest.mark.parametrize("own", NAMES)
def test_a_few_accented_names_among_many_plain_ones_tell_the_encoding(own):
    report = read((sheet(NAMES[own]) + "Brown, Ann;Smith, William;1-0\n" * 200).encode(own))
    assert (report.guesses.encoding, report.guesses.samples[0]) == (own, NAMES[own][0])


@pytest.mark.parametrize("name", ["Muñoz, José", "Müller, Inès", "Calò, Niccolò", "Sæther, Bjørn"])
def test_one_western_name_stays_western(name):
    assert only(f"white;black;result\n{name};Smith;1-0\n".encode("cp1252")).players[0].name == name


def test_an_accent_at_the_end_of_a_long_file_is_seen():
    text = "white;black;result\n" + "Brown Ann;Smith Joe;1-0\n" * 10_000 + "Müller;Smith Joe;1-0\n"
    assert only(text).players[-1].name == "Müller"


@pytest.mark.parametrize("options", [ReadOptions(Choices("cp1252")), ReadOptions(encodings=["cp1252"])])
def test_a_choice_or_the_installation_settles_what_a_few_letters_cannot(options):
    names = ["Sæther", "Bøe", "Ash", "Birch"]
    assert [player.name for player in only(sheet(names).encode("cp1252"), options=options).players] == names


def test_a_chosen_encoding_that_cannot_be_right_is_refused():
    data = sheet(NAMES["cp1252"]).encode("cp1252")
    assert "not text in utf-8. Choose another" in errors(data, options=ReadOptions(Choices("utf-8")))


def test_a_pairing_programs_own_file_is_named_as_such():
    assert "export the FIDE report (TRF)" in errors(
        b"\x93\xff\x89D" + bytes(40) + "Open".encode("utf-16-le") + bytes(99)
    )


@pytest.mark.parametrize(
    "source",
    [
        "white;black;result\nÇàéöåâ Ý.;Smith;1-0\n",
        "event;white;black;result\nÊóáîê 2026;Ash;Smith;1-0\n",
        trf(*pair(), "102 Èâàíîâ"),
        "white;black;result\nMьller;Smith;1-0\n",
        "white;black;result\nNiccolς;Smith;1-0\n",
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
