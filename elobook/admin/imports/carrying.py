"""A list on its way from the preview to the confirmation.

It travels in the page, signed. Any app server can take it, and its birthdays are gone when the page is.
"""

import datetime
from typing import Any

import orjson
from django.conf import settings
from django.core import signing
from django.utils.translation import gettext as _

from elobook.formats.lists.listed import ListedPlayer, ListedRating, PlayerList
from ledger.writing import Refused
from tournaments.findings import Finding, Findings
from tournaments.rates import Rate

LIFETIME = datetime.timedelta(hours=12)
# The form's other fields need room too.
SHARE_OF_FORM = 0.9
_BIRTH_DATE = ListedPlayer._fields.index("birth_date")


class _Json:
    loads = staticmethod(orjson.loads)

    def dumps(self, value: Any) -> bytes:
        return orjson.dumps(value, default=lambda one: tuple(one) if isinstance(one, tuple) else str(one))


def carry(listed: PlayerList, file_name: str) -> str:
    warnings = [(finding.line, finding.template, finding.values) for finding in listed.findings.warnings]
    parts = [file_name, listed.players, warnings, sorted(listed.columns), listed.rates, listed.month, listed.is_fide]
    carried = signing.dumps(parts, salt=__name__, serializer=_Json, compress=True)
    if len(carried) > SHARE_OF_FORM * settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
        raise Refused(_("The list is too long for this page. Split it, or import it by command."))
    return carried


def receive(carried: str) -> tuple[PlayerList, str]:
    """The list, and its file's name."""
    try:
        parts = signing.loads(carried, salt=__name__, serializer=_Json, max_age=LIFETIME)
    except signing.BadSignature:
        raise Refused(_("The preview has expired. Choose the file again.")) from None
    file_name, rows, warnings, columns, rates, month, is_fide = parts
    for row in rows:
        row[_BIRTH_DATE], row[-1] = _date(row[_BIRTH_DATE]), tuple(map(ListedRating._make, row[-1]))
    listed = PlayerList(
        players=list(map(ListedPlayer._make, rows)),
        findings=Findings(Finding(*warning, is_error=False) for warning in warnings),  # type: ignore[misc]
        columns=frozenset(columns),
        rates=tuple(None if rate is None else Rate(rate) for rate in rates),
        month=_date(month),
        is_fide=is_fide,
    )
    return listed, file_name


def _date(text: str | None) -> datetime.date | None:
    return datetime.date.fromisoformat(text) if text else None
