"""Ids as the registry gives them and as files write them."""

LONGEST_FIDE_ID = 18


def given_id(key: int) -> str:
    """The letters keep the registry's ids apart from the federation's, which are nearly always numbers."""
    return f"EB{key}"


def fide_number(written: str) -> int | None:
    is_number = written.isascii() and written.isdigit() and len(written) <= LONGEST_FIDE_ID
    return (int(written) or None) if is_number else None


def stated_id(written: str) -> str:
    """Pairing programs fill an empty id with zeros or dashes."""
    written = written.strip()
    return written if written.strip("0-") and written.isprintable() else ""
