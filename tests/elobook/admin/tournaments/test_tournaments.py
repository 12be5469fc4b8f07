import html
import re

import pytest
from django.utils import timezone, translation

from elobook.formats.reports.read import read_report
from elobook.operations.tournaments.approval import approve
from ledger.models import Position
from players.models import Player
from ratings.models import HouseRules
from ratings.rules.months import month_of, parse_month, spell_month
from tournaments.models import Status, Tournament
from tournaments.submissions import Submission

ARBITERS_PAGES = ["", "details/", "players/", "rounds/1/", "trf/", "submit/", "round-robin/", "delete/"]
OFFICERS_PAGES = ["approve/", "send-back/", "withdraw/", "reinstate/"]


def at(event, page=""):
    return f"/admin/tournaments/{event.pk}/{page}"


def hidden(response):
    found = re.findall(r'<input type="hidden" name="(\w+)" value="([^"]*)"', response.text)
    return {name: html.unescape(value) for name, value in found}


def confirm(client, url, preview):
    assert "Confirm the correction" in preview.text
    return client.post(url, hidden(preview) | {"correction_reason": "An appeal"})


@pytest.fixture
def game(registry, event, players):
    return registry.play(*players[:2], "1-0", event)


def test_an_arbiter_sees_only_their_own_tournaments_and_none_of_the_officers_pages(registry, arbiter, event, players):
    other = registry.tournament(name="Other Open", status=Status.SUBMITTED)
    game = registry.play(*players[:2], "1-0", other)
    foreign = [at(other, page) for page in ARBITERS_PAGES]
    foreign += [f"/admin/games/{game.pk}/", f"/admin/entries/{other.entries.first().pk}/"]
    officers = [*(at(event, page) for page in OFFICERS_PAGES), "/admin/publish/"]
    for ask in (arbiter.get, arbiter.post):
        assert {ask(url).status_code for url in foreign} == {404}
        assert {ask(url).status_code for url in officers} == {403}
    assert {arbiter.get(at(event, page), follow=True).status_code for page in ARBITERS_PAGES} == {200}
    for url in ("/admin/", "/admin/tournaments/"):
        text = arbiter.get(url).text
        assert ("Winter Open" in text, "Other Open" in text, "/admin/publish/" in text) == (True, False, False)


def test_opening_a_page_changes_nothing(officer, event, game):
    counter = Position.read().counter
    assert {officer.get(at(event, page), follow=True).status_code for page in ARBITERS_PAGES + OFFICERS_PAGES} == {200}
    assert Position.read().counter == counter


def test_an_arbiter_owns_what_they_create_and_cannot_approve_short_games(officer, arbiter):
    typed = {"name": "Cup", "start": "2026-03-07", "rate": 0, "owner": officer.user.pk, "short_standard": "on"}
    arbiter.post("/admin/tournaments/new/", typed)
    made = Tournament.objects.get()
    assert (made.owner, made.short_standard, made.end) == (arbiter.user, False, made.start)


@pytest.mark.parametrize(
    ("typed", "field"),
    [({"time_control": "15+10"}, "rate"), ({"end": "2026-03-01"}, "end"), ({"start": "7/3/26"}, "start")],
)
def test_wrong_details_are_refused_beside_their_field(officer, typed, field):
    page = officer.post("/admin/tournaments/new/", {"name": "Cup", "start": "2026-03-07", "rate": 0} | typed)
    assert list(page.context["form"].errors) == [field]
    assert 'value="Cup"' in page.text


def test_a_namesake_is_never_entered_or_registered_unasked(registry, arbiter, players):
    event = registry.tournament(owner=arbiter.user, status=Status.IN_PROGRESS)
    assert "Which player is" in arbiter.post(at(event, "players/"), {"player": "Berg"}).text
    newcomer = {"new-name": "Rolf Anker", "new-birth_date": "2014-03-27"}
    assert "Already registered: Anker, Rolf" in arbiter.post(at(event, "players/"), newcomer).text
    assert not event.entries.exists()
    arbiter.post(at(event, "players/"), {"player": "olav be"})
    arbiter.post(at(event, "players/"), newcomer | {"new-is_another": "on"})
    entered = [entry.player for entry in event.entries.order_by("number")]
    assert entered == [players[2], Player.objects.get(birth_year=2014)]


