import datetime

from players.clubs import move_to_clubs
from players.models import Club
from tests.elobook.admin.players.conftest import typed


def test_changing_club_again_stores_the_other_day_and_says_what_is_stored(desk, registry):
    player = registry.player()
    move_to_clubs({player.pk: "Rooks", registry.player().pk: "Knights"}, None, registry.by)
    for day in ("2025-06-01", "2025-07-01"):
        page = desk.post(f"/admin/players/{player.pk}/move/", {"club": "Knights", "day": day}, follow=True)
    assert "Knights is the main club from 1 July 2025." in page.text
    july = datetime.date(2025, 7, 1)
    assert list(player.memberships.order_by("pk").values_list("start", "end")) == [(None, july), (july, None)]


def test_a_stale_page_does_not_undo_another_s_change_unsaid(desk):
    address = f"/admin/clubs/{Club.objects.create(name='Rooks').pk}/"
    stale = desk.get(address)
    desk.post(address, typed(stale, code="303"))
    told = desk.post(address, typed(stale, region="North"))
    assert "Someone else has changed this" in told.text
    assert Club.objects.values_list("code", "region").get() == ("303", "")
    desk.post(address, typed(told))
    assert Club.objects.values_list("code", "region").get() == ("", "North")
