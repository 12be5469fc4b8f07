"""The one cache, for pages, API answers and exports.

Its key is where the registry stands, which every request reads first. So nothing is ever invalidated, and nothing is
stale in any worker. Browsers and proxies may keep an answer too, but must ask each time whether it still holds.
"""

import threading
from collections.abc import Callable
from importlib.metadata import version
from typing import Any, NamedTuple

from cachetools import LRUCache
from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseNotModified
from django.utils import timezone
from django.utils.cache import patch_vary_headers
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from elobook.serving.guards import refusal
from ledger.previews import digest

RELEASE = version("elobook")
NEVER_KEPT = ("/admin/", "/health/")
BYTES_BESIDE_CONTENT = 1000
# A file takes up to seconds to make. A worker makes one at a time, and keeps a thread free for pages.
MOST_FILES_IN_HAND = 3
SECONDS_TO_RETRY = 5


class Kept(NamedTuple):
    content: bytes
    headers: dict[str, str]
    may_be_framed: bool

    def response(self) -> HttpResponse:
        response: Any = HttpResponse(self.content, headers=self.headers)
        response.xframe_options_exempt = self.may_be_framed
        return response


class CacheMiddleware:
    def __init__(self, respond: Callable[[HttpRequest], Any]) -> None:
        self.respond = respond
        self._kept: LRUCache[str, Kept] = LRUCache(settings.CACHE_BYTES, _size)
        self._files_in_hand: set[str] = set()
        self._looking, self._making_file = threading.Lock(), threading.Lock()

    def __call__(self, request: Any) -> HttpResponse:
        if request.method not in ("GET", "HEAD") or request.path.startswith(NEVER_KEPT) or request.stamp is None:
            return self.respond(request)
        tag = _tag(request)
        if tag in request.headers.get("If-None-Match", ""):
            response: HttpResponse = HttpResponseNotModified()
        else:
            response = self._recall(tag) or self._make(request, tag)
        if response.status_code in (200, 304) and "no-store" not in response.get("Cache-Control", ""):
            response["ETag"] = tag
        response.setdefault("Cache-Control", "no-cache")
        patch_vary_headers(response, ["Cookie"])  # which chooses the language
        return response

    def _recall(self, tag: str) -> HttpResponse | None:
        with self._looking:
            kept = self._kept.get(tag)
        return kept.response() if kept else None

    def _make(self, request: HttpRequest, tag: str) -> HttpResponse:
        response = self.respond(request)
        if response.streaming:
            return self._make_file(request, tag, response)
        self._keep(request, tag, response, response.content)
        return response

    def _make_file(self, request: HttpRequest, tag: str, response: Any) -> HttpResponse:
        """Whoever asks for a file that is being made waits for that one."""
        with self._looking:
            if len(self._files_in_hand | {tag}) > MOST_FILES_IN_HAND:
                message = _("Many files are being made just now. Try again in a few seconds.")
                return refusal(request, 429, message, SECONDS_TO_RETRY)
            self._files_in_hand.add(tag)
        try:
            with self._making_file:
                if made := self._recall(tag):
                    return made
                content = b"".join(response)
                response.streaming_content, response["Content-Length"] = [content], len(content)
                self._keep(request, tag, response, content)
                return response
        finally:
            with self._looking:
                self._files_in_hand.discard(tag)

    def _keep(self, request: HttpRequest, tag: str, response: HttpResponse, content: bytes) -> None:
        """Not an answer to a token, nor one that states its own `Cache-Control`."""
        kept = Kept(content, dict(response.headers), getattr(response, "xframe_options_exempt", False))
        is_for_everyone = not (response.cookies or "Cache-Control" in response or "Authorization" in request.headers)
        if response.status_code == 200 and is_for_everyone and _size(kept) <= self._kept.maxsize:
            with self._looking:
                self._kept[tag] = kept


def _tag(request: Any) -> str:
    """Differs whenever the answer may. The stamp is read before the answer is made, so no answer is older than its tag.

    The date brings in a list that was published ahead and ends memberships, and a variable may rename the federation.
    """
    state = request.stamp, timezone.localdate(), RELEASE, request.federation.name, request.federation.code
    return f'"{digest(*state, get_language(), request.build_absolute_uri())}"'


def _size(kept: Kept) -> int:
    return len(kept.content) + BYTES_BESIDE_CONTENT
