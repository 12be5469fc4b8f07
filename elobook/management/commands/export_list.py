import sys
from argparse import ArgumentTypeError
from collections.abc import Callable, Iterable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from django.core.management.base import CommandParser
from django.utils.translation import gettext as _

from elobook.formats.exports.registry import EXPORT_FORMATS
from elobook.management.registry_command import RegistryCommand
from elobook.queries.editions import find_list
from elobook.queries.lists.filters import Filters
from elobook.queries.lists.rows import export_list
from elobook.queries.moment import reading
from elobook.queries.values import Missing
from ledger.writing import Refused
from players.models import Sex
from tournaments.rates import RATES_BY_SLUG


class Command(RegistryCommand):
    help = _("Write out a list, inactive players included.")

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("month", help=_("YYYY-MM, current, upcoming or live"))
        parser.add_argument("--rate", choices=RATES_BY_SLUG, default="standard")
        parser.add_argument("--edition", type=int, metavar="N", help=_("by default the newest"))
        parser.add_argument("--format", choices=EXPORT_FORMATS, default="csv")
        parser.add_argument("--output", type=Path, metavar="FILE", help=_("by default standard output"))
        parser.add_argument("--inactive", choices=["include", "exclude", "only"], default="include")
        parser.add_argument("--club", type=int, metavar="ID")
        parser.add_argument("--region", default="")
        parser.add_argument("--sex", choices=Sex.values, default="")
        parser.add_argument("--federation", default="", metavar="CODE")
        parser.add_argument("--licensed", nargs="?", const="true", choices=["true", "false"], default="")
        parser.add_argument("--sort", choices=["rating", "gain"], default="rating")
        for name, highest in Filters.LIMITS.items():
            parser.add_argument(f"--{name.replace('_', '-')}", type=_up_to(highest), metavar="N")

    def handle(self, *args: Any, **options: Any) -> None:
        export, output = EXPORT_FORMATS[options["format"]], options["output"]
        if export.extension == "xlsx" and not output and sys.stdout.isatty():
            raise Refused(_("A workbook cannot be shown in a terminal. Name a file with --output."))
        try:
            with reading() as moment:
                rating_list = find_list(moment, RATES_BY_SLUG[options["rate"]], options["month"], options["edition"])
                content = export_list(moment, rating_list, Filters.among(options), export)
        except Missing as missing:
            raise Refused(str(missing)) from None
        if output:
            with self.progress(_("Writing the list")):
                _write(output, content)
        else:
            sys.stdout.buffer.writelines(content)
            sys.stdout.buffer.flush()


def _up_to(highest: int) -> Callable[[str], int]:
    def number(text: str) -> int:
        if not text.isdecimal() or int(text) > highest:
            raise ArgumentTypeError(_("Give a whole number from 0 to %(highest)s.") % {"highest": highest})
        return int(text)

    return number


def _write(output: Path, content: Iterable[bytes]) -> None:
    """A site that serves the file never sees half of it."""
    if output.exists() and not output.is_file():
        with output.open("wb") as stream:
            stream.writelines(content)
        return
    output = output.resolve()
    if not output.parent.is_dir():
        raise Refused(_("There is no folder %(folder)s.") % {"folder": output.parent})
    with TemporaryDirectory(dir=output.parent) as folder:
        with (draft := Path(folder) / output.name).open("wb") as stream:
            stream.writelines(content)
        draft.replace(output)
