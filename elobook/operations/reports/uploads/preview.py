"""Approving a report as it was shown: the real approval, taken back unless the officer has seen this very outcome."""

from typing import NamedTuple

from elobook.operations.reports.plan import Plan
from elobook.operations.reports.uploads.kept_files import reports_of
from elobook.operations.reports.uploads.submissions import approve_report
from elobook.operations.reports.values import Section
from elobook.queries.crosstables.scoreboard import Scoreboard
from elobook.queries.crosstables.values import Crosstable, Line
from elobook.queries.moment import Moment
from ledger.audit import Actor
from ledger.previews import Trial, previewed
from ratings.models import Live
from ratings.rules.layouts import Verdict
from tournaments.submissions import Submission

# Of a sheet with more tournaments, only the first are worked out in full.
MOST_SECTIONS = 100


class Outcome(NamedTuple):
    section: Section
    table: Crosstable
    # Each line with the player's name, withheld or not, and live rating afterwards.
    lines: list[tuple[Line, str, int | None]]
    has_counted_games: bool


class Forecast(NamedTuple):
    trial: Trial
    plan: Plan
    outcomes: list[Outcome]

    @property
    def not_shown(self) -> int:
        return len(self.plan.sections) - len(self.outcomes)


def forecast_report(submission: Submission, by: Actor, seen: str = "") -> Forecast:
    """It is stored if `seen` is the token of the trial."""
    reports = reports_of(submission)
    with previewed(by, seen) as trial:
        plan = approve_report(submission, trial.by, reports)
        moment = Moment.now()
        outcomes = [_outcome(section, moment) for section in plan.sections[:MOST_SECTIONS]]
        figures = [(name, line.rating, line.change) for one in outcomes for line, name, _live in one.lines]
        trial.includes(plan.unlogged, figures, submission.month)
    if not trial.is_stored:
        submission.refresh_from_db()
    return Forecast(trial, plan, outcomes)


def _outcome(section: Section, moment: Moment) -> Outcome:
    tournament = section.tournament
    board = Scoreboard(moment, tournament.pk)
    table = board.whole()
    entries = tournament.entries.values_list("player__national_id", "player", "player__name")
    keys, names = {id: key for id, key, _name in entries}, {id: name for id, _key, name in entries}
    live = Live.objects.filter(player__pk__among=keys.values(), rate=tournament.rate, rating__gt=0)
    ratings = dict(live.values_list("player", "rating"))
    lines = [(line, names[line.player.id], ratings.get(keys[line.player.id])) for line in table.standings]
    verdicts = set(board.table.records["verdict"].tolist())
    return Outcome(section, table, lines, not verdicts.isdisjoint((Verdict.COUNTED, Verdict.POOLED)))
