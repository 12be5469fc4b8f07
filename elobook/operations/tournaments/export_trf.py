"""A stored tournament as a report: to send on to FIDE, or to compare with the others."""

from elobook.formats.reports.report import ReportedGame, ReportedPlayer, ReportedTournament
from elobook.operations.reports.overlaps import find_overlaps
from elobook.operations.reports.values import Section
from elobook.queries.crosstables import Scoreboard
from elobook.queries.moment import reading
from players.models import Player
from ratings.models import FideRating
from tournaments.findings import Findings
from tournaments.models import Status, Tournament
from tournaments.rates import Rate
from tournaments.results import Result


def as_report(tournament: Tournament, federation: str, *, with_birth_dates: bool) -> ReportedTournament:
    """The rating column is FIDE's, or a guest's adopted one. The registry's playing rating is the national one."""
    rate = Rate(tournament.rate)
    with reading() as moment:
        playing = {line.player.id: line.rating for line in Scoreboard(moment, tournament.pk).standings()}
        entries = list(tournament.entries.select_related("player").order_by("number", "pk"))
        on_fide_list = FideRating.objects.filter(player__entries__tournament=tournament)
        fide = {(key, fide_id): rating for key, fide_id, rating in on_fide_list.values_list("pk", "fide_id", rate.slug)}
        games = list(tournament.games.order_by("round", "pk").values_list("round", "date", "white", "black", "result"))
    players = []
    for entry in entries:
        player = _particulars(entry.player, with_birth_dates=with_birth_dates)
        player.team, player.rating = entry.team, fide.get((entry.player_id, entry.player.fide_id))
        if entry.player.is_guest:
            player.rating = player.rating or entry.adopted_rating
        else:
            player.national_rating = playing.get(player.national_id)
        players.append(player)
    at = {entry.player_id: position for position, entry in enumerate(entries)}
    return ReportedTournament(
        **{name: getattr(tournament, name) for name in ("name", "start", "end", "place", "arbiter", "time_control")},
        federation=federation,
        minutes=tournament.minutes,
        rate=rate,
        players=players,
        games=[
            ReportedGame(0, number, day, at[white], at.get(black), None if result is None else Result(result))
            for number, day, white, black, result in games
        ],
    )


def _particulars(player: Player, *, with_birth_dates: bool) -> ReportedPlayer:
    return ReportedPlayer(
        line=0,
        fide_id=str(player.fide_id or ""),
        birth_date=player.birth_date if with_birth_dates else None,
        **{name: getattr(player, name) for name in ("name", "national_id", "sex", "title", "federation", "birth_year")},
    )


def duplicated_by(tournament: Tournament) -> Tournament | None:
    """The tournament that holds most of these games already, by the test that an uploaded report has to pass."""
    overlapping = Tournament.objects.filter(end__gte=tournament.start, start__lte=tournament.end)
    others = list(overlapping.exclude(status=Status.WITHDRAWN).exclude(pk=tournament.pk))
    games = list(tournament.games.filter(event__isnull=False).values_list("white", "black", "result"))
    keys = [key for game in games for key in game[:2]]
    reported = [ReportedGame(0, None, None, 2 * at, 2 * at + 1, Result(game[2] or 0)) for at, game in enumerate(games)]
    section = Section(0, "", ReportedTournament(games=reported), Findings(), tournament, keys)
    return next((found.other for found in find_overlaps([section], others) if found.is_duplicate), None)
