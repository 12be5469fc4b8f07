"""How much a list may hold, and how much is said about it."""

from tournaments.findings import Finding, Findings, Unreadable, gettext_noop

MAX_PLAYERS = 1_000_000
# FIDE's full list is about 320 MB as text, and under three times that as XML.
MAX_FIDE_BYTES = 2_000_000_000
MAX_FINDINGS = 500


def check_players(count: int) -> None:
    if count > MAX_PLAYERS:
        template = gettext_noop("The list has more than %(limit)s players. Choose one federation, or split the file.")
        raise Unreadable(None, template, limit=MAX_PLAYERS)


def is_full(findings: Findings) -> bool:
    """Whether there are more errors than will be shown, so that reading on is of no use. Drops surplus warnings."""
    if len(findings) <= 3 * MAX_FINDINGS:
        return False
    errors = findings.errors
    findings[:] = errors + findings.warnings[: MAX_FINDINGS + 1]
    return len(errors) > MAX_FINDINGS


def cap(findings: Findings) -> None:
    """Put the findings in the order of their lines, and keep the first errors and the first warnings."""
    findings.sort(key=lambda finding: finding.line or 0)
    errors, warnings = findings.errors, findings.warnings
    findings[:] = sorted(errors[:MAX_FINDINGS] + warnings[:MAX_FINDINGS], key=lambda finding: finding.line or 0)
    if len(errors) > MAX_FINDINGS:
        template = gettext_noop("Only the first %(limit)s faults are shown. Correct them and try again.")
        findings.append(Finding(None, template, {"limit": MAX_FINDINGS}))
    if len(warnings) > MAX_FINDINGS:
        findings.warn(None, gettext_noop("Only the first %(limit)s warnings are shown."), limit=MAX_FINDINGS)
