"""A time control as T: each side's minutes for 60 moves (B.02 1.1). None where the text leaves any doubt."""

import re
from fractions import Fraction
from typing import NamedTuple

_CODED_PERIOD = re.compile(r"(?:(\d{1,3})/)?(\d{1,5})(?:\+(\d{1,3}))?")
_NUMBER, _LONG_NUMBER, _FRACTION = re.compile(r"\d+"), re.compile(r"\d{6}"), re.compile(r"\d[.:]\d")
_IN_SECONDS = re.compile(r"\s*(?:\d+/)?(?:[3-9]\d\d|\d{4})")
_MINUTE_MARKS, _SECOND_MARKS = re.compile(r"[’′´`]"), re.compile(r"''|[”″“]")
_DECIMAL_COMMA = re.compile(r",(?<=\d,)(?=5\b)")
_DELAYED = re.compile(r"delay|bronstein|задерж|(?:from|after|ab|с) (?:move |zug )?(?!1\b)\d\d")
_FROM_MOVE_ONE = re.compile(r"(?:move|zug|coup|jugada|mossa) ?(?:no\.? ?)?1\b|\b1(?:st|\.|-?го|-?й)? (?:move|zug|ход)")
# Tried in this order. What one matches is taken out of the text, and no number may be left over.
_HOURS = re.compile(
    r"(?=\d)(?:(?<![\d.])(\d(?:\.\d+)?) ?(?:hours?|hrs?|h|std|час\w*|ч)(?![^\W\d])"
    r"(?: ?(\d\d)(?!\d| ?(?:mov|ход|s|\")) ?(?:m\w*|мин\w*)?)?"
    r"|(?<![\d:])([012]):([0-5]\d)(?![\d:]))"
)
_MOVES = re.compile(r"(\d+) ?(?:moves?\b|mvs|züge|coups|jugadas|mosse|ход)|(?:(?<=[^\d ]) ?/|\bx|(?<=')x) ?(\d+)")
_MOVES_IN_MINUTES = re.compile(r"(?<![\d/])(\d+) ?/ ?(\d+)")
_SECONDS = re.compile(r"(\d+) ?(?:\"|s\b|se[ckg]|сек|с\b)")
_MINUTES = re.compile(r"(\d+) ?(?:'|m\b|min|mn|мин|м\b)")


class _Control(NamedTuple):
    """Each period's minutes, the moves of all but the last, and the seconds added for each move."""

    periods: list[int]
    moves: list[int]
    increment: int


def minutes_for_coded(text: str) -> int | None:
    """TRF's record 222 and PGN's TimeControl count in seconds: 5400+30, or 40/6000+30:900+30."""
    if not text:
        return None
    periods = [_CODED_PERIOD.fullmatch(period) for period in text.strip().split(":")]
    seconds = played = 0
    for period in periods:
        # Under three minutes, the writer more likely meant minutes.
        if period is None or (not played and int(period[2]) < 180):
            return None
        if played < 60:
            moves = min(int(period[1] or 60), 60 - played)
            seconds += int(period[2]) + moves * int(period[3] or 0)
            played += moves
    return seconds // 60 if played == 60 and seconds % 60 == 0 else None


def minutes_for(text: str) -> int | None:
    """Free text, such as "90 min + 30 sec", "40/120, 60" or "15+10"."""
    return minutes_for_coded(text) if _IN_SECONDS.match(text) else _minutes_of(_read(text))


def coded(text: str) -> str:
    """Free text as TRF's record 222 has it. Empty where the text leaves any doubt."""
    if _IN_SECONDS.match(text):
        return text.strip() if minutes_for_coded(text) else ""
    if (control := _read(text)) is None:
        return ""
    increment = f"+{control.increment}" if control.increment else ""
    limits = [*(f"{moves}/" for moves in control.moves), ""]
    return ":".join(f"{limit}{minutes * 60}{increment}" for limit, minutes in zip(limits, control.periods, strict=True))


def _read(text: str) -> _Control | None:
    if len(text) > 300 or _LONG_NUMBER.search(text) or not _NUMBER.search(text):
        return None
    text = _SECOND_MARKS.sub('"', _MINUTE_MARKS.sub("'", " ".join(text.lower().split())))
    if _DELAYED.search(text):
        return None
    text = _FROM_MOVE_ONE.sub(" ", _DECIMAL_COMMA.sub(".", text))
    text = _HOURS.sub(lambda m: f" {int(Fraction(m[1] or m[3]) * 60) + int(m[2] or m[4] or 0)}' ", text)
    if _FRACTION.search(text):
        return None
    if "/" in text:
        text = _MOVES_IN_MINUTES.sub(_spell_out_period, text)
    moves, text = _take(_MOVES, text)
    seconds, text = _take(_SECONDS, text)
    periods, rest = _take(_MINUTES, text)
    increments, bare = set(seconds), [*map(int, _NUMBER.findall(rest))]
    # A number without a unit is the next period if one is due, and after a plus sign the increment.
    while bare and len(periods) <= len(moves):
        if moves and len(bare) == 1 and not increments and re.search(rf"\+ ?{bare[0]}\b", text):
            return None
        periods.append(bare.pop(0))
    if len(bare) == 1 and not increments and re.search(rf"[+|] ?{bare[0]}\b", text):
        increments.add(bare.pop())
    if bare or len(increments) > 1 or len(periods) != len(moves) + 1 or periods[0] >= 180:
        return None
    return _Control(periods, moves, sum(increments))


def _take(unit: re.Pattern[str], text: str) -> tuple[list[int], str]:
    """The numbers that have this unit, and the text without them."""
    parts = unit.split(text)
    rest = " ".join(parts[:: unit.groups + 1])
    del parts[:: unit.groups + 1]
    return [*map(int, filter(None, parts))], rest


def _spell_out_period(match: re.Match[str]) -> str:
    """Both 40/90 and 90/40 are written. The smaller number is the moves."""
    moves, minutes = sorted(map(int, match.groups()))
    return f" {moves} moves {minutes}' " if moves >= 15 and minutes >= 60 else " 0 0 0 "


def _minutes_of(control: _Control | None) -> int | None:
    if control is None:
        return None
    before_move_sixty = (minutes for at, minutes in enumerate(control.periods) if sum(control.moves[:at]) < 60)
    return sum(before_move_sixty) + control.increment or None
