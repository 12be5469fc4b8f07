"""One player's games in a foreign event, made into a report. The opponents become guests, who are not rated."""

import datetime
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from elobook.formats.reports import checks
from elobook.formats.reports.report import Report, ReportedGame, ReportedPlayer, ReportedTournament
from elobook.formats.reports.scorecards import Played
from elobook.formats.tables.dates import EARLIEST_YEAR
from elobook.operations.reports.abroad.opponents import Stranger, find_opponents
from elobook.operations.reports.run import BadReport, NamedReport, Options, import_report
from elobook.operations.reports.values import title_of
from elobook.queries.careers.calculations import Calculation, live_calculations
from elobook.queries.careers.games import GameLine, player_games
from elobook.queries.moment import reading
from ledger.audit import Actor
from ledger.writing import Refused, writing
from players.models import Player
from players.register import Details, register
from tournaments.findings import Findings
from tournaments.games import Pairing
from tournaments.like_games import standing_results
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
    # Its games are others than the stored ones that they are like.
    allow_duplicate: bool = False


class Outcome(NamedTuple):
    tournament: Tournament
    warnings: Findings
    # The player's games in the event, and the calculation for the last list to come that rates one of them.
    games: list[GameLine]
    calculation: Calculation | None


class BadGames(Refused):
    def __init__(self, findings: Findings, file_name: str) -> None:
        super().__init__(findings.error_lines(file_name, _))
        findings.trim()
        self.findings = findings


def enter_games_abroad(trip: Trip, games: Sequence[Played], by: Actor, file_name: str = "games") -> Outcome:
    """Several members' games in one event share its tournament, so a game between two of them is stored once."""
    findings = Findings()
    if not all(EARLIEST_YEAR <= day.year <= timezone.localdate().year + 1 for day in (trip.start, trip.end)):
        raise Refused(_("The event cannot have been played on these days. Check the years."))
    with writing():
        stored = _namesake(trip) or (None if trip.allow_duplicate else _event_with(trip, games))
        if stored:
            trip = _joining(trip, stored, findings)
        entries = stored.entries.select_related("player") if stored else ()
        ratings = {entry.player: entry.adopted_rating for entry in entries}
        found = find_opponents(games, trip.player, list(ratings), findings)
        strangers = list(dict.fromkeys(one for one in found if isinstance(one, Stranger)))
        keys = register([Details(**one._asdict(), is_guest=True) for one in strangers], by)
        guests = dict(zip(strangers, Player.objects.filter(pk__in=keys).order_by("pk"), strict=True))
        opponents = [guests[one] if isinstance(one, Stranger) else one for one in found]
        _check_players(trip.player, games, opponents, {one: ratings[one] for one in ratings if ratings[one]}, findings)
        event = _as_reported(trip, games, opponents, findings)
        key = stored.pk if stored else None
        options = Options(late=trip.late, allow_duplicate=trip.allow_duplicate, is_abroad=True, tournament=key)
        try:
            plan = import_report([NamedReport(file_name, Report([event], findings))], by, options)
        except BadReport as bad:
            raise BadGames(
                Findings([*bad.plan.files[0][1], *(one for _file, one in bad.plan.questions)]), file_name
            ) from None
        tournament = plan.sections[0].tournament
        return Outcome(tournament, plan.files[0][1], *_worked_out(trip, tournament))


def _namesake(trip: Trip) -> Tournament | None:
    title = title_of(Tournament(name=trip.name, start=trip.start))
    same_day = Tournament.objects.filter(start=trip.start, rate=trip.rate).exclude(status=Status.WITHDRAWN)
    return next((one for one in same_day.order_by("pk") if title_of(one) == title), None)


def _event_with(trip: Trip, games: Sequence[Played]) -> Tournament | None:
    """The foreign event that has one of these games already, however its name is spelt."""
    own = standing_results().filter(Q(white=trip.player) | Q(black=trip.player), tournament__is_abroad=True)
    own = own.filter(tournament__start__lte=trip.end, tournament__end__gte=trip.start)
    stored = list(own.select_related("tournament", "white", "black").order_by("pk"))
    if not stored:
        return None
    met = {one for game in stored for one in (game.white, game.black) if one}
    for game, other in zip(games, find_opponents(games, trip.player, list(met), Findings()), strict=True):
        if isinstance(other, Player):
            told = Pairing(game.round, game.date, trip.player.pk, other.pk, game.result)
            for one in (one for one in stored if Pairing.of(one).players == told.players):
                # At another rate of play, one of the two may well be chance.
                signs = (Pairing.of(one).likeness == told.likeness, bool(one.round) and one.round == told.round)
                if all(signs) or (any(signs) and one.tournament.rate == trip.rate):
                    return one.tournament
    return None


def _joining(trip: Trip, stored: Tournament, findings: Findings) -> Trip:
    if not stored.is_abroad:
        template = gettext_noop("%(name)s is stored as an event at home. Add the games there.")
        findings.error(None, template, name=stored.name)
    elif (stored.start, stored.end, stored.rate) != (trip.start, trip.end, trip.rate):
        template = gettext_noop(
            "This event is stored as “%(name)s”, %(start)s to %(end)s, %(rate)s. Give those days and that rate of play."
        )
        findings.error(
            None, template, name=stored.name, start=stored.start, end=stored.end, rate=stored.get_rate_display()
        )
    elif title_of(stored) != title_of(Tournament(name=trip.name, start=trip.start)):
        template = gettext_noop("“%(name)s” has one of these games, so it is taken for this event and gets the rest.")
        findings.warn(None, template, name=stored.name)
    return replace(trip, name=stored.name)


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
        event.games.append(
            ReportedGame(game.line, game.round, game.date, *board, colours_known=game.is_white is not None)
        )
    for check in (checks.check_names, checks.check_dates, checks.check_pairings):
        check(event, findings)
    return event


def _worked_out(trip: Trip, tournament: Tournament) -> tuple[list[GameLine], Calculation | None]:
    with reading() as moment:
        lines = player_games(moment, trip.player, tournament=tournament.pk, size=None).rows[::-1]
        months = {line.month for line in lines}
        coming = [one for one in live_calculations(moment, trip.player, trip.rate) if one.month in months]
    return lines, coming[-1] if coming else None
