"""What the commands that read files share: the options that say how, and the lines that say how it was done."""

import re
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from django.utils.translation import gettext as _

from elobook.formats.tables.guesses import Guesses
from elobook.formats.tables.options import BY_COMMAND, EVERY_GAME, FORFEIT, IGNORE, PLAYED, Choices
from elobook.formats.tables.text import UNICODE


def add_choices(parser: ArgumentParser, *, of_reports: bool = False) -> None:
    add = parser.add_argument
    add(
        "--column",
        type=_column,
        action="append",
        default=[],
        metavar="HEADING=FIELD",
        help=_("what a column holds, or ignore; its number, from 1, can stand for its heading"),
    )
    add("--encoding", type=_encoding, metavar="NAME", help=_("of a text file, such as cp1250"))
    if of_reports:
        add(
            "--no-moves",
            type=_without_moves,
            action="append",
            default=[],
            metavar="LINE=played|forfeit",
            help=_("what a PGN game without moves was; all stands for every such game"),
        )


def choices_in(options: Mapping[str, Any]) -> Choices:
    return Choices(options["encoding"] or "", dict(options["column"]), {}, dict(options.get("no_moves", ())))


def content_of(path: Path) -> bytes:
    """No more of it than shows that it is too large."""
    with Path(path).open("rb") as stream:
        return stream.read(BY_COMMAND.megabytes * 10**6 + 1)


def guess_lines(guesses: Guesses, *, in_full: bool = True) -> Iterator[str]:
    """A code page is always named, since a few letters can pass for another's."""
    if guesses.encoding and guesses.encoding not in UNICODE:
        yield _("Read as %(encoding)s; --encoding chooses another.") % {"encoding": guesses.encoding}
        yield "  " + "".join(filter(str.isprintable, "; ".join(guesses.samples)))
    if not in_full:
        return
    for table in guesses.tables:
        columns = (
            f"{' '.join(filter(str.isprintable, heading.split())) or number}={field or IGNORE}"
            for number, (heading, field) in enumerate(zip(table.header, table.fields, strict=True), start=1)
        )
        yield _("Columns, which --column changes: %(columns)s") % {"columns": "; ".join(columns)}
    if guesses.without_moves:
        yield _("--no-moves LINE=played, LINE=forfeit or all=played says what a game without moves was.")


def _column(text: str) -> tuple[str, str]:
    heading, _sign, field = text.rpartition("=")
    if not (heading.strip() and field.strip()):
        raise ArgumentTypeError(_("Write a column as Naam=name, 3=first_name or Notes=ignore."))
    return heading.strip(), field.strip()


def _encoding(name: str) -> str:
    try:
        "".encode(name)
    except (LookupError, UnicodeError):
        raise ArgumentTypeError(_("%(name)r is not an encoding. Write it as cp1250.") % {"name": name}) from None
    return name


def _without_moves(text: str) -> tuple[int, str]:
    if not (match := re.fullmatch(rf"(all|[0-9]{{1,9}})=({PLAYED}|{FORFEIT})", text)):
        raise ArgumentTypeError(_("Write it as 12=played, 12=forfeit or all=played."))
    return EVERY_GAME if match[1] == "all" else int(match[1]), match[2]
