"""Bytes to text, as a web browser does it."""

import codecs
import io
from collections.abc import Sequence
from itertools import islice

import chardetng_py
import webencodings

from tournaments.formats.findings import Unreadable, gettext_noop

# Beside UTF-8 and UTF-16, which are always read. The first is the usual one.
DEFAULT_ENCODINGS = ("cp1252", "cp1251")
# The detector takes its hint as a country's domain. Under Armenia's it expects Western and Cyrillic text alike.
_WESTERN_OR_CYRILLIC = b"am"
# The detector is slow, and learns nothing from a line of ASCII.
_SAMPLE_LINES = 300


def decode(data: bytes, encodings: Sequence[str] = DEFAULT_ENCODINGS) -> str:
    allowed = [codecs.lookup(name).name for name in (*encodings, "utf-8")]
    sample = b"".join(islice((line for line in io.BytesIO(data) if not line.isascii()), _SAMPLE_LINES))
    guess = codecs.lookup(chardetng_py.detect(sample, allow_utf8=True, tld=_WESTERN_OR_CYRILLIC)).name
    name = guess if guess in allowed else allowed[0]
    try:
        return str(webencodings.decode(data, webencodings.Encoding(name, codecs.lookup(name)), "strict")[0])
    except UnicodeError:
        raise Unreadable(None, gettext_noop("The file is not text in a known encoding. Save it as UTF-8.")) from None
