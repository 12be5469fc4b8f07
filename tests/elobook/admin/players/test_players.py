import datetime

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from elobook.accounts.roles import Role
from ledger.models import AuditEntry, Position
from players.clubs import main_clubs, move_to_clubs
from players.models import Club, Membership, Player
from players.register import Details, register
from ratings.changes.amend import correct
from ratings.models import Edition, OpeningRating
from ratings.verify import verify
from tests.elobook.admin.players.conftest import confirm, typed
from tests.elobook.staff import make_account
from tests.ratings.changes.test_correction import changing_game
from tests.registry import RESULTS
from tournaments.models import Game


def edit(desk, player, **changes):
    url = f"/admin/players/{player.pk}/"
    return desk.post(url, typed(desk.get(url), **changes))


def every_page(player):
    membership, opening = player.memberships.get(), player.opening_ratings.get()
    own = ["", "delete/", "move/", "export/", "erase/", "memberships/new/", "opening-ratings/new/"]
    own += [f"memberships/{membership.pk}/{end}" for end in ("", "delete/")]
    own += [f"opening-ratings/{opening.pk}/{end}" for end in ("", "delete/")]
    others = ["players/", "players/?q=anker", "players/new/", "clubs/", "clubs/new/", "duplicates/", "audit/"]
    others += [f"clubs/{membership.club_id}/", f"clubs/{membership.club_id}/delete/", f"audit/player/{player.pk}/"]
    others += ["duplicates/merge/?keep=P1&drop=P2"]
    return [f"/admin/{path}" for path in (*others, *(f"players/{player.pk}/{page}" for page in own))]


def test_every_page_opens_for_an_officer_without_a_write(desk, registry, rivals):
    move_to_clubs({rivals[0].pk: "Rooks"}, None, registry.by)
    with CaptureQueriesContext(connection) as queries:
        assert {desk.get(url).status_code for url in every_page(rivals[0])} == {200}
    assert {query["sql"].split()[0].upper() for query in queries} == {"SELECT"}


def test_an_arbiter_is_let_into_none(client, registry, rivals):
    move_to_clubs({rivals[0].pk: "Rooks"}, None, registry.by)
    client.force_login(make_account("arne", Role.ARBITER))
    urls = [*every_page(rivals[0]), *(f"/admin/players/{rivals[0].pk}/{end}/" for end in ("withhold", "unmerge"))]
    assert {ask(url).status_code for url in urls for ask in (client.get, client.post)} == {403}
    assert "/admin/players/" not in client.get("/admin/").text


def test_the_list_pages_through_everyone_in_the_same_queries_and_counts_nobody(desk, registry):
    def queries_of_the_list():
        with CaptureQueriesContext(connection) as queries:
            desk.get("/admin/players/")
        return [query["sql"] for query in queries]

    registry.player()
    few = queries_of_the_list()
    register([Details(f"Pawn, No{number}") for number in range(70)], registry.by)
    assert len(queries_of_the_list()) == len(few)
    assert not any("COUNT(" in sql for sql in few)
    first = desk.get("/admin/players/").context
    second = desk.get("/admin/players/", {"after": first["page"].next}).context
    assert {player for player, _card in first["rows"] + second["rows"]} == set(Player.objects.all())
    assert second["page"].next is None


def test_the_search_finds_a_withheld_player_however_spelt(desk, registry):
    hidden = registry.player(name="Müller, Jörg", is_withheld=True)
    registry.player(name="Berg, Siri")
    assert [player for player, _card in desk.get("/admin/players/?q=jorg mueller").context["rows"]] == [hidden]


def test_registering_gives_an_id_a_birth_year_and_a_club_and_asks_about_a_namesake_first(desk, registry):
    club, _namesake = Club.objects.create(name="Ладья"), registry.player(name="Anker, Rolf")
    given = {"name": "Anker, Rolf", "birth_date": "2011-03-14", "federation": "nor", "club": "ладья"}
    assert "Already registered: Anker, Rolf (P1)" in desk.post("/admin/players/new/", given).text
    desk.post("/admin/players/new/", given | {"is_another": "on"})
    player = Player.objects.latest("pk")
    assert (player.national_id, player.birth_year, player.federation) == (f"EB{player.pk}", 2011, "NOR")
    assert main_clubs([player.pk], datetime.date(2025, 1, 1)) == {player.pk: club}
    assert set(AuditEntry.objects.filter(who="olga").values_list("kind", flat=True)) == {"player", "membership"}


