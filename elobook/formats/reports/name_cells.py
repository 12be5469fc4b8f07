"""What programs and people write into a player's cell beside the name."""

import re

from elobook.formats.tables.cells import without_footnote

_FIDE_TITLE = r"W?[GIFC]M"
# Or an arena title, a national class, or dashes for none.
_TITLE = r"(?P<title>[WA]?[GIFC]M|W?NM|[1-3]N|NC|I{1,3}|--?)"
_NAME = r"(?P<name>[^\W\d].*?)"
_RATING = r"(?: \((?P<rating>\d{3,4})\))"
_SPELLINGS = [
    re.compile(spelling)
    for spelling in (
        rf"(?P<number>\d{{1,4}}) (?:{_TITLE} )?{_NAME}{_RATING}?",  # Vega: 1 FM Alder,Ann
        rf"{_NAME} (?P<number>\d{{1,4}}) {_TITLE} (?P<rating>\d{{1,4}})",  # Its newer pages: Alder,Ann 1 FM 2310
        rf"{_NAME} \(\d+\.\d (?:(?P<rating>\d{{3,4}})|unr\.?)\)",  # SwissSys, with the points: Alder Ann (1.5 2310)
        # Before a single word, IM may be a surname.
        rf"(?P<title>{_FIDE_TITLE}) (?=\S+[ ,]+[^\W\d]){_NAME}{_RATING}?",
    )
]


def parts_of(cell: str) -> dict[str, str]:
    """The `name`, and any of `number`, `title` and `rating`."""
    text = without_footnote(" ".join(cell.split()))
    found = next(filter(None, (spelling.fullmatch(text[:300]) for spelling in _SPELLINGS)), None)
    return {part: value for part, value in found.groupdict().items() if value} if found else {"name": text}
