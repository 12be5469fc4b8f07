import datetime
from functools import partial

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from elobook.operations.house_rules import adopt_rules
from elobook.operations.players.merge import merge
from elobook.queries.moment import Moment
from elobook.queries.statistics.stored import read_statistics
from elobook.queries.statistics.strength import current_strengths
from ledger.models import Position
from players.clubs import move_to_clubs
from ratings.changes.amend import amending, correct
from ratings.models import FideRating, HouseRules
from ratings.rules.months import parse_month, spell_month
from ratings.statistics import update
from ratings.statistics.update import statistics_are_behind, update_statistics
from tournaments.rates import Rate


def current(rate=Rate.STANDARD):
    update_statistics()
    return read_statistics(Moment.now(), rate)


def ranges(player):
    update_statistics()
    return current_strengths(Moment.now()).ranges(player.pk)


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


def test_each_rate_of_play_has_its_own_figures(three_months):
    assert [month.games for month in current().months] == [0, 1, 0, 1]
    assert [month.games for month in current(Rate.RAPID).months] == [0, 0, 1, 0]
    assert set(ranges(three_months[0])) == {Rate.STANDARD, Rate.RAPID}


def touch_statistics(queries):
    asked = " ".join(query["sql"] for query in queries if not query["sql"].startswith("ANALYZE"))
    return "statistics" in asked or "strength" in asked


def test_publishing_and_correcting_leave_the_statistics_behind_and_unshown(registry):
    white, black = registry.player(1800), registry.player(1800)
    game = registry.play(white, black, "1-0")
    reverse = partial(correct, reverse_result(game), registry.by.because("The result was reversed."))
    for change, winner, loser in ((registry.publish, white, black), (reverse, black, white)):
        with CaptureQueriesContext(connection) as queries:
            change()
        assert not touch_statistics(queries)
        assert statistics_are_behind()
        assert read_statistics(Moment.now(), Rate.STANDARD) is current_strengths(Moment.now()) is None
        assert ranges(winner)[Rate.STANDARD].rating > 1800 > ranges(loser)[Rate.STANDARD].rating


def test_storing_them_advances_the_position(three_months):
    before = Position.read().counter
    update_statistics()
    assert Position.read().counter == before + 1


def test_a_merge_leaves_the_statistics_to_be_worked_out_after_the_lock(registry, three_months):
    keep, _, drop = three_months[1:]
    update_statistics()
    with CaptureQueriesContext(connection) as queries:
        correct(partial(merge, keep, drop), registry.by.because("One person."))
    assert not touch_statistics(queries)
    assert statistics_are_behind()
    assert ranges(drop) == {}


@pytest.mark.django_db(transaction=True)
def test_a_list_can_be_published_during_the_work_which_is_then_done_again(registry, three_months, monkeypatch):
    interruptions, estimator = [registry.publish], update.Estimator

    def interrupted(*facts):
        assert not connection.in_atomic_block
        if interruptions:
            interruptions.pop()()
        return estimator(*facts)

    monkeypatch.setattr(update, "Estimator", interrupted)
    assert [month.games for month in current().months] == [0, 1, 0, 1, 0]


def test_a_range_widens_while_a_player_rests(registry):
    white, idle = registry.player(1800), registry.player(1800)
    registry.play(white, registry.player(1800), "1-0")
    registry.publish()
    fresh = ranges(white)[Rate.STANDARD]
    registry.publish("2026-08")
    resting = ranges(white)[Rate.STANDARD]
    assert resting.deviation > fresh.deviation
    assert resting.high - resting.rating == pytest.approx(1.96 * resting.deviation, abs=2)
    assert ranges(idle) == {}


def test_a_fide_rating_is_evidence_while_the_player_has_that_id(registry):
    master, renumbered = registry.player(fide_id=1), registry.player(fide_id=2)
    for player, fide_id in ((master, 1), (renumbered, 3)):
        FideRating.objects.create(player=player, fide_id=fide_id, month=parse_month("2030-01"), standard=2400)
        registry.play(player, registry.player(1800), "1-0")
    registry.publish()
    assert ranges(master)[Rate.STANDARD].rating > 2250 > ranges(renumbered)[Rate.STANDARD].rating


def test_a_list_published_ahead_of_its_date_does_not_show_yet(registry, monkeypatch):
    monkeypatch.setattr(timezone, "localdate", lambda: datetime.date(2025, 1, 30))
    registry.player(1800), registry.player(1900, month="2025-02")
    registry.publish("2025-02")
    assert current().rated_players == 1
    monkeypatch.setattr(timezone, "localdate", lambda: datetime.date(2025, 2, 1))
    assert current().rated_players == 2


def test_months_without_a_list_have_no_figures_of_their_own(registry, monkeypatch):
    adopt_rules(HouseRules(since=parse_month("2025-01"), list_months=[1, 4, 7, 10]), registry.by)
    white = registry.player(1800)
    registry.play(white, registry.player(1800), "1-0")
    registry.publish("2025-07")
    monkeypatch.setattr(timezone, "localdate", lambda: datetime.date(2025, 6, 29))
    assert [(spell_month(each.month), each.games) for each in current().months] == [("2025-01", 0), ("2025-04", 1)]
    assert ranges(white)[Rate.STANDARD].month == parse_month("2025-07")
