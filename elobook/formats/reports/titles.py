"""What the lines of text above a table, and between its rounds, say of the tournament."""

import datetime
import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from elobook.formats.reports.headings import ALIASES
from elobook.formats.reports.report import ReportedTournament
from elobook.formats.tables.columns import heading_key
from elobook.formats.tables.dates import readings
from elobook.formats.tables.table import text_of
from elobook.formats.tables.workbooks import Line
from tournaments.limits import MAX_TOURNAMENT_NAME

_DATE = re.compile(
    r"(?<![\d/.])(?:\d{4}([-/.])\d\d?\1\d\d?|\d\d?([-/.]) ?\d\d?\2 ?(?:\d{4}|\d\d)"
    r"|\d\d?\.? [^\W\d]{3,12}\.? \d{4}(?![-/.]\d))(?!\d)"
)
_TIME = re.compile(r"\d\d?:\d\d")
_ROUND_WORD = r"(?:round|rd|r[ou]nd[aeo]?|rodada|turno|tura?|kolo|forduló|kierros|omgang|тур|коло|кръг|γύρος)\b\.?"
_NUMBER = r"(\d{1,3})(?![\d/:-]|\.\d)"
# Beside a date, any word with a number is a round's title.
_ROUND_TITLE, _DATED_ROUND_TITLE = (
    re.compile(rf"\b{word} ?{_NUMBER}|(?<![\w./-]){_NUMBER}(?:\.|st|nd|rd|th|-?й|[ªºe]|ος)? ?{word}", re.IGNORECASE)
    for word in (_ROUND_WORD, r"[^\W\d]+\.?")
)
# What a table is called, as opposed to its tournament.
_OF_THE_TABLE = re.compile(
    r"\b(?:rank(?:ing)?|cross ?table|pairings?|standings?|results|\w*tabell?[ea]|\w*rangliste|paarungen|endstand|"
    r"clasificación|classifica|classificação|classement|emparejamientos|grille|таблица|результаты|жеребь\w+)\b",
    re.IGNORECASE,
)
# What tells of the file: where it came from, and when.
_OF_THE_FILE = re.compile(
    r"https?:|www\.|chess-results|\b(?:database|updated?|export(?:ed)?|generated|printed|as of)\b|^(?:stand\b|#|sep=)",
    re.IGNORECASE,
)
_MATCH_SCORE = re.compile(r"[\d½.,]* ?: ?[\d½.,]*")
_LABELS = {
    heading_key(label): field for field in ("tournament", "place", "organiser") for label in (field, *ALIASES[field])
}
_LABELS |= {"chiefarbiter": "arbiter", "organizers": "organiser", "timecontrol": "time_control"}


class RoundTitle(NamedTuple):
    number: str = ""
    date: str = ""


@lru_cache(maxsize=16)  # Every row of a round asks about the same title.
def round_title(text: str) -> RoundTitle | None:
    """Such as "Round 1 on 2026/03/07 at 10:00" or "1. Runde am 07.03.2026"."""
    date = _DATE.search(text)
    found = _ROUND_TITLE.search(text) or (date and _DATED_ROUND_TITLE.match(text[: date.start()]))
    return RoundTitle(found[1] or found[2], date[0] if date else "") if found else None


def names_a_match(header: Sequence[str]) -> bool:
    """As chess-results heads the boards of each match: two teams with a dash between them, and the score last."""
    return "-" in header[2:-2] and bool(_MATCH_SCORE.fullmatch(header[-1]))


def read_titles(titles: Sequence[Line]) -> ReportedTournament:
    said, days = ReportedTournament(), list[datetime.date]()
    texts = list(map(_labelled, titles))
    # The line below chess-results' banner is the name, whatever it says.
    if len(texts) > 2 and "chess-results" in texts[0].lower() and not _is_only_dates(texts[1]):
        said.name = texts[1][:MAX_TOURNAMENT_NAME]
    for text in texts:
        if _OF_THE_FILE.search(text) or _is_only_a_round(text):
            continue
        # A date with a time of day is when the file was made.
        if not days and not _TIME.search(text):
            days = _days_in(text)
        label, colon, value = text.partition(":")
        if colon and (field := _field_labelled(label)):
            setattr(said, "name" if field == "tournament" else field, value.strip())
        elif not (said.name or label.endswith(" ") or _OF_THE_TABLE.search(text) or _is_only_dates(text)):
            said.name = text[:MAX_TOURNAMENT_NAME]
    if len(days) in (1, 2) and days[0] <= days[-1]:
        said.start, said.end = days[0], days[-1]
    return said


def _labelled(line: Line) -> str:
    """A label and its value may have a cell each."""
    label, *rest = filter(None, line.cells)
    return f"{label} : {rest[0]}"[:300] if len(rest) == 1 and _field_labelled(label) else text_of(line)


def _field_labelled(label: str) -> str | None:
    return _LABELS.get(heading_key(re.sub(r"\(\w\w+\)", "", label)))


def _is_only_a_round(text: str) -> bool:
    """Unlike "Marsh League, round 3", which also names the tournament."""
    found = _ROUND_TITLE.search(text)
    return found.start() == 0 if found else round_title(text) is not None


def _days_in(text: str) -> list[datetime.date]:
    """No days at all if any can be read in two ways, or is the end of a span such as 7-9 March 2026."""
    if re.search(r"\d\.? ?[-–] ?\d\d?\.? [^\W\d]|\d\. ?[-–] ?\d", text):
        return []
    meanings = [set(readings(date[0]).values()) for date in _DATE.finditer(text)]
    return [dates.pop() for dates in meanings] if all(len(dates) == 1 for dates in meanings) else []


def _is_only_dates(text: str) -> bool:
    """With at most a label, and a word between them."""
    return bool(_DATE.search(text)) and (len(_DATE.sub("", text).split()) <= 2 or bool(_TIME.search(text)))
