"""A long table, a page at a time. `admin/pager.html` has the links."""

from typing import Any

from django.http import HttpRequest

from elobook.keys import number_in
from elobook.queries.cursors import page_at
from elobook.queries.values import Page

PAGE_SIZE = 50


def page_of(request: HttpRequest, rows: Any, size: int = PAGE_SIZE) -> Page[Any]:
    return page_at(rows, number_in(request, "after") or 0, size)
