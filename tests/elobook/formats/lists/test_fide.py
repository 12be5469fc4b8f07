import datetime
import io

import pytest

from elobook.formats.lists import zips
from elobook.formats.lists.fide import read_fide
from elobook.formats.lists.listed import ListedPlayer, ListedRating
from tests.elobook.formats.lists.samples import (
    COMBINED_HEADER,
    faults,
    fide_line,
    fide_text,
    fide_xml,
    read,
    xml_player,
    zipped,
)
from tournaments.findings import Findings
from tournaments.rates import Rate

THREE = ((1736, 10, 20), (1587, 4, 40), (1610, 0, 20))


def stream(data, **options):
    findings = Findings()
    _, players = read_fide(io.BytesIO(data), findings, **options)
    return list(players), findings


def test_a_single_list_states_its_month_but_not_its_rate():
    listed = read(fide_text(fide_line(123456789, " Anker ,  Eva", "LIE", "F", "WIM", flag="wi")))
    ratings = (ListedRating(1850, 20, 3, None, True),)
    assert listed.players == [
        ListedPlayer(2, "", "Anker, Eva", "F", 1990, None, "LIE", "", "", "WIM", 123456789, ratings)
    ]
    assert (listed.month, listed.rates, listed.is_fide) == (datetime.date(2026, 9, 1), (None,), True)
    assert not {"id", "club", "birth_date"} & listed.columns


def test_the_combined_list_gives_three_ratings_and_games_show_a_rate_to_be_active():
    listed = read(fide_text(fide_line(7, "Anker", figures=THREE, born="0000", flag="i"), header=COMBINED_HEADER))
    (player,) = listed.players
    assert (listed.rates, listed.month, player.birth_year) == (tuple(Rate), None, None)
    assert player.ratings == ((1736, 20, 10, None, True), (1587, 40, 4, None, False), (1610, 20, 0, None, True))


def test_the_header_gives_the_columns_of_an_older_layout():
    listed = read(
        "ID number Name              TitlFed  Jan10 GamesBorn  Flag\n"
        "  1500015 Anker, Rolf       g   NOR  2567  9    1967  \n"
    )
    assert listed.findings == []
    assert (listed.players[0].title, listed.players[0].ratings[0][:3]) == ("GM", (2567, None, 9))


def test_before_2013_the_games_stand_at_the_right_and_a_line_may_stop_after_them():
    listed = read(
        "ID number Name              TitlFed  Sep11 GamesBorn  Flag\n"
        " 1500015  Anker, Eva        wf  NOR  2005   12        wi  \n"
        " 1500016  Berg, Ada             NOR  1925    0\n"
    )
    assert (listed.findings, listed.month) == ([], datetime.date(2011, 9, 1))
    assert [(one.title, one.ratings[0]) for one in listed.players] == [
        ("WFM", (2005, None, 12, None, True)),
        ("", (1925, None, 0, None, False)),
    ]


def with_other_titles(line, titles):
    return line[:94] + f"{titles:15}" + line[109:]


@pytest.mark.parametrize("titles", ["IA,FT", "IA,IO,FST,LSI,NA", "SI,FI,LSI,SLI,NA,FA,IO"])
def test_other_titles_may_overflow_their_column_and_a_birth_year_may_be_nought(titles):
    line = with_other_titles(fide_line(7, "Anker", figures=THREE, born=0), titles)
    listed = read(fide_text(line, fide_line(8, "Berg", figures=THREE), header=COMBINED_HEADER), federation="NOR")
    assert (listed.findings, [player.birth_year for player in listed.players]) == ([], [None, 1990])
    assert [figures.rating for figures in listed.players[0].ratings] == [1736, 1587, 1610]


@pytest.mark.parametrize(
    "line",
    [
        fide_line(9, "NORTON, Al", "ENG")[:100],
        with_other_titles(fide_line(9, "Norton, Al", "ENG", figures=((850, 3, 20),)), "IA,IO,FST,LSI,NA,FA"),
    ],
    ids=["cut short", "an impossible rating"],
)
def test_only_a_damaged_line_of_our_own_stops_an_import(line):
    data = fide_text(fide_line(7, "Anker"), line, fide_line(8, "Berg"))
    assert (faults(read(data, federation="NOR").findings), faults(stream(data, wanted_ids=[7])[1])) == ([], [])
    assert [at for at, _ in faults(read(data, federation="ENG").findings)] == [3]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_list_saved_again_by_an_editor_reads_the_same(encoding):
    lines = fide_text(fide_line(1, "Müller, Inès"), fide_line(2, "Anker", flag="i")).decode().splitlines()
    listed = read("\n".join(map(str.rstrip, lines)).encode(encoding))
    assert [(player.name, player.ratings[0].inactive) for player in listed.players] == [
        ("Müller, Inès", False),
        ("Anker", True),
    ]


def test_lines_may_end_in_a_carriage_return_alone():
    assert [player.line for player in read(fide_text(fide_line(1, "A")).replace(b"\n", b"")).players] == [2]


