"""What there is to say or to ask about the people of an import."""

import re
from collections.abc import Sequence
from dataclasses import replace

from elobook.formats.reports.checks import check_pairings
from elobook.operations.reports.difference import names_in
from elobook.operations.reports.match_players import Identities
from elobook.operations.reports.newcomers import Newcomers, ReportRow, newcomer_key
from elobook.operations.reports.values import Options, Section
from players.licences import keeps_licences, without_licence
from players.models import Player
from tournaments.findings import Finding, gettext_noop
from tournaments.limits import MAX_FINDINGS
from tournaments.results import FORFEITS

_LOOKS_LIKE_ID = re.compile(r"\S*\d\S*")


def check_people(identities: Identities, sections: Sequence[Section], options: Options) -> None:
    rows = identities.newcomers.rows
    if identities.has_national_ids_as_fide and not options.ids:
        sections[0].findings.warn(None, gettext_noop("The FIDE column holds national ids, and is read as such."))
    for row in rows:
        if _is_bare_id(row, identities):
            template = gettext_noop("No player has the id %(id)s. Correct it, or write the name.")
            row.section.findings.error(row.reported.line, template, id=row.person.name)
    for first, row in identities.newcomers.namesakes:
        template = gettext_noop(
            "%(name)s and %(first)s (line %(other)s) are taken for two new players. If they are one, write them alike."
        )
        values = {"name": row.person.name, "first": first.person.name, "other": first.reported.line}
        row.section.findings.warn(row.reported.line, template, **values)
    _check_licences(sections, identities.newcomers)


def _check_licences(sections: Sequence[Section], newcomers: Newcomers) -> None:
    """A game without a day counts on its tournament's last. Guests need no licence, and a new member has none."""
    if not keeps_licences():
        return
    played = [
        (section, at, game.date or section.tournament.end)
        for section in sections
        if section.is_complete and not (section.tournament.is_abroad or section.is_unchanged)
        for game in section.reported.games
        if game.black is not None and game.result is not None and game.result not in FORFEITS
        for at in (game.white, game.black)
    ]
    unlicensed = without_licence((section.keys[at], day) for section, at, day in played)
    new_members = {newcomer_key(at) for at, details in enumerate(newcomers.details) if not details.is_guest}
    told, names = set(), names_in(sections) if unlicensed or new_members else {}
    for section, at, day in sorted(played, key=lambda one: one[2]):
        key, player = section.keys[at], section.reported.players[at]
        if key not in told and ((key, day) in unlicensed or key in new_members):
            told.add(key)
            template = gettext_noop("%(name)s played without a licence on %(day)s. The games are rated all the same.")
            section.findings.warn(player.line, template, name=names[section.number][key], day=day)


def check_seats(section: Section) -> None:
    """Two rows may be one player, as in two teams, but then they must not meet or play in the same round."""
    if len(set(section.keys)) == len(section.keys):
        return
    players, games = section.reported.players, section.reported.games
    first: dict[int, int] = {}
    row = [first.setdefault(key, at) for at, key in enumerate(section.keys)]
    template = gettext_noop("%(name)s is taken for the same player as %(first)s (line %(other)s). Check who is who.")
    for player, original in zip(players, (players[at] for at in row), strict=True):
        if player is not original:
            section.findings.warn(player.line, template, name=player.name, first=original.name, other=original.line)
    # A row that sat out a round has a bye, which the other row's game replaces.
    busy = {(game.round, row[at]) for game in games if game.black is not None for at in (game.white, game.black)}
    byes = {(game.round, row[game.white]): game for game in games if game.black is None}
    games = [game for game in games if game.black is not None] + [byes[seat] for seat in byes if seat not in busy]
    section.reported = replace(section.reported, games=games)
    joined = [
        game._replace(white=row[game.white], black=None if game.black is None else row[game.black]) for game in games
    ]
    check_pairings(replace(section.reported, games=joined), section.findings)


def questions_of(identities: Identities, options: Options) -> list[tuple[str, Finding]]:
    unsettled = identities.unsettled
    keys = {key for row in unsettled[:MAX_FINDINGS] for key in row.match.candidates}
    names = {player.pk: str(player) for player in Player.objects.filter(pk__among=keys)}
    asked = [(row, _doubt(row, names)) for row in unsettled]
    unknown = gettext_noop("%(name)s is not in the registry. Correct the name, or register new players.")
    for row in () if options.create_players else identities.newcomers.rows:
        if not (row.choice or _is_bare_id(row, identities)):
            asked.append((row, (unknown, {})))
    return [
        (row.section.file, Finding(row.reported.line, template, values | {"name": row.person.name}))
        for row, (template, values) in sorted(asked, key=lambda question: question[0].seat)
    ]


def _is_bare_id(row: ReportRow, identities: Identities) -> bool:
    """A mistyped id must not become a player of that name."""
    name = row.person.name
    is_like_the_ids = identities.has_ids_as_names and bool(_LOOKS_LIKE_ID.fullmatch(name))
    return row.person.name_may_be_id and (name.isdigit() or is_like_the_ids)


def _doubt(row: ReportRow, names: dict[int, str]) -> tuple[str, dict[str, str]]:
    candidates = "; ".join(names[key] for key in row.match.candidates if key in names)
    template = (
        gettext_noop("%(name)s: %(doubt)s Candidates: %(candidates)s. Give the right id, or say who it is.")
        if candidates
        else gettext_noop("%(name)s: %(doubt)s Correct the report, or say who it is.")
    )
    return template, {"doubt": row.match.reason, "candidates": candidates}
