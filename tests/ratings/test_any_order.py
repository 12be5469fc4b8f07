"""Whatever staff do, in whatever order: the lists follow from the facts, and what was published stays."""

import datetime

import pytest
from django.db import transaction
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule, run_state_machine_as_test

from ledger.models import Position
from ledger.writing import Refused, writing
from players.models import Player
from ratings.amending import amending, correct
from ratings.models import FIGURES, Edition, Merge, Standing
from ratings.publishing import next_list, publish
from ratings.records.merging import merge, unmerge
from ratings.rules.months import list_date
from ratings.verifying import verify
from tests.registry import OFFICER, RESULTS, Registry
from tournaments.formats.rates import RATES_BY_SLUG
from tournaments.models import Event, Game, Status, Tournament

# The span takes in a January, the lift of March 2024 and the new floor.
OPENING = "2023-11"
PICK = st.integers(0, 100)
RESULT = st.sampled_from(["1-0", "0-1", "1/2-1/2", "1-0", "0-1", "+-", None])


def chosen(rows, pick):
    rows = list(rows.order_by("pk"))
    return rows[pick % len(rows)] if rows else None


class Office(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.transaction = transaction.atomic()
        self.transaction.__enter__()
        self.registry, self.first_read = Registry(), {}
        for rating, birth_year in [
            (1010, 1980),
            (1500, 2005),
            (1990, 2010),
            (2395, 1990),
            (1800, None),
            (None, 2012),
            (None, None),
        ]:
            self.registry.player(rating, month=OPENING, birth_year=birth_year)

    def teardown(self):
        transaction.set_rollback(True)
        self.transaction.__exit__(None, None, None)

    def correcting(self, watch, change):
        def operation(by):
            with amending(by) as amendment:
                watch(amendment)
                change()

        correct(operation, OFFICER.because("Checked"))

    @rule(
        offset=st.integers(-50, 45),
        days=st.sampled_from([0, 8, 70]),
        rate=st.sampled_from(["standard", "standard", "rapid"]),
        approved=st.booleans(),
        games=st.lists(st.tuples(PICK, PICK, RESULT), min_size=3, max_size=9),
    )
    def enter(self, offset, days, rate, approved, games):
        start = list_date(next_list(Position.read()) - 1) + datetime.timedelta(offset)
        status = Status.APPROVED if approved else Status.IN_PROGRESS
        tournament = self.registry.tournament(start, start + datetime.timedelta(days), rate=rate, status=status)
        living = list(Player.objects.filter(merged_into=None).order_by("pk"))
        for player in living:
            self.registry.enter(tournament, player)
        with amending(OFFICER) as amendment:
            amendment.games(tournament, approved=approved)
            for number, (first, second, result) in enumerate(games, 1):
                white, black = living[first % len(living)], living[second % len(living)]
                if white != black:
                    date = start + datetime.timedelta(days * number // len(games))
                    tournament.games.create(round=number, date=date, white=white, black=black, result=RESULTS[result])

    @rule(pick=PICK)
    def approve(self, pick):
        with writing():
            Event.objects.filter(tournament=chosen(Tournament.objects, pick)).update(is_approved=True)

    @precondition(lambda self: next_list(Position.read()) % 12 != 9)
    @rule(more=st.integers(0, 1))
    def publish(self, more):
        publish(next_list(Position.read()) + more, OFFICER)

    @rule(pick=PICK, result=RESULT, later=st.sampled_from([0, 0, 20]))
    def change_a_game(self, pick, result, later):
        if game := chosen(Game.objects, pick):
            game.result, game.date = RESULTS[result], game.date + datetime.timedelta(later)
            self.correcting(lambda amendment: amendment.games(game.tournament, [game.pk]), game.save)

    @rule(
        pick=PICK,
        change=st.sampled_from(
            [{"status": Status.WITHDRAWN}, {"status": Status.APPROVED}, {"rate": 2}, {"minutes": 90}]
        ),
    )
    def change_a_tournament(self, pick, change):
        if tournament := chosen(Tournament.objects, pick):
            rows = Tournament.objects.filter(pk=tournament.pk)
            self.correcting(lambda amendment: amendment.tournament(tournament), lambda: rows.update(**change))

    @rule(
        pick=PICK,
        change=st.sampled_from(
            [{"birth_year": 2005}, {"birth_year": 1950}, {"left_on": "2024-01-20"}, {"left_on": None}]
        ),
    )
    def change_a_player(self, pick, change):
        key = chosen(Player.objects, pick).pk
        self.correcting(
            lambda amendment: amendment.players([key]), lambda: Player.objects.filter(pk=key).update(**change)
        )

    @rule(first=PICK, second=PICK)
    def merge(self, first, second):
        self.unless_refused(lambda by: merge(chosen(Player.objects, first), chosen(Player.objects, second), by))

    @rule(pick=PICK)
    def unmerge(self, pick):
        if stored := chosen(Merge.objects, pick):
            self.unless_refused(lambda by: unmerge(Player.objects.get(pk=stored.drop_id), by))

    def unless_refused(self, operation):
        try:
            correct(operation, OFFICER.because("Checked"))
        except Refused as refusal:
            if not any(cause in str(refusal) for cause in ("two people", "same record", "merged")):
                raise

    @invariant()
    def the_lists_follow_from_the_facts(self):
        assert verify() == []

    @invariant()
    def every_edition_reads_as_it_first_did(self):
        standings = list(Standing.objects.values())
        for edition in Edition.objects.all():
            rows = {
                (row["player_id"], row["month_from"], bytes(row["calculation"]), *(row[name] for name in FIGURES))
                for row in standings
                if row["series"] == edition.series
                and row["month_from"] <= edition.month < row["month_to"]
                and row["revision_from"] <= edition.revision_id < row["revision_to"]
            }
            assert self.first_read.setdefault(edition.pk, rows) == rows

    @invariant()
    def live_ratings_are_what_approving_and_publishing_would_give(self):
        position = Position.read()
        if position.live_through < next_list(position):
            return
        live = {
            (row.player_id, row.rate): row.rating
            for player in Player.objects.all()
            for row in player.live_ratings.all()
        }
        official = self.ratings(position.published or 0)
        with writing(dry_run=True):
            Event.objects.update(is_approved=True)
            publish(position.live_through, OFFICER)
            assert self.ratings(position.live_through) == {
                slot: rating for slot, rating in (official | live).items() if rating
            }

    def ratings(self, month):
        return {
            (player.pk, rate): rating
            for slug, rate in RATES_BY_SLUG.items()
            for player, rating in self.registry.ratings(month, slug).items()
        }


@pytest.mark.django_db
def test_any_order_of_work_keeps_the_registry_whole():
    quick = settings(max_examples=8, stateful_step_count=25, suppress_health_check=list(HealthCheck))
    run_state_machine_as_test(Office, settings=quick)
