from django.apps import AppConfig
from django.db.models.signals import post_migrate, pre_migrate

from ledger.triggers import drop_triggers, install_triggers


class RatingsConfig(AppConfig):
    name = "ratings"

    def ready(self) -> None:
        # A migration may have to rewrite sealed rows, and SQLite cannot rebuild a table that a trigger names.
        pre_migrate.connect(lambda plan=(), **_: plan and drop_triggers(), sender=self, weak=False)
        post_migrate.connect(lambda **_: install_triggers(), sender=self, weak=False)
