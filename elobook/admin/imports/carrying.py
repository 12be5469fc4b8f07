"""A file, or the list that was read from it, on its way from the preview to the confirmation.

It travels in the page, signed. Any app server can take it, and its birthdays are gone when the page is.
"""

import datetime
from typing import Any

import msgspec
from django.conf import settings
from django.core import signing
from django.utils.translation import gettext as _

from elobook.formats.lists.listed import PlayerList
from ledger.writing import Refused
from tournaments.findings import Finding, Findings

LIFETIME = datetime.timedelta(hours=12)
# The form's other fields need room too.
SHARE_OF_FORM = 0.9


class _Packer:
    def loads(self, data: bytes) -> Any:
        return msgspec.msgpack.decode(data)

    def dumps(self, obj: Any) -> bytes:
        # A finding's values are only ever printed.
        return msgspec.msgpack.encode(obj, enc_hook=str)


def carry(content: bytes | PlayerList, file_name: str) -> str:
    carried = signing.dumps((content, file_name), salt=__name__, serializer=_Packer, compress=True)
    if len(carried) > SHARE_OF_FORM * settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
        raise Refused(_("The list is too long for this page. Split it, or import it by command."))
    return carried


def receive(carried: str, shape: Any) -> tuple[Any, str]:
    """The content, which is of the type `shape`, and its file's name."""
    try:
        content, file_name = signing.loads(carried, salt=__name__, serializer=_Packer, max_age=LIFETIME)
        return msgspec.convert(content, shape, dec_hook=_as_findings, builtin_types=[bytes]), file_name
    except (signing.BadSignature, msgspec.DecodeError):
        raise Refused(_("The preview has expired. Choose the file again.")) from None


def _as_findings(_type: type, items: object) -> Findings:
    return Findings(msgspec.convert(items, list[Finding]))
