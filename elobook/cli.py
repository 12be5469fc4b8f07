"""The `elobook` command."""

import atexit
import gc
import io
import os
import sys
from importlib import import_module
from importlib.metadata import version

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line, get_commands, load_command_class
from django.utils.translation import gettext as _


def main() -> None:
    arguments = sys.argv[1:]
    if arguments in (["--version"], ["version"]):
        print(version("elobook"))
        return
    settings_module = os.environ.setdefault("DJANGO_SETTINGS_MODULE", "elobook.settings")
    # Together a third of a small command's work: threads for linear algebra, which nothing here does,
    # and a last search for garbage among all that was imported.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    atexit.register(gc.freeze)
    # By default, a fifth of a large import goes on searching its rows for garbage.
    gc.set_threshold(100_000)
    if arguments[:1] == ["start"] and "--demo" in arguments:
        # The database is chosen by the settings, which are read before any argument.
        os.environ["ELOBOOK_DEMO"] = "true"
    try:
        import_module(settings_module)
    except (ImproperlyConfigured, OSError) as error:
        sys.exit(str(error))
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A name that the terminal cannot show must not fail a command whose change is already stored.
        sys.stdout.reconfigure(errors="backslashreplace")
    if arguments in ([], ["help"], ["--help"], ["-h"]):
        _print_commands()
    else:
        execute_from_command_line()


def _print_commands() -> None:
    """Django's own list would bury these among dozens that an officer never needs."""
    django.setup()
    print(_("Usage: elobook COMMAND [--help]"), end="\n\n")
    for name in sorted(name for name, app in get_commands().items() if app == "elobook"):
        print(f"  {name:19}{load_command_class('elobook', name).help.split('. ')[0].rstrip('.')}")
    print("\n" + _("`elobook help --commands` lists Django's too, such as check."))
