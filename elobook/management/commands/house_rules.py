import re
from argparse import ArgumentTypeError, BooleanOptionalAction
from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser
from django.utils.translation import gettext as _

from elobook.accounts.roles import command_actor
from elobook.formats.k_table import read_k_table
from elobook.management import arguments
from elobook.management.files import content_of
from elobook.management.registry_command import RegistryCommand
from elobook.operations.house_rules import SETTINGS, adopt_rules, drop_rules, rules_from, spell
from ledger.writing import Refused, writing
from ratings.models import HouseRules
from ratings.rules.editions import Curve, Unit
from ratings.rules.months import EVERY_MONTH, spell_month
from ratings.rules.systems import SYSTEMS
from tournaments.findings import Findings, in_lines


def _months(text: str) -> list[int]:
    if text.strip().lower() == "all":
        return list(EVERY_MONTH)
    try:
        return sorted(map(int, re.split(r"[,;\s]+", text.strip(",; "))))
    except ValueError:
        raise ArgumentTypeError(_("Give the months' numbers, such as 1,4,7,10, or all.")) from None


def _k_table(name: str) -> list[list[int | None]]:
    if name.lower() == "none":
        return []
    rows = read_k_table(content_of(Path(name)), findings := Findings())
    # A warning is of something left out, and every row of this table matters.
    if findings:
        raise Refused(in_lines(findings.in_file(Path(name).name), _))
    return rows


_NOT_NUMBERS: dict[str, dict[str, Any]] = {
    "unit": {"type": str.lower, "choices": [unit.value for unit in Unit]},
    "curve": {"type": str.lower, "choices": [curve.value for curve in Curve]},
    "floor_holds": {"action": BooleanOptionalAction},
    "list_months": {"type": _months, "metavar": "1,4,7,10|all"},
    "k_table": {"metavar": "FILE|none"},
}


class Command(RegistryCommand):
    help = _("Adopt the federation's own rules from a list on. With no month, show those adopted.")

    def add_arguments(self, parser: CommandParser) -> None:
        add = parser.add_argument
        add(
            "month",
            nargs="?",
            type=arguments.month,
            metavar="YYYY-MM",
            help=_("the opening list, or any unpublished one"),
        )
        add("--system", type=str.lower, choices=SYSTEMS, help=_("start from this system, not from the rules in force"))
        for field in SETTINGS:
            kind = _NOT_NUMBERS.get(field.name, {"type": int, "metavar": "N"})
            add(f"--{field.name.replace('_', '-')}", help=str(field.verbose_name), **kind)
        add("--drop", action="store_true", help=_("take back the house rules that date from this list"))
        arguments.add_dry_run(parser)

    def handle(self, *args: Any, month: int | None, drop: bool, dry_run: bool, **options: Any) -> None:
        given = HouseRules.settings_of(SYSTEMS[options["system"]]) if options["system"] else {}
        given |= {field.name: options[field.name] for field in SETTINGS if options.get(field.name) is not None}
        if options["k_table"] is not None:
            given["k_table"] = _k_table(options["k_table"])
        if month is None and not given and not drop:
            self._show()
            return
        if month is None or bool(given) == drop:
            raise Refused(_("Give the first list's month, and either the settings that differ or --drop."))
        with writing(dry_run=dry_run):
            rules = rules_from(month)
            vars(rules).update(given)
            effect = (drop_rules if drop else adopt_rules)(rules, command_actor())
        for label, before, after in effect.settings:
            self.stdout.write(f"{label}: {before} -> {after}")
        for label, count in effect.counts:
            self.stdout.write(f"{label}: {count}")

    def _show(self) -> None:
        for rules in (adopted := HouseRules.objects.order_by("since")):
            self.stdout.write(spell_month(rules.since))
            for field in SETTINGS:
                self.stdout.write(f"  {field.verbose_name}: {spell(field, rules.as_rules())}")
        if not adopted:
            self.stdout.write(_("FIDE's rules are in force."))
