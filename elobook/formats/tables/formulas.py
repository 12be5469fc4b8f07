"""Keeps text from running as a spreadsheet formula, in a way that the list reader can undo.

Text that begins with a formula's sign gets an apostrophe. So does text that begins with apostrophes and then such a
sign, or it could not be told from guarded text. A name like 't Hart is left alone.
"""

import re

_FORMULA = re.compile(r"'*[=+\-@\t\r]")


def guard(text: str) -> str:
    return "'" + text if _FORMULA.match(text) else text


def is_guarded(text: str) -> bool:
    return text.startswith("'") and _FORMULA.match(text) is not None
