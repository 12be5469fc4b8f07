"""The admin site, which is `django.contrib.admin.site`."""

from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from elobook.accounts.roles import is_officer
from elobook.accounts.site import GuardedAdminSite
from elobook.admin.menu import menu
from elobook.admin.once import once

# `urls.py` has its own home page, and "view on site" would look up any row of any table.
UNUSED_PAGES = ("index", "view_on_site")


class RegistryAdminSite(GuardedAdminSite):
    enable_nav_sidebar = False

    def __init__(self, name: str = "admin") -> None:
        super().__init__(name)
        # It would delete without an operation, and so without the checks and the audit.
        self.disable_action("delete_selected")

    def admin_view(self, view: Callable[..., Any], cacheable: bool = False) -> Any:
        return super().admin_view(once(view), cacheable)

    def get_urls(self) -> list[Any]:
        return [url for url in super().get_urls() if getattr(url, "name", "") not in UNUSED_PAGES]

    def each_context(self, request: HttpRequest) -> dict[str, Any]:
        return super().each_context(request) | menu(request) | {"is_officer": is_officer(request.user)}

    def app_index(self, request: HttpRequest, app_label: str, extra_context: dict[str, Any] | None = None) -> Any:
        response: HttpResponse = redirect("admin:index")
        return response
