"""What every page's view does: read one snapshot, check the address, and turn pages."""

from collections.abc import Callable, Sequence
from functools import wraps
from typing import Any, NamedTuple, TypeVar

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from elobook.keys import number_in
from elobook.queries.cursors import page_at
from elobook.queries.editions import rate_named
from elobook.queries.moment import reading
from elobook.queries.values import Missing, Page, Unknown
from tournaments.models import RATE_NAMES
from tournaments.rates import Rate

View = Callable[..., HttpResponse]
Item = TypeVar("Item")


class Tab(NamedTuple):
    slug: str
    name: object


RATE_TABS = [Tab(rate.slug, RATE_NAMES[rate]) for rate in Rate]


def public_page(view: View) -> View:
    """Pass the view a moment, and answer an address that names nothing with a page that says so."""

    @require_safe
    @wraps(view)
    def answer(request: HttpRequest, **parts: Any) -> HttpResponse:
        try:
            if "\0" in request.path or "%00" in request.META.get("QUERY_STRING", ""):
                raise Missing(_("The address holds a character that no record has."))
            with reading() as moment:
                return view(request, moment, **parts)
        except Unknown as fault:
            return render(request, "400.html", {"cause": str(fault), "parameter": fault.parameter}, status=400)
        except Missing as fault:
            return render(request, "404.html", {"cause": str(fault)}, status=404)

    return answer


def checked(form: forms.Form) -> dict[str, Any]:
    """A filter's values. A wrong one is refused, since an unfiltered page would mislead."""
    if form.errors:
        name, errors = next(iter(form.errors.items()))
        raise Unknown(name, str(errors[0]))
    return form.cleaned_data


def asked_rate(request: HttpRequest) -> Rate | None:
    return rate_named(slug) if (slug := request.GET.get("rate")) else None


class _EditionNumber(forms.Form):
    edition = forms.IntegerField(required=False, min_value=1, max_value=30_000)


def asked_edition(request: HttpRequest) -> int | None:
    return checked(_EditionNumber(request.GET))["edition"]


def asked_page(request: HttpRequest, items: Sequence[Item], size: int, by_default: int = 0) -> Page[Item]:
    start = number_in(request, "after") if "after" in request.GET else by_default
    if start is None or (start and start >= len(items)):
        raise Missing(_("There is no page of that number."))
    return page_at(items, start, size)
