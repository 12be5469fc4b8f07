import datetime

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from elobook.queries.moment import Moment
from elobook.queries.statistics import read_statistics, unofficial_ranges
from ledger.models import Position
from players.clubs import move_to_clubs
from ratings.changes.amend import NeedsConfirmation, amending, correct
from ratings.rules.months import parse_month, spell_month
from ratings.statistics import rebuild
from ratings.statistics.models import BookBlock, ListStatistics
from ratings.statistics.rebuild import rebuild_statistics
from ratings.storage.loading import load_movers
from tournaments.rates import Rate


def current(rate=Rate.STANDARD):
    return read_statistics(rate, Moment.now().current)


def stored():
    block = ("month", "rate", "number")
    blocks = BookBlock.objects.order_by(*block).values_list(*block, "listed", "glicko")
    lists = ListStatistics.objects.order_by("rate", "month").values_list("rate", "month", "tally", "summary")
    return [(*block[:3], *map(bytes, block[3:])) for block in blocks], list(lists)


def reverse_result(game):
    def operation(by):
        with amending(by) as amendment:
            amendment.games(game.tournament, [game.pk])
            game.tournament.games.filter(pk=game.pk).update(result=2 - game.result)

    return operation


@pytest.fixture
def three_months(registry):
    players = [registry.player(1700 + 50 * number, birth_year=2012 - 10 * number) for number in range(4)]
    for month in (1, 2, 3):
        tournament = registry.tournament(f"2025-0{month}-10", rate="rapid" if month == 2 else "standard")
        registry.play(players[0], players[month], "1-0", tournament)
        registry.publish()
    return players


def test_the_pool_counts_active_players_by_rating_age_and_club(registry):
    juniors = [registry.player(rating, birth_year=2013) for rating in (1500, 1510, 1520, 1530, 1650)]
    adults = [registry.player(1800, birth_year=1980) for _ in range(4)]
    gone = registry.player(2200, birth_year=1980, left_on=datetime.date(2025, 1, 5))
    move_to_clubs(
        {player.pk: "Rooks" for player in juniors} | {player.pk: "Few" for player in [*adults, gone]}, None, registry.by
    )
    registry.publish()
    figures = current()
    assert (figures.rated_players, figures.active_players, figures.median_rating) == (10, 9, 1650)
    assert [(band.lowest, band.players) for band in figures.distribution] == [
        (1500, 4),
        (1600, 1),
        (1700, 0),
        (1800, 4),
    ]
    assert [(group.youngest, group.oldest, group.median) for group in figures.by_age] == [(11, 12, 1520)]
    assert [(club.name, club.lower_quartile, club.upper_quartile) for club in figures.clubs] == [("Rooks", 1510, 1530)]
    assert current(Rate.BLITZ).rated_players == 0


def test_publishing_month_by_month_stores_what_a_rebuild_does(three_months):
    published, position = stored(), Position.read()
    rebuild_statistics(range(position.opening, position.published + 1))
    assert stored() == published
    assert [month.games for month in current().months] == [0, 1, 0, 1]
    assert set(unofficial_ranges(three_months[0].pk)) == {Rate.STANDARD, Rate.RAPID}


@pytest.mark.parametrize(
    ("corrected", "first_read"),
    [("2026-04", "2026-04"), ("2026-03", "2026-02"), ("2026-01", "2025-02"), ("2025-01", "2024-06")],
)
def test_a_correction_rereads_only_recent_games_and_stores_what_a_rebuild_does(
    registry, monkeypatch, corrected, first_read
):
    white, black = (registry.player(rating, month="2024-06") for rating in (1800, 1900))
    games = {}
    for month in range(parse_month("2024-07"), parse_month("2026-05")):
        games[month] = registry.play(white, black, "1-0", registry.tournament(f"{spell_month(month - 1)}-10"))
    registry.publish("2026-01"), registry.publish("2026-04")
    before, read = stored(), []
    monkeypatch.setattr(rebuild, "load_movers", lambda months: read.append(months.start) or load_movers(months))

    correct(reverse_result(games[parse_month(corrected)]), registry.by.because("The result was reversed."))
    assert read == [parse_month(first_read)]
    after = stored()
    rebuild_statistics(range(parse_month("2024-06"), parse_month("2026-05")))
    assert before != after == stored()


def test_publishing_a_month_reads_no_earlier_games(registry, three_months, monkeypatch):
    monkeypatch.setattr("ratings.statistics.rebuild.load_movers", lambda months: pytest.fail("history was read"))
    registry.publish()
    assert current().month == parse_month("2025-05")


def test_lost_statistics_come_back_with_the_next_list(registry, three_months):
    ListStatistics.objects.filter(month=parse_month("2025-02")).delete()
    registry.publish()
    assert [month.games for month in current().months] == [0, 1, 0, 1, 0]


def test_a_range_follows_a_correction_but_not_its_preview(registry):
    white, black = registry.player(1800), registry.player(1800)
    game = registry.play(white, black, "1-0")
    registry.publish()
    won, lost = (unofficial_ranges(player.pk)[Rate.STANDARD] for player in (white, black))
    assert (won.rating, won.deviation) == (1835, 115)  # as glicko2-py gives, from 1800 and 120 each

    with CaptureQueriesContext(connection) as queries, pytest.raises(NeedsConfirmation):
        reverse_result(game)(registry.by)
    assert not any("statistics" in query["sql"] for query in queries)

    correct(reverse_result(game), registry.by.because("The result was reversed."))
    assert unofficial_ranges(white.pk)[Rate.STANDARD] == lost


def test_a_range_widens_while_a_player_rests(registry):
    white, idle = registry.player(1800), registry.player(1800)
    registry.play(white, registry.player(1800), "1-0")
    registry.publish("2026-02")
    resting = unofficial_ranges(white.pk)[Rate.STANDARD]
    assert resting.deviation == pytest.approx((114.6**2 + 12 * (0.06 * 173.7178) ** 2) ** 0.5, abs=0.6)
    assert resting.high - resting.rating == pytest.approx(1.96 * resting.deviation, abs=2)
    assert unofficial_ranges(idle.pk) == {}


def test_a_list_published_ahead_of_its_date_does_not_show_yet(registry, monkeypatch):
    monkeypatch.setattr(timezone, "localdate", lambda: datetime.date(2025, 1, 30))
    registry.player(1800), registry.player(1900, month="2025-02")
    registry.publish("2025-02")
    assert current().rated_players == 1
    monkeypatch.setattr(timezone, "localdate", lambda: datetime.date(2025, 2, 1))
    assert current().rated_players == 2
