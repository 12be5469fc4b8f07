"""Where in the audit log a word may be: each full block of entries has a Bloom filter of its runs of four bytes.

A full-text index would write several rows for each entry, and differ between the databases. This writes one for a
block, and finds any part of a word.
"""

from collections.abc import Collection, Iterable

import numpy as np
from numpy.typing import NDArray

from ledger.database import insert_rows, is_postgresql, select
from ledger.models import AuditBlock

# Stored signatures rest on these three.
BLOCK_ENTRIES, _HASH_BITS, _MULTIPLIER = 256, 13, np.uint32(2654435761)
_TEXTS = ("who", "action", "reason", 'CAST("before" AS text)', 'CAST("after" AS text)')
_BLOCKS_AT_ONCE, _MOST_BITS_TESTED = 64, 24


def sign_full_blocks() -> None:
    """Call after logging. Under the writers' lock keys only rise, so a block that they have passed is full."""
    [(last_entry, last_block)] = select(
        "SELECT (SELECT MAX(id) FROM ledger_auditentry), (SELECT MAX(id) FROM ledger_auditblock)"
    )
    unsigned = range(0 if last_block is None else last_block + 1, (last_entry or 0) // BLOCK_ENTRIES)
    for start in range(0, len(unsigned), _BLOCKS_AT_ONCE):
        _sign(unsigned[start : start + _BLOCKS_AT_ONCE])


def sign_again(entries: Iterable[int]) -> None:
    """Call after rewriting these entries, so that no trace of what they said is left."""
    signed = AuditBlock.objects.filter(pk__among={key // BLOCK_ENTRIES for key in entries})
    blocks = list(signed.values_list("pk", flat=True))
    signed.delete()
    for block in blocks:
        _sign(range(block, block + 1))


def blocks_with(words: Collection[str], actions: Collection[str], under: int) -> list[int]:
    """The blocks, newest first, that may have all the words in any letter case, or one of the actions."""
    fits = " OR ".join(map(_has_all, [words, *([f"<{action}>"] for action in actions)]))
    last = (under - 1) // BLOCK_ENTRIES
    signed = select(f"SELECT id FROM ledger_auditblock WHERE id <= %s AND ({fits}) ORDER BY id DESC", [last])
    [(last_signed,)] = select("SELECT COALESCE(MAX(id), -1) FROM ledger_auditblock")
    return [*range(last, last_signed, -1), *(block for (block,) in signed)]


def _has_all(words: Collection[str]) -> str:
    bits = [bit for word in words for bit in _hashes(word).tolist()][:_MOST_BITS_TESTED]
    return " AND ".join(map(_is_set, bits)) or "TRUE"


def _is_set(bit: int) -> str:
    if is_postgresql():
        return f"get_bit(signature, {bit}) = 1"
    with_it = bytes(byte for byte in range(256) if byte >> bit % 8 & 1)
    return f"instr(x'{with_it.hex()}', substr(signature, {bit // 8 + 1}, 1))"


def _sign(blocks: range) -> None:
    """Each text stands between < and >, so that the shortest action makes a run."""
    joined = ", ".join(f"{'string_agg' if is_postgresql() else 'group_concat'}({text}, '><')" for text in _TEXTS)
    sql = f"SELECT id / {BLOCK_ENTRIES}, {joined} FROM ledger_auditentry WHERE id >= %s AND id < %s GROUP BY 1"
    found = select(sql, [blocks.start * BLOCK_ENTRIES, blocks.stop * BLOCK_ENTRIES])
    rows = [(block, _signature(f"<{'><'.join(filter(None, texts))}>")) for block, *texts in found]
    insert_rows(AuditBlock, ("id", "signature"), rows)


def _signature(text: str) -> bytes:
    bits = np.zeros(2**_HASH_BITS, bool)
    bits[_hashes(text)] = True
    return np.packbits(bits, bitorder="little").tobytes()


def _hashes(text: str) -> NDArray[np.uint32]:
    data = text.upper().encode(errors="replace")
    runs: NDArray[np.uint32] = np.ndarray(max(len(data) - 3, 0), "<u4", data, strides=1)
    return runs * _MULTIPLIER >> np.uint32(32 - _HASH_BITS)
