"""What every template may use."""

from django.conf import settings
from django.http import HttpRequest


def federation(request: HttpRequest) -> dict[str, object]:
    return {"federation_name": settings.FEDERATION_NAME, "is_demo": settings.IS_DEMO}
