"""FIDE's lists in any of their forms, read as a stream."""

import re
from collections.abc import Collection, Iterable, Iterator
from itertools import chain
from typing import IO

from elobook.formats.lists import limits
from elobook.formats.lists.fide_records import CUT_OFF, Damage, Record, player_from
from elobook.formats.lists.fide_text import HEADER, FideText
from elobook.formats.lists.fide_xml import ROOT, FideXml
from elobook.formats.lists.fields import SAME_FIDE_ID, SAME_ID
from elobook.formats.lists.listed import ListedPlayer, PlayerList
from elobook.formats.lists.zips import blocks_of, name_inside
from elobook.formats.tables.federations import FIDE_CODES
from tournaments.findings import Findings, Unreadable, gettext_noop
from tournaments.rates import RATES_BY_SLUG, Rate

_HEAD_BYTES = 4096


def is_fide_list(head: bytes) -> bool:
    return bool(HEADER.search(head, 0, _HEAD_BYTES) or ROOT.search(head, 0, _HEAD_BYTES))


def rate_in_name(file_name: str) -> Rate | None:
    """FIDE's single lists say their rate of play in the file's name alone: rapid_rating_list.txt."""
    if "players_list" in file_name.lower():  # the list of all players, whose plain rating is the standard one
        return Rate.STANDARD
    named = set(re.findall("|".join(RATES_BY_SLUG), file_name.lower()))
    return RATES_BY_SLUG[named.pop()] if len(named) == 1 else None


def name_rate(listed: PlayerList, file: IO[bytes]) -> None:
    """Give a single list the rate of play in its zipped file's name: people rename a zip, but hardly the file in it.

    Call it once the players are read, since it moves the position in `file`.
    """
    if listed.rates == (None,):
        listed.rates = (rate_in_name(name_inside(file)),)


def read_fide(
    file: IO[bytes], findings: Findings, *, wanted_ids: Collection[int] | None = None, federation: str = ""
) -> tuple[PlayerList, Iterator[ListedPlayer]]:
    """What the list says of itself, and its players, who are read as they are asked for.

    The file must be seekable. The findings are complete once the last player has been taken. A damaged line
    gives no player, and is an error if it may be a wanted one's; the lines after it are still read.
    """
    listed = PlayerList(findings=findings)
    wanted = None if wanted_ids is None else frozenset(wanted_ids)
    try:
        blocks = blocks_of(file)
        players = start_reading(next(blocks, b""), blocks, listed, wanted, federation.strip().upper())
        if not listed.is_fide:
            raise Unreadable(None, gettext_noop("This list has a federation's own ids, not FIDE's. Use FIDE's file."))
    except Unreadable as error:
        findings.append(error.finding)
        return listed, iter(())
    return listed, _noting_faults(players, findings)


def _noting_faults(players: Iterator[ListedPlayer], findings: Findings) -> Iterator[ListedPlayer]:
    try:
        yield from players
    except Unreadable as error:
        findings.append(error.finding)
    findings.trim()


def start_reading(
    head: bytes, blocks: Iterable[bytes], listed: PlayerList, wanted_ids: Collection[int] | None, federation: str
) -> Iterator[ListedPlayer]:
    """Describe the list at once, and give its players later. Both steps may raise Unreadable."""
    reader: FideText | FideXml
    if b"\n" not in head:  # An editor has ended the lines with a carriage return alone.
        head, blocks = head.replace(b"\r", b"\n"), (block.replace(b"\r", b"\n") for block in blocks)
    if header := HEADER.search(head, 0, _HEAD_BYTES):
        reader = FideText(head, header, listed)
    elif ROOT.search(head, 0, _HEAD_BYTES):
        reader = FideXml(head, listed)
    else:
        raise Unreadable(None, gettext_noop("This is not one of FIDE's lists. Use its text or XML file, or the zip."))
    return _players(reader.records(chain([head], blocks), wanted_ids, federation), listed, wanted_ids, federation)


def _players(
    records: Iterable[tuple[int, Record | Damage]],
    listed: PlayerList,
    wanted_ids: Collection[int] | None,
    federation: str,
) -> Iterator[ListedPlayer]:
    findings = listed.findings
    # A federation's own list need not name it on each line.
    federations = {federation} if listed.is_fide else {federation, ""}
    first_lines: dict[int | str, int] = {}
    for line, record in records:
        if limits.is_full(findings):
            return
        if isinstance(record, Damage):
            if record.fault == CUT_OFF or _may_be_wanted(record.text, wanted_ids, federation):
                findings.error(line, record.fault)
            else:
                findings.warn(
                    line, gettext_noop("This line is damaged. It names none of our players, and is left out.")
                )
            continue
        if _is_somebody_elses(record, wanted_ids, federation):
            continue
        player = player_from(record, line, listed)
        if not player or (federation and player.federation not in federations):
            continue
        key = player.fide_id or player.id
        if key in first_lines:
            findings.error(line, SAME_ID if player.id else SAME_FIDE_ID, value=key, other=first_lines[key])
        elif wanted_ids is None or key in wanted_ids:
            if len(first_lines) < limits.MAX_PLAYERS:
                first_lines[key] = line
            yield player


def _is_somebody_elses(record: Record, wanted_ids: Collection[int] | None, federation: str) -> bool:
    number, country = record.get("fideid", "").strip(), record.get("country", "").strip().upper()
    if wanted_ids is not None:
        return number.isdecimal() and len(number) < 20 and int(number) not in wanted_ids
    return bool(federation) and country in FIDE_CODES and country != federation


def _may_be_wanted(text: bytes, wanted_ids: Collection[int] | None, federation: str) -> bool:
    if wanted_ids is not None:
        return any(int(number) in wanted_ids for number in re.findall(rb"[0-9]{1,12}", text))
    # A long name may run into the code, but one that only holds its letters is no sign.
    return not federation or bool(re.search(rb"%b(?![A-Za-z,])" % re.escape(federation.encode()), text))
