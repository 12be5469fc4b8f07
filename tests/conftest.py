import pytest
from django.db import connection


@pytest.fixture
def registry(db):
    from tests.registry import Registry

    return Registry()


@pytest.fixture(autouse=True)
def _audit_keys_start_afresh(request):
    """Filling a block of the log's index takes queries, and keys outlive a test: counts would depend on the order."""
    if not ({"db", "transactional_db"} & set(request.fixturenames) or request.node.get_closest_marker("django_db")):
        return
    request.getfixturevalue("db")
    last = "(SELECT COALESCE(MAX(id), 0) FROM ledger_auditentry)"
    with connection.cursor() as cursor:
        cursor.execute(
            f"SELECT setval(pg_get_serial_sequence('ledger_auditentry', 'id'), {last} + 1, FALSE)"
            if connection.vendor == "postgresql"
            else f"UPDATE sqlite_sequence SET seq = {last} WHERE name = 'ledger_auditentry'"
        )
