from typing import Any

from django.apps import AppConfig, apps
from django.db.models.signals import post_migrate


class AccountsConfig(AppConfig):
    name = "elobook.accounts"

    def ready(self) -> None:
        post_migrate.connect(_set_up_roles, sender=apps.get_app_config("auth"))


def _set_up_roles(**signal: Any) -> None:
    from elobook.accounts.roles import Role

    try:
        groups = signal.get("apps", apps).get_model("auth", "Group").objects
    except LookupError:  # only other apps were migrated
        return
    for name in Role.values:
        groups.get_or_create(name=name)
