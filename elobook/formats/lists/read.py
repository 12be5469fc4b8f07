"""Any player list, in the format that its content shows."""

import codecs
import io
from collections.abc import Iterator, Sequence
from itertools import chain

from elobook.formats.lists import fide, limits
from elobook.formats.lists.listed import PlayerList
from elobook.formats.lists.sheet import read_sheet
from elobook.formats.tables.tables import MAX_BYTES, check_size
from elobook.formats.tables.text import DEFAULT_ENCODINGS, decode
from elobook.formats.tables.zips import blocks_of
from tournaments.findings import Unreadable, gettext_noop

_UTF_16_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)


def read_list(data: bytes, *, encodings: Sequence[str] = DEFAULT_ENCODINGS, federation: str = "") -> PlayerList:
    """The players of a sheet or of one of FIDE's lists. If the findings hold an error, nothing is to be stored."""
    listed = PlayerList()
    federation = federation.strip().upper()
    try:
        _read(data, listed, encodings, federation)
    except Unreadable as error:
        listed.findings.append(error.finding)
    if not listed.players and not listed.findings.errors:
        if federation:
            template = gettext_noop("The list has no player of %(federation)s. Check the three letters.")
            listed.findings.error(None, template, federation=federation)
        else:
            listed.findings.warn(None, gettext_noop("The list has no players."))
    limits.cap(listed.findings)
    return listed


def _read(data: bytes, listed: PlayerList, encodings: Sequence[str], federation: str) -> None:
    blocks = blocks_of(io.BytesIO(data))
    head = next(blocks, b"")
    is_utf_16 = head.startswith(_UTF_16_MARKS)
    if not fide.is_fide_list(head[2:].replace(b"\0", b"") if is_utf_16 else head):
        read_sheet(data if data.startswith(head) else _whole(head, blocks), listed, encodings, federation)
        return
    # FIDE's own files are plain or name their encoding. One that a person has saved again may be in any.
    if not head.isascii() and not head.startswith(b"<?xml") and len(data) <= MAX_BYTES and data.startswith(head):
        blocks = blocks_of(io.BytesIO(decode(data, encodings).encode()))
        head = next(blocks, b"")
    for player in fide.stream(head, blocks, listed, None, federation):
        if player.name:
            listed.players.append(player)
            limits.check_players(len(listed.players))
        else:
            template = gettext_noop("The player %(id)s has no name, and is left out.")
            listed.findings.warn(player.line, template, id=player.id or player.fide_id)
    if not listed.is_fide:
        template = gettext_noop("This format spells names in plain Latin letters. To keep accents, use CSV or xlsx.")
        listed.findings.warn(None, template)


def _whole(head: bytes, blocks: Iterator[bytes]) -> bytes:
    """A zipped sheet, unpacked no further than the limit."""
    whole = bytearray()
    for block in chain([head], blocks):
        whole += block
        if len(whole) > MAX_BYTES:
            break
    check_size(data := bytes(whole))
    return data
