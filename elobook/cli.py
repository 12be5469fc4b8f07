"""The `elobook` command."""

import io
import os
import sys
from importlib import import_module
from importlib.metadata import version

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line


def main() -> None:
    arguments = sys.argv[1:]
    if arguments in (["--version"], ["version"]):
        print(version("elobook"))
        return
    os.environ["DJANGO_SETTINGS_MODULE"] = "elobook.settings"
    if arguments[:1] == ["start"] and "--demo" in arguments:
        # The database is chosen by the settings, which are read before any argument.
        os.environ["ELOBOOK_DEMO"] = "true"
    try:
        import_module("elobook.settings")
    except (ImproperlyConfigured, OSError) as error:
        sys.exit(str(error))
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A name that the terminal cannot show must not fail a command whose change is already stored.
        sys.stdout.reconfigure(errors="backslashreplace")
    execute_from_command_line()
