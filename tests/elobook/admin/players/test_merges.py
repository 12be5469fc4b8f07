import datetime

from playwright.sync_api import expect

from elobook.operations.players.duplicates import merges_to_suggest
from elobook.operations.players.merge import merge, unmerge
from players.models import Player
from ratings.changes.amend import correct
from ratings.verify import verify
from tests.browser import enter, follow


def test_the_suggestions_leave_out_two_who_have_met(desk, registry):
    doubles = [registry.player(name="Anker, Rolf", birth_year=1980) for _each in range(2)]
    for letter in "bdgklmnprst":
        twins = [registry.player(name=f"Lu{letter}o, Siri", birth_year=2010) for _each in range(2)]
        registry.play(*reversed(twins), "1-0")
    assert [list(pair[:2]) for pair in desk.get("/admin/duplicates/").context["pairs"]] == [doubles]
    assert [list(pair[:2]) for pair in merges_to_suggest(limit=1)] == [doubles]


def test_an_officer_marks_a_pair_as_two_people_and_takes_it_back(desk, registry):
    one, other = (registry.player(name="Anker, Rolf", birth_year=1980) for _each in range(2))
    assert f'name="dismiss" value="{one.pk} {other.pk}"' in desk.get("/admin/duplicates/").text
    shown = desk.post("/admin/duplicates/", {"dismiss": f"{one.pk} {other.pk}"}, follow=True).context
    assert shown["pairs"] == []
    assert "marked these records as two" in desk.get("/admin/duplicates/merge/", {"keep": "P2", "drop": "P1"}).text
    assert "marked as two people" in desk.get(f"/admin/audit/player/{one.pk}/").text
    assert (
        len(desk.post("/admin/duplicates/", {"undo": shown["dismissed"].rows[0].pk}, follow=True).context["pairs"]) == 1
    )
    for nonsense in ("", "x y", f"{one.pk} {one.pk}"):
        assert "erased or deleted" in desk.post("/admin/duplicates/", {"dismiss": nonsense}, follow=True).text


def test_two_who_have_met_are_refused_beside_both_records(desk, rivals):
    page = desk.post("/admin/duplicates/merge/", {"keep": "P1", "drop": "P2"})
    assert "so they are two people" in page.text
    assert ("Birth year", 1980, 1985, True) in page.context["comparison"]
    assert not Player.objects.exclude(merged_into=None).exists()


def test_one_record_twice_or_an_unknown_one_is_refused_beside_its_field(desk, rivals):
    for drop in ("P1", "Nobody"):
        assert list(desk.get("/admin/duplicates/merge/", {"keep": "P1", "drop": drop}).context["form"].errors) == [
            "drop"
        ]


def test_the_kept_record_borrows_the_details_it_lacks_until_the_merge_is_undone(registry):
    born, by = datetime.date(1980, 5, 6), registry.by.because("Registered twice")
    keep = registry.player(birth_year=1980, federation="NOR")
    drop = registry.player(birth_date=born, federation="SWE", title="FM")
    stored = Player.objects.filter(pk=keep.pk).values_list("birth_year", "birth_date", "federation", "title")
    correct(lambda by: merge(keep, drop, by), by)
    assert stored.get() == (1980, born, "NOR", "FM")
    correct(lambda by: unmerge(drop, by), by)
    assert stored.get() == (1980, None, "NOR", "")


def test_an_officer_merges_and_unmerges_in_a_browser(page, sign_in, officer, registry):
    keep, drop = (registry.player(1800, name=name, birth_year=1980) for name in ("Anker, Rolf", "Ancker, Rolf"))
    first, second = registry.player(1800, name="Berg, Siri"), registry.player(1800, name="Dahl, Tor")
    registry.play(keep, first, "1-0")
    registry.play(drop, second, "1-0")
    apart = {keep: 1810, drop: 1810, first: 1790, second: 1790}
    assert registry.publish() == apart
    sign_in(officer)

    page.goto("/admin/duplicates/")
    follow(page, "Compare", "link")
    follow(page, "Preview the merge")
    expect(page.locator(".comparison")).to_contain_text("Ancker, Rolf (P2)")
    expect(page.locator(".changes tbody", has_text="(P1)")).to_contain_text("1820")
    assert registry.ratings("2025-02") == apart
    page.get_by_label("Reason").fill("Registered twice")
    enter(page)
    expect(page.get_by_text("is merged into Anker, Rolf (P1)")).to_be_visible()
    assert registry.ratings("2025-02") == {keep: 1820, first: 1790, second: 1790}
    page.goto("/players/P2/")
    assert page.url.endswith("/players/P1/")

    page.goto(f"/admin/players/{keep.pk}/")
    follow(page, "Undo the merge", "link")
    follow(page, "Preview")
    page.get_by_label("Reason").fill("They are cousins")
    enter(page)
    expect(page.get_by_text("The merge is undone.")).to_be_visible()
    assert registry.ratings("2025-02") == apart
    follow(page, "History", "link")
    expect(page.locator(".log")).to_contain_text("They are cousins")
    assert verify() == []