def test_the_arbiter_is_mailed_of_each_step_in_the_federations_language(
    registry, officer, arbiter, event, game, settings, mailoutbox, django_capture_on_commit_callbacks
):
    settings.MAIL_IS_SET_UP, in_russian = True, {"HTTP_ACCEPT_LANGUAGE": "ru"}
    registry.publish("2025-01")
    with django_capture_on_commit_callbacks(execute=True):
        arbiter.post(at(event, "submit/"))
        assert at(event, "approve/") in officer.get("/admin/").text
        officer.post(at(event, "send-back/"), {"note": "Board 2 is missing."}, **in_russian)
        assert "Board 2 is missing." in arbiter.get("/admin/").text
        page = officer.get(at(event, "approve/"))
        assert "The list of February 2025 will rate them." in page.text
        officer.post(at(event, "approve/"), hidden(page), **in_russian)
        officer.post("/admin/publish/", hidden(officer.get("/admin/publish/")), **in_russian)
    translation.deactivate()
    news = ["sent back", "approved", "rated on the list of February 2025"]
    assert [(mail.to, mail.subject) for mail in mailoutbox] == [
        ([arbiter.user.email], f"Winter Open: {n}") for n in news
    ]
    assert "Board 2 is missing." in mailoutbox[0].body
    assert "It is rated on the list of February 2025." in mailoutbox[1].body


def test_a_leagues_month_that_is_over_waits_for_approval_unasked(registry, officer, players):
    league = registry.tournament("2025-01-05", "2025-06-01", status=Status.IN_PROGRESS)
    registry.play(*players[:2], "1-0", league, date="2025-01-10")
    assert at(league, "approve/") in officer.get("/admin/").text


def test_what_is_published_is_what_was_previewed_and_only_once(registry, officer, event, game):
    registry.publish("2025-01")
    Submission.objects.create(title="Uploaded Open", status="waiting", month=parse_month("2025-02"))
    early = officer.get("/admin/publish/")
    assert "Left out" in early.text
    assert "Uploaded Open" in early.text
    approve(event, registry.by)
    page = officer.post("/admin/publish/", hidden(early), follow=True)
    assert "changed since you saw the preview" in page.text
    assert "+10" in page.text
    for _twice in range(2):
        officer.post("/admin/publish/", hidden(page))
    assert Position.read().published == parse_month("2025-02")


@pytest.mark.parametrize("change", ["house rules", "opening rating"])
def test_a_preview_is_void_once_anything_changes_its_figures(registry, officer, event, game, change):
    approve(event, registry.by)
    registry.publish("2025-01")
    shown = officer.get("/admin/publish/")
    if change == "house rules":
        HouseRules.objects.create(since=parse_month("2025-02"), floor=1995)
    else:
        registry.player(1523, month="2025-02")
    assert "changed since you saw the preview" in officer.post("/admin/publish/", hidden(shown), follow=True).text
    assert Position.read().published == parse_month("2025-01")


def test_a_preview_outlasts_results_for_later_lists(registry, officer, players):
    registry.publish("2025-01")
    shown = officer.get("/admin/publish/")
    registry.play(*players[:2], "1-0", registry.tournament("2025-03-10"))
    officer.post("/admin/publish/", hidden(shown))
    assert Position.read().published == parse_month("2025-02")


def test_all_due_lists_are_published_at_once_short_of_one_that_awaits_a_report(registry, officer, event, game):
    def publish_all(page):
        through = re.search(r'"through" value="(.*?)"', page.text)[1]
        return officer.post("/admin/publish/", hidden(page) | {"through": through})

    outdated = officer.get("/admin/publish/")
    Submission.objects.create(title="Uploaded Open", status="waiting", month=parse_month("2025-06"))
    approve(event, registry.by)
    publish_all(outdated)
    assert Position.read().published is None
    page = officer.get("/admin/publish/")
    assert "Publish all lists up to May 2025" in page.text
    publish_all(page)
    assert Position.read().published == parse_month("2025-05")
    assert "Publish all lists" not in officer.get("/admin/publish/").text


def test_no_list_is_published_before_its_closing_date(registry, officer):
    month = month_of(timezone.localdate()) + 2
    registry.player(2000, month=spell_month(month))
    page = officer.post("/admin/publish/", hidden(officer.get("/admin/publish/")), follow=True)
    assert "cannot be published before" in page.text
    assert Position.read().published is None


def test_a_published_result_is_corrected_through_the_preview(registry, officer, event, game, players):
    approve(event, registry.by)
    registry.publish()
    url = f"/admin/games/{game.pk}/"
    preview = officer.post(url, hidden(officer.get(url)) | {"white": "P1", "black": "P2", "round": 1, "result": 0})
    assert registry.ratings("2025-02")[players[0]] == 2010
    confirm(officer, url, preview)
    assert registry.ratings("2025-02")[players[0]] == 1990


def test_adding_withdrawing_and_reinstating_a_past_tournament_go_through_the_preview(
    registry, officer, event, game, players
):
    registry.publish()
    left_out = hidden(officer.get(at(event, "approve/"))) | {"target": "missed"}
    for page, typed, rating in (("approve/", left_out, 2010), ("withdraw/", {}, 2000), ("reinstate/", {}, 2010)):
        confirm(officer, at(event, page), officer.post(at(event, page), typed))
        assert registry.ratings("2025-02")[players[0]] == rating


