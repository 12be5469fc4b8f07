import datetime
import re

from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import translation
from django.utils.html import strip_tags

from ledger import audit
from ledger.audit import Change
from ledger.models import AuditEntry
from players.clubs import move_to_clubs
from players.models import Club
from players.register import Details, register, update
from tournaments.models import Game
from tournaments.results import Result
from tournaments.submissions import Submission


def words(page):
    return re.sub(r"\s+", " ", strip_tags(page.text))


def entries(page):
    return [line.entry for line in page.context["lines"]]


def test_a_players_history_says_who_when_why_before_and_after(desk, registry):
    player = registry.player(name="Anker, Rolf")
    born = Details.of(player)._replace(sex="M", birth_date=datetime.date(2011, 3, 14))
    update({player.pk: born}, registry.by.because("From the <form>"))
    move_to_clubs({player.pk: "Rooks"}, None, registry.by)
    page = desk.get(f"/admin/audit/player/{player.pk}/")
    for said in ("officer · command", "– → male", "– → 14 March 2011", "From the &lt;form&gt;", "Membership: Rooks"):
        assert said in words(page)


def test_a_tournaments_history_names_players_and_results_and_keeps_apart_from_a_player_of_the_same_key(
    desk, registry, rivals
):
    game, other = Game.objects.get(), registry.player(name="Dahl, Tor")
    before = {"result": Result.WHITE_WINS.value, "black_id": other.pk}
    after = {"result": Result.DRAW.value, "black_id": rivals[1].pk}
    audit.log(registry.by, "change", Game, [Change(game.pk, before, after, game.tournament_id)])
    page = desk.get(f"/admin/audit/tournament/{game.tournament_id}/")
    assert "1-0 → 1/2-1/2" in words(page)
    assert "Dahl, Tor (P4) → Berg, Siri (P2)" in words(page)
    assert "game" not in {entry.kind for entry in entries(desk.get(f"/admin/audit/player/{game.tournament_id}/"))}
    assert (
        f"/admin/audit/tournament/{game.tournament_id}/" in desk.get(f"/admin/tournaments/{game.tournament_id}/").text
    )


def test_the_stock_history_link_leads_to_the_audit_log(desk, officer):
    assert desk.get(f"/admin/auth/user/{officer.pk}/history/").url == f"/admin/audit/user/{officer.pk}/"


def test_the_log_is_searched_by_reason_value_author_and_kind(desk, registry, rivals):
    register([Details("Петрова, Анна")], registry.by.because("Late form, 100% sure"))
    new = [AuditEntry.objects.latest("pk")]
    for text in ("late FORM", "петрова", "100%", "officer sure"):
        assert entries(desk.get("/admin/audit/", {"q": text})) == new
    for query in ("kind=edition", "q=Published"):
        assert {entry.kind for entry in entries(desk.get(f"/admin/audit/?{query}"))} == {"edition"}
    assert desk.get("/admin/audit/?q=rolf anker").context["records"] == [("player", rivals[0])]


def test_the_log_is_read_back_from_a_day(desk, registry):
    register([Details(f"Pawn, No{number}") for number in range(9)], registry.by)
    keys = list(AuditEntry.objects.order_by("pk").values_list("pk", flat=True))
    for day, key in enumerate(keys, 1):
        AuditEntry.objects.filter(pk=key).update(at=datetime.datetime(2025, 1, day, 23, 59, tzinfo=datetime.UTC))
    assert [entry.pk for entry in entries(desk.get("/admin/audit/?until=2025-01-04"))] == keys[3::-1]
    assert entries(desk.get("/admin/audit/?until=2024-12-31")) == []
    assert desk.get("/admin/audit/?until=9999-12-31&under=x").status_code == 200


def test_the_pages_of_a_search_miss_no_entry(desk, registry):
    names = ["Pawn"] * 55 + ["Rook"] * 60 + ["Pawn"] * 65
    register([Details(name) for name in names], registry.by)
    pages = [desk.get("/admin/audit/?q=pawn")]
    while after := pages[-1].context["next"]:
        pages.append(desk.get(f"/admin/audit/?q=pawn&after={after}"))
    found = [entry for page in pages for entry in entries(page)]
    assert len(found) == len(set(found)) == 120


def test_a_clubs_history_shows_who_joined_and_left(desk, registry):
    anker, berg = registry.player(name="Anker, Rolf"), registry.player(name="Berg, Siri")
    move_to_clubs({anker.pk: "Rooks", berg.pk: "Knights"}, None, registry.by)
    move_to_clubs({anker.pk: "Knights"}, datetime.date(2025, 3, 1), registry.by)
    page = desk.get(f"/admin/audit/club/{Club.objects.get(name='Rooks').pk}/")
    assert [line.parent for line in page.context["lines"]] == ["Anker, Rolf (P1)", "Anker, Rolf (P1)", ""]
    assert "– → 1 March 2025" in words(page)


def test_a_page_of_the_log_takes_the_same_queries_however_many_entries(desk, registry):
    def count():
        with CaptureQueriesContext(connection) as queries:
            desk.get("/admin/audit/")
        return len(queries)

    move_to_clubs({registry.player().pk: "Rooks"}, None, registry.by)
    few = count()
    move_to_clubs({registry.player().pk: f"Club {number}" for number in range(15)}, None, registry.by)
    assert (count(), Club.objects.count()) == (few, 16)


def test_a_reports_title_is_not_called_a_chess_title_in_russian(desk, registry):
    audit.log(registry.by, "submit", Submission, [Change(1, None, {"title": "Winter Open"})])
    [line] = desk.get("/admin/audit/?kind=submission").context["lines"]
    with translation.override("ru"):
        assert [str(value.label) for value in line.values] == ["отчёт"]
