from typing import Any

from django.utils.translation import gettext as _

from elobook.management.registry_command import RegistryCommand
from ledger.writing import Refused
from ratings.models import Edition
from ratings.verify import verify
from tournaments.rates import Rate


class Command(RegistryCommand):
    help = _("Recompute every list and live rating from the facts, and name each difference.")

    def handle(self, *args: Any, **options: Any) -> None:
        months = Edition.objects.filter(series=Rate.STANDARD, number=1).count()
        with self.progress(_("Verifying"), total=months) as advance:
            faults = verify(advance)
        if faults:
            self.stdout.write("\n".join(faults))
            raise Refused(_("Differences from the facts: %(count)s.") % {"count": len(faults)})
        self.stdout.write(_("All lists and live ratings agree with the facts. Months: %(count)s.") % {"count": months})
