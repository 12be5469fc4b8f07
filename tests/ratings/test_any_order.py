"""Whatever staff do, in whatever order: the lists follow from the facts, and what was published stays."""

import datetime
from collections import Counter
from functools import wraps
from itertools import count

import pytest
from django.db import transaction
from django.db.models import Count, Q
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule, run_state_machine_as_test

from elobook.operations.players.edit import change_player, delete_opening, save_opening
from elobook.operations.players.merge import merge, unmerge
from elobook.operations.privacy.erase import erase
from elobook.operations.privacy.withhold import show_name, withhold
from elobook.operations.tournaments.approval import approve, reinstate, withdraw
from elobook.operations.tournaments.boards import Board
from elobook.operations.tournaments.results import change_game, record_boards
from elobook.operations.tournaments.setup import enter_player, save_entry, save_tournament
from ledger.audit import values_of
from ledger.models import Position
from ledger.writing import Refused, writing
from players.models import Player
from players.register import Details
from ratings.changes.amend import correct
from ratings.models import FIGURES, Edition, Live, Merge, OpeningRating, Standing
from ratings.publish import next_list, publish
from ratings.rules.months import list_date, parse_month
from ratings.verify import verify
from tests.elobook.operations.reports.resent import WAYS, resent, results_to_be_rated
from tests.elobook.operations.reports.sheets import load, sheet
from tests.registry import OFFICER, Registry
from tournaments.games import Pairing
from tournaments.models import Entry, Event, Game, Status, Tournament
from tournaments.rates import RATES_BY_SLUG, Rate
from tournaments.results import Result
from tournaments.withheld_names import PublicTexts

# The span takes in a January, the lift of March 2024 and the new floor.
OPENING = "2023-11"
PICK = st.integers(0, 100)
RESULT = st.sampled_from([*2 * (Result.WHITE_WINS, Result.BLACK_WINS), Result.DRAW, Result.WHITE_WINS_BY_FORFEIT, None])
OFFSET, DAYS, RATE = st.integers(-50, 45), st.sampled_from([0, 8, 70]), st.sampled_from([0, 0, 1])
GAMES = st.lists(st.tuples(PICK, PICK, RESULT), min_size=3, max_size=9)
PLAYERS = [
    ("Anker, Rolf", 1010, 1980),
    ("Fjell, Frida", 1500, 2005),
    ("Петрова, Мария", 1990, 2010),
    ("Zugzwanger, Zoe", 2395, 1990),
    ("Castleby, Cy", 1800, None),
    ("Newcomer, Ned", None, 2012),
    ("Rookwell, Ada", None, None),
]
PLAYER_CHANGES = [
    *({"birth_year": year} for year in (2005, 1950)),
    *({"left_on": day} for day in (datetime.date(2024, 1, 20), None)),
    *({"is_guest": is_guest} for is_guest in (True, False)),
]
ALTERATIONS = st.sets(st.sampled_from(sorted(WAYS)), max_size=3)
DONE = Counter()


def as_sheet(name, start, end, pairings):
    rows = [
        f"{number or ''},{white.national_id},{black.national_id},{'' if result is None else result.spelling},{day}"
        for number, day, white, black, result in pairings
    ]
    return sheet(*rows, name=name, start=start, end=end, more="date")


def chosen(rows, pick):
    rows = list(rows.order_by("pk"))
    return rows[pick % len(rows)] if rows else None


def figures():
    return [list(model.objects.order_by("pk").values()) for model in (Standing, Edition, Live, Event)]


def after_a_change(check):
    """An invariant. Many steps are refused or find nothing to do, and checking takes longer than they do."""

    @invariant()
    @wraps(check)
    def if_changed(self):
        if self.checked_at.get(check) != (stamp := Position.read().stamp):
            check(self)
            self.checked_at[check] = stamp

    return if_changed


