import datetime

from playwright.sync_api import expect

from players.licences import licensed_among
from players.models import Licence, Player
from tests.browser import follow
from tests.elobook.operations.lists.sheets import take

FEBRUARY = datetime.date(2025, 2, 1)


def licensed(day):
    keys = licensed_among(Player.objects.values_list("pk", flat=True), day)
    return sorted(Player.objects.filter(pk__in=keys).values_list("national_id", flat=True))


def test_a_complete_files_preview_says_who_lapses_and_nobody_else_does(page, sign_in, officer):
    take("id;name;licence_until / 1;Anker, Rolf;2025-08-31 / 2;Berg, Ola;2025-08-31 / 3;Dahl, Eva;")
    sign_in(officer)
    page.goto("/admin/moving-in/members/")
    file = {"name": "paid.csv", "mimeType": "text/csv", "buffer": b'id,name\n1,"Anker, Rolf"\n'}
    page.get_by_label("File", exact=True).set_input_files(file)
    page.get_by_label("As of").fill("2025-02-01")
    page.get_by_label("The file is complete").check()
    follow(page, "Preview")
    expect(page.locator("details", has_text="unlicensed from 1 February 2025: 1")).to_contain_text("Berg, Ola (2)")

    Licence.objects.create(player=Player.objects.get(national_id="3"))
    follow(page, "Import")
    expect(page.get_by_text("Berg, Ola (2) · Dahl, Eva (3)")).to_be_visible()
    assert licensed(FEBRUARY) == ["1", "2", "3"]

    follow(page, "Import")
    assert (licensed(FEBRUARY - datetime.timedelta(1)), licensed(FEBRUARY)) == (["1", "2", "3"], ["1"])
