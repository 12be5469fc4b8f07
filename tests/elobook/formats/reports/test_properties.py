import datetime
import re
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from elobook.formats.reports.report import ReportedGame, ReportedPlayer, ReportedTournament
from elobook.formats.reports.trf_writer import write_trf
from tests.elobook.formats.reports.samples import games, ods, only, pair, pgn, read, row, trf, xls, xlsx
from tournaments.rates import Rate
from tournaments.results import Result

names = st.from_regex(r"[A-ZÉÖ][a-z]([a-z'王][èß]?){0,6}, ([A-Z][a-zñ]|[ЩЮ][а-я]{1,14})", fullmatch=True)
ratings = st.none() | st.integers(100, 3000)


@st.composite
def players(draw):
    born = draw(st.none() | st.dates(datetime.date(1920, 1, 1), datetime.date(2020, 12, 31)))
    return ReportedPlayer(
        0,
        draw(names),
        national_id=draw(st.sampled_from(["", "D50113", "007", "Ж12345"])),
        fide_id=draw(st.just("") | st.integers(1, 10**11 - 1).map(str)),
        sex=draw(st.sampled_from(["", "F", "M"])),
        title=draw(st.sampled_from(["", "GM", "IM", "WFM", "CM"])),
        federation=draw(st.sampled_from(["", "FRA"])),
        birth_year=born and born.year,
        birth_date=born if draw(st.booleans()) else None,
        rating=draw(ratings),
        national_rating=draw(ratings),
        team=draw(st.sampled_from(["", "Rooks 2", "Ладья"])),
    )


@st.composite
def tournaments(draw):
    start = draw(st.dates(datetime.date(1990, 1, 1), datetime.date(2026, 12, 31)))
    tournament = ReportedTournament(name=draw(names), place=draw(names), arbiter=draw(names), start=start)
    tournament.federation, tournament.rate = draw(st.sampled_from(["", "BEL"])), draw(st.none() | st.sampled_from(Rate))
    tournament.players, tournament.end = draw(st.lists(players(), min_size=1, max_size=6)), start
    for number in range(1, draw(st.integers(0, 4)) + 1):
        tournament.end += datetime.timedelta(draw(st.integers(0, 40)))
        seats, day = draw(st.permutations(range(len(tournament.players)))), tournament.end
        for white, black in zip(seats[::2], [*seats[1::2], None], strict=False):
            results = [result for result in Result if result.is_bye == (black is None)] + [None] * (black is not None)
            tournament.games.append(ReportedGame(0, number, day, white, black, draw(st.sampled_from(results))))
    return tournament


@settings(derandomize=True, deadline=None, max_examples=80)
@given(tournaments())
def test_a_written_report_reads_back_the_same(tournament):
    back = only(write_trf(tournament))
    assert [replace(player, line=0) for player in back.players] == tournament.players
    assert {game._replace(line=0, white_team="", black_team="") for game in back.games} == set(tournament.games)
    assert replace(back, line=None, players=[], games=[]) == replace(tournament, players=[], games=[])
    assert all(re.search("same id|penalty", finding.message()) for finding in read(write_trf(tournament)).findings)


def test_games_without_rounds_are_written_in_rounds_of_their_own():
    tournament = only("white,black,result\nAnn,Bob,1-0\nBob,Ann,1-0\n")
    assert games(only(write_trf(tournament))) == [(1, "Ann", "Bob", "1-0"), (2, "Bob", "Ann", "1-0")]


ROWS = [["event", "date", "round", "white", "black", "result"], ["Open", "07.03.2026", 1, "Inès", "Bob", "1-0"]]
FILES = {
    "trf": trf(
        *["062 2", "122 90'/40 + 30'", "222 5400+30", "132".ljust(91) + "26/03/07"],
        *pair(rating="1850", born="2001/11/08", points="1.0"),
        *[row(1, "Inès", code="FRA", id="D5"), f"013 {'Rooks':32}   1    2"],
    ).encode(),
    "pgn": (pgn(Date="2026.03.07", WhiteElo="1850", TimeControl="900+10") + pgn(Round="2.1")).encode(),
    "csv": "\n".join(",".join(map(str, cells)) for cells in ROWS).encode(),
    "crosstable": "Rk;Name;Rtg;1.Rd;2.Rd\n1;Ann;1850;2w1;-½\n2;Bob;0;1b0;-1\n".encode(),
    **{book.__name__: book(Games=ROWS) for book in (xlsx, xls, ods)},
}
scraps = st.binary(max_size=3) | st.text('0123456789 \n\r"/.-,;²٣½İ', max_size=6).map(str.encode)


@pytest.mark.parametrize("kind", FILES)
@settings(derandomize=True, deadline=None, max_examples=100)
@given(st.lists(st.tuples(st.integers(0, 9999), st.integers(0, 6), scraps), min_size=1, max_size=4))
def test_damaged_bytes_give_a_report_or_errors_and_never_a_traceback(kind, damages):
    data = FILES[kind]
    for place, length, scrap in damages:
        at = place % len(data)
        data = data[:at] + scrap + data[at + length :]
    report = read(data)
    assert report.findings.errors or any(tournament.players for tournament in report.tournaments)
    assert all(finding.describe("file").startswith("file") for finding in report.findings)


@pytest.mark.parametrize(
    "data", [b"", b"\n\n", b"%PDF-1.7\n\x00\x9d", b"PK\x03\x04", b"012 Open\n", FILES["xlsx"][:900]]
)
def test_a_file_that_is_no_report_gives_one_error(data):
    assert len(read(data).findings.errors) == 1
