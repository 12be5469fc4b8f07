"""How this registry reads a file: with its encodings, its own federation and the columns that it has been told."""

from collections.abc import Iterable

from django.conf import settings

from elobook.formats.tables.guesses import Guesses
from elobook.formats.tables.options import Choices, ReadOptions, SizeLimits
from players.federation import own_code
from tournaments.submissions import KnownHeader


def read_options(limits: SizeLimits, choices: Choices | None = None) -> ReadOptions:
    known = KnownHeader.objects.values_list("key", "fields")
    remembered = {key: {int(at): field for at, field in fields.items()} for key, fields in known}
    return ReadOptions(choices or Choices(), remembered, settings.FILE_ENCODINGS, limits, own_code())


def remember_columns(files: Iterable[Guesses]) -> None:
    """Call it as the files are stored, so that only a choice which an officer has accepted holds for later ones."""
    for table in (table for guesses in files for table in guesses.tables):
        # Tables with no header have only their width in common.
        if table.chosen and any(table.header):
            KnownHeader.objects.update_or_create(key=table.key, defaults={"fields": table.chosen})
