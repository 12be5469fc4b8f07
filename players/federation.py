"""The federation whose registry this is. It is read anew each time, so every server process sees a change at once."""

from django.conf import settings

from ledger import audit
from ledger.audit import Actor
from ledger.writing import writing
from players.models import Federation

_UNSET = {"name": "Elobook", "code": "", "time_zone": "UTC"}


def set_by_variables() -> dict[str, str]:
    """These outrank what an officer has set."""
    given = {
        "name": settings.FEDERATION_NAME,
        "code": settings.FEDERATION_CODE,
        "time_zone": settings.FEDERATION_TIME_ZONE,
    }
    return {field: value for field, value in given.items() if value}


def stored_federation() -> Federation:
    return Federation.objects.first() or Federation(pk=1)


def own_federation(stored: Federation | None = None) -> Federation:
    """What is in force. The code is empty until it is set."""
    stored = stored or stored_federation()
    values = {field: getattr(stored, field) or unset for field, unset in _UNSET.items()}
    return Federation(**values | set_by_variables())


def own_code() -> str:
    return own_federation().code


def save_federation(federation: Federation, by: Actor) -> None:
    with writing():
        audit.save(by, "change", federation)
