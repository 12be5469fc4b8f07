"""How a module adds a screen, a link or a section of the home page. Each is for officers unless it says otherwise."""

from collections.abc import Callable
from functools import wraps
from typing import Any, cast

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path

from elobook.accounts.roles import is_arbiter, is_officer
from elobook.admin.site import HomeSection, Link, RegistryAdminSite
from elobook.queries.values import LARGEST_KEY

View = Callable[..., Any]
site = cast(RegistryAdminSite, admin.site)
# Each takes the request and a tournament, and gives labels and addresses for the tournament's page.
TOURNAMENT_LINKS: list[Callable[[HttpRequest, Any], list[tuple[Any, str]]]] = []


def guarded(view: View, *, for_arbiters: bool = False) -> Any:
    """A view that lets arbiters in must itself keep each to their own tournaments."""

    @wraps(view)
    def by_role(request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        if not (is_officer(request.user) or (for_arbiters and is_arbiter(request.user))):
            raise PermissionDenied
        if any(isinstance(part, int) and part > LARGEST_KEY for part in kwargs.values()):
            raise Http404
        return view(request, *args, **kwargs)

    return site.admin_view(by_role)


def screen(route: str, name: str, *, for_arbiters: bool = False) -> Callable[[View], View]:
    def add(view: View) -> View:
        site.screens.append(path(route, guarded(view, for_arbiters=for_arbiters), name=name))
        return view

    return add


def add_link(label: Any, url_name: str, place: int, *, for_arbiters: bool = False) -> None:
    site.links.append(Link(place, label, url_name, for_arbiters))


def home_section(place: int, *, for_arbiters: bool = False) -> Callable[[View], View]:
    """The function takes the request and gives rendered HTML, or "" when it has nothing to say."""

    def add(html: View) -> View:
        site.home_sections.append(HomeSection(place, html, for_arbiters))
        return html

    return add


def show(request: HttpRequest, template: str, title: Any, *, status: int = 200, **context: Any) -> HttpResponse:
    return render(request, template, site.each_context(request) | {"title": title} | context, status=status)
