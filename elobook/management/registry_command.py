"""The parent of the registry's commands."""

import os
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from enum import Enum, auto
from functools import partial
from pathlib import Path
from typing import Any, NoReturn

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import DatabaseError, OperationalError, connection
from django.utils import timezone
from django.utils.translation import gettext as _

from elobook.serving.environment import make_private_folder
from ledger.database import is_postgresql
from ledger.writing import Refused
from players.federation import own_federation


class Needs(Enum):
    # Somewhere to make a registry. No other command leaves a folder or a file where there was none.
    PLACE = auto()
    # A registry of this release or an earlier one.
    REGISTRY = auto()
    TABLES = auto()


class RegistryCommand(BaseCommand):
    """Write `handle` as usual. Whatever the user can put right ends as a message and exit status 1."""

    requires_system_checks: Any = []
    needs = Needs.TABLES
    suppressed_base_arguments = {
        "--version",
        "--verbosity",
        "--settings",
        "--pythonpath",
        "--no-color",
        "--force-color",
    }

    def create_parser(self, prog_name: str, subcommand: str, **kwargs: Any) -> CommandParser:
        parser = super().create_parser(prog_name, subcommand, allow_abbrev=False, **kwargs)
        parser.error = partial(_refuse_arguments, parser)  # type: ignore[method-assign]
        return parser

    def run_from_argv(self, argv: list[str]) -> None:
        signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that a stopped command tidies up
        try:
            super().run_from_argv(argv)
        except KeyboardInterrupt:
            self.stderr.write(_("Interrupted."))
            sys.exit(130)
        except BrokenPipeError:  # the reader, such as `head`, has had enough
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            sys.exit(1)

    def execute(self, *args: Any, **options: Any) -> Any:
        try:
            if self.needs == Needs.PLACE:
                _make_place()
            else:
                _require_registry(up_to_date=self.needs == Needs.TABLES)
            with timezone.override(own_federation().time_zone if self.needs == Needs.TABLES else None):
                output = super().execute(*args, **options)
        except BrokenPipeError:
            raise
        except Refused as refusal:
            raise self._failure(str(refusal), options) from refusal
        except OSError as error:
            cause = f"{error.filename}: {error.strerror}." if error.filename else str(error)
            raise self._failure(cause, options) from error
        except DatabaseError as error:
            if type(error) not in (DatabaseError, OperationalError):
                raise
            cause = _("The database cannot be used: %(cause)s") % {"cause": str(error).strip()}
            raise self._failure(cause, options) from error
        if options.get("dry_run"):
            self.stderr.write(_("This was a dry run: nothing is stored."))
        return output

    def _failure(self, message: str, options: dict[str, Any]) -> BaseException:
        """In a terminal the message stands alone, without Django's `CommandError:` before it."""
        if self._called_from_command_line and not options.get("traceback"):  # type: ignore[attr-defined]
            return SystemExit(message)
        return CommandError(message)

    @contextmanager
    def progress(self, description: str, total: int | None = None) -> Iterator[Callable[..., None]]:
        """Show progress on standard error, if that is a terminal. Call the value with the number of steps done."""
        if not self.stderr.isatty():
            yield lambda steps=1: None
            return
        from rich.console import Console
        from rich.markup import escape
        from rich.progress import Progress, TimeElapsedColumn

        columns = (*Progress.get_default_columns()[:-1], TimeElapsedColumn())
        with Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False) as display:
            task = display.add_task(escape(description), total=total)
            yield lambda steps=1: display.advance(task, steps)


def _refuse_arguments(parser: CommandParser, message: str) -> NoReturn:
    if not parser.called_from_command_line:
        raise CommandError(message)
    parser.exit(1, f"{parser.format_usage()}{parser.prog}: {message}\n")


def _make_place() -> None:
    make_private_folder(settings.DATA_FOLDER)
    if not is_postgresql() and not _database_file().exists():
        _database_file().touch(mode=0o600)


def _database_file() -> Path:
    return Path(connection.settings_dict["NAME"])


def _require_registry(*, up_to_date: bool) -> None:
    from django.db.migrations.loader import MigrationLoader

    # A caller's transaction has its tables already.
    if connection.in_atomic_block:
        return
    loader = MigrationLoader(connection) if is_postgresql() or _database_file().exists() else None
    if not (loader and loader.applied_migrations):
        message = _("There is no registry in %(database)s. Check ELOBOOK_DATA, or make one with `elobook migrate`.")
        raise Refused(message % {"database": connection.settings_dict["NAME"]})
    if up_to_date and set(loader.graph.leaf_nodes()) - set(loader.applied_migrations):
        raise Refused(_("The database is not migrated to this release. Run `elobook migrate` first."))