@pytest.mark.parametrize(
    ("given", "field"),
    [
        ({"national_id": "P1"}, "national_id"),
        ({"fide_id": "77"}, "fide_id"),
        ({"fide_id": "9" * 30}, "fide_id"),
        ({"birth_date": "2011-03-14", "birth_year": "2010"}, "birth_year"),
        ({"birth_date": "2150-03-14"}, "birth_date"),
        ({"birth_year": "0"}, "birth_year"),
        ({"federation": "N1"}, "federation"),
        ({"club": "Nowhere"}, "club"),
    ],
)
def test_a_wrong_detail_is_refused_beside_its_field_and_the_typing_stays(desk, registry, given, field):
    registry.player(fide_id=77)
    page = desk.post("/admin/players/new/", {"name": "Newman, Ada"} | given)
    assert list(page.context["form"].errors) == [field]
    assert 'value="Newman, Ada"' in page.text
    assert Player.objects.count() == 1


def test_a_new_name_needs_no_reason(desk, rivals):
    assert edit(desk, rivals[0], name="Anker-Lund, Rolf").status_code == 302
    entry = AuditEntry.objects.latest("pk")
    assert (entry.who, entry.before, entry.after) == ("olga", {"name": "Anker, Rolf"}, {"name": "Anker-Lund, Rolf"})


def test_one_officer_cannot_silently_overwrite_another(desk, rivals):
    url = f"/admin/players/{rivals[0].pk}/"
    opened = desk.get(url)
    edit(desk, rivals[0], title="FM")
    refused = desk.post(url, typed(opened, name="Anker, Rolv"))
    assert "Someone else has changed" in refused.text
    assert Player.objects.get(pk=rivals[0].pk).title == "FM"
    assert desk.post(url, typed(refused)).status_code == 302


def test_a_birth_year_that_makes_a_junior_is_previewed_and_then_corrects_the_list(desk, registry, rivals):
    winner, loser = rivals
    preview = edit(desk, winner, birth_year=2010)
    assert "<del>1980</del> → <ins>2010</ins>" in preview.text
    assert "1820" in preview.text  # K 40 for half a point over par
    assert Player.objects.get(pk=winner.pk).birth_year == 1980
    assert "Give a reason." in confirm(desk, preview, reason=" ").text
    assert confirm(desk, preview).status_code == 302
    assert registry.ratings("2025-02") == {winner: 1820, loser: 1790}
    assert AuditEntry.objects.filter(kind="player").latest("pk").reason == "The form was misread"
    assert verify() == []


def test_a_listed_players_birth_year_needs_a_reason_even_if_no_figure_moves(desk, rivals):
    editions = Edition.objects.count()
    preview = edit(desk, rivals[0], birth_year=1981)
    assert "no new edition is issued" in preview.text
    confirm(desk, preview)
    assert (Player.objects.get(pk=rivals[0].pk).birth_year, Edition.objects.count()) == (1981, editions)


def test_a_preview_is_shown_again_if_its_outcome_has_changed(desk, registry, rivals):
    preview = edit(desk, rivals[0], birth_year=2010)
    correct(changing_game(Game.objects.get(), result=RESULTS["0-1"]), registry.by.because("Reversed"))
    again = confirm(desk, preview)
    assert "has changed since you saw the preview" in again.text
    assert Player.objects.get(pk=rivals[0].pk).birth_year == 1980
    assert confirm(desk, again).status_code == 302


def test_an_unlisted_players_birth_year_moves_live_ratings_at_once(desk, registry):
    junior, other = registry.player(1800), registry.player(1800)
    registry.play(junior, other, "1-0")
    assert edit(desk, junior, birth_date="2012-05-06").status_code == 302
    assert registry.live() == {junior: 1820, other: 1790}


