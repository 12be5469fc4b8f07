"""Bytes to text."""

import re
from collections.abc import Sequence

from tournaments.findings import Unreadable, gettext_noop

# Beside UTF-8 and UTF-16, which are always read.
DEFAULT_ENCODINGS = ("cp1252", "cp1251")


def decode(data: bytes, encodings: Sequence[str] = DEFAULT_ENCODINGS) -> str:
    from charset_normalizer import from_bytes  # Slow to import, and most commands read no file.

    # Columns of figures and signs look like noise to the library, so it may rank encodings but not reject them.
    # Its usual samples are so small that they miss a file's few names that are not ASCII.
    matches = from_bytes(
        data,
        chunk_size=16 if data.isascii() else 20_000,
        threshold=10.0,
        cp_isolation=["ascii", "utf_8", "utf_16", *encodings],
        preemptive_behaviour=False,
    )
    if not matches:
        raise Unreadable(None, gettext_noop("The file is not text in a known encoding. Save it as UTF-8."))
    # Bytes are not valid UTF-8 by chance, however odd their mix of scripts.
    return str(min(matches, key=lambda m: ("utf_8" not in m.could_be_from_charset, _spoils_draws(str(m)), m.chaos)))


def _spoils_draws(text: str) -> bool:
    """The library likes a letter better than ½, whose byte is a Macedonian letter in Windows-1251."""
    return "Ѕ" in text and bool(re.search(r"(?<![А-я])Ѕ(?![А-я])", text))
