"""Say what a report file holds and what is wrong with it, without the database."""

import json
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError
from django.utils.translation import gettext as _

from elobook.formats.reports.read import read_report
from elobook.formats.reports.report import Report, ReportedPlayer, ReportedTournament
from elobook.formats.tables.guesses import TableGuess
from elobook.formats.tables.options import IGNORE, ReadOptions
from elobook.management.files import add_choices, choices_in, content_of, guess_lines
from tournaments.findings import Finding, in_lines

_PLAYER_FIELDS = (
    *("name", "national_id", "fide_id", "sex", "title", "federation"),
    *("birth_year", "rating", "national_rating", "team"),
)


class Command(BaseCommand):
    help = _("Read a report without using the database, and say what it holds and what is wrong.")
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help=_("TRF, PGN, or a games sheet as CSV, xlsx, xls or ods"))
        parser.add_argument("--json", action="store_true", help=_("print every player, game and finding as JSON"))
        add_choices(parser, of_reports=True)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        federation, choices = settings.FEDERATION_CODE or "", choices_in(options)
        report = _read(file, ReadOptions(choices, encodings=settings.FILE_ENCODINGS, own_federation=federation))
        if options["json"]:
            self.stdout.write(json.dumps(_as_json(report), default=str))
        else:
            for text in [*map(_summary, report.tournaments), *guess_lines(report.guesses)]:
                # A terminal that lacks a letter gets its code, as it does on the error stream.
                encoding = getattr(self.stdout, "encoding", None) or "utf-8"
                self.stdout.write(text.encode(encoding, "backslashreplace").decode(encoding))
            for template, findings in (
                (_("Error: %(finding)s"), report.findings.errors),
                (_("Warning: %(finding)s"), report.findings.warnings),
            ):
                for line in in_lines([(file.name, finding) for finding in findings], _):
                    self.stderr.write(template % {"finding": line})
        if errors := report.findings.errors:
            raise CommandError(
                _("%(file)s cannot be imported as it is. Errors: %(count)s.")
                % {"file": file.name, "count": sum(error.times for error in errors)}
            )


def _read(file: Path, options: ReadOptions) -> Report:
    try:
        data = content_of(file)
    except OSError as error:
        report = Report()
        report.findings.error(
            None, "%(message)s", message=_("The file cannot be opened: %(cause)s.") % {"cause": error.strerror}
        )
        return report
    return read_report(data, options)


def _summary(tournament: ReportedTournament) -> str:
    missing = _("not given")
    games = [game for game in tournament.games if game.black is not None]
    return _(
        "Tournament: %(name)s\n"
        "  First day: %(start)s; last day: %(end)s; rate of play: %(rate)s\n"
        "  Players: %(players)s; games: %(games)s, of which played: %(played)s; byes: %(byes)s"
    ) % {
        "name": "".join(filter(str.isprintable, tournament.name)) or missing,
        "start": tournament.start or missing,
        "end": tournament.end or missing,
        "rate": missing if tournament.rate is None else _(tournament.rate.slug),
        "players": len(tournament.players),
        "games": len(games),
        "played": sum(game.result is not None and game.result.is_played for game in games),
        "byes": len(tournament.games) - len(games),
    }


def _as_json(report: Report) -> dict[str, object]:
    def finding(finding: Finding) -> dict[str, object]:
        return {"line": finding.line, "message": finding.message(_)}

    return {
        "tournaments": [_tournament_as_json(tournament) for tournament in report.tournaments],
        "encoding": report.guesses.encoding or None,
        "columns": [column for table in report.guesses.tables for column in _columns_as_json(table)],
        "errors": [finding(error) for error in report.findings.errors],
        "warnings": [finding(warning) for warning in report.findings.warnings],
    }


def _columns_as_json(table: TableGuess) -> list[dict[str, object]]:
    return [
        {"sheet": table.sheet or None, "number": number, "heading": heading, "field": field or IGNORE}
        for number, (heading, field) in enumerate(zip(table.header, table.fields, strict=True), start=1)
    ]


def _tournament_as_json(tournament: ReportedTournament) -> dict[str, object]:
    def player(player: ReportedPlayer) -> dict[str, object]:
        return {field: getattr(player, field) or None for field in _PLAYER_FIELDS}

    texts = ("name", "start", "end", "place", "federation", "arbiter", "time_control", "minutes")
    return {field: getattr(tournament, field) or None for field in texts} | {
        "rate": None if tournament.rate is None else tournament.rate.slug,
        "players": [player(each) for each in tournament.players],
        "games": [
            {
                "round": game.round,
                "date": game.date,
                "white": tournament.players[game.white].name,
                "black": tournament.players[game.black].name,
                "result": None if game.result is None else game.result.spelling,
                "colours_known": game.colours_known,
            }
            for game in tournament.games
            if game.black is not None
        ],
        "byes": [
            {
                "round": game.round,
                "player": tournament.players[game.white].name,
                "result": game.result.spelling,
                "points": game.result.half_points[0] / 2,
            }
            for game in tournament.games
            if game.black is None and game.result is not None
        ],
    }
