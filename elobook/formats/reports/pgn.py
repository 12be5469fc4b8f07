"""PGN, read by its tags. Of the moves it only matters that there are some. A file is one tournament."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from elobook.formats.reports.byes import is_pretend
from elobook.formats.reports.particulars import read_player
from elobook.formats.reports.report import ReportedGame, ReportedPlayer, ReportedTournament
from elobook.formats.reports.roster import Roster
from elobook.formats.tables.cells import is_nothing
from elobook.formats.tables.dates import read_dates
from elobook.formats.tables.guesses import GameWithoutMoves, Guesses
from elobook.formats.tables.options import EVERY_GAME, FORFEIT, ReadOptions
from tournaments.findings import Findings, Unreadable, gettext_noop
from tournaments.limits import MAX_NAME, MAX_PGN_GAMES
from tournaments.results import Result, parse_result
from tournaments.time_controls import minutes_for_coded

Tags = dict[str, str]

_TAG = re.compile(r'\[[ \t]*(\w{1,40})[ \t]*"([^\n]{0,1000}?)"[ \t]*\]')
_PLAYER_TAG = re.compile(r'\[[ \t]*(?:White|Black)[ \t]*"', re.IGNORECASE)
_MOVE_OR_COMMENT = re.compile(r"\{[^}]*\}?|;[^\n]*|([a-h][1-8](?:[-x][a-h][1-8])?)")
_PARTICULARS = {"fide_id": "fideid", "title": "title", "federation": "fed", "rating": "elo", "team": "team"}
_FORFEITS = {
    Result.WHITE_WINS: Result.WHITE_WINS_BY_FORFEIT,
    Result.DRAW: Result.DRAW_UNRATED,
    Result.BLACK_WINS: Result.BLACK_WINS_BY_FORFEIT,
}
_UNRATED = {
    Result.WHITE_WINS: Result.WHITE_WINS_UNRATED,
    Result.DRAW: Result.DRAW_UNRATED,
    Result.BLACK_WINS: Result.BLACK_WINS_UNRATED,
}


class _Game(NamedTuple):
    line: int
    tags: Tags
    is_begun: bool


def is_pgn(text: str) -> bool:
    return bool(_PLAYER_TAG.search(text, 0, 100_000))


def read_pgn(text: str, options: ReadOptions, guesses: Guesses, findings: Findings) -> ReportedTournament:
    games = list(islice(_sections(text), MAX_PGN_GAMES + 1))
    options.limits.check(rows=len(games))
    if len(games) > MAX_PGN_GAMES:
        raise Unreadable(None, gettext_noop("The file has more than %(limit)s games. Split it."), limit=MAX_PGN_GAMES)
    has_moves = any(game.is_begun for game in games)

    def shared(tag: str) -> str:
        """Broadcasts give each game an Event of its own, which names no tournament."""
        values = {tags.get(tag, "") for _, tags, _ in games}
        return values.pop() if len(values) == 1 else ""

    # A date with question marks is PGN's way to give none.
    written = {tags.get(tag, ""): line for line, tags, _ in reversed(games) for tag in ("date", "eventdate")}
    dates = read_dates({text: line for text, line in written.items() if "?" not in text}, findings)
    tournament = ReportedTournament(
        name=shared("broadcastname") or shared("event"),
        first_event=next((tags["event"] for _, tags, _ in games if "event" in tags), ""),
        start=dates.get(shared("eventdate")),
        place=shared("site"),
        time_control=shared("timecontrol"),
        minutes=minutes_for_coded(shared("timecontrol")),
    )
    roster = Roster(tournament.players)
    for (line, tags, is_begun), number in zip(games, _rounds(games), strict=True):
        if "white" not in tags or "black" not in tags:
            findings.error(line, gettext_noop("This game does not name both players. Add its White and Black tags."))
            continue
        white, black = (roster.position(_player(line, tags, side, findings)) for side in ("white", "black"))
        result = _result(line, tags, findings)
        is_abandoned = tags.get("termination", "").lower() == "abandoned"
        is_bye = any(is_pretend(tournament.players[side]) for side in (white, black))
        if result is not None and result.is_played and not is_begun and not is_bye:
            if is_abandoned and has_moves:
                result = _FORFEITS[result]
            elif is_abandoned or has_moves:
                guesses.without_moves.append(GameWithoutMoves(line, tags["white"][:MAX_NAME], tags["black"][:MAX_NAME]))
                result = _without_moves(guesses.without_moves[-1], result, options, findings)
        day, teams = dates.get(tags.get("date", "")), (tags.get("whiteteam", ""), tags.get("blackteam", ""))
        tournament.games.append(ReportedGame(line, number, day, white, black, result, _board(tags), *teams))
    return tournament


def _sections(text: str) -> Iterator[_Game]:
    """A game's tags end at its moves or, in a file without moves, at an empty line or a tag that comes again."""
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    tags: Tags = {}
    seen: set[str] = set()
    line = first_line = 1
    end = tags_end = 0
    for match in _TAG.finditer(text):
        between, name, end = text[end : match.start()], match[1].lower(), match.end()
        line += between.count("\n")
        if between.rfind("{") > between.rfind("}") and "}" in text[end : end + 2000].partition("\n[")[0]:
            continue  # Quoted in a comment.
        is_whole = {"white", "black", "result"} <= seen
        has_ended = between.count("\n") > 1 and name in ("event", "site", "date", "round")
        if name in seen or (is_whole and (has_ended or between.strip())):
            yield _Game(first_line, tags, _is_begun(text[tags_end : match.start()]))
            tags, seen = {}, set()
        if not seen:
            first_line = line
        seen.add(name)
        tags_end = end
        if not is_nothing(value := match[2]) or (name == "result" and value == "--"):
            tags[name] = re.sub(r'\\(["\\])', r"\1", value).strip()
    if seen:
        yield _Game(first_line, tags, _is_begun(text[tags_end:]))


