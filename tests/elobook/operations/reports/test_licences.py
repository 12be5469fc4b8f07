import datetime

from players.models import Licence
from tests.elobook.operations.reports.sheets import load, sheet

LAST_DAY = datetime.date(2025, 1, 10)


def unlicensed(plan):
    return [finding.message() for _file, finding in plan.findings() if "licence" in finding.template]


def test_a_report_names_those_who_played_without_a_licence(registry):
    paid, lapsed, _absent = (registry.player(1800) for _ in range(3))
    registry.player(is_guest=True)
    Licence.objects.bulk_create([Licence(player=paid), Licence(player=lapsed, last_day=LAST_DAY)])
    games = ("1,P1,P2,1-0,2025-01-10", "1,P3,P4,-+,2025-01-10", "2,P2,P4,1-0,2025-01-11", "2,Ola Newman,P1,0-1,")
    assert unlicensed(load(sheet(*games, end="2025-01-12", more="date"), create_players=True)) == [
        "Player2, Test played without a licence on 2025-01-11. The games are rated all the same.",
        "Ola Newman played without a licence on 2025-01-12. The games are rated all the same.",
    ]


def test_nothing_is_said_until_a_licence_is_stored(registry):
    assert unlicensed(load(sheet("1,Eva Dahl,Ola Newman,1-0"), create_players=True)) == []
