import pytest

from players.clubs import save_club, save_membership
from players.models import Club, Membership

MARKUP = "<i x='\"'>&"
ESCAPED = "&lt;i x=&#x27;&quot;&#x27;&gt;&amp;"


@pytest.fixture
def club(registry):
    player = registry.player(1800, name=f"Anker {MARKUP}", national_id=f"P{MARKUP}", birth_year=1980)
    registry.play(player, registry.player(1800), "1-0")
    save_club(club := Club(name=f"Rooks {MARKUP}", region=f"North {MARKUP}"), registry.by)
    save_membership(Membership(player=player, club=club), registry.by)
    registry.publish()
    return club


def test_names_ids_clubs_and_regions_stay_text_in_every_table(client, club):
    for address, texts in {
        "/lists/standard/2025-02/": ["Anker", "Rooks", "North"],
        "/lists/standard/2025-02/?print=1": ["Anker", "Rooks"],
        f"/clubs/{club.pk}/": ["Anker"],
        "/clubs/": ["Rooks", "North"],
    }.items():
        page = client.get(address).text
        assert "<i " not in page
        assert all(f"{text} {ESCAPED}" in page for text in texts), address


def test_a_club_without_a_region_has_an_empty_cell(client, registry):
    save_club(Club(name="Rooks"), registry.by)
    assert 'Rooks</a></td><td></td><td class="number">0</td>' in client.get("/clubs/").text