def _rounds(games: list[_Game]) -> list[int | None]:
    """9.5 is round 9, board 5; but where a pair meets in both 9.1 and 9.2, each of those is a round."""
    parts = [tuple(map(int, re.findall(r"\d{1,9}", tags.get("round", ""))[:2])) for _, tags, _ in games]
    meetings: dict[object, set[tuple[int, ...]]] = {}
    for part, (_, tags, _) in zip(parts, games, strict=True):
        meetings.setdefault((part[:1], frozenset((tags.get("white"), tags.get("black")))), set()).add(part)
    if any(len(met) > 1 for met in meetings.values()):
        numbers = {part: number for number, part in enumerate(sorted(set(parts) - {()}), start=1)}
        return [numbers.get(part) for part in parts]
    return [(part[0] or None) if part else None for part in parts]


def _board(tags: Tags) -> int | None:
    text = tags.get("board", "")
    return (int(text) or None) if re.fullmatch("[0-9]{1,4}", text) else None


def _player(line: int, tags: Tags, side: str, findings: Findings) -> ReportedPlayer:
    cells = {field: tags.get(side + tag, "") for field, tag in _PARTICULARS.items()}
    cells["federation"] = cells["federation"] or tags.get(side + "country", "")
    return read_player(line, tags[side], cells, findings)


def _is_begun(moves: str) -> bool:
    """A game is rated only if both players have made a move (B.02 5.1)."""
    made = (token for token in _MOVE_OR_COMMENT.finditer(moves) if token[1])
    return len(list(islice(made, 2))) == 2


def _without_moves(game: GameWithoutMoves, result: Result, options: ReadOptions, findings: Findings) -> Result:
    """It may be a no-show, or a game whose scoresheet was lost."""
    answers = options.choices.without_moves
    answer = answers.get(game.line) or answers.get(EVERY_GAME)
    if not answer:
        template = gettext_noop("%(white)s – %(black)s has a result but no moves. Say if it was played or a forfeit.")
        findings.error(game.line, template, white=game.white, black=game.black)
    return _FORFEITS[result] if answer == FORFEIT else result


def _result(line: int, tags: Tags, findings: Findings) -> Result | None:
    if "result" not in tags:
        findings.warn(line, gettext_noop("This game has no result, so it counts as not yet played."))
        return None
    try:
        result = parse_result(tags["result"])
    except ValueError:
        template = gettext_noop("“%(text)s” is not a result. Write 1-0, 0-1, 1/2-1/2, or * for a game to come.")
        findings.error(line, template, text=tags["result"][:60])
        return None
    if result not in _UNRATED:
        return result
    if tags.get("termination", "").lower() in ("unplayed", "forfeit", "default", "walkover"):
        return _FORFEITS[result]
    if tags.get("variant", "standard").lower() not in ("standard", "chess", "normal"):
        findings.warn(line, gettext_noop("This is a game of %(variant)s, so it is not rated."), variant=tags["variant"])
        return _UNRATED[result]
    return result
