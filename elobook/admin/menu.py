"""The admin's menu."""

from typing import Any, NamedTuple

from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from elobook.accounts.roles import is_arbiter, is_officer


class Link(NamedTuple):
    label: Any
    url_name: str
    for_arbiters: bool = False


MAIN = [
    Link(_("Tournaments"), "admin:tournaments", for_arbiters=True),
    Link(_("Upload a report"), "admin:upload_report", for_arbiters=True),
    Link(_("Players"), "admin:players"),
    Link(_("Clubs"), "admin:clubs"),
    Link(_("Publish"), "admin:publish"),
]
MORE = [
    Link(_("Uploaded reports"), "admin:reports", for_arbiters=True),
    Link(_("Games abroad"), "admin:games_abroad"),
    Link(_("Imports and house rules"), "admin:moving_in"),
    Link(_("Rankings"), "admin:rankings"),
    Link(_("Duplicates and merges"), "admin:duplicates"),
    Link(_("Organisers"), "admin:organisers"),
    Link(_("Games stored twice"), "admin:doubles"),
    Link(_("Audit log"), "admin:audit"),
    Link(_("Underrated and overrated"), "admin:misrated"),
    Link(_("What if?"), "admin:what_if"),
    Link(_("API tokens"), "admin:tokens", for_arbiters=True),
    Link(_("Accounts"), "admin:auth_user_changelist"),
]


def menu(request: HttpRequest) -> dict[str, Any]:
    main, more = (_open_to(request.user, links) for links in (MAIN, MORE))
    if above := [link for link in main + more if request.path.startswith(link["url"])]:
        max(above, key=lambda link: len(link["url"]))["is_current"] = True
    return {"main_links": main, "folded_links": more}


def _open_to(user: Any, links: list[Link]) -> list[dict[str, Any]]:
    allowed = (link for link in links if is_officer(user) or (link.for_arbiters and is_arbiter(user)))
    return [{"label": link.label, "url": reverse(link.url_name)} for link in allowed]
