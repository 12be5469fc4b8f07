import pytest


@pytest.fixture
def registry(db):
    from tests.registry import Registry

    return Registry()
