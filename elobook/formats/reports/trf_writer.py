"""A tournament as TRF, by the standard. Birth dates are written as given: a public file must be given years only."""

import datetime
from collections import defaultdict
from itertools import count
from operator import itemgetter

from elobook.formats.reports.crosstable import SIGNS
from elobook.formats.reports.report import ReportedGame, ReportedPlayer, ReportedTournament
from tournaments.limits import MAX_PLAYERS
from tournaments.results import Result
from tournaments.time_controls import coded

LONGEST_NAME = 33


def write_trf(tournament: ReportedTournament) -> str:
    """Start numbers follow the order of the players. ValueError if there are more than TRF can number."""
    players = tournament.players
    if len(players) > MAX_PLAYERS:
        raise ValueError(f"TRF holds at most {MAX_PLAYERS} players.")
    cells: list[dict[int, str]] = [{} for _ in players]
    half_points = [0] * len(players)
    dates: dict[int, datetime.date] = {}
    for game in sorted(tournament.games, key=lambda game: (game.round is None, game.date or datetime.date.max)):
        sides = _sides(game)
        # A game without a round, or a second one in its round, takes the next that both players have free.
        number = next(n for n in count(game.round or 1) if not any(n in cells[at] for at in sides))
        scores = (0, 0) if game.result is None else game.result.half_points
        for (at, cell), score in zip(sides.items(), scores, strict=False):
            cells[at][number] = cell
            half_points[at] += score
        if game.date:
            dates.setdefault(number, game.date)
    rounds = range(1, max((max(row, default=0) for row in cells), default=0) + 1)
    teams = defaultdict(list)
    for number, player in enumerate(players, start=1):
        if player.team:
            teams[player.team].append(number)

    lines = _header(tournament, len(teams))
    if rounds:
        lines.append("132".ljust(89) + "".join(f"  {dates[n]:%y/%m/%d}" if n in dates else " " * 10 for n in rounds))
    lines.append(f"142 {len(rounds)}")
    national = [(n, player) for n, player in enumerate(players, 1) if player.national_id or player.national_rating]
    system = tournament.federation or "FID"
    if national:
        lines.append(f"172 {system} {_ranking_method(players)}")
    if control := coded(tournament.time_control):
        lines.append(f"222 {control}")
    places = {at: place for place, at in enumerate(sorted(range(len(players)), key=lambda at: -half_points[at]), 1)}
    for at, player in enumerate(players):
        row = _particulars("001", at + 1, player, player.title, player.rating, player.fide_id)
        points = f"{half_points[at] / 2:4.1f}"[:4]
        lines.append(f"{row} {points} {places[at]:4}" + "".join(f"  {cells[at].get(n, ''):8}" for n in rounds))
    lines += [_particulars(system, n, player, "", player.national_rating, player.national_id) for n, player in national]
    lines += [f"013 {_one_line(team):32.32}" + " ".join(f"{n:4}" for n in numbers) for team, numbers in teams.items()]
    return "".join(line + "\r\n" for line in lines)


def _ranking_method(players: list[ReportedPlayer]) -> str:
    """Whose ratings the start numbers follow. The standard also allows OTHER, which the gacrux checker cannot read."""
    for method, ratings in {
        "FIDE": [player.rating or 0 for player in players],
        "NRO": [player.national_rating or 0 for player in players],
        "NIDOF": [player.national_rating or player.rating or 0 for player in players],
    }.items():
        if any(ratings) and ratings == sorted(ratings, reverse=True):
            return method
    return "FIDON"


def _sides(game: ReportedGame) -> dict[int, str]:
    if game.black is None:
        return {game.white: f"0000 - {(game.result or Result.ZERO_BYE).spelling}"}
    white, black = tuple(SIGNS[game.result])
    return {game.white: f"{game.black + 1:4} w {white}", game.black: f"{game.white + 1:4} b {black}"}


def _header(tournament: ReportedTournament, teams: int) -> list[str]:
    kind = "Team" if teams else "Individual"
    records = {
        "012": tournament.name,
        "022": tournament.place,
        "032": tournament.federation,
        "042": f"{tournament.start:%Y/%m/%d}" if tournament.start else "",
        "052": f"{tournament.end:%Y/%m/%d}" if tournament.end else "",
        "062": str(len(tournament.players)),
        "072": str(sum(bool(player.rating) for player in tournament.players)),
        "082": str(teams),
        "092": kind if tournament.rate is None else f"{kind} ({tournament.rate.slug} chess)",
        "102": tournament.arbiter,
        "122": tournament.time_control or (f"{tournament.minutes} min" if tournament.minutes else ""),
    }
    deputies = [("112", name) for name in tournament.deputies.split(";") if name.strip()]
    return [f"{code} {_one_line(value)}" for code, value in sorted([*records.items(), *deputies], key=itemgetter(0))]


def _particulars(code: str, number: int, player: ReportedPlayer, title: str, rating: int | None, id_text: str) -> str:
    sex = {"M": "m", "F": "w"}.get(player.sex, " ")
    born = f"{player.birth_year}/00/00" if player.birth_year else ""
    if player.birth_date:
        born = f"{player.birth_date:%Y/%m/%d}"
    # An id that is cut short would be someone else's.
    id_text = _one_line(id_text) if len(id_text) <= 11 else ""
    return (
        f"{code} {number:4} {sex}{title:>3} {_one_line(player.name)[:LONGEST_NAME]:{LONGEST_NAME}} {rating or '':>4} "
        f"{player.federation:3} {id_text:>11} {born:10}"
    )


def _one_line(text: str) -> str:
    return " ".join(text.split())
