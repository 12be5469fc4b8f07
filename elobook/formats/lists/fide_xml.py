"""FIDE's XML lists, with the id as an element or as an attribute.

The list is cut at each player's end, and only the players who may be wanted are parsed. That is many times faster
than parsing all, gives line numbers, and keeps damage to one player. The parser never sees a document type, so the
file can define no entities.
"""

import re
from collections.abc import Collection, Iterable, Iterator
from xml.etree import ElementTree

from elobook.formats.lists.fide_records import CUT_OFF, Damage, Record, describe, split
from elobook.formats.lists.listed import PlayerList
from tournaments.findings import gettext_noop

ROOT = re.compile(rb"<playerslist[\s>/]")

_END = b"</player>"
_START = re.compile(rb"<player[\s>]")
_ID = re.compile(rb'<fideid>([0-9]{1,12})<|<player FIDEID="([0-9]{1,12})"')
_COUNTRY = re.compile(rb"<country>([A-Z]{3})<")
_ENCODING = re.compile(rb"<\?xml[^>]{0,80}encoding=[\"']((?:iso-8859|windows)-[0-9]{1,4})[\"']", re.I)
_DAMAGED = gettext_noop("This player's XML is damaged, so it is not read. Correct or delete it.")


class FideXml:
    def __init__(self, head: bytes, listed: PlayerList) -> None:
        declared = _ENCODING.match(head)
        self._encoding = declared[1].decode() if declared else "utf-8"
        self._names = {tag.decode() for tag in re.findall(rb"<([a-z_]+)[ />]", head)} - {"id", "club", "region"}
        describe(listed, self._names | {"fideid"})

    def records(
        self, blocks: Iterable[bytes], wanted_ids: Collection[int] | None, federation: str
    ) -> Iterator[tuple[int, Record | Damage]]:
        """Each wanted player's record, or its fault."""
        line = 1
        for pieces, is_last in split(blocks, _END):
            for piece in pieces:
                first, line = line, line + piece.count(b"\n")
                if is_last:
                    if not re.search(rb"</playerslist>|<playerslist ?/>", piece):
                        yield line, Damage(CUT_OFF)
                    elif b"<name" in piece:
                        yield first + piece.count(b"\n", 0, piece.find(b"<")), Damage(_DAMAGED, piece)
                    continue
                # A piece with two names has lost a player's end, and is looked at whoever comes first in it.
                if piece.find(b"<name") == piece.rfind(b"<name"):
                    if wanted_ids is not None:
                        if (found := _ID.search(piece)) and int(found[1] or found[2]) not in wanted_ids:
                            continue
                    elif federation and (found := _COUNTRY.search(piece)) and found[1].decode() != federation:
                        continue
                yield from self._parsed(piece, first)

    def _parsed(self, piece: bytes, line: int) -> Iterator[tuple[int, Record | Damage]]:
        starts = [match.start() for match in _START.finditer(piece)] or [len(piece) - len(piece.lstrip())]
        if len(starts) > 1 or b"<name" in piece[: starts[0]]:
            yield line + piece.count(b"\n", 0, piece.find(b"<")), Damage(_DAMAGED, piece)
        line += piece.count(b"\n", 0, starts[-1])
        try:
            text = piece[starts[-1] :].decode(self._encoding, "replace")
            if not text.startswith("<player"):
                raise ElementTree.ParseError
            player = ElementTree.fromstring(text + _END.decode())
        except (ElementTree.ParseError, LookupError):
            yield line, Damage(_DAMAGED, piece)
            return
        record = {child.tag: child.text or "" for child in player if child.tag in self._names}
        if any(map(len, player)) or len({child.tag for child in player}) < len(player):
            yield line, Damage(_DAMAGED, piece)
        else:
            yield line, {"fideid": player.get("FIDEID", ""), **record}
