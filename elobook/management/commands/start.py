from argparse import ArgumentParser, ArgumentTypeError
from contextlib import suppress
from ipaddress import ip_address
from typing import Any

from django.conf import settings
from django.core.management import call_command
from django.db import DatabaseError, connection, transaction
from django.utils.translation import gettext as _

from elobook.accounts.operations import FIRST_ACCOUNT, make_demo_accounts, make_first_account
from elobook.management.registry_command import Needs, RegistryCommand
from elobook.serving.server import free_address, serve
from ledger.writing import Refused
from players.models import Player


def port_number(text: str) -> int:
    if not text.isdecimal() or not 0 < int(text) < 2**16:
        raise ArgumentTypeError(_("give a number from 1 to 65535"))
    return int(text)


class Command(RegistryCommand):
    help = _("Bring the database up to date and serve the registry.")
    needs = Needs.PLACE

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--demo", action="store_true", help=_("serve a made-up federation from a database of its own")
        )
        parser.add_argument("--host", default="127.0.0.1", help=_("the address to listen on (default: 127.0.0.1)"))
        parser.add_argument("--port", default=8000, type=port_number, help=_("the port to listen on (default: 8000)"))

    def handle(self, *args: Any, demo: bool, host: str, port: int, **options: Any) -> None:
        if demo and not settings.IS_DEMO:
            raise Refused(_("The demo needs a database of its own. Start it with `elobook start --demo`."))
        address = free_address(host, port)
        with self.progress(_("Preparing the database")):
            call_command("migrate", verbosity=0, interactive=False)
        password = self.prepare_demo() if settings.IS_DEMO else make_first_account()
        connection.close()

        local_host = "127.0.0.1" if ip_address(address).is_unspecified else address
        url = f"http://[{local_host}]:{port}" if ":" in local_host else f"http://{local_host}:{port}"
        if settings.PUBLIC_URL and not settings.IS_DEMO:
            url = settings.PUBLIC_URL
        self.stdout.write(_("The registry is at %(url)s/ and its admin at %(url)s/admin/") % {"url": url})
        if password:
            self.show_sign_in(password)
        self.stdout.flush()
        self.warn_of_missing_settings(address)
        serve(address, port)
        with suppress(DatabaseError):
            connection.ensure_connection()  # the last one to close folds SQLite's log into the database file

    def prepare_demo(self) -> str:
        with transaction.atomic():
            password = make_demo_accounts()
            if not Player.objects.exists():
                from elobook.demo import fill_demo

                with self.progress(_("Making up a federation")):
                    fill_demo()
        return password

    def show_sign_in(self, password: str) -> None:
        if settings.IS_DEMO:
            self.stdout.write(_("This is the demo, and its players are made up. `arbiter` has the same password."))
        else:
            self.stdout.write(_("This is the first account. Its password is shown only this once."))
        self.stdout.write(_("Username: %(name)s") % {"name": FIRST_ACCOUNT})
        self.stdout.write(_("Password: %(password)s") % {"password": password})

    def warn_of_missing_settings(self, address: str) -> None:
        if not settings.PUBLIC_URL and not ip_address(address).is_loopback:
            self.stderr.write(_("Only requests for localhost are answered until ELOBOOK_PUBLIC_URL names the site."))
        trusts_only_this_machine = all(network.is_loopback for network in settings.TRUSTED_PROXIES)
        if settings.SECURE_SSL_REDIRECT and trusts_only_this_machine and not ip_address(address).is_loopback:
            self.stderr.write(_("All visitors share one set of limits until ELOBOOK_TRUSTED_PROXIES names the proxy."))
