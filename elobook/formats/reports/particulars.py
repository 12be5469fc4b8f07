"""What a report says about a player beside the name. A fault here loses no game, so it only warns."""

import re
from collections.abc import Mapping
from contextlib import suppress

from elobook.formats.reports.report import ReportedPlayer
from elobook.formats.tables.cells import parse_id, parse_rating, parse_sex, parse_title
from elobook.formats.tables.dates import Birth, read_births
from tournaments.findings import Findings, gettext_noop

# The fields of `read_player`.
PARTICULARS = ("id", "fide_id", "sex", "title", "federation", "rating", "national_rating", "team")


def read_player(line: int, name: str, cells: Mapping[str, str], findings: Findings) -> ReportedPlayer:
    player = ReportedPlayer(
        line,
        " ".join(name.split()),
        national_id=id_in(cells.get("id", ""), line, findings),
        fide_id=id_in(cells.get("fide_id", ""), line, findings),
        federation=federation_in(cells.get("federation", "")),
        rating=rating_in(cells.get("rating", ""), line, findings),
        national_rating=rating_in(cells.get("national_rating", ""), line, findings),
        team=" ".join(cells.get("team", "").split()),
    )
    # Programs put national classes and other marks of their own in these columns.
    with suppress(ValueError):
        player.sex = parse_sex(cells.get("sex", ""))
    with suppress(ValueError):
        player.title = parse_title(cells.get("title", ""))
    return player


def federation_in(text: str) -> str:
    code = text.strip().upper()
    return code if re.fullmatch("[A-Z]{3}", code) else ""


def id_in(text: str, line: int, findings: Findings) -> str:
    try:
        return parse_id(text)
    except ValueError:
        findings.warn(line, gettext_noop("“%(text)s” is not an id, so it is left out."), text=text.strip()[:60])
        return ""


def rating_in(text: str, line: int, findings: Findings) -> int | None:
    try:
        return parse_rating(text)
    except ValueError:
        template = gettext_noop("“%(text)s” is not a rating, so it is left out. Correct it if it is to be adopted.")
        findings.warn(line, template, text=text.strip()[:60])
        return None


def births_in(cells: Mapping[str, int], findings: Findings) -> dict[str, Birth]:
    faults = Findings()
    births = read_births(cells, faults)
    for fault in faults:
        findings.warn(fault.line, fault.template, **fault.values)
    return births
