from django.db import connection

from ledger.models import AuditEntry
from ratings.models import Edition


def test_editions_are_logged_where_a_bulk_insert_gives_no_keys_back(registry, monkeypatch):
    """As on SQLite before 3.35."""
    monkeypatch.setattr(type(connection.features), "can_return_rows_from_bulk_insert", False)
    registry.player(1800)
    registry.publish("2025-01")
    logged = AuditEntry.objects.filter(kind="edition").values_list("record", flat=True)
    assert len(logged) == 3
    assert set(logged) == set(Edition.objects.values_list("pk", flat=True))
