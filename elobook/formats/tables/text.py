"""Bytes to text."""

import chardet

from elobook.formats.tables.guesses import Guesses
from elobook.formats.tables.options import ReadOptions
from tournaments.findings import Unreadable, gettext_noop

UNICODE = ("utf-8", "utf-8-sig", "utf-16")

_NOT_TEXT = gettext_noop(
    "The file is neither text nor a spreadsheet. If it is a pairing program's own file, such as Swiss-Manager's "
    "TUNX, open it in that program and export the FIDE report (TRF)."
)
_OTHER_ENCODING = gettext_noop("The file is not text in %(encoding)s. Choose another encoding, or save it as UTF-8.")


def decode(data: bytes, options: ReadOptions, guesses: Guesses) -> str:
    encoding = options.choices.encoding or _detect(data, ["ascii", *UNICODE, *options.encodings])
    if not encoding:
        raise Unreadable(None, _NOT_TEXT)
    guesses.encoding = "" if data.isascii() else encoding
    try:
        return data.decode(encoding).removeprefix("\ufeff")
    except UnicodeError:
        raise Unreadable(None, _OTHER_ENCODING, encoding=encoding) from None


def _detect(data: bytes, encodings: list[str]) -> str | None:
    """All of the file is looked at, since its only accents may be in its last name."""
    found = chardet.detect(
        data, max_bytes=len(data) + 1, include_encodings=encodings, no_match_encoding="utf-8", compat_names=False
    )
    return found["encoding"]
