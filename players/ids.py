"""Ids as the registry gives them and as files write them."""

import re

LONGEST_FIDE_ID = 18
# FIDE's ids have six digits or more.
LOWEST_FIDE_ID = 100_000
_NAME_WITH_ID = re.compile(r".*\((.+)\)|[^#]*#(.+)")
GIVEN_PREFIX = "EB"


def plain_id(written: str) -> str:
    """A spreadsheet drops an id's leading zeros, and people do not mind its letter case."""
    return written.upper().lstrip("0")


def given_id(key: int) -> str:
    """The letters keep the registry's ids apart from the federation's, which are nearly always numbers."""
    return f"{GIVEN_PREFIX}{key}"


def id_within(text: str) -> str:
    """The id of a player written as "Anker, Rolf (1042)" or "Anker, Rolf #1042". Other text may be an id itself."""
    match = _NAME_WITH_ID.fullmatch(text)
    return (match[1] or match[2]) if match else text


def fide_number(written: str) -> int | None:
    is_number = written.isascii() and written.isdigit() and len(written) <= LONGEST_FIDE_ID
    return (int(written) or None) if is_number else None


def stated_id(written: str) -> str:
    """Pairing programs fill an empty id with zeros or dashes."""
    written = written.strip()
    return written if written.strip("0-") and written.isprintable() else ""
