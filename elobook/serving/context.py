"""Where the registry stands, and the federation's name and time zone, for each request and every template."""

from functools import lru_cache
from typing import Any

from django.conf import settings
from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from elobook.serving.guards import Responder
from ledger.models import Position
from players.federation import own_federation
from players.models import Federation


def in_own_time_zone(respond: Responder) -> Responder:
    @lru_cache(maxsize=1)
    def federation_at(stamp: int) -> Federation:
        return own_federation()

    def answer(request: Any) -> HttpResponse:
        try:
            request.stamp = Position.read_stamp()
            request.federation = federation_at(request.stamp)
        except DatabaseError:  # the view meets it too, and knows what to answer
            request.stamp, request.federation = None, own_federation(Federation())
        with timezone.override(request.federation.time_zone):
            return respond(request)

    return answer


def federation(request: HttpRequest) -> dict[str, object]:
    own = getattr(request, "federation", None) or own_federation(Federation())
    return {"federation_name": own.name, "is_demo": settings.IS_DEMO}
