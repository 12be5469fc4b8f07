"""The rounds, boards, weights, colours and results of a games sheet."""

import datetime
import re
from collections.abc import Callable, Mapping
from contextlib import suppress

from elobook.formats.tables.cells import is_nothing, parse_whole_number
from elobook.formats.tables.dates import month_named, readings
from tournaments.findings import Findings, gettext_noop
from tournaments.limits import MAX_WEIGHT
from tournaments.results import Result, parse_result

_ROUND = re.compile(r"(?:round|rd|r|тур)?[. ]*(\d{1,9})(?:[.,]\d*|st|nd|rd|th|-?й)? ?(?:round|тур)?")
_BOARD = re.compile(r"[^\W\d]*[. ]*(?:\d+[.,/-](?=0*[1-9]))?(\d{1,4})(?:[.,]0*)?")
_TIME = re.compile(r"0?([01]):0([01])(?::00)?(?: am)?|(12):01(?::00)? am")
_MONTH_AND_NUMBER = re.compile(r"([^\W\d]+)[-. /]+(\d{1,4})|(\d{1,2})[-. /]+([^\W\d]+)\.?")
_BOTH_SIDES = re.compile(r"[01+-][fk]? *[-–:/]? *[01+-]|(?:½|1/2|0[.,]5|0) *[-–:] *(?:½|1/2|0)")
_COLOURS = {
    **dict.fromkeys(["w", "white", "weiss", "weiß", "б", "белые"], True),
    **dict.fromkeys(["b", "black", "s", "schwarz", "ч", "черные", "чёрные"], False),
}
_SCORES = {
    **dict.fromkeys(["w", "win", "won"], Result.WHITE_WINS),
    **dict.fromkeys(["l", "loss", "lost"], Result.BLACK_WINS),
    **dict.fromkeys(["-", "0k"], Result.BLACK_WINS_BY_FORFEIT),
    "1k": Result.WHITE_WINS_BY_FORFEIT,
    "d": Result.DRAW,
}
# A smaller number without its sign is more likely a factor, such as a spreadsheet makes of 200%.
_LEAST_BARE_PERCENT = 11
_INITIALS = {"w": Result.WHITE_WINS, "b": Result.BLACK_WINS, "l": Result.BLACK_WINS, "d": Result.DRAW}

NOT_A_COLOUR = gettext_noop("“%(text)s” is not a colour. Write white or black.")
EITHER_SIDE = gettext_noop("“%(text)s” could be from either side. Write the player's own score: 1, ½ or 0.")


def read_round(text: str, line: int, findings: Findings) -> int | None:
    if is_nothing(text):
        return None
    match = _ROUND.fullmatch(text.strip().lower())
    if match and int(match[1]):
        return int(match[1])
    findings.error(line, gettext_noop("“%(text)s” is not a round. Write its number, from 1."), text=text.strip()[:60])
    return None


def read_board(text: str, line: int, findings: Findings) -> int | None:
    """Pairing lists write 3.2 for the second board of the third match."""
    if is_nothing(text):
        return None
    match = _BOARD.fullmatch(text)
    if match and int(match[1]):
        return int(match[1])
    findings.error(line, gettext_noop("“%(text)s” is not a board. Write its number, from 1."), text=text[:60])
    return None


def read_weight(text: str, line: int, findings: Findings) -> int | None:
    with suppress(ValueError):
        weight = parse_whole_number(text.removesuffix("%"))
        if weight is None or (1 if "%" in text else _LEAST_BARE_PERCENT) <= weight <= MAX_WEIGHT:
            return weight
    template = gettext_noop("“%(text)s” is not a weight. Write it in percent, such as 150, and at most %(most)s.")
    findings.error(line, template, text=text[:60], most=MAX_WEIGHT)
    return None


def parse_result_by_colour(text: str) -> Result | None:
    """W is White's win whether it stands for White or for won."""
    return _INITIALS[text.lower()] if text.lower() in _INITIALS else parse_result(text)


def parse_score(text: str) -> Result | None:
    """One player's score, as if with White."""
    result = _SCORES[text.lower()] if text.lower() in _SCORES else parse_result(text)
    if text.lower().startswith(("white", "black")):
        raise ValueError(text)
    return result


def score_of_winner(text: str, one: str | None, other: str | None) -> str:
    """A club's sheet may name the winner in place of a result. Any other text stays."""
    if text[:1].isalpha() and one != other and text in (one, other):
        return "1-0" if text == one else "0-1"
    return text


def parse_colour(text: str) -> bool | None:
    """Whether it is White."""
    if not is_nothing(text) and text.lower() not in _COLOURS:
        raise ValueError(text)
    return _COLOURS.get(text.lower())


def names_both_sides(text: str) -> bool:
    """As 1-0 does, and 1 does not."""
    return bool(_BOTH_SIDES.match(text.lower()))


def read_results(
    cells: Mapping[str, int], parse: Callable[[str], Result | None], findings: Findings
) -> dict[str, Result | None]:
    """The results of a column, given as each distinct text with its first line."""
    results: dict[str, Result | None] = {}
    for text in cells:
        try:
            results[text] = parse(text)
        except ValueError:
            continue
    typed = set(results.values())
    for text, line in cells.items():
        if text in results:
            continue
        results[text] = result = _before_the_spreadsheet(text.strip().lower(), typed)
        if result is not None:
            template = gettext_noop("A spreadsheet has turned a result into “%(text)s”. It is read as %(result)s.")
            findings.warn(line, template, text=text.strip(), result=result.spelling)
        elif readings(text):
            template = gettext_noop(
                "A spreadsheet has turned a result into the date “%(text)s”, and it cannot be told which. "
                "Format the column as text and type it again."
            )
            findings.error(line, template, text=text.strip()[:60])
        else:
            template = gettext_noop(
                "“%(text)s” is not a result. Write 1-0, 0-1 or 1/2-1/2; for a forfeit +-, -+ or --."
            )
            findings.error(line, template, text=text.strip()[:60])
    return results


def _before_the_spreadsheet(text: str, typed: set[Result | None]) -> Result | None:
    """1:0 becomes one o'clock, 1-0 January 2000, and 1/2 the 1st of February or the 2nd of January."""
    if match := _TIME.fullmatch(text):
        return {"10": Result.WHITE_WINS, "01": Result.BLACK_WINS}.get("01" if match[3] else match[1] + match[2])
    if match := _MONTH_AND_NUMBER.fullmatch(text):
        month, number = month_named(match[1] or match[4]), int(match[2] or match[3])
        if month == 1 and match[1] and number in (0, 2000):
            return Result.WHITE_WINS
        return Result.DRAW if (month, number) in ((1, 2), (2, 1)) else None
    dates = set(readings(text).values())
    if dates == {datetime.date(2000, 1, 1)}:
        # Where the year comes first, 0-1 gives the same date: so it must be there as text, and 1-0 must not.
        return Result.WHITE_WINS if Result.BLACK_WINS in typed and Result.WHITE_WINS not in typed else None
    return Result.DRAW if any((date.month, date.day) in ((1, 2), (2, 1)) for date in dates) else None
