"""Every route of the site, and the forms on its pages."""

import re
from contextlib import contextmanager
from html.parser import HTMLParser
from typing import NamedTuple
from urllib.parse import quote, urljoin

from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection, transaction
from django.urls import get_resolver

PART = re.compile(r"<(?:\w+:)?(\w+)>")
WRITE = re.compile(r"\s*(INSERT|UPDATE|DELETE|COPY)\b", re.IGNORECASE)
DJANGOS_PATTERNS = {"admin/^(?P<app_label>auth)/$": "admin/auth/", "admin/(?P<url>.*)$": "admin/<url>"}


def routes(patterns=None, above=""):
    """Each as `admin/players/<key>/`."""
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        route = above + str(pattern.pattern)
        if hasattr(pattern, "url_patterns"):
            yield from routes(pattern.url_patterns, route)
        else:
            yield "/" + PART.sub(r"<\1>", DJANGOS_PATTERNS.get(route, route))


def filled(route, parts):
    return quote(PART.sub(lambda part: str(parts[part[1]]), route))


@contextmanager
def undone():
    """Takes back what happens inside, and gives the statements that wrote."""
    writes = []

    def note(execute, sql, *rest):
        if WRITE.match(sql):
            writes.append(sql)
        return execute(sql, *rest)

    with transaction.atomic(), connection.execute_wrapper(note):
        yield writes
        transaction.set_rollback(True)


def posted(values):
    """A file is given as its name and its bytes."""
    return values | {name: SimpleUploadedFile(*file) for name, file in values.items() if isinstance(file, tuple)}


class Form(NamedTuple):
    method: str
    action: str
    values: dict
    # The `type` of each field, ticked or not.
    kinds: dict

    def send(self, client, changes=(), **options):
        return getattr(client, self.method)(self.action, posted(self.values | dict(changes)), **options)


class Page(HTMLParser):
    def __init__(self, response):
        super().__init__()
        self.address = quote(response.wsgi_request.path)
        self.forms, self.elements, self.links, self._select = [], [], [], None
        if response.get("Content-Type", "").startswith("text/html"):
            self.feed(re.sub(r"(?s)<template.*?</template>", "", response.text))

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        self.elements.append((tag, given))
        name = given.get("name")
        if tag == "a" and given.get("href"):
            self.links.append(urljoin(self.address, given["href"]).partition("#")[0])
        elif tag == "form":
            action = urljoin(self.address, given.get("action")).partition("#")[0]
            self.forms.append(Form(given.get("method", "get"), action, {}, {}))
        elif tag == "option" and self._select and "selected" in given:
            self.forms[-1].values[self._select] = given.get("value") or ""
        elif tag == "option" and self._select:
            self.forms[-1].values.setdefault(self._select, given.get("value") or "")
        elif tag in ("input", "select", "textarea", "button") and name and self.forms and name != "csrfmiddlewaretoken":
            self._select = name if tag == "select" else None
            kind = self.forms[-1].kinds[name] = given.get("type", tag)
            if (
                tag in ("input", "textarea")
                and kind != "submit"
                and (kind not in ("checkbox", "radio") or "checked" in given)
            ):
                self.forms[-1].values[name] = given.get("value") or ("on" if kind == "checkbox" else "")
