"""The federation's name and time zone, for each request and every template."""

from django.conf import settings
from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from elobook.serving.guards import Responder
from players.federation import own_federation
from players.models import Federation


def in_own_time_zone(respond: Responder) -> Responder:
    def answer(request: HttpRequest) -> HttpResponse:
        try:
            request.federation = own_federation()  # type: ignore[attr-defined]
        except DatabaseError:  # the view meets it too, and knows what to answer
            request.federation = own_federation(Federation())  # type: ignore[attr-defined]
        with timezone.override(request.federation.time_zone):  # type: ignore[attr-defined]
            return respond(request)

    return answer


def federation(request: HttpRequest) -> dict[str, object]:
    own = getattr(request, "federation", None) or own_federation(Federation())
    return {"federation_name": own.name, "is_demo": settings.IS_DEMO}
