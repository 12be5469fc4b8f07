from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser
from django.utils.translation import gettext as _

from elobook.accounts.roles import command_actor
from elobook.management import arguments
from elobook.management.registry_command import RegistryCommand
from elobook.operations.lists.fide import import_fide, preview_fide, read_our_players
from ledger.writing import Refused
from tournaments.models import RATE_NAMES
from tournaments.rates import RATES_BY_SLUG


class Command(RegistryCommand):
    help = _("Refresh players' FIDE ratings and titles, which are kept beside the registry's own.")

    def add_arguments(self, parser: CommandParser) -> None:
        add = parser.add_argument
        add("file", type=Path, metavar="FILE", help=_("one of FIDE's lists: text or XML, zipped or not"))
        add("--month", type=arguments.month, metavar="YYYY-MM", help=_("default: the file's own, else this month"))
        add("--rate", type=str.lower, choices=RATES_BY_SLUG, help=_("of a single list; default: as the file is named"))
        arguments.add_dry_run(parser)

    def handle(self, *args: Any, file: Path, month: int | None, dry_run: bool, **options: Any) -> None:
        rate = RATES_BY_SLUG.get(options["rate"])
        with self.progress(_("Reading")), file.open("rb") as stream:
            listed = read_our_players(stream)
        plan = preview_fide(listed, month, rate, file.name)
        if plan.findings.errors:
            raise Refused(plan.findings.error_lines(file.name, _))
        if (plan.changes or plan.history) and not dry_run:
            plan = import_fide(listed, month, rate, command_actor(), file.name)
        for line in plan.findings.warning_lines(file.name, _):
            self.stderr.write(line)
        self.stdout.write(f"{file.name}: {', '.join(str(RATE_NAMES[one]) for one in plan.rates)}")
        for label, count in plan.totals():
            self.stdout.write(f"  {label}: {count}")
