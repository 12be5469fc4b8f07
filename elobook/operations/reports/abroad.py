"""One player's games in a foreign event, made into a report. The opponents become guests, who are not rated."""

import datetime
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from elobook.formats.reports import checks
from elobook.formats.reports.report import Report, ReportedGame, ReportedPlayer, ReportedTournament
from elobook.formats.reports.scorecards import Played
from elobook.formats.tables.dates import EARLIEST_YEAR
from elobook.operations.reports.abroad_opponents import Stranger, find_opponents
from elobook.operations.reports.match_tournament import title_of
from elobook.operations.reports.run import BadReport, NamedReport, Options, import_report
from elobook.queries.calculations import Calculation, live_calculations
from elobook.queries.games import GameLine, player_games
from elobook.queries.moment import reading
from ledger.audit import Actor
from ledger.writing import Refused, writing
from players.models import Player
from players.register import register_players
from tournaments.findings import Findings
from tournaments.models import Status, Tournament
from tournaments.rates import Rate
from tournaments.results import turned


@dataclass(frozen=True, slots=True)
class Trip:
    player: Player
    name: str
    start: datetime.date
    end: datetime.date
    rate: Rate = Rate.STANDARD
    place: str = ""
    # Rate it although it has missed its third list.
    late: bool = False


class Outcome(NamedTuple):
    tournament: Tournament
    warnings: Findings
    # The player's games in the event, and the calculation for the last list to come that rates one of them.
    games: list[GameLine]
    calculation: Calculation | None


class BadGames(Refused):
    def __init__(self, findings: Findings, file_name: str) -> None:
        findings.sort(key=lambda finding: finding.line or 0)
        super().__init__(error.describe(file_name, _) for error in findings.errors)
        self.findings = findings


def enter_games_abroad(trip: Trip, games: Sequence[Played], by: Actor, file_name: str = "games") -> Outcome:
    """Several members' games in one event share its tournament, so a game between two of them is stored once."""
    findings = Findings()
    if not all(EARLIEST_YEAR <= day.year <= timezone.localdate().year + 1 for day in (trip.start, trip.end)):
        raise Refused(_("The event cannot have been played on these days. Check the years."))
    with writing():
        stored = _stored_event(trip, findings)
        entries = stored.entries.select_related("player") if stored else ()
        ratings = {entry.player: entry.adopted_rating for entry in entries}
        found = find_opponents(games, trip.player, list(ratings), findings)
        guests = {one: Player(**one._asdict(), is_guest=True) for one in found if isinstance(one, Stranger)}
        register_players(list(guests.values()), by)
        opponents = [guests[one] if isinstance(one, Stranger) else one for one in found]
        _check_players(trip.player, games, opponents, ratings, findings)
        event = _as_reported(trip, games, opponents, findings)
        key = stored.pk if stored else None
        options = Options(late=trip.late, is_abroad=True, tournament=key)
        try:
            plan = import_report([NamedReport(file_name, Report([event], findings))], by, options)
        except BadReport as bad:
            raise BadGames(
                Findings([*bad.plan.files[0][1], *(one for _file, one in bad.plan.questions)]), file_name
            ) from None
        tournament = plan.sections[0].tournament
        return Outcome(tournament, plan.files[0][1], *_worked_out(trip, tournament))


def _stored_event(trip: Trip, findings: Findings) -> Tournament | None:
    title = title_of(Tournament(name=trip.name, start=trip.start))
    same_day = Tournament.objects.filter(start=trip.start, rate=trip.rate).exclude(status=Status.WITHDRAWN)
    stored = next((one for one in same_day.order_by("pk") if title_of(one) == title), None)
    if stored and not stored.is_abroad:
        findings.error(
            None, gettext_noop("%(name)s is stored as an event at home. Add the games there."), name=stored.name
        )
    elif stored and stored.end != trip.end:
        template = gettext_noop("%(name)s is stored with %(end)s as its last day. Give that day.")
        findings.error(None, template, name=stored.name, end=stored.end.isoformat())
    return stored


def _check_players(
    player: Player,
    games: Sequence[Played],
    opponents: list[Player],
    ratings: dict[Player, int | None],
    findings: Findings,
) -> None:
    """`ratings` are those on which the event's guests play."""
    if player.is_guest or player.is_erased or player.merged_into_id:
        findings.error(None, gettext_noop("%(name)s is not one of the federation's players."), name=str(player))
    if not games:
        findings.error(None, gettext_noop("Give at least one game."))
    for game, opponent in zip(games, opponents, strict=True):
        if not opponent.is_guest:
            template = gettext_noop("%(name)s is one of our players: the game counts for both, on our ratings.")
            findings.warn(game.line, template, name=str(opponent))
        elif (former := ratings.setdefault(opponent, game.rating)) != game.rating:
            template = gettext_noop("%(name)s plays this event on another rating: %(rating)s. Give the same one.")
            findings.error(game.line, template, name=game.opponent, rating=former or "–")


def _as_reported(
    trip: Trip, games: Sequence[Played], opponents: list[Player], findings: Findings
) -> ReportedTournament:
    """Everyone is registered by now, and is named by id."""
    event = ReportedTournament(start=trip.start, end=trip.end, place=trip.place, rate=trip.rate)
    event.name = " ".join(trip.name.split())
    seats = {trip.player: 0}
    event.players.append(ReportedPlayer(0, trip.player.name, national_id=trip.player.national_id))
    for game, other in zip(games, opponents, strict=True):
        if seats.setdefault(other, len(seats)) == len(event.players):
            rating = game.rating if other.is_guest else None
            event.players.append(ReportedPlayer(game.line, other.name, national_id=other.national_id, rating=rating))
        board = (seats[other], 0, turned(game.result)) if game.is_white is False else (0, seats[other], game.result)
        event.games.append(ReportedGame(game.line, game.round, game.date, *board))
    for check in (checks.check_names, checks.check_dates, checks.check_pairings):
        check(event, findings)
    return event


def _worked_out(trip: Trip, tournament: Tournament) -> tuple[list[GameLine], Calculation | None]:
    with reading() as moment:
        lines = player_games(moment, trip.player, tournament=tournament.pk, size=None).rows[::-1]
        months = {line.month for line in lines}
        coming = [one for one in live_calculations(moment, trip.player, trip.rate) if one.month in months]
    return lines, coming[-1] if coming else None