def test_a_published_tournaments_details_and_entries_go_through_the_preview(registry, officer, event, game, players):
    right = registry.player(2000, k=20)
    approve(event, registry.by)
    registry.publish()
    url = f"/admin/entries/{event.entries.get(number=1).pk}/"
    confirm(officer, url, officer.post(url, hidden(officer.get(url)) | {"player": str(right), "number": 1}))
    url, typed = at(event, "details/"), {"name": event.name, "start": "2025-01-10", "rate": 1}
    confirm(officer, url, officer.post(url, hidden(officer.get(url)) | typed))
    assert registry.ratings("2025-02", "rapid")[right] == 2020  # on a seed, K is 40


def test_the_trf_reads_back_and_gives_an_arbiter_no_birthdays(registry, officer, arbiter, event, game, players):
    Player.objects.filter(pk=players[0].pk).update(birth_year=2012, birth_date="2012-05-17", fide_id=1503014)
    report = read_report(officer.get(at(event, "trf/")).content)
    (read,) = report.tournaments
    first = read.players[0]
    assert not report.findings.errors
    assert (first.name, first.national_id, first.fide_id) == ("Anker, Rolf", "P1", "1503014")
    assert (str(first.birth_date), first.national_rating) == ("2012-05-17", 2000)
    assert [each[3:6] for each in read.games] == [(0, 1, 2)]
    assert "2012/00/00" in arbiter.get(at(event, "trf/")).text


def test_the_list_of_tournaments_is_paged_and_searched(registry, officer):
    for number in range(51):
        registry.tournament(name=f"Cup {number}.")
    first = officer.get("/admin/tournaments/").context
    second = officer.get("/admin/tournaments/", {"after": first["page"].next}).context
    assert (len(first["tournaments"]), [each.name for each in second["tournaments"]]) == (50, ["Cup 0."])
    assert [each.name for each in officer.get("/admin/tournaments/?q=cup+17").context["tournaments"]] == ["Cup 17."]


def test_the_officer_is_warned_before_approving_games_that_are_stored_already(registry, officer, event, game, players):
    registry.play(*players[:2], "0-1", registry.tournament(name="Blitz Side Event"))
    assert "rated twice" not in officer.get(at(event, "approve/")).text
    registry.play(*players[:2], "1-0", twin := registry.tournament(name="Winter Open, again"))
    assert f'Compare: <a href="{at(twin)}">' in officer.get(at(event, "approve/")).text


def test_a_double_is_approved_only_with_a_tick(registry, officer, event, players):
    for tournament in (event, registry.tournament(name="Winter Open, again")):
        for other in players[1:4]:
            registry.play(players[0], other, "1-0", tournament)
    page = officer.get(at(event, "approve/"))
    assert 'name="allow_duplicate" required' in page.text
    sent = {"seen": page.context["seen"], "event": event.events.get().pk}
    assert "would be rated twice" in officer.post(at(event, "approve/"), sent).text
    assert not event.events.get().is_approved
    officer.post(at(event, "approve/"), sent | {"allow_duplicate": "on"})
    assert event.events.get().is_approved


def test_an_empty_registry_says_that_there_is_no_list_yet(officer):
    assert "There is no list yet" in officer.get("/admin/").text
    assert "nothing to publish yet" in officer.get("/admin/publish/").text


def test_staff_see_a_name_that_is_withheld_from_the_public(arbiter, event, game, players):
    Player.objects.filter(pk=players[0].pk).update(is_withheld=True)
    assert all("Anker, Rolf" in arbiter.get(at(event, page)).text for page in ("", "rounds/1/", "trf/"))


def test_the_officer_is_warned_when_every_game_is_too_fast_to_count(registry, officer, players):
    hasty = registry.tournament(minutes=60, status=Status.SUBMITTED, players=players)
    registry.play(*players[:2], "1-0", hasty)
    assert "No game of this tournament counts" in officer.get(at(hasty, "approve/")).text


def test_a_tournament_from_before_the_opening_list_is_listed_under_no_list(registry, officer, players):
    registry.play(*players[:2], "1-0", registry.tournament("2024-03-10"))
    assert "April 2024" not in officer.get("/admin/tournaments/").text


def test_a_stale_form_shows_what_is_now_stored_before_it_replaces_that(arbiter, event):
    sent = hidden(arbiter.get(at(event, "details/"))) | {"name": event.name, "start": event.start, "rate": event.rate}
    Tournament.objects.update(place="Rookhaven", rate=1)
    page = arbiter.post(at(event, "details/"), sent).text
    assert "It is now stored as: Rookhaven" in page
    assert "It is now stored as: Rapid" in page


def test_going_back_and_sending_the_form_again_makes_no_twin(arbiter):
    new = {"name": "Twin Cup", "start": "2025-01-10", "rate": 0}
    assert arbiter.post("/admin/tournaments/new/", new).status_code == 302
    assert "Open that one." in arbiter.post("/admin/tournaments/new/", new).text
    assert Tournament.objects.filter(name="Twin Cup").count() == 1
