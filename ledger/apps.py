from collections.abc import Sequence

from django.apps import AppConfig
from django.db.models.signals import post_migrate, pre_migrate

from ledger.triggers import drop_triggers, install_triggers


class LedgerConfig(AppConfig):
    name = "ledger"

    def ready(self) -> None:
        pre_migrate.connect(_before_migrating, sender=self)
        post_migrate.connect(_after_migrating, sender=self)


def _before_migrating(plan: Sequence[object] = (), **_signal: object) -> None:
    # A migration may have to rewrite sealed rows, and SQLite cannot rebuild a table that a trigger names.
    if plan:
        drop_triggers()


def _after_migrating(**_signal: object) -> None:
    install_triggers()
