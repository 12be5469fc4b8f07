from playwright.sync_api import expect

from tests.browser import follow
from tests.elobook.operations.reports.sheets import sheet


def test_a_report_with_two_namesakes_goes_from_an_arbiters_upload_to_a_published_list(
    page, sign_in, registry, arbiter, officer, three
):
    registry.player(1800, k=20, name="Anker, Rolf", birth_year=2003)
    registry.player(1800, k=20, name="Berg, Ida", birth_year=1958)
    registry.publish("2025-01")
    report = sheet("1,Rolf Anker,Ida Berg,1-0", "2,Tor Dahl,Rolf Anker,0-1")

    sign_in(arbiter)
    page.goto("/admin/")
    follow(page, "Upload a report", "link")
    page.get_by_label("Report", exact=True).set_input_files(
        {"name": "open.csv", "mimeType": "text/csv", "buffer": report}
    )
    follow(page, "Upload and check")
    page.get_by_text("waiting for approval").wait_for()

    sign_in(officer)
    page.goto("/admin/")
    follow(page, "Winter Open", "link")
    page.get_by_text("Doubtful players to settle: 2").wait_for()
    page.locator("label.person", has_text="2003").click()
    page.locator("label.person", has_text="P2").click()
    follow(page, "See the rating changes")
    expect(page.get_by_role("row", name="Anker, Rolf P4")).to_contain_text("+20.0")
    follow(page, "Approve")
    page.get_by_text("The report is approved.").wait_for()
    page.goto("/admin/publish/")
    follow(page, "Publish the list of February 2025")

    page.goto("/lists/standard/2025-02/")
    rows = {id: page.locator(f'tr:has(a[href^="/players/{id}/"])').inner_text() for id in ("P1", "P2", "P4", "P5")}
    for id, rating in {"P4": "1820", "P1": "1800", "P2": "1790", "P5": "1800"}.items():
        assert rating in rows[id]
