import pytest

from ledger.audit import Actor
from ledger.models import Door
from ledger.writing import Refused
from ratings.changes.amend import NeedsConfirmation, amending, correct
from ratings.changes.correction import Figures
from ratings.models import Edition
from ratings.rules.months import parse_month, spell_month
from ratings.verify import verify
from tests.registry import RESULTS, day
from tournaments.models import Game, Status, Tournament


def changing_game(game, **values):
    def operation(by):
        with amending(by) as amendment:
            amendment.games(game.tournament, [game.pk])
            Game.objects.filter(pk=game.pk).update(**values)

    return operation


def changing_tournament(tournament, **values):
    def operation(by):
        with amending(by) as amendment:
            amendment.tournament(tournament)
            Tournament.objects.filter(pk=tournament.pk).update(**values)

    return operation


def asked_to_confirm(operation, by):
    with pytest.raises(NeedsConfirmation) as needed:
        operation(by)
    return needed.value


def editions():
    return sorted((spell_month(one.month), one.number) for one in Edition.objects.filter(number__gt=1))


@pytest.fixture
def history(registry):
    """Anna beats Bo in January (2010 and 1990), and draws with Cy in March (0.51 expected, no change)."""
    anna, bo, cy = (registry.player(2000) for _ in range(3))
    game = registry.play(anna, bo, "1-0")
    registry.play(anna, cy, "1/2-1/2", registry.tournament("2025-03-10"))
    assert registry.publish("2025-05") == {anna: 2010, bo: 1990, cy: 2000}
    return anna, bo, cy, game


def test_a_published_result_is_previewed_and_not_stored(registry, history):
    anna, bo, _cy, game = history
    preview = asked_to_confirm(changing_game(game, result=RESULTS["0-1"]), registry.by).preview
    assert [(one.player, spell_month(one.first), spell_month(one.last), one.after) for one in preview.differences] == [
        (anna.pk, "2025-02", "2025-05", Figures(1990, 20, False)),
        (bo.pk, "2025-02", "2025-05", Figures(2010, 20, False)),
    ]
    assert Game.objects.get(pk=game.pk).result == RESULTS["1-0"]
    assert editions() == []


def test_confirming_issues_editions_and_keeps_the_first(registry, history):
    anna, bo, cy, game = history
    correct(changing_game(game, result=RESULTS["0-1"]), registry.by.because("Reversed"))
    assert registry.ratings("2025-05") == {anna: 1990, bo: 2010, cy: 2000}
    assert registry.ratings("2025-05", revision=1) == {anna: 2010, bo: 1990, cy: 2000}
    assert editions() == [(f"2025-0{month}", 2) for month in (2, 3, 4, 5)]
    assert verify() == []


def test_a_correction_needs_a_reason(registry, history):
    operation = changing_game(history[3], result=RESULTS["0-1"])
    asked_to_confirm(operation, registry.by.confirming(asked_to_confirm(operation, registry.by).token))


def test_a_preview_outlasts_a_change_that_leaves_its_outcome_alone(registry, history):
    operation, by = changing_game(history[3], result=RESULTS["0-1"]), registry.by.because("Reversed")
    token = asked_to_confirm(operation, by).token
    registry.play(registry.player(), registry.player(), "1-0", registry.tournament("2025-05-10"))
    operation(by.confirming(token))
    assert registry.ratings("2025-05")[history[0]] == 1990


def test_a_preview_is_shown_again_once_its_outcome_has_changed(registry, history):
    operation, by = changing_game(history[3], result=RESULTS["0-1"]), registry.by.because("Reversed")
    token = asked_to_confirm(operation, by).token
    correct(changing_game(Game.objects.get(black=history[2]), result=RESULTS["1-0"]), by)
    assert asked_to_confirm(operation, by.confirming(token)).token != token


def test_a_preview_confirms_no_other_change(registry, history):
    by = registry.by.because("Reversed")
    token = asked_to_confirm(changing_game(history[3], result=RESULTS["0-1"]), by).token
    asked_to_confirm(changing_game(history[3], result=RESULTS["1/2-1/2"]), by.confirming(token))


def test_an_arbiter_cannot_correct(history):
    with pytest.raises(Refused, match="officer"):
        changing_game(history[3], result=RESULTS["0-1"])(Actor("arbiter", Door.ADMIN, "Why", is_officer=False))


def test_withdrawing_takes_the_games_off_every_list(registry, history):
    anna, bo, cy, game = history
    correct(changing_tournament(game.tournament, status=Status.WITHDRAWN), registry.by.because("Never played"))
    assert registry.ratings("2025-05") == {anna: 2000, bo: 2000, cy: 2000}
    assert verify() == []


def test_a_later_last_day_moves_an_event_to_a_later_list(registry, history):
    anna, _bo, _cy, game = history
    correct(changing_tournament(game.tournament, end=day("2025-01-30")), registry.by.because("Ran on"))
    assert (registry.ratings("2025-02")[anna], registry.ratings("2025-03")[anna]) == (2000, 2010)
    assert editions() == [("2025-02", 2), ("2025-03", 2)]
    assert verify() == []


def test_an_earlier_last_day_leaves_an_event_on_its_list(registry):
    anna, bo = registry.player(2000), registry.player(2000)
    game = registry.play(anna, bo, "1-0", registry.tournament("2025-01-10", "2025-01-30"))
    registry.publish("2025-03")
    correct(changing_tournament(game.tournament, end=day("2025-01-12")), registry.by.because("Ended sooner"))
    assert game.tournament.events.get().month == parse_month("2025-03")
    assert editions() == []


def test_renaming_a_rated_tournament_is_no_correction(registry, history):
    assert correct(changing_tournament(history[3].tournament, name="Winter Open"), registry.by) is None
