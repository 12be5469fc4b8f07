import pytest


@pytest.fixture
def four(registry):
    """P1 to P4, each rated 1800 with K 20: a win is worth 10 points."""
    return [registry.player(1800, k=20, name=name) for name in ("Anker, Rolf", "Berg, Ida", "Dahl, Tor", "Eng, Siv")]
