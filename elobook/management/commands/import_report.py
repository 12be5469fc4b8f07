from argparse import BooleanOptionalAction
from collections.abc import Iterator
from dataclasses import fields
from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser
from django.utils.translation import gettext as _

from elobook.accounts.roles import command_actor
from elobook.formats.reports.read import read_report
from elobook.formats.tables.options import BY_COMMAND
from elobook.management import arguments
from elobook.management.files import add_choices, choices_in, content_of, guess_lines
from elobook.management.previews import asking_for_reason, preview_lines
from elobook.management.registry_command import RegistryCommand
from elobook.operations.files import read_options
from elobook.operations.reports.difference import differences
from elobook.operations.reports.plan import Plan, plan_import
from elobook.operations.reports.run import BadReport, NamedReport, Options, import_report
from ledger.writing import Refused
from ratings.changes.amend import NeedsConfirmation, correct
from tournaments.findings import gettext_noop
from tournaments.limits import MAX_TOURNAMENT_NAME
from tournaments.rates import RATES_BY_SLUG, Rate

MOST_LISTED, MOST_DIFFERENCES = 50, 10


class Command(RegistryCommand):
    help = _("Store the tournaments in report files as approved: all of them, or none.")

    def add_arguments(self, parser: CommandParser) -> None:
        add = parser.add_argument
        add(
            "files", nargs="+", type=Path, metavar="FILE", help=_("TRF, PGN, or a games sheet as CSV, xlsx, xls or ods")
        )
        add("--rate", type=str.lower, choices=RATES_BY_SLUG, help=_("default: what the report says, else standard"))
        add("--weight", type=arguments.weight, metavar="PERCENT", help=_("under house rules, K is multiplied by this"))
        add("--ids", type=str.lower, choices=["fide", "national"], help=_("what the FIDE column holds"))
        add("--name", default="", help=_("the tournament's name, if the file lacks it"))
        add("--start", type=arguments.day, metavar="YYYY-MM-DD", help=_("the first day, if the file lacks it"))
        add("--end", type=arguments.day, metavar="YYYY-MM-DD", help=_("the last day, if the file lacks it"))
        add("--create-players", action="store_true", help=_("register the players whom the registry does not have"))
        arguments.add_answers(parser)
        add_choices(parser, of_reports=True)
        add(
            "--adopt-ratings",
            action=BooleanOptionalAction,
            help=_("use the report's rating of anyone who has none, or of nobody; default: of guests"),
        )
        add(
            "--confirm-time-control",
            action=BooleanOptionalAction,
            default=True,
            help=_("leave out games too fast by the file's time control; default: yes"),
        )
        add("--late", action="store_true", help=_("rate a report that missed its third list on the next one"))
        add("--allow-duplicate", action="store_true", help=_("store the games, however like stored ones they are"))
        add("--same-tournament", action="store_true", help=_("continue the stored tournament that holds its games"))
        correction = parser.add_mutually_exclusive_group().add_argument
        correction("--replace", action="store_true", help=_("correct the stored tournament of this name and first day"))
        correction("--left-out", action="store_true", help=_("add it to the published lists that should have rated it"))
        add("--tournament", type=int, metavar="ID", help=_("the tournament to replace"))
        add("--reason", default="", metavar="TEXT", help=_("why; it is shown in public beside each revised figure"))
        arguments.add_dry_run(parser)

    def handle(self, *args: Any, files: list[Path], dry_run: bool, **given: Any) -> None:
        given["rate"], given["answers"] = RATES_BY_SLUG.get(given["rate"]), dict(given["answers"])
        adopts = given["adopt_ratings"]
        given |= {"adopt_ratings": bool(adopts), "adopt_guests_ratings": adopts is not False}
        options = Options(**{field.name: given[field.name] for field in fields(Options) if field.name in given})
        by = command_actor(given["reason"])
        if options.tournament is not None and not options.replace:
            raise Refused(_("--tournament says what to replace, so it needs --replace."))
        if options.is_correction and not (by.reason or dry_run):
            raise Refused(_("A correction needs a reason. Give it with --reason."))
        plans: list[Plan] = []
        try:
            with self.progress(_("Importing")):
                reports = [_read(Path(path), given) for path in files]
                preview = correct(lambda by: plans.append(import_report(reports, by, options)), by, dry_run=dry_run)
        except NeedsConfirmation as needed:
            raise asking_for_reason(needed) from None
        except BadReport as bad:
            raise Refused(
                [*bad.messages, *_differences(bad.plan), *_guesses(reports), *_hints(bad.plan, options)]
            ) from None
        # The dry run of a correction stops at its preview.
        plan = plans[0] if plans else plan_import(reports, options)
        for warning in plan.warnings:
            self.stderr.write(_("Warning: %(finding)s") % {"finding": warning})
        for line in _differences(plan):
            self.stderr.write(line)
        for line in _guesses(reports, dry_run=dry_run):
            self.stderr.write(line)
        self.stdout.write("\n".join(_summary(plan, with_keys=not dry_run)))
        if preview:
            self.stdout.write("\n".join(preview_lines(preview)))


