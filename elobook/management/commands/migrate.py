from typing import Any

from django.core.management.commands import migrate
from django.utils.translation import gettext as _

from elobook.management.registry_command import Needs, RegistryCommand
from ledger.backup.schema import applied_migrations, changing_tables, last_ids_kept


class Command(RegistryCommand, migrate.Command):
    """Django's command, in one transaction with the triggers' return: an upgrade is all or nothing."""

    help = _("Make a registry, or bring its database up to this release.")
    needs = Needs.PLACE

    def handle(self, *args: Any, **options: Any) -> None:
        with changing_tables(), last_ids_kept():
            applied_migrations()  # refuses the database of a later release
            migrate.Command.handle(self, *args, **options)
