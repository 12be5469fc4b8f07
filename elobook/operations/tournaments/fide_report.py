"""A stored tournament as a report for FIDE, and what FIDE would still miss in it."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from anyascii import anyascii
from django.db.models import Max
from django.utils.translation import gettext as _

from elobook.formats.reports.report import ReportedGame, ReportedPlayer, ReportedTournament
from elobook.formats.reports.trf_writer import LONGEST_NAME
from elobook.queries.crosstables.scoreboard import Scoreboard
from elobook.queries.moment import reading
from players.federation import own_code
from ratings.models import FideRating
from ratings.rules.months import month_of
from tournaments.models import Entry, Tournament
from tournaments.rates import Rate
from tournaments.results import Result
from tournaments.time_controls import coded

MOST_NAMED = 20
_TEXTS = ("name", "place", "arbiter", "deputies", "time_control")
_SIGNS_WITHOUT_SOUND = str.maketrans("", "", "ьъЬЪ")
_FIDE_ID = re.compile(r"\d{6}")


def as_report(tournament: Tournament, *, with_birth_dates: bool) -> ReportedTournament:
    """The rating column is FIDE's at the time, or a guest's adopted one. The registry's is the national rating."""
    with reading() as moment:
        board = Scoreboard(moment, tournament.pk)
        playing = {line.player.id: line.rating for line in board.standings()}
        entries = list(tournament.entries.select_related("player").order_by("number", "pk"))
        listed, federation = _fide_ratings_in_force(tournament), own_code()
        games = list(tournament.games.order_by("round", "pk"))
    players = [_particulars(entry, with_birth_dates=with_birth_dates) for entry in entries]
    for entry, player in zip(entries, players, strict=True):
        player.team = _plain(board.team_of.get(entry.player_id, ""))
        player.rating = entry.fide_rating or listed.get(player.fide_id)
        if entry.player.is_guest:
            player.rating = player.rating or entry.adopted_rating
        else:
            player.national_rating, player.federation = playing.get(player.national_id), player.federation or federation
    at = {entry.player_id: position for position, entry in enumerate(entries)}
    only_day = tournament.start if tournament.start == tournament.end else None
    report = ReportedTournament(
        start=tournament.start,
        end=tournament.end,
        federation=federation,
        minutes=tournament.minutes,
        rate=Rate(tournament.rate),
        players=players,
    )
    for name in _TEXTS:
        setattr(report, name, _plain(getattr(tournament, name)))
    # Plain letters may cost a time control its units.
    if coded(report.time_control) != (control := coded(tournament.time_control)):
        report.time_control = control
    for game in games:
        result = None if game.result is None else Result(game.result)
        sides = at[game.white_id], at.get(game.black_id or 0)
        reported = ReportedGame(0, game.round, game.date or only_day, *sides, result, colours_known=game.colours_known)
        report.games.append(reported._replace(white_team=game.white_team, black_team=game.black_team))
    if _in_several_teams(report):
        # TRF gives a player one team, from which its readers would put together matches that were never played.
        for player in players:
            player.team = ""
    return report


def _in_several_teams(report: ReportedTournament) -> list[ReportedPlayer]:
    teams = defaultdict(set)
    for game in report.games:
        teams[game.white].add(game.white_team)
        if game.black is not None:
            teams[game.black].add(game.black_team)
    return [player for at, player in enumerate(report.players) if len(teams[at] - {""}) > 1]


def _fide_ratings_in_force(tournament: Tournament) -> dict[str, int | None]:
    """By FIDE id. Only FIDE's latest figures are kept: they serve if they have not changed since the first day."""
    month = month_of(tournament.start)
    if (FideRating.objects.aggregate(newest=Max("month"))["newest"] or 0) < month:
        return {}
    unchanged = FideRating.objects.filter(player__entries__tournament=tournament, month__lte=month)
    return {str(fide_id): rating for fide_id, rating in unchanged.values_list("fide_id", Rate(tournament.rate).slug)}


def _particulars(entry: Entry, *, with_birth_dates: bool) -> ReportedPlayer:
    player = entry.player
    return ReportedPlayer(
        line=0,
        name=_plain(player.name),
        fide_id=str(entry.fide_id or player.fide_id or ""),
        birth_date=player.birth_date if with_birth_dates else None,
        **{name: getattr(player, name) for name in ("national_id", "sex", "title", "federation", "birth_year")},
    )


def _plain(text: str) -> str:
    """FIDE's list has no accents and no other alphabets."""
    return anyascii(text.translate(_SIGNS_WITHOUT_SOUND))


def missed_by_fide(report: ReportedTournament) -> list[str]:
    """Each thing that is lacking, with where to give it."""
    return [*_missing_details(report), *_missing_of_games(report.games), *_missing_of_players(report)]


def _missing_details(report: ReportedTournament) -> Iterator[str]:
    if not report.federation:
        yield _("The federation's code. An officer sets it among the federation's settings.")
    if not report.place:
        yield _("The town. Give the place under Details.")
    if not coded(report.time_control):
        yield _("A time control that can be read, such as 90+30 or 40/90, 30 + 30 sec. Give it under Details.")
    if not report.arbiter:
        yield _("The chief arbiter. Give the name and FIDE id under Details.")
    arbiters = filter(None, map(str.strip, [report.arbiter, *report.deputies.split(";")]))
    if names := [name for name in arbiters if not _FIDE_ID.search(name)]:
        yield _("The FIDE id of each arbiter, written after the name under Details: %(names)s.") % _named(names)


def _missing_of_games(games: list[ReportedGame]) -> Iterator[str]:
    if undated := {game.round for game in games if game.round} - {game.round for game in games if game.date}:
        message = _("The days of these rounds: %(names)s. Give one game of each its day, under Change.")
        yield message % _named(map(str, sorted(undated)))
    if count := sum(game.round is None for game in games):
        yield _("Games without a round: %(count)s. The file puts each in the first free round.") % {"count": count}
    if count := sum(not game.colours_known for game in games):
        message = _("Games whose colours are unknown: %(count)s. The file gives White to the first player.")
        yield message % {"count": count}
    if count := sum(game.result is None for game in games):
        yield _("Games without a result: %(count)s.") % {"count": count}


def _missing_of_players(report: ReportedTournament) -> Iterator[str]:
    players = report.players
    lacks = {
        _("No FIDE id, which each player needs before the event is rated: %(names)s."): [
            player for player in players if not player.fide_id
        ],
        _("No sex, federation or birth year, which FIDE needs to give an id: %(names)s."): [
            player
            for player in players
            if not player.fide_id and not (player.sex and player.federation and player.birth_year)
        ],
        _("No FIDE rating at the time is known. Give it under Players, unless they had none: %(names)s."): [
            player for player in players if player.fide_id and not player.rating
        ],
        _("Names that are too long for the file, and are cut short: %(names)s."): [
            player for player in players if len(player.name) > LONGEST_NAME
        ],
        _("The teams, which are left out: TRF has one for each player, and these played for several: %(names)s."): (
            _in_several_teams(report)
        ),
    }
    return (message % _named(player.name for player in some) for message, some in lacks.items() if some)


def _named(names: Iterable[str]) -> dict[str, str]:
    every = list(names)
    more = [_("and %(count)s more") % {"count": len(every) - MOST_NAMED}] if len(every) > MOST_NAMED else []
    return {"names": "; ".join(every[:MOST_NAMED] + more)}