def test_a_name_padded_by_its_bytes_shifts_no_figure():
    (player,), _ = stream(fide_text(fide_line(1, "Müller, Inès").replace("Inès  ", "Inès")))
    assert (player.name, player.ratings[0].rating) == ("Müller, Inès", 1850)


def test_a_line_that_gained_or_lost_a_character_never_gives_other_figures():
    line = fide_line(1503014, "Anker, Rolf", figures=THREE)
    for place in range(len(line)):
        for middle in ("", "1" + line[place], " " + line[place]):
            damaged = line[:place] + middle + line[place + 1 :]
            players, findings = stream(fide_text(damaged, header=COMBINED_HEADER))
            figures = [(player.birth_year, [(r.rating, r.games, r.k) for r in player.ratings]) for player in players]
            assert figures == [(1990, list(THREE))] or (not players and faults(findings)[0][0] == 2), damaged


def test_a_download_that_stopped_within_a_line_is_reported():
    whole = fide_text(fide_line(1, "A"), fide_line(2, "B", flag="i"))
    for missing in range(3, 136):
        players, findings = stream(whole[:-missing], wanted_ids={1})
        assert ([player.name for player in players], [line for line, _ in faults(findings)]) == (["A"], [3])


def test_lines_run_together_are_reported_though_the_first_is_not_wanted():
    players, findings = stream(fide_text(fide_line(1, "A") + fide_line(2, "B"), fide_line(3, "C")), wanted_ids={2, 3})
    assert ([player.fide_id for player in players], faults(findings)[0][0]) == ([3], 2)


@pytest.mark.parametrize("pack", [bytes, zipped])
@pytest.mark.parametrize("form", ["text", "xml"])
def test_only_the_wanted_players_come_out_of_a_list_of_many_blocks(monkeypatch, pack, form):
    monkeypatch.setattr(zips, "_BLOCK_BYTES", 1000)
    people = [(number, "Anker", "SWE" if number % 50 else "NOR") for number in range(1, 101)]
    if form == "text":
        data, last_line = fide_text(*(fide_line(*person) for person in people)), 101
    else:
        data, last_line = fide_xml(*(xml_player(*person) for person in people)), 2 + 99 * 17
    for choice in ({"federation": "nor"}, {"wanted_ids": [50, 100, 999]}):
        players, findings = stream(pack(data), **choice)
        assert ([player.fide_id for player in players], players[-1].line, findings) == ([50, 100], last_line, [])
    assert stream(pack(data), wanted_ids=[]) == ([], [])


def test_a_nameless_player_is_no_new_member_but_can_be_refreshed():
    data = fide_text(fide_line(1, ""), fide_line(2, "B"))
    assert ([player.fide_id for player in read(data).players], read(data).findings.errors) == ([2], [])
    assert stream(data, wanted_ids={1})[0][0].fide_id == 1


def test_an_id_on_two_lines_is_an_error():
    assert "also on line 2" in faults(read(fide_text(fide_line(1, "A"), fide_line(1, "B"))).findings)[0][1]


def test_xml_gives_each_rate_and_a_woman_s_title():
    (player,) = read(fide_xml(xml_player(5, "O&apos;Neill, Eva"))).players
    assert (player.name, player.title, player.fide_id) == ("O'Neill, Eva", "WFM", 5)
    assert player.ratings == (ListedRating(1850, 20, 2), ListedRating(1700, 40, 0), ListedRating())


def test_older_xml_has_its_id_in_an_attribute_and_whole_birth_dates():
    listed = read(
        '<?xml version="1.0" encoding="ISO-8859-1"?><playerslist><player FIDEID="25"><name>Inès</name>'
        "<rating>1900</rating><birthday>2000-01-31</birthday></player></playerslist>".encode("latin-1")
    )
    (player,) = listed.players
    assert (player.fide_id, player.name, player.birth_date) == (25, "Inès", datetime.date(2000, 1, 31))
    assert ("birth_date" in listed.columns, listed.rates) == (True, (None,))


@pytest.mark.parametrize(
    ("old", "new"), [("1850", "18x0"), ("1850", "185"), ("</name>", ""), ("</player>", ""), ("<fideid>2", "<fideid>")]
)
def test_damage_to_one_xml_player_is_reported_and_the_others_are_read(old, new):
    players, findings = stream(fide_xml(xml_player(1), xml_player(2).replace(old, new), xml_player(3)))
    assert ([player.fide_id for player in players], [line for line, _ in faults(findings)]) == ([1, 3], [19])


def test_xml_that_stops_early_is_reported():
    assert "ends in the middle" in faults(stream(fide_xml(xml_player(1))[:-15])[1])[0][1]


def test_xml_cannot_define_entities():
    listed = read(b'<!DOCTYPE playerslist [<!ENTITY a "Anker">]>' + fide_xml(xml_player(1, "&a;")))
    assert (listed.players, len(listed.findings.errors)) == ([], 1)


def test_a_sheet_is_not_taken_for_fide_s_list():
    assert "not one of FIDE's lists" in faults(stream(b"name,fide_id\nAnker,1")[1])[0][1]
