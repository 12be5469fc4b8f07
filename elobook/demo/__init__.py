"""A made-up federation, built through the registry's own operations."""


def fill_demo() -> None:
    """Fill an empty registry. The accounts `officer` and `arbiter` exist, and the caller holds the transaction."""
