"""Who may open a screen, and the frame that it is shown in."""

from collections.abc import Callable
from functools import wraps
from typing import Any, cast

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from elobook.accounts.roles import is_arbiter, is_officer
from elobook.admin.site import RegistryAdminSite
from elobook.queries.values import LARGEST_KEY

View = Callable[..., Any]
site = cast(RegistryAdminSite, admin.site)


def officers(view: View) -> View:
    return _only_for(is_officer, view)


def staff(view: View) -> View:
    return _only_for(lambda user: is_officer(user) or is_arbiter(user), view)


def _only_for(is_admitted: Callable[[Any], bool], view: View) -> View:
    @wraps(view)
    def by_role(request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        if not is_admitted(request.user):
            raise PermissionDenied
        if any(isinstance(part, int) and part > LARGEST_KEY for part in kwargs.values()):
            raise Http404
        return view(request, *args, **kwargs)

    return site.admin_view(by_role)


def show(request: HttpRequest, template: str, title: Any, *, status: int = 200, **context: Any) -> HttpResponse:
    return render(request, template, site.each_context(request) | {"title": title} | context, status=status)
