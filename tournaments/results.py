"""How a game can end. The numbers are stored, so they never change."""

import re
from enum import IntEnum


class Result(IntEnum):
    # Over the board. The number is White's score in half points.
    BLACK_WINS = 0
    DRAW = 1
    WHITE_WINS = 2
    BLACK_WINS_BY_FORFEIT = 3
    DOUBLE_FORFEIT = 4
    WHITE_WINS_BY_FORFEIT = 5
    BLACK_WINS_UNRATED = 6
    DRAW_UNRATED = 7
    WHITE_WINS_UNRATED = 8
    ZERO_BYE = 9
    HALF_BYE = 10
    FULL_BYE = 11
    PAIRING_BYE = 12
    # Played, with a score that the arbiter has cut. No rating is worked out from one.
    WHITE_PENALISED = 13
    BOTH_PENALISED = 14
    BLACK_PENALISED = 15

    @property
    def spelling(self) -> str:
        """As in a games sheet; a bye is TRF's letter."""
        return _MEANINGS[self][0]

    @property
    def half_points(self) -> tuple[int, int]:
        """What White and Black get in the standings."""
        return _MEANINGS[self][1:]

    @property
    def is_played(self) -> bool:
        return self <= Result.WHITE_WINS

    @property
    def is_bye(self) -> bool:
        return Result.ZERO_BYE <= self <= Result.PAIRING_BYE

    @property
    def is_penalty(self) -> bool:
        return self >= Result.WHITE_PENALISED


# A stored number can be looked up in these without making a `Result` of it.
OVER_THE_BOARD = frozenset(result for result in Result if result.is_played)
FORFEITS = frozenset({Result.WHITE_WINS_BY_FORFEIT, Result.BLACK_WINS_BY_FORFEIT, Result.DOUBLE_FORFEIT})

_MEANINGS = {
    Result.BLACK_WINS: ("0-1", 0, 2),
    Result.DRAW: ("1/2-1/2", 1, 1),
    Result.WHITE_WINS: ("1-0", 2, 0),
    Result.BLACK_WINS_BY_FORFEIT: ("-+", 0, 2),
    Result.DOUBLE_FORFEIT: ("--", 0, 0),
    Result.WHITE_WINS_BY_FORFEIT: ("+-", 2, 0),
    Result.BLACK_WINS_UNRATED: ("L-W", 0, 2),
    Result.DRAW_UNRATED: ("D-D", 1, 1),
    Result.WHITE_WINS_UNRATED: ("W-L", 2, 0),
    Result.ZERO_BYE: ("Z", 0, 0),
    Result.HALF_BYE: ("H", 1, 0),
    Result.FULL_BYE: ("F", 2, 0),
    Result.PAIRING_BYE: ("U", 2, 0),
    Result.WHITE_PENALISED: ("0-1/2", 0, 1),
    Result.BOTH_PENALISED: ("L-L", 0, 0),
    Result.BLACK_PENALISED: ("1/2-0", 1, 0),
}

_DASHES = str.maketrans(dict.fromkeys(":–—−‑", "-"))
_SPELLINGS: dict[str, Result | None] = {
    spelling: result
    for result, spellings in {
        None: ["", "*", "-", "?"],
        Result.WHITE_WINS: ["1-0", "1", "white", "whitewins", "whitewin", "whitewon"],
        Result.BLACK_WINS: ["0-1", "0", "black", "blackwins", "blackwin", "blackwon"],
        Result.DRAW: ["½-½", "½", "=", "=-=", "draw", "tie", "stalemate", "remis", "remise", "tablas", "ничья"],
        Result.WHITE_WINS_BY_FORFEIT: ["+-", "+--", "+/-", "+", "1-0f", "1f-0f"],
        Result.BLACK_WINS_BY_FORFEIT: ["-+", "--+", "-/+", "0-1f", "0f-1f"],
        Result.DOUBLE_FORFEIT: ["--", "---", "-/-", "0-0", "0-0f", "0f-0f"],
        Result.WHITE_WINS_UNRATED: ["w-l"],
        Result.BLACK_WINS_UNRATED: ["l-w"],
        Result.DRAW_UNRATED: ["d-d"],
        Result.WHITE_PENALISED: ["0-½", "l-d"],
        Result.BOTH_PENALISED: ["l-l"],
        Result.BLACK_PENALISED: ["½-0", "d-l"],
        Result.ZERO_BYE: ["z"],
        Result.HALF_BYE: ["h"],
        Result.FULL_BYE: ["f"],
        Result.PAIRING_BYE: ["u", "bye"],
    }.items()
    for spelling in spellings
}


def parse_result(text: str) -> Result | None:
    """The result, from White's side; None for a game not yet played. ValueError if the text is neither."""
    plain = re.sub(r"[\s()']", "", text.lower().translate(_DASHES))
    plain = re.sub(r"(?<=[01])[.,]0+(?!\d)", "", re.sub(r"1[/⁄]2|(?<!\d)0?[.,]50*", "½", plain))
    plain = re.sub(r"(?<=[01])(?:forfeit|ff|k|r)", "f", plain)
    try:
        return _SPELLINGS[plain]
    except KeyError:
        raise ValueError(text) from None


def turned(result: Result) -> Result:
    """The same result from the other side of the board. Games' results come in threes: a loss, a draw and a win."""
    if result.is_bye:
        return result
    place = (result - Result.WHITE_PENALISED if result.is_penalty else result) % 3
    return Result(result - place + (2 - place))


def bye_worth(half_points: int) -> Result:
    return (Result.ZERO_BYE, Result.HALF_BYE, Result.PAIRING_BYE)[half_points]