def _read(path: Path, given: dict[str, Any]) -> NamedReport:
    lacking = {name: given[name] for name in ("name", "start", "end")}
    report = read_report(content_of(path), read_options(BY_COMMAND, choices_in(given)), **lacking)
    for one in report.tournaments:
        if one.first_event and not one.name and given["tournament"] is None:
            one.name = "".join(filter(str.isprintable, one.first_event[:MAX_TOURNAMENT_NAME]))
            template = gettext_noop(
                "The games agree on no Event, so the first, “%(name)s”, is the name. --name gives another."
            )
            report.findings.warn(one.line, template, name=one.name)
    return NamedReport(path.name, report)


def _guesses(reports: list[NamedReport], *, dry_run: bool = False) -> Iterator[str]:
    for file_name, report in reports:
        for line in guess_lines(report.guesses, in_full=dry_run or bool(report.findings.errors)):
            yield f"{file_name}: {line}"


def _hints(plan: Plan, options: Options) -> Iterator[str]:
    sections = plan.sections
    if not all(one.tournament.name and one.tournament.start and one.tournament.end for one in sections):
        yield _("--name, --start and --end give what a file lacks.")
    if plan.identities.newcomers.rows and not options.create_players:
        yield _("--create-players registers new players.")
    if plan.identities.unsettled:
        yield _("Answer each query with --answer LINE=same, LINE=same:ID, LINE=new or LINE=skip.")
        yield _("Where a line has two players, the name can stand for LINE.")
    if any(one.is_late for one in sections) and not options.late:
        yield _("--late rates it on the next list; --left-out --reason TEXT corrects the lists that it missed.")
    if any(one.may_continue for one in sections):
        yield _("--same-tournament adds what is new to the stored tournament.")
    if any(one.counterpart and one.is_stopped for one in sections):
        yield _("--replace --reason TEXT replaces the stored tournament.")
    if any(one.is_stopped for one in sections):
        yield _("--allow-duplicate stores it all the same.")
    if options.replace and not all(one.stored for one in sections):
        yield _("--tournament ID names the tournament to replace.")
    yield _("Nothing is stored.")


def _differences(plan: Plan) -> Iterator[str]:
    for section, parts in differences(plan.sections[:MOST_LISTED]):
        for part in parts:
            yield f"{section.tournament.name}. {part.heading}: {part.total}"
            yield from (f"  {line}" for line in part.lines[:MOST_DIFFERENCES])


def _summary(plan: Plan, *, with_keys: bool) -> Iterator[str]:
    for section in plan.sections[:MOST_LISTED]:
        one, changes = section.tournament, section.changes
        if changes is None:
            counts = _("players: %(players)s; games: %(games)s") % {
                "players": len(set(section.keys)),
                "games": sum(game.black is not None for game in section.reported.games),
            }
        else:
            counts = _("games added: %(added)s; changed: %(altered)s; removed: %(removed)s") % {
                name: len(getattr(changes, name)) for name in ("added", "altered", "removed")
            }
        key = section.stored.pk if section.stored else one.pk if with_keys else "-"
        yield f"{key}\t{one.name}\t{one.start}\t{Rate(one.rate).slug}\t{counts}"
    yield _("Tournaments: %(tournaments)s; new players: %(players)s.") % {
        "tournaments": len(plan.sections),
        "players": len(plan.identities.newcomers.rows),
    }
