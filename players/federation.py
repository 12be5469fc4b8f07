"""The federation whose registry this is."""

from django.conf import settings

from players.models import Federation


def own_code() -> str:
    """Empty until it is set."""
    return settings.FEDERATION_CODE or Federation.objects.values_list("code", flat=True).first() or ""
