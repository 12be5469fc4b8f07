"""Bytes to text."""

import re

import chardet

from elobook.formats.tables.guesses import Guesses
from elobook.formats.tables.options import ReadOptions
from tournaments.findings import Unreadable, gettext_noop

UNICODE = ("utf-8", "utf-8-sig", "utf-16")

SAMPLES_SHOWN = 4

_WORDS = re.compile(rb"[A-Za-z, \x80-\xff]+")
# Or Muñoz would often be read as the Central European Muńoz.
_WEIGHTS: dict[str | None, int] = {"cp1252": 2}
_NOT_TEXT = gettext_noop(
    "The file is neither text nor a spreadsheet. If it is a pairing program's own file, such as Swiss-Manager's "
    "TUNX, open it in that program and export the FIDE report (TRF)."
)
_OTHER_ENCODING = gettext_noop("The file is not text in %(encoding)s. Choose another encoding, or save it as UTF-8.")


def decode(data: bytes, options: ReadOptions, guesses: Guesses) -> str:
    # Among many plain names, a few accented ones would pass for Western. UTF-16 and binary files have zero bytes.
    telling = [] if b"\0" in data else [words[0] for words in _WORDS.finditer(data) if not words[0].isascii()]
    encoding = options.choices.encoding or _detect(b" ".join(telling) or data, options)
    if not encoding:
        raise Unreadable(None, _NOT_TEXT)
    guesses.encoding = "" if data.isascii() else encoding
    samples = list(dict.fromkeys(telling))[:SAMPLES_SHOWN]
    guesses.samples = [words.decode(encoding, "replace").strip(", \ufeff")[:40] for words in samples]
    try:
        return data.decode(encoding).removeprefix("\ufeff")
    except UnicodeError:
        raise Unreadable(None, _OTHER_ENCODING, encoding=encoding) from None


def _detect(data: bytes, options: ReadOptions) -> str | None:
    """All of it is looked at, since the one letter that tells may be in the last name."""
    encodings = ["ascii", *UNICODE, *options.encodings]
    found = chardet.detect_all(
        data,
        ignore_threshold=True,
        max_bytes=len(data) + 1,
        include_encodings=encodings,
        no_match_encoding="utf-8",
        compat_names=False,
    )
    return max(found, key=lambda one: one["confidence"] * _WEIGHTS.get(one["encoding"], 1))["encoding"]
