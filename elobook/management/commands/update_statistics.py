from typing import Any

from django.utils.translation import gettext as _

from elobook.management.registry_command import RegistryCommand
from ratings.statistics.update import update_statistics


class Command(RegistryCommand):
    help = _("Bring the statistics and likely strengths up to date. A running server does this by itself.")

    def handle(self, *args: Any, **options: Any) -> None:
        with self.progress(_("Working out the statistics")):
            update_statistics()
        self.stdout.write(_("The statistics are up to date."))
