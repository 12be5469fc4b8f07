"""`/health/`, for monitors and load balancers."""

from django.db import Error
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from ledger.models import Position


@never_cache
@require_safe
def health(request: HttpRequest) -> JsonResponse:
    try:
        Position.read()
    except Error:
        return JsonResponse({"status": "unavailable", "database": "unavailable"}, status=503)
    return JsonResponse({"status": "ok", "database": "ok"})
