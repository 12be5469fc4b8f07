"""A stored tournament as a report, to compare with the others."""

from elobook.formats.reports.report import ReportedGame, ReportedTournament
from elobook.operations.reports.overlaps import find_overlaps
from elobook.operations.reports.values import Section
from tournaments.findings import Findings
from tournaments.models import Status, Tournament
from tournaments.results import Result


def duplicated_by(tournament: Tournament) -> Tournament | None:
    """The tournament that holds most of these games already, by the test that an uploaded report has to pass."""
    overlapping = Tournament.objects.filter(end__gte=tournament.start, start__lte=tournament.end)
    others = list(overlapping.exclude(status=Status.WITHDRAWN).exclude(pk=tournament.pk))
    games = list(tournament.games.filter(event__isnull=False).values_list("white", "black", "result"))
    keys = [key for game in games for key in game[:2]]
    reported = [ReportedGame(0, None, None, 2 * at, 2 * at + 1, Result(game[2] or 0)) for at, game in enumerate(games)]
    section = Section(0, "", ReportedTournament(games=reported), Findings(), tournament, keys)
    return next((found.other for found in find_overlaps([section], others) if found.is_duplicate), None)
