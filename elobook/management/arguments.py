"""Arguments that several commands take."""

import datetime
import re
from argparse import ArgumentParser, ArgumentTypeError

from django.utils.translation import gettext as _

from ledger.writing import Refused
from players.lookup import holder_of_id
from players.matching.answers import EVERY_LINE, NEW, SAME, SKIP
from players.models import Player
from ratings.rules.months import parse_month
from tournaments.limits import MAX_WEIGHT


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


def weight(text: str) -> int:
    if not (re.fullmatch("[0-9]{1,4}%?", text) and 1 <= (percent := int(text.removesuffix("%"))) <= MAX_WEIGHT):
        message = _("“%(text)s” is not a weight. Write it in percent, such as 150, and at most %(most)s.")
        raise ArgumentTypeError(message % {"text": text, "most": MAX_WEIGHT})
    return percent


def answer(text: str) -> tuple[int | str, str]:
    if not (match := re.fullmatch(rf"(.+?)=({SAME}(?::.+)?|{NEW}|{SKIP})", text)):
        raise ArgumentTypeError(_("Write an answer as 12=same, 12=same:N1001, 12=new, 12=skip or all=skip."))
    place = match[1].strip()
    if place == "all":
        return EVERY_LINE, match[2]
    return (int(place) if re.fullmatch("[0-9]{1,9}", place) else place), match[2]


def add_answers(parser: ArgumentParser) -> None:
    """Gives `answers`, as pairs."""
    parser.add_argument(
        "--answer",
        dest="answers",
        type=answer,
        action="append",
        default=[],
        metavar="LINE=same|new|skip",
        help=_("say who a doubtful row is; the name as written, FILE:LINE or “all” can stand for LINE"),
    )


def add_dry_run(parser: ArgumentParser) -> None:
    """The command rolls its change back, and `RegistryCommand` says so."""
    parser.add_argument("--dry-run", action="store_true", help=_("say what would change, and store nothing"))


def player_with_id(national_id: str) -> Player:
    if player := holder_of_id(national_id):
        return player
    raise Refused(_("No player has the id %(id)s.") % {"id": national_id})
