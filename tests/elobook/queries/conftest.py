from tests.reading import federation, today  # noqa: F401
