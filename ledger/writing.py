"""Every change to the registry happens inside `writing`."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from django.db import transaction
from django.db.models import F

from ledger.database import room_to_write
from ledger.lock import writers_lock
from ledger.models import Position, new_stamp
from ledger.receipts import leave_receipt

_is_writing = ContextVar("is_writing", default=False)


class Refused(Exception):
    """A change that cannot be made. Each message says where, what and what to do; nothing is stored."""

    def __init__(self, messages: str | Iterable[str]) -> None:
        self.messages = [messages] if isinstance(messages, str) else list(messages)
        super().__init__("\n".join(self.messages))


@contextmanager
def writing(*, dry_run: bool = False) -> Iterator[None]:
    """One transaction under the writers' lock. Read what the change rests on inside it. It nests."""
    with transaction.atomic() if _is_writing.get() else _change():
        yield
        if dry_run:
            transaction.set_rollback(True)


@contextmanager
def _change() -> Iterator[None]:
    with room_to_write(), writers_lock():
        leave_receipt()
        if not Position.objects.update(counter=F("counter") + 1, stamp=new_stamp()):
            Position.objects.create(pk=1, counter=1, stamp=new_stamp())
        token = _is_writing.set(True)
        try:
            yield
        finally:
            _is_writing.reset(token)
