import pytest

from tests.reading import federation, today  # noqa: F401


@pytest.fixture
def ask(client):
    """The JSON of an answer that must have the given status."""

    def get(path, status=200):
        response = client.get(path if path.startswith("http") else f"/api/v1/{path}")
        assert response.status_code == status, response.content
        return response.json()

    return get
