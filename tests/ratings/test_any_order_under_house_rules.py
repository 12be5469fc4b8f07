"""The same office, whose federation now and then changes any of its rules."""

import random
from dataclasses import replace
from itertools import pairwise

import pytest
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import initialize, rule, run_state_machine_as_test

from elobook.operations.house_rules import adopt_rules, drop_rules, rules_from
from elobook.operations.tournaments.setup import save_tournament
from elobook.queries.careers.calculations import calculation, live_calculations
from elobook.queries.moment import Moment
from ledger.models import Position
from players.models import Player
from ratings.models import CURRENT, HouseRules, Live, OpeningRating, Standing
from ratings.rules.editions import HOUSE_DEFAULTS, Unit
from ratings.rules.months import NEVER, list_date, month_of, parse_month
from tests.elobook.operations.reports.sheets import load
from tests.ratings.rules import history as plain
from tests.ratings.rules.plain_reading import PlainReading
from tests.ratings.rules.random_histories import random_settings
from tests.ratings.test_any_order import (
    DAYS,
    GAMES,
    OFFSET,
    OPENING,
    PICK,
    PLAYERS,
    Office,
    after_a_change,
    as_sheet,
    chosen,
)
from tournaments.models import Event, Status, Tournament
from tournaments.rates import Rate
from tournaments.results import Result


def stored_history():
    """The facts in the database, as the plain reading takes them."""
    history = plain.History(OPENING, (rules.as_rules() for rules in HouseRules.objects.order_by("since")))
    if history.house and history.house[0].since == history.opening:
        history.house[0] = replace(history.house[0], since=0)
    for player in Player.objects.all():
        leaves = month_of(player.left_on) + 1 if player.left_on else NEVER
        history.people[player.pk] = plain.Person(player.birth_year or 0, leaves, player.is_guest)
    openings = OpeningRating.objects.values_list("player", "rate", "month", "rating")
    history.openings = [plain.Opening(*row) for row in openings]
    events = Event.objects.filter(is_approved=True, month__gt=history.opening).select_related("tournament")
    in_order = events.exclude(tournament__status=Status.WITHDRAWN).order_by("first_day", "tournament", "pk")
    history.events = list(map(plain_event, in_order))
    return history


def plain_event(event):
    tournament, began = event.tournament, month_of(event.first_day)
    games = [
        plain.Game(game.white_id, game.black_id, game.result / 2, round=game.round or 0, day=game.date.toordinal())
        for game in event.games.filter(result__lte=2).order_by("round", "pk")
    ]
    return plain.Event(
        games,
        began,
        event.month,
        tournament.rate,
        adopted=dict(tournament.entries.values_list("player", "adopted_rating")),
        is_match=event.is_match,
        minutes=tournament.minutes,
        weight=tournament.weight,
        lasts=(event.last_day - list_date(began)).days,
    )


class FederationWithHouseRules(Office):
    def __init__(self, unit):
        super().__init__()
        self.first_unit = unit

    def adopt(self, month, settings):
        rules = rules_from(month)
        vars(rules).update(HouseRules.settings_of(replace(HOUSE_DEFAULTS, **settings)))
        self.attempt(lambda by: adopt_rules(rules, by))

    @initialize(seed=PICK, later=st.integers(0, 1))
    def begin_with_house_rules_two_lists_and_four_events(self, seed, later):
        chance = random.Random(seed)
        settings = random_settings(chance) | {"unit": self.first_unit}
        self.adopt(parse_month(OPENING) + later, settings | {"list_months": sorted({11, *settings["list_months"]})})
        for offsets in ((1, 4), (-20, 5)):
            self.publish(0)
            for offset in offsets:
                games = [(*chance.sample(range(len(PLAYERS)), 2), Result(chance.randrange(3))) for _ in range(5)]
                self.import_new(offset, 8, Rate.STANDARD, games, left_out=False)

    @rule(seed=PICK, ahead=st.integers(1, 3))
    def change_the_rules(self, seed, ahead):
        month = (Position.read().published or parse_month(OPENING)) + ahead
        self.adopt(month, random_settings(random.Random(seed)))

    @rule()
    def drop_the_newest_rules(self):
        if rules := HouseRules.objects.order_by("since").last():
            self.attempt(lambda by: drop_rules(rules, by))

    @rule(pick=PICK, weight=st.sampled_from([50, 100, 300]))
    def weigh(self, pick, weight):
        if tournament := chosen(Tournament.objects, pick):
            tournament.weight = weight
            self.attempt(lambda by: save_tournament(tournament, by))

    @rule(offset=OFFSET, days=DAYS, games=GAMES)
    def import_without_rounds(self, offset, days, games):
        start, end, pairings = self.planned(offset, days, games)
        report = as_sheet(self.new_name(), start, end, [(None, *rest) for _round, *rest in reversed(pairings)])
        self.attempt(lambda by: load(report, by=by, late=True, allow_duplicate=True))

    @after_a_change
    def the_newest_list_is_that_of_the_plain_reading(self):
        if published := Position.read().published:
            history = stored_history()
            rows = PlainReading(history).lists(published - history.opening)[-1]
            assert self.ratings(published) == {(player, rate): row.rating for (rate, player), row in rows.items()}

    @after_a_change
    def the_steps_of_each_calculation_lead_to_its_rating(self):
        moment = Moment.now()
        stored = Standing.objects.filter(revision_to=CURRENT, month_from=moment.published, games__gt=0)
        worked = [calculation(moment, row.player, Rate(row.series), row.month_from) for row in stored]
        for row in Live.objects.all():
            worked += live_calculations(moment, row.player, Rate(row.rate))
        for one in (one for one in worked if one.steps and not one.pool):
            assert one.steps[0].before == one.base
            assert all(step.after in (None, later.before) for step, later in pairwise(one.steps))
            assert (one.steps[-1].after or 0) + one.lift == (one.rating or 0)


@pytest.mark.django_db
@pytest.mark.parametrize("unit", [Unit.PREVIOUS_LIST, Unit.EVENT, Unit.GAME])
def test_any_order_of_work_and_changes_of_rules_keep_the_registry_whole(unit):
    quick = settings(max_examples=2, stateful_step_count=15, derandomize=True, suppress_health_check=list(HealthCheck))
    run_state_machine_as_test(lambda: FederationWithHouseRules(unit), settings=quick)
