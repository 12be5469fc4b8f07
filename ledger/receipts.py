"""A request that comes twice acts once: it leaves a receipt in the transaction that carries it out."""

import datetime
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from django.utils import timezone

from ledger.models import Receipt

KEPT_FOR = datetime.timedelta(days=14)
_in_hand: ContextVar[Receipt | None] = ContextVar("receipt", default=None)


class Repeated(Exception):
    """Another attempt has carried this request out."""


@contextmanager
def acting_once(key: str) -> Iterator[None]:
    """Raises `Repeated` before anything is written, or at the end if the other attempt made this one pointless."""
    receipt = Receipt(key=key, attempt=secrets.token_hex(8))
    _refuse_repeat(receipt)
    token = _in_hand.set(receipt)
    try:
        yield
    finally:
        _in_hand.reset(token)
    _refuse_repeat(receipt)


def leave_receipt() -> None:
    """Called under the writers' lock, so of two attempts at one moment the second finds the first's."""
    if receipt := _in_hand.get():
        _refuse_repeat(receipt)
        Receipt.objects.filter(at__lt=timezone.now() - KEPT_FOR).delete()
        Receipt.objects.bulk_create([receipt], ignore_conflicts=True)


def _refuse_repeat(receipt: Receipt) -> None:
    if Receipt.objects.filter(key=receipt.key).exclude(attempt=receipt.attempt).exists():
        raise Repeated
