"""What a reader took a file for, as a preview shows it, and what a person answers there.

Each guess is a list to choose from. Its present value is sent back as empty or, if a person gave it, marked as kept,
so a request tells what is new without the file being read first.
"""

import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from django.conf import settings
from django.http import QueryDict
from django.utils.translation import gettext as _

from elobook.admin.column_names import ENCODING_NAMES, column_name
from elobook.formats.tables.columns import IN_MANY_COLUMNS
from elobook.formats.tables.guesses import Guesses, TableGuess
from elobook.formats.tables.options import FORFEIT, IGNORE, PLAYED, Choices

MOST_SHOWN = 200

_KEPT = "kept:"
_COLUMN = re.compile(r"column-([0-9a-f]{32})-([0-9]{1,4})")
_GAME = re.compile(r"moves-([0-9]{1,9})")


class Select(NamedTuple):
    name: str
    label: str
    # Each with its value, its text and whether it is the present one.
    options: list[tuple[str, str, bool]]


def shown_guesses(guesses: Guesses, choices: Choices) -> dict[str, Any] | None:
    """For admin/guesses.html. None if the file leaves nothing to choose."""
    encodings = {name: ENCODING_NAMES.get(name, name) for name in (*_encodings(), guesses.encoding)}
    answers = {"": _("Choose…"), PLAYED: _("It was played"), FORFEIT: _("It was a forfeit")}
    games = [
        _select(f"moves-{line}", f"{white} – {black}", answers, choices.without_moves.get(line, ""), is_kept=True)
        for line, white, black in guesses.without_moves[:MOST_SHOWN]
    ]
    if len(games) > 1:
        games.append(_select("moves-0", _("Every other game"), answers, choices.without_moves.get(0, ""), is_kept=True))
    # Sheets with one header share their choices.
    tables: dict[str, TableGuess] = {}
    for table in guesses.tables:
        tables.setdefault(table.key, table)
    shown = {
        "encoding": guesses.encoding
        and _select("encoding", _("Encoding"), encodings, guesses.encoding, is_kept=bool(choices.encoding)),
        "tables": list(map(_table, tables.values())),
        "games": games,
    }
    return shown | {"samples": guesses.samples} if any(shown.values()) else None


def posted_choices(posted: QueryDict) -> Choices:
    choices = Choices()
    # A field that is newly given to a column is taken from the column that kept it.
    for name, sent in sorted(_answers(posted).items(), key=lambda answer: not answer[1].startswith(_KEPT)):
        value = sent.removeprefix(_KEPT)
        if name == "encoding" and value in _encodings():
            choices.encoding = value
        elif (game := _GAME.fullmatch(name)) and value in (PLAYED, FORFEIT):
            choices.without_moves[int(game[1])] = value
        elif (column := _COLUMN.fullmatch(name)) and re.fullmatch("[a-z_]{1,40}", value):
            fields = choices.headers.setdefault(column[1], {})
            fields |= {at: IGNORE for at, field in fields.items() if field == value and value not in IN_MANY_COLUMNS}
            fields[int(column[2])] = value
    return choices


def has_new_choices(posted: QueryDict) -> bool:
    return not all(value.startswith(_KEPT) for value in _answers(posted).values())


def _answers(posted: QueryDict) -> dict[str, str]:
    names = (name for name in posted if name == "encoding" or _COLUMN.fullmatch(name) or _GAME.fullmatch(name))
    return {name: value for name in names if (value := posted.get(name, ""))}


def _encodings() -> list[str]:
    return ["utf-8", "utf-16", *settings.FILE_ENCODINGS]


def _table(table: TableGuess) -> dict[str, Any]:
    fields = {IGNORE: _("Not read")} | {field: column_name(field) for field in table.offered}
    columns = []
    for at, (heading, field) in enumerate(zip(table.header[:MOST_SHOWN], table.fields, strict=False)):
        label = heading or _("Column %(number)s") % {"number": at + 1}
        select = _select(f"column-{table.key}-{at}", label, fields, field or IGNORE, is_kept=at in table.chosen)
        columns.append((select, bool(field)))
    rows = [list(zip(row, table.fields[:MOST_SHOWN], strict=False)) for row in table.first_rows]
    return {"sheet": table.sheet, "columns": columns, "rows": rows}


def _select(name: str, label: str, texts: Mapping[str, Any], present: str, *, is_kept: bool) -> Select:
    sent_back = _KEPT + present if is_kept and present else ""
    options = [(sent_back, text, True) if value == present else (value, text, False) for value, text in texts.items()]
    return Select(name, label, options)
