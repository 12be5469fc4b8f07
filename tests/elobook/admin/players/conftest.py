import pytest


@pytest.fixture
def desk(client, officer):
    client.force_login(officer)
    return client


@pytest.fixture
def rivals(registry):
    """Two equals, published for February 2025 after the first one's win at K 20: 1810 and 1790."""
    winner = registry.player(1800, name="Anker, Rolf", birth_year=1980)
    loser = registry.player(1800, name="Berg, Siri", birth_year=1985)
    registry.play(winner, loser, "1-0")
    assert registry.publish() == {winner: 1810, loser: 1790}
    return winner, loser


def typed(page, **changes):
    """What the page's form would post."""
    values = {field.name: field.value() for field in page.context["form"]} | changes
    return {name: value for name, value in values.items() if value is not None and value is not False}


def confirm(client, preview, reason="The form was misread"):
    posted = dict(preview.context["fields"]) | {"correction_token": preview.context["token"]}
    return client.post(preview.request["PATH_INFO"], posted | {"correction_reason": reason})
