"""Reports to test with."""

import pytest

from elobook.formats.reports.read import read_report
from elobook.operations.reports.run import NamedReport, Options, import_report
from ledger.writing import Refused
from tests.registry import OFFICER
from tournaments.models import Game
from tournaments.results import Result


def sheet(*games, name="Winter Open", start="2025-01-10", end=None, more=""):
    """Each game is "round,white,black,result", followed by the columns in `more`."""
    header = f"tournament,start,end,round,white,black,result{more and ','}{more}"
    return "\n".join([header, *(f"{name},{start},{end or start},{game}" for game in games), ""]).encode()


def load(*files, by=OFFICER, **options):
    reports = [NamedReport(f"{number}.csv", read_report(data)) for number, data in enumerate(files, 1)]
    return import_report(reports, by, Options(**options))


def refusal(*files, **options):
    before = stored_games()
    with pytest.raises(Refused) as refused:
        load(*files, **options)
    assert stored_games() == before
    return refused.value.messages


def stored_games():
    games = Game.objects.order_by("tournament", "round", "white__national_id")
    rows = games.values_list("round", "white__national_id", "black__national_id", "result")
    return [
        f"{round or ''},{white},{black or 'bye'},{'' if result is None else Result(result).spelling}"
        for round, white, black, result in rows
    ]
