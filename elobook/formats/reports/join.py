"""The tournaments of a workbook's sheets, as one report."""

from collections.abc import Mapping

from elobook.formats.reports.report import ReportedTournament
from elobook.formats.reports.roster import Roster
from tournaments.findings import Findings, gettext_noop


def join_sheets(by_sheet: Mapping[str, list[ReportedTournament]], findings: Findings) -> list[ReportedTournament]:
    """A tournament may go on over several sheets if their rounds differ. Otherwise one may be a copy of another."""
    tournaments = []
    earlier: dict[tuple[object, ...], tuple[str, ReportedTournament]] = {}
    for sheet, found in by_sheet.items():
        for tournament in found:
            key = (tournament.name.casefold(), tournament.rate, tournament.start, tournament.end)
            first_sheet, first = earlier.setdefault(key, (sheet, tournament))
            if first_sheet == sheet:
                tournaments.append(tournament)
                continue
            rounds, more = ({game.round for game in part.games} for part in (first, tournament))
            if None in rounds | more or rounds & more:
                template = gettext_noop(
                    "The sheets “%(one)s” and “%(other)s” cannot be told apart by tournament or round. "
                    "Name each one's tournament in a column, number the rounds, or delete a sheet that is a copy."
                )
                findings.error(None, template, one=first_sheet, other=sheet)
            else:
                extend(first, tournament)
    return tournaments


def extend(tournament: ReportedTournament, more: ReportedTournament) -> None:
    tournament.weight = tournament.weight or more.weight
    roster = Roster(tournament.players)
    positions = [roster.position(player) for player in more.players]
    tournament.games += [
        game._replace(white=positions[game.white], black=None if game.black is None else positions[game.black])
        for game in more.games
    ]