class Office(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.transaction = transaction.atomic()
        self.transaction.__enter__()
        self.registry, self.first_read = Registry(), {}
        self.numbers = count(1)
        self.checked_at = {}
        for name, rating, birth_year in PLAYERS:
            self.registry.player(rating, name=name, month=OPENING, birth_year=birth_year)

    def teardown(self):
        transaction.set_rollback(True)
        self.transaction.__exit__(None, None, None)

    def attempt(self, operation):
        """Confirmed as a correction where it is one. A refusal is no fault, so what gets through is counted."""
        try:
            correct(operation, OFFICER.because("Checked"))
        except Refused:
            return
        DONE[operation.__qualname__.split(".")[1]] += 1

    def new_name(self):
        """After a player, so that hiding a person alters the names and their order. Nobody knows an erased name."""
        number = next(self.numbers)
        player = chosen(Player.objects.filter(is_erased=False), number)
        return f"{player.name.replace(',', '') if player else 'Open'} Cup {number}"

    def planned(self, offset, days, games):
        """A first and last day, and pairings between living players spread over them."""
        start = list_date(next_list(Position.read()) - 1) + datetime.timedelta(offset)
        living = list(Player.objects.filter(merged_into=None).order_by("pk"))
        pairings = [
            (number, start + datetime.timedelta(days * number // len(games)), white, black, result)
            for number, (first, second, result) in enumerate(games, 1)
            if (white := living[first % len(living)]) != (black := living[second % len(living)])
        ]
        return start, start + datetime.timedelta(days), pairings

    @rule(offset=OFFSET, days=DAYS, rate=RATE, games=GAMES)
    def type_in(self, offset, days, rate, games):
        start, end, pairings = self.planned(offset, days, games)

        def operation(by):
            save_tournament(tournament := Tournament(name=self.new_name(), start=start, end=end, rate=rate), by)
            for player in dict.fromkeys(player for pairing in pairings for player in pairing[2:4]):
                enter_player(tournament, player, by)
            boards = [Board(Pairing(n, day, white.pk, black.pk, result)) for n, day, white, black, result in pairings]
            record_boards(tournament, boards, by)

        self.attempt(operation)

    @rule(offset=OFFSET, days=DAYS, rate=RATE, games=GAMES, left_out=st.booleans())
    def import_new(self, offset, days, rate, games, left_out):
        report = as_sheet(self.new_name(), *self.planned(offset, days, games))
        options = {"rate": Rate(rate), "late": True, "left_out": left_out, "allow_duplicate": True}
        self.attempt(lambda by: load(report, by=by, **options))

    @rule(pick=PICK, later=DAYS, first=PICK, second=PICK, replace=st.booleans())
    def import_again(self, pick, later, first, second, replace):
        """With one more game, which in a replacement takes the place of the first."""
        if tournament := chosen(Tournament.objects, pick):
            games = tournament.games.select_related("white", "black").order_by("round")
            pairings = [(game.round, game.date, game.white, game.black, Pairing.of(game).result) for game in games]
            end, players = tournament.end + datetime.timedelta(later), Player.objects.filter(merged_into=None)
            number = 1 + max((pairing[0] or 0 for pairing in pairings), default=0)
            pairings.append((number, end, chosen(players, first), chosen(players, second), Result.WHITE_WINS))
            report = as_sheet(tournament.name, tournament.start, end, pairings[replace:])
            self.attempt(lambda by: load(report, by=by, replace=replace, late=True))

    @rule(pick=PICK, alterations=ALTERATIONS, remedy=st.sampled_from([None, "same_tournament", "replace"]))
    def send_again(self, pick, alterations, remedy):
        """However it is altered, and whether or not it is taken, only a game that is new may be stored."""
        sizable = Tournament.objects.annotate(results=Count("games__event")).filter(results__gte=3)
        if tournament := chosen(sizable.exclude(status=Status.WITHDRAWN), pick):
            files, rate, new = resent(tournament, alterations)
            before = results_to_be_rated()
            self.attempt(lambda by: load(*files, by=by, rate=rate, late=True, **{remedy: True} if remedy else {}))
            assert (results_to_be_rated() - before).total() <= new
            DONE["sent again"] += 1

    @rule(pick=PICK, backdated=st.booleans())
    def approve(self, pick, backdated):
        if event := chosen(Event.objects.filter(is_approved=False), pick):
            self.attempt(lambda by: approve(event.tournament, by, late=True, backdated=backdated))

    @precondition(lambda self: next_list(Position.read()) < parse_month("2024-10"))
    @rule(more=st.integers(0, 1))
    def publish(self, more):
        self.attempt(lambda by: publish(next_list(Position.read()) + more, by))

    @rule(pick=PICK, result=RESULT, later=st.sampled_from([0, 0, 20, -20]))
    def change_a_game(self, pick, result, later):
        if game := chosen(Game.objects, pick):
            seen = Pairing.of(game)
            board = Board(seen._replace(result=result, date=game.date + datetime.timedelta(later)), game.pk, seen)
            self.attempt(lambda by: change_game(game.tournament, board, by))

    @rule(pick=PICK, change=st.sampled_from([{"rate": 2, "minutes": None}, {"minutes": 90}, {}]), days=DAYS)
    def change_a_tournament(self, pick, change, days):
        if tournament := chosen(Tournament.objects, pick):
            vars(tournament).update(change or {"end": tournament.start + datetime.timedelta(days)})
            self.attempt(lambda by: save_tournament(tournament, by))

    @rule(pick=PICK)
    def withdraw_or_reinstate(self, pick):
        if tournament := chosen(Tournament.objects, pick):
            step = reinstate if tournament.status == Status.WITHDRAWN else withdraw
            self.attempt(lambda by: step(tournament, by))

    @rule(pick=PICK, rating=st.sampled_from([None, 1450, 2400]))
    def adopt_a_rating(self, pick, rating):
        if entry := chosen(Entry.objects, pick):
            entry.adopted_rating = rating
            self.attempt(lambda by: save_entry(entry, by))

    @rule(pick=PICK, change=st.sampled_from(PLAYER_CHANGES))
    def change_a_player(self, pick, change):
        player = chosen(Player.objects, pick)
        self.attempt(lambda by: change_player(player, Details.of(player)._replace(**change), by))

    @rule(first=PICK, second=PICK)
    def merge(self, first, second):
        self.attempt(lambda by: merge(chosen(Player.objects, first), chosen(Player.objects, second), by))

    @rule(pick=PICK)
    def unmerge(self, pick):
        if stored := chosen(Merge.objects, pick):
            self.attempt(lambda by: unmerge(Player.objects.get(pk=stored.drop_id), by))

    @rule(pick=PICK, rate=RATE, rating=st.sampled_from([None, 1450, 2300]), is_coming=st.booleans())
    def set_an_opening_rating(self, pick, rate, rating, is_coming):
        player = chosen(Player.objects, pick)
        month = next_list(Position.read()) if is_coming else parse_month(OPENING)
        opening = player.opening_ratings.filter(rate=rate).first() or OpeningRating(
            player=player, rate=rate, month=month
        )
        if rating:
            self.attempt(
                lambda by: save_opening(OpeningRating(**values_of(opening) | {"rating": rating}, pk=opening.pk), by)
            )
        elif opening.pk:
            self.attempt(lambda by: delete_opening(opening, by))

    @rule(pick=PICK)
    def withhold_or_show(self, pick):
        player, before, names = chosen(Player.objects, pick), figures(), [*Tournament.objects.values_list("name")]
        self.attempt(lambda by: (show_name if player.is_withheld else withhold)(player, by))
        assert (figures(), [*Tournament.objects.values_list("name")]) == (before, names)

    @precondition(lambda self: Player.objects.filter(is_erased=True).count() < 2)
    @rule(pick=PICK)
    def erase(self, pick):
        before = figures()
        self.attempt(lambda by: erase(chosen(Player.objects, pick).pk, by))
        assert figures() == before

    @after_a_change
    def no_tournament_names_a_hidden_person_in_public(self):
        hidden = Player.objects.filter(Q(is_withheld=True, merged_into=None) | Q(merged_into__is_withheld=True))
        surnames = [PLAYERS[int(player.national_id[1:]) - 1][0].partition(",")[0] for player in hidden]
        shown = " ".join(map(PublicTexts(), Tournament.objects.values_list("name", flat=True)))
        assert [name for name in surnames if name in shown] == []

    @after_a_change
    def the_lists_follow_from_the_facts(self):
        assert verify() == []

    @after_a_change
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

    @after_a_change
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
    quick = settings(max_examples=15, stateful_step_count=25, derandomize=True, suppress_health_check=list(HealthCheck))
    run_state_machine_as_test(Office, settings=quick)
    assert DONE.keys() >= {"sent again", "publish", "merge", "set_an_opening_rating", "withhold_or_show", "erase"}, DONE
