"""What a report says about a player beside the name. A fault here loses no game, so it only warns."""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache

from elobook.formats.tables.cells import is_nothing, parse_rating, parse_sex, parse_title
from tournaments.findings import Findings, gettext_noop


def _or_empty(parse: Callable[[str], str]) -> Callable[[str], str]:
    """Programs put national classes and other marks of their own in these columns."""

    @lru_cache(maxsize=256)
    def lenient(text: str) -> str:
        with suppress(ValueError):
            return parse(text)
        return ""

    return lenient


sex_in = _or_empty(parse_sex)
title_in = _or_empty(parse_title)


@lru_cache(maxsize=1024)
def federation_in(text: str) -> str:
    code = text.strip().upper()
    return code if re.fullmatch("[A-Z]{3}", code) else ""


def id_in(text: str) -> str:
    text = text.strip().removesuffix(".0")
    return text if text.strip("0") and not is_nothing(text) else ""


def rating_in(text: str, line: int, findings: Findings) -> int | None:
    try:
        return parse_rating(text)
    except ValueError:
        template = gettext_noop("“%(text)s” is not a rating, so it is left out. Correct it if it is to be adopted.")
        findings.warn(line, template, text=text.strip()[:60])
        return None
