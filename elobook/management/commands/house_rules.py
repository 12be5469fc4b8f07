from typing import Any

from django.core.management.base import CommandParser
from django.utils.translation import gettext as _

from elobook.accounts.roles import command_actor
from elobook.management import arguments
from elobook.management.registry_command import RegistryCommand
from elobook.operations.house_rules import NUMBERS, adopt_rules, drop_rules, preview_rules, rules_from
from ledger.writing import Refused, writing
from ratings.models import HouseRules
from ratings.rules.months import spell_month


class Command(RegistryCommand):
    help = _("Adopt the federation's own edition of the rules from a list on. With no month, show those adopted.")

    def add_arguments(self, parser: CommandParser) -> None:
        add = parser.add_argument
        add(
            "month",
            nargs="?",
            type=arguments.month,
            metavar="YYYY-MM",
            help=_("the opening list, or any unpublished one"),
        )
        for field in NUMBERS:
            add(f"--{field.name.replace('_', '-')}", type=int, metavar="N", help=str(field.verbose_name))
        add("--drop", action="store_true", help=_("take back the house rules that date from this list"))
        arguments.add_dry_run(parser)

    def handle(self, *args: Any, month: int | None, drop: bool, dry_run: bool, **options: Any) -> None:
        given = {field.name: options[field.name] for field in NUMBERS if options[field.name] is not None}
        if month is None and not given and not drop:
            self._show()
            return
        if month is None or bool(given) == drop:
            raise Refused(_("Give the first list's month, and either the numbers that differ or --drop."))
        with writing(dry_run=dry_run):
            rules, by = rules_from(month), command_actor()
            if drop and not rules.pk:
                raise Refused(_("No house rules date from %(month)s.") % {"month": spell_month(month)})
            vars(rules).update(given)
            effect = preview_rules(rules, by, dropping=drop)
            if not dry_run:
                (drop_rules if drop else adopt_rules)(rules, by)
        for label, before, after in effect.numbers:
            self.stdout.write(f"{label}: {before} -> {after}")
        for label, count in effect.counts:
            self.stdout.write(f"{label}: {count}")

    def _show(self) -> None:
        for rules in (adopted := HouseRules.objects.order_by("since")):
            self.stdout.write(spell_month(rules.since))
            for field in NUMBERS:
                self.stdout.write(f"  {field.verbose_name}: {getattr(rules, field.name)}")
        if not adopted:
            self.stdout.write(_("FIDE's rules are in force."))
