"""Importing reports: all of them in one transaction, or none."""

from collections.abc import Sequence

from elobook.operations.files import remember_columns
from elobook.operations.reports.newcomers import newcomer_key
from elobook.operations.reports.plan import Plan, plan_import
from elobook.operations.reports.revise import revise
from elobook.operations.reports.values import NamedReport, Options, Section
from elobook.operations.reports.write import store_new
from ledger.audit import Actor
from ledger.database import refresh_statistics
from ledger.writing import Refused
from players.matching.remembered import remember_choices
from players.register import register
from ratings.changes.amend import amending
from ratings.changes.assign_lists import Filing
from tournaments.games import Pairing
from tournaments.models import Game
from tournaments.validation import require_officer

__all__ = ["BadReport", "NamedReport", "Options", "import_report"]

# After this many new games, if they are half of all, the query planner's picture of the tables is out of date.
MANY_GAMES = 20_000


class BadReport(Refused):
    def __init__(self, plan: Plan) -> None:
        super().__init__(plan.errors)
        self.plan = plan


def import_report(reports: Sequence[NamedReport], by: Actor, options: Options | None = None) -> Plan:
    """Store the tournaments as approved, or refuse with every fault. The answer is the plan as it was carried out."""
    options = options or Options()
    require_officer(by)
    with amending(by) as amendment:
        plan = plan_import(reports, options)
        if plan.errors:
            raise BadReport(plan)
        amendment.needs_reason = options.is_correction
        amendment.outcome.includes(plan.unlogged)
        _register_newcomers(plan, by)
        for section in plan.sections:
            if section.stored and section.is_unchanged and not options.replace:
                section.tournament = section.stored
            elif section.stored:
                revise(section, amendment, by, options)
        new = [section for section in plan.sections if not section.stored]
        events = store_new(new, Filing(amendment.position, approved=True, backdated=options.left_out), by, options)
        added = sum(len(section.reported.games) for section in new)
        if added >= MANY_GAMES and added * 2 >= Game.objects.latest("pk").pk:
            refresh_statistics()
        amendment.filed(events)
        remember_columns(named.report.guesses for named in reports)
    return plan


def _register_newcomers(plan: Plan, by: Actor) -> None:
    if keys := {newcomer_key(at): key for at, key in enumerate(register(plan.identities.newcomers.details, by))}:
        for section in plan.sections:
            _put_keys(section, keys)
    picks = [(row.person, row.section.keys[row.position]) for row in plan.identities.questions]
    remember_choices(picks, by)


def _put_keys(section: Section, keys: dict[int, int]) -> None:
    def keyed(game: Pairing) -> Pairing:
        return game._replace(white=keys.get(game.white, game.white), black=keys.get(game.black or 0, game.black))

    section.keys = [keys.get(key, key) for key in section.keys]
    section.adopted = {keys.get(key, key): rating for key, rating in section.adopted.items()}
    if section.changes:  # an altered game is between stored players
        section.changes.added = [*map(keyed, section.changes.added)]
