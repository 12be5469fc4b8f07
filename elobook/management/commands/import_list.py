import re
from dataclasses import replace
from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser
from django.db import transaction
from django.utils.translation import gettext as _

from elobook.accounts.roles import command_actor
from elobook.formats.lists.listed import PlayerList
from elobook.formats.lists.read import read_list
from elobook.formats.tables.options import BY_COMMAND
from elobook.management import arguments
from elobook.management.files import add_choices, choices_in, guess_lines
from elobook.management.previews import asking_for_reason, preview_lines
from elobook.management.registry_command import RegistryCommand
from elobook.operations.files import read_options
from elobook.operations.lists.archive import remove_archived
from elobook.operations.lists.run import BadList, ListOptions, ListPlan, import_list
from elobook.operations.lists.summary import describe, describe_club, describe_move, removal_totals, totals
from ledger.audit import Actor
from ledger.writing import Refused, writing
from ratings.changes.amend import NeedsConfirmation, correct
from ratings.rules.months import parse_month
from tournaments.rates import RATES_BY_SLUG

MONTH_IN_NAME = re.compile(r"(?<![0-9])(?:19|20)[0-9]{2}-(?:0[1-9]|1[0-2])(?![0-9])")


class Command(RegistryCommand):
    help = _("Create or update players and clubs from a list. With --month, take its ratings too.")

    def add_arguments(self, parser: CommandParser) -> None:
        add = parser.add_argument
        add("files", nargs="*", type=Path, metavar="FILE", help=_("a sheet, or one of FIDE's lists"))
        add(
            "--month", type=arguments.month, metavar="YYYY-MM", help=_("record the ratings as this list's opening ones")
        )
        add("--rate", type=str.lower, choices=RATES_BY_SLUG, help=_("default: what the file states, else standard"))
        add(
            "--archive",
            action="store_true",
            help=_("keep it as a past list; several files need YYYY-MM in their names"),
        )
        add("--remove", action="store_true", help=_("with --archive, --month and no file: take that list out"))
        add("--federation", default="", metavar="NOR", help=_("take this federation's players only"))
        add("--floor", type=int, metavar="RATING", help=_("adopt house rules with this floor from --month on"))
        add("--complete", action="store_true", help=_("everyone in the file is licensed, and nobody else"))
        add(
            "--as-of",
            type=arguments.day,
            metavar="DATE",
            help=_("the day from which club moves and --complete count; by default today"),
        )
        arguments.add_answers(parser)
        add_choices(parser)
        add("--reason", default="", metavar="TEXT", help=_("needed where a published list changes; it is public"))
        arguments.add_dry_run(parser)

    def handle(self, *args: Any, files: list[Path], dry_run: bool, **options: Any) -> None:
        rate, by = RATES_BY_SLUG.get(options["rate"]), command_actor(options["reason"])
        wanted = ListOptions(options["month"], rate, options["archive"], options["floor"], dict(options["answers"]))
        wanted = replace(wanted, as_of=options["as_of"], complete=options["complete"])
        if options["remove"]:
            self._remove(files, wanted, by, dry_run=dry_run)
            return
        if not files:
            raise Refused(_("Name the file to import."))
        if len(files) > 1 and (not wanted.archive or wanted.month):
            raise Refused(_("Several files are taken only with --archive, and without --month."))
        how = read_options(BY_COMMAND, choices_in(options))
        lines, self._has_changes = [], False
        with self.progress(_("Importing"), total=len(files)) as advance, writing(dry_run=dry_run):
            # Oldest first, each list costs only what differs from the one before it.
            for month, path in sorted((_month_of(path, wanted), path) for path in files):
                listed = read_list(path.read_bytes(), how, federation=options["federation"])
                lines += self._import(path, listed, replace(wanted, month=month), by, dry_run=dry_run)
                advance()
            # A repeat leaves even the change counter alone, and so every cached answer.
            transaction.set_rollback(not self._has_changes)
        self.stdout.write("\n".join(lines))

    def _remove(self, files: list[Path], wanted: ListOptions, by: Actor, *, dry_run: bool) -> None:
        if files or not wanted.archive or not wanted.month:
            raise Refused(_("--remove takes --archive and --month, and no file."))
        with writing(dry_run=dry_run):
            removed = remove_archived(wanted.month, wanted.rate, by)
        self.stdout.write("\n".join(f"{label}: {count}" for label, count in removal_totals(removed)))

    def _import(self, path: Path, listed: PlayerList, wanted: ListOptions, by: Actor, *, dry_run: bool) -> list[str]:
        for line in guess_lines(listed.guesses, in_full=dry_run or bool(listed.findings.errors)):
            self.stderr.write(f"{path.name}: {line}")
        plans: list[ListPlan] = []

        def store(actor: Actor) -> None:
            plans.append(import_list(listed, wanted, actor, path.name))

        try:
            # A dry run is rolled back as a whole, so it needs no reason.
            preview = correct(store, by.because(by.reason or "-") if dry_run else by)
        except NeedsConfirmation as needed:
            raise asking_for_reason(needed) from None
        except BadList as bad:
            hint = _("Answer each query with --answer LINE=same, LINE=same:ID, LINE=new or LINE=skip.")
            raise Refused([*bad.messages, hint] if bad.plan.open_queries else bad.messages) from None
        self._has_changes |= (
            plans[0].changes_something or bool(wanted.floor) or any(table.chosen for table in listed.guesses.tables)
        )
        for warning in plans[0].findings:
            self.stderr.write(warning.describe(path.name, _))
        if (openings := plans[0].openings) is not None and openings.under_floor and not wanted.floor:
            self.stderr.write(
                _("A rating under the floor is lost with the player's next game. --floor adopts a lower one.")
            )
        return [*_report(plans[0], path.name, in_full=dry_run), *(preview_lines(preview) if preview else ())]


def _month_of(path: Path, wanted: ListOptions) -> int | None:
    if wanted.month or not wanted.archive:
        return wanted.month
    if not (match := MONTH_IN_NAME.search(path.name)):
        message = _("%(file)s: give the list's month with --month, or in the file's name, as in list-2019-07.csv.")
        raise Refused(message % {"file": path.name})
    return parse_month(match[0])


def _report(plan: ListPlan, file_name: str, *, in_full: bool) -> list[str]:
    members, lines = plan.members, [f"{file_name}:"]
    lines += [f"  {label}: {count}" for label, count in totals(plan)]
    if not plan.changes_something:
        lines.append("  " + _("Nothing differs from what is stored."))
    lines += [f"  {one.before.national_id}  {describe(one)}" for one in members.alterations]
    lines += [f"  {describe_club(*pair)}" for pair in plan.clubs.altered]
    lapses = _("the licence lapses")
    lines += [f"  {one.national_id}  {one.name}: {lapses}" for one in plan.licences.lapsing_players]
    if in_full:
        lines += [f"  {one.record.national_id}  {describe_move(one)}" for one in plan.clubs.moves]
        lines += [f"  + {row.id}  {row.name}" for row in members.new]
    return lines