@pytest.mark.parametrize("change", [{"left_on": "2025-01-20"}, {"is_guest": "on"}])
def test_a_leaving_date_or_guest_flag_that_alters_a_list_is_a_correction(desk, rivals, change):
    assert confirm(desk, edit(desk, rivals[0], **change)).status_code == 302
    assert Edition.objects.filter(number=2).exists()
    assert verify() == []


def test_a_published_opening_rating_is_corrected_with_all_that_follows(desk, registry, rivals):
    winner, loser = rivals
    url = f"/admin/players/{winner.pk}/opening-ratings/{winner.opening_ratings.get().pk}/"
    confirm(desk, desk.post(url, typed(desk.get(url), rating=2000)))
    # 200 points stronger: 0.76 is expected, and 0.24 of K 20 is 4.8.
    assert registry.ratings("2025-02") == {winner: 2005, loser: 1795}
    assert confirm(desk, desk.post(f"{url}delete/")).status_code == 302
    assert registry.ratings("2025-02") == {loser: 1800}
    assert verify() == []


def test_a_newcomer_is_given_an_opening_rating_for_the_next_list(desk, registry, rivals):
    url = f"/admin/players/{(newcomer := registry.player()).pk}/opening-ratings/new/"
    assert desk.post(url, typed(desk.get(url), rating=1650)).status_code == 302
    assert "has an opening rating of March 2025 already" in desk.post(url, typed(desk.get(url), rating=1700)).text
    assert verify() == []
    assert registry.publish()[newcomer] == 1650


@pytest.mark.parametrize(
    ("month", "message"),
    [
        ("2025-03", "is on the list of February 2025 already"),
        ("2024-12", "January 2025 or later"),
        ("March", "Write the month as 2026-03."),
    ],
)
def test_an_opening_rating_that_could_not_count_is_refused(desk, rivals, month, message):
    page = desk.post(f"/admin/players/{rivals[0].pk}/opening-ratings/new/", {"rate": 0, "month": month, "rating": 1999})
    assert message in page.text
    assert 'value="1999"' in page.text
    assert OpeningRating.objects.count() == 2


def test_only_a_player_without_history_can_be_deleted(desk, registry, rivals):
    mistake, entered = registry.player(), registry.player()
    move_to_clubs({mistake.pk: "Rooks"}, None, registry.by)
    registry.tournament(players=[entered])
    counter = Position.read().counter
    for kept in (rivals[0], entered):
        assert "cannot be deleted" in desk.post(f"/admin/players/{kept.pk}/delete/").text
    assert Position.read().counter == counter
    assert mistake.name in desk.post(f"/admin/players/{mistake.pk}/delete/", follow=True).text
    assert set(Player.objects.all()) == {*rivals, entered}
    assert set(AuditEntry.objects.filter(action="delete").values_list("kind", flat=True)) == {"player", "membership"}


def test_a_club_is_added_joined_left_and_then_kept(desk, registry):
    home = f"/admin/players/{(player := registry.player()).pk}/"
    for name in ("Rooks", "Knights", "Spare"):
        desk.post("/admin/clubs/new/", {"name": name, "region": "North"})
    assert "There is a club called ROOKS already" in desk.post("/admin/clubs/new/", {"name": "ROOKS"}).text
    desk.post(f"{home}memberships/new/", {"club": "Rooks", "is_main": "on"})
    assert "has Rooks as main club" in desk.post(f"{home}memberships/new/", {"club": "Knights", "is_main": "on"}).text
    desk.post(f"{home}move/", {"club": "Knights", "day": "2025-06-01"})
    days = datetime.date(2025, 5, 31), datetime.date(2025, 6, 1)
    assert [main_clubs([player.pk], day)[player.pk].name for day in days] == ["Rooks", "Knights"]
    [found] = desk.get("/admin/clubs/?q=KNI").context["page"].rows
    assert (found.name, found.region, found.members) == ("Knights", "North", 1)
    for club in Club.objects.all():
        desk.post(f"/admin/clubs/{club.pk}/delete/")
    assert [club.name for club in Club.objects.all()] == ["Knights", "Rooks"]
    desk.post(f"{home}memberships/{Membership.objects.get(end=None).pk}/delete/")
    assert Membership.objects.get().club.name == "Rooks"
