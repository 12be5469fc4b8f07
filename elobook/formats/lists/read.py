"""Any player list, in the format that its content shows."""

import codecs
import io
from collections.abc import Iterator
from itertools import chain

from elobook.formats.lists import fide, limits
from elobook.formats.lists.listed import PlayerList
from elobook.formats.lists.sheet import read_sheet
from elobook.formats.lists.zips import blocks_of
from elobook.formats.tables.options import DEFAULT_OPTIONS, ReadOptions, SizeLimits
from elobook.formats.tables.text import decode
from tournaments.findings import Unreadable, gettext_noop

_UTF_16_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)


def read_list(data: bytes, options: ReadOptions = DEFAULT_OPTIONS, *, federation: str = "") -> PlayerList:
    """The players of a sheet or of one of FIDE's lists. If the findings hold an error, nothing is to be stored."""
    listed = PlayerList()
    federation = federation.strip().upper()
    try:
        _read(data, listed, options, federation)
    except Unreadable as error:
        listed.findings.append(error.finding)
    if not listed.players and not listed.findings.errors:
        if federation:
            template = gettext_noop("The list has no player of %(federation)s. Check the three letters.")
            listed.findings.error(None, template, federation=federation)
        else:
            listed.findings.warn(None, gettext_noop("The list has no players."))
    listed.findings.trim()
    return listed


def _read(data: bytes, listed: PlayerList, options: ReadOptions, federation: str) -> None:
    blocks = blocks_of(io.BytesIO(data))
    head = next(blocks, b"")
    is_utf_16 = head.startswith(_UTF_16_MARKS)
    if not fide.is_fide_list(head[2:].replace(b"\0", b"") if is_utf_16 else head):
        read_sheet(data if data.startswith(head) else _whole(head, blocks, options.limits), listed, options, federation)
        return
    # FIDE's own files are plain or name their encoding. One that a person has saved again may be in any.
    is_small = len(data) <= options.limits.megabytes * 10**6
    if not head.isascii() and not head.startswith(b"<?xml") and is_small and data.startswith(head):
        blocks = blocks_of(io.BytesIO(decode(data, options, listed.guesses).encode()))
        head = next(blocks, b"")
    for player in fide.start_reading(head, blocks, listed, None, federation):
        if player.name:
            listed.players.append(player)
            limits.check_players(len(listed.players))
            options.limits.check(rows=len(listed.players))
        else:
            template = gettext_noop("The player %(id)s has no name, and is left out.")
            listed.findings.warn(player.line, template, id=player.id or player.fide_id)
    fide.name_rate(listed, io.BytesIO(data))
    if not listed.is_fide:
        template = gettext_noop("This format spells names in plain Latin letters. To keep accents, use CSV or xlsx.")
        listed.findings.warn(None, template)


def _whole(head: bytes, blocks: Iterator[bytes], size: SizeLimits) -> bytes:
    """A zipped sheet, unpacked no further than the limit."""
    whole = bytearray()
    for block in chain([head], blocks):
        whole += block
        size.check(megabytes=len(whole) / 10**6)
    return bytes(whole)
