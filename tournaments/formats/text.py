"""Bytes to text."""

from collections.abc import Sequence

from tournaments.formats.findings import Unreadable, gettext_noop

DEFAULT_ENCODINGS = ("utf_8", "utf_16", "cp1252", "cp1251")


def decode(data: bytes, encodings: Sequence[str] = DEFAULT_ENCODINGS) -> str:
    from charset_normalizer import from_bytes  # Slow to import, and most commands read no file.

    # Columns of figures and signs look like noise to the library, so it may rank encodings but not reject them.
    best = from_bytes(data, cp_isolation=list(encodings), threshold=10.0).best()
    if best is None:
        raise Unreadable(None, gettext_noop("The file is not text in a known encoding. Save it as UTF-8."))
    return str(best)
