"""How much a list may hold."""

from tournaments.findings import MOST_KEPT, Findings, Unreadable, gettext_noop

MAX_PLAYERS = 1_000_000
# FIDE's full list is about 320 MB as text, and under three times that as XML.
MAX_FIDE_BYTES = 2_000_000_000


def check_players(count: int) -> None:
    if count > MAX_PLAYERS:
        template = gettext_noop("The list has more than %(limit)s players. Choose one federation, or split the file.")
        raise Unreadable(None, template, limit=MAX_PLAYERS)


def is_full(findings: Findings) -> bool:
    """Whether there are more errors than will be shown, so that reading on is of no use."""
    if len(findings) <= 20 * MOST_KEPT:
        return False
    findings.trim()
    return sum(error.times for error in findings.errors) > MOST_KEPT
