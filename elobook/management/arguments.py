"""Arguments that several commands take."""

import datetime
from argparse import ArgumentParser, ArgumentTypeError

from django.utils.translation import gettext as _

from ratings.rules.months import parse_month


def month(text: str) -> int:
    try:
        return parse_month(text)
    except ValueError:
        raise ArgumentTypeError(_("%(text)r is not a month. Write it as 2026-03.") % {"text": text}) from None


def day(text: str) -> datetime.date:
    try:
        return datetime.date.fromisoformat(text)
    except ValueError:
        raise ArgumentTypeError(_("%(text)r is not a date. Write it as 2026-03-07.") % {"text": text}) from None


def add_dry_run(parser: ArgumentParser) -> None:
    """The command rolls its change back, and `RegistryCommand` says so."""
    parser.add_argument("--dry-run", action="store_true", help=_("say what would change, and store nothing"))
