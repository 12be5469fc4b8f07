from argparse import ArgumentParser
from typing import Any

from django.utils.translation import gettext as _

from elobook.accounts.operations import account_named, remove_second_factor, reset_password
from elobook.accounts.roles import command_actor
from elobook.management.registry_command import RegistryCommand
from ledger.writing import writing


class Command(RegistryCommand):
    help = _("Give an account a new random password and lift its lock-outs.")

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", help=_("the account's username"))
        parser.add_argument("--totp", action="store_true", help=_("also remove its authenticator app"))

    def handle(self, *args: Any, name: str, totp: bool, **options: Any) -> None:
        with writing():
            user = account_named(name)
            password = reset_password(command_actor(), user)
            if totp:
                remove_second_factor(command_actor(), user)
        self.stdout.write(_("Password: %(password)s") % {"password": password})
        if not user.is_active:
            self.stderr.write(_("The account is inactive. It can sign in once an officer makes it active."))
