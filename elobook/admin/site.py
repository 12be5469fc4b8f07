"""The admin site, which is `django.contrib.admin.site`."""

from collections.abc import Callable
from typing import Any, NamedTuple

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import URLPattern, reverse
from django.utils.translation import gettext as _

from elobook.accounts.roles import is_arbiter, is_officer
from elobook.accounts.site import GuardedAdminSite

# Links from this place on are folded under "More".
FIRST_FOLDED_PLACE = 100


class Link(NamedTuple):
    place: int
    label: Any
    url_name: str
    for_arbiters: bool


class HomeSection(NamedTuple):
    place: int
    html: Callable[[HttpRequest], str]
    for_arbiters: bool


class RegistryAdminSite(GuardedAdminSite):
    """`elobook.admin.screens` fills its screens, links and home page."""

    site_header = site_title = settings.FEDERATION_NAME
    enable_nav_sidebar = False

    def __init__(self, name: str = "admin") -> None:
        super().__init__(name)
        self.screens: list[URLPattern] = []
        self.links: list[Link] = []
        self.home_sections: list[HomeSection] = []
        # It would delete without an operation, and so without the checks and the audit.
        self.disable_action("delete_selected")

    def get_urls(self) -> list[Any]:
        # Django's "view on site" looks up any row of any table, and nothing here links to it.
        return [*self.screens, *(url for url in super().get_urls() if getattr(url, "name", "") != "view_on_site")]

    def each_context(self, request: HttpRequest) -> dict[str, Any]:
        links = [
            {"label": link.label, "url": reverse(link.url_name), "is_folded": link.place >= FIRST_FOLDED_PLACE}
            for link in _open_to(request, self.links)
        ]
        above = [link for link in links if request.path.startswith(link["url"])]
        if above:
            max(above, key=lambda link: len(link["url"]))["is_current"] = True
        return super().each_context(request) | {
            "is_officer": is_officer(request.user),
            "main_links": [link for link in links if not link["is_folded"]],
            "folded_links": [link for link in links if link["is_folded"]],
        }

    def index(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> Any:
        sections = [section.html(request) for section in _open_to(request, self.home_sections)]
        title = _("This month") if is_officer(request.user) else _("Your tournaments")
        return render(request, "admin/home.html", self.each_context(request) | {"title": title, "sections": sections})

    def app_index(self, request: HttpRequest, app_label: str, extra_context: dict[str, Any] | None = None) -> Any:
        response: HttpResponse = redirect("admin:index")
        return response


def _open_to(request: HttpRequest, parts: list[Any]) -> list[Any]:
    user = request.user
    allowed = (part for part in parts if is_officer(user) or (part.for_arbiters and is_arbiter(user)))
    return sorted(allowed, key=lambda part: part.place)
