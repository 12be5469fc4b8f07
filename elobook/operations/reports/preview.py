"""Every rating change that a report would bring: the real import, rolled back."""

from typing import NamedTuple

from elobook.operations.reports.plan import plan_import
from elobook.operations.reports.review import fingerprint, options_of, reports_of
from elobook.operations.reports.run import import_report
from elobook.operations.reports.values import Section
from elobook.queries.crosstable_values import Crosstable, Line
from elobook.queries.crosstables import Scoreboard
from elobook.queries.moment import Moment
from ledger.audit import Actor
from ledger.writing import writing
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
    outcomes: list[Outcome]
    not_shown: int
    new_players: int
    warnings: list[str]
    # For `approve_report`.
    fingerprint: str


def forecast_report(submission: Submission, by: Actor) -> Forecast:
    reports, options = reports_of(submission), options_of(submission)
    with writing(dry_run=True):
        seen = fingerprint(plan_import(reports, options), options)
        plan = import_report(reports, by, options)
        outcomes = [*map(_outcome, plan.sections[:MOST_SECTIONS])]
    new_players = len(plan.identities.newcomers.rows)
    return Forecast(outcomes, len(plan.sections) - len(outcomes), new_players, plan.warnings, seen)


def _outcome(section: Section) -> Outcome:
    tournament, moment = section.tournament, Moment.now()
    board = Scoreboard(moment, tournament.pk)
    table = board.whole()
    entries = tournament.entries.values_list("player__national_id", "player", "player__name")
    keys, names = {id: key for id, key, _name in entries}, {id: name for id, _key, name in entries}
    live = Live.objects.filter(player__pk__among=keys.values(), rate=tournament.rate, rating__gt=0)
    ratings = dict(live.values_list("player", "rating"))
    lines = [(line, names[line.player.id], ratings.get(keys[line.player.id])) for line in table.standings]
    verdicts = set(board.table.records["verdict"].tolist())
    return Outcome(section, table, lines, not verdicts.isdisjoint((Verdict.COUNTED, Verdict.POOLED)))
