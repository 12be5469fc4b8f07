import pytest

from players.merge import absorb, anonymise
from players.register import Details, register
from players.search import nearest_players, search_players, who_is_meant
from tests.players.records import save_player


@pytest.mark.parametrize(
    "text",
    ["muller", "Jörg Mül", "MUELLER, j", "mu jo", "Мюллер", "mulelr", "joerg mullar", "nuller jorg", "a17", "4711"],
)
def test_a_player_is_found_however_typed(add, text):
    player = add("Müller, Jörg", "A17", fide_id=4711)
    add("Anker, Rolf")
    assert search_players(text) == [player]


@pytest.mark.parametrize("name", ["Schmidt Daniel", "Kuznetsov Fyodor", "Щербаков Александр", "Fletcher Stephen"])
def test_a_player_stays_in_sight_at_every_keystroke(add, name):
    player = add(name)
    assert [length for length in range(1, len(name) + 1) if search_players(name[:length]) != [player]] == []


def test_the_closest_come_first(add):
    later = [add("Berg, Karl"), add("Carlsen, Eva"), add("Dahl, Carl")]
    assert search_players("carl") == later[::-1]


def test_an_id_is_found_by_its_beginning(add):
    longer, exact, _other = add("One", "1234"), add("Two", "123"), add("Three", "124")
    assert search_players("123") == [exact, longer]


def test_a_former_name_and_a_merged_record_lead_to_the_player(add, by):
    keep, drop = add("Berg, Eva", "1"), add("Holm, Eva", "2")
    keep.name = "Dahl, Eva"
    save_player(keep, by)
    absorb(keep, drop, by)
    assert [search_players(text) for text in ("berg", "holm", "2", "eva")] == [[keep]] * 4


@pytest.mark.parametrize("text", ["anker", "ankre", "4711"])
def test_a_withheld_player_is_found_only_when_asked_for(add, text):
    player = add("Anker, Rolf", "1", fide_id=4711, is_withheld=True)
    assert search_players(text) == []
    assert search_players(text, include_withheld=True) == [player]


def test_an_erased_player_is_not_found(add, by):
    anonymise(add("Anker, Rolf", "1"), by)
    assert [search_players(text, include_withheld=True) for text in ("anker", "1", "erased")] == [[]] * 3


def test_one_is_found_among_many_namesakes(add, by, django_assert_max_num_queries):
    register([Details("Ivanov, Sergey Petrovich")] * 300, by)
    player = add("Ivanov, Sergey Yakovlevich")
    with django_assert_max_num_queries(3):
        assert search_players("sergei ivanov yak") == [player]
    assert len(search_players("ivanov")) == 20


@pytest.mark.parametrize(
    "text", ["", " ,", "%", "_", "\0", "\ud800", "'; --", "9" * 99, "²", "x " * 10**5, "ﷺ" * 999], ids=len
)
def test_odd_text_finds_nobody(add, text):
    add("Anker, Rolf")
    assert search_players(text) == []


@pytest.mark.parametrize(
    "text",
    [
        *("Zugzwanburg", "Sugzwangburg", "omar zugswanberg", "GM Zugzwangberg, Omar"),
        *("ID 1329", "id\xa01329", "FIDE 4711", "Zugzwangberg, Omar #1329", "GM Zugzwangberg, Omar (1329)"),
    ],
)
def test_two_slips_and_the_sites_own_spellings_are_understood(add, text):
    player = add("Zugzwangberg, Omar", "1329", fide_id=4711)
    add("Anker, Omar", "1330")
    assert search_players(text) == [player]


def test_a_title_does_not_make_a_name_unsure_but_a_slip_does(add):
    player = add("Zugzwangberg, Omar")
    assert who_is_meant("GM Zugzwangberg, Omar") == (player, [player])
    assert who_is_meant("Zugzwanburg") == (None, [player])


def test_when_nothing_fits_the_nearest_are_offered(add):
    further, nearer, _other = add("Gambitson, Eva"), add("Gambitworth, Omar"), add("Anker, Rolf")
    assert search_players("Gambitworth, Xenia") == []
    assert nearest_players("Gambitworth, Xenia", 5) == [nearer, further]
    assert nearest_players("Quist", 5) == []


@pytest.mark.parametrize("text", ["Zwicklbauer", "Zwiklbaur", "Zwacklbeuer", "Zwicklbauer, Eva", "FIDE 4711"])
def test_no_near_name_leads_to_a_withheld_player(add, text):
    add("Zwicklbauer, Quirin", "1", fide_id=4711, is_withheld=True)
    assert search_players(text) == nearest_players(text, 5) == []


def test_a_name_before_an_id_confirms_nothing_about_a_withheld_player(add):
    hidden = add("Zwicklbauer, Quirin", "1", is_withheld=True)
    assert search_players("Zwicklbauer, Quirin #1") == search_players("Anker, Rolf #1") == [hidden]
