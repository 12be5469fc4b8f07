"""A long table, a page at a time. `admin/pager.html` has the links."""

from typing import Any

from django.http import HttpRequest

from elobook.keys import number_in
from elobook.queries.values import Page

PAGE_SIZE = 50


def page_of(request: HttpRequest, rows: Any, size: int = PAGE_SIZE) -> Page[Any]:
    """`rows` is a list or an ordered query. Django's paginator would count the whole table for every page."""
    start = number_in(request, "after") or 0
    found = list(rows[start : start + size + 1])
    return Page(found[:size], str(start + size) if len(found) > size else None)
