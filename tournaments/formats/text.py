"""Bytes to text."""

from collections.abc import Sequence

from tournaments.formats.findings import Unreadable, gettext_noop

DEFAULT_ENCODINGS = ("utf_8", "utf_16", "cp1252", "cp1251")


def decode(data: bytes, encodings: Sequence[str] = DEFAULT_ENCODINGS) -> str:
    from charset_normalizer import from_bytes  # Slow to import, and most commands read no file.

    # Columns of figures and signs look like noise to the library, so it may rank encodings but not reject them.
    matches = from_bytes(data, cp_isolation=["ascii", *encodings], threshold=10.0, preemptive_behaviour=False)
    if not matches:
        raise Unreadable(None, gettext_noop("The file is not text in a known encoding. Save it as UTF-8."))
    # They come best first, but bytes are not valid UTF-8 by chance, however odd their mix of scripts.
    return str(min(matches, key=lambda match: "utf_8" not in match.could_be_from_charset))
