from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.utils.translation import gettext as _

from elobook.accounts.operations import UNUSED_FIRST_ACCOUNT
from elobook.management.registry_command import Needs, RegistryCommand
from ledger.backup.commands import back_up


class Command(RegistryCommand):
    help = _("Write the whole registry to one file. The site can stay in use.")
    needs = Needs.REGISTRY

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help=_("the file to write; an older backup of that name is replaced"))

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        with self.progress(_("Backing up")):
            manifest = back_up(file, UNUSED_FIRST_ACCOUNT)
        self.stdout.write(_("Backed up to %(file)s. Rows: %(rows)s.") % {"file": file, "rows": manifest.rows})
