from typing import Any

from django.core.management.base import CommandParser
from django.utils.translation import gettext as _

from elobook.accounts.roles import command_actor
from elobook.management import arguments
from elobook.management.registry_command import RegistryCommand
from elobook.operations.mail import mail_publication
from ledger.models import Position
from ratings.publish import next_list, publish, publish_due
from ratings.rules.months import spell_month
from ratings.storage.rulebook import read_calendar


class Command(RegistryCommand):
    help = _("Publish, in order and for all three rates of play, each list that is still missing.")

    def add_arguments(self, parser: CommandParser) -> None:
        goal = parser.add_mutually_exclusive_group(required=True)
        goal.add_argument("--through", type=arguments.month, metavar="YYYY-MM", help=_("the last list to publish"))
        goal.add_argument("--due", action="store_true", help=_("up to today's list, unless a report awaits approval"))

    def handle(self, *args: Any, through: int | None, **options: Any) -> None:
        first, held = next_list(Position.read()), None
        total = len(read_calendar().lists(range(first, through + 1))) if through and first else None
        with self.progress(_("Publishing"), total=total) as advance:
            if through:
                months = publish(through, command_actor(), advance)
            else:
                months, held = publish_due(command_actor(), advance)
        mail_publication(months)
        for month in months:
            self.stdout.write(_("Published the lists of %(month)s.") % {"month": spell_month(month)})
        if held:
            self.stderr.write(_("The lists of %(month)s wait for a report's approval.") % {"month": spell_month(held)})
        elif not months:
            self.stderr.write(_("No list is missing."))
