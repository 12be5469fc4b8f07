"""Arguments that several commands take."""

from argparse import ArgumentTypeError

from django.utils.translation import gettext as _

from ratings.rules.months import parse_month


def month(text: str) -> int:
    try:
        return parse_month(text)
    except ValueError:
        raise ArgumentTypeError(_("%(text)r is not a month. Write it as 2026-03.") % {"text": text}) from None
