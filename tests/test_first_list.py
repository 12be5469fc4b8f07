"""The manual's first walk, followed by the words that it prints in bold."""

import re
from pathlib import Path

from playwright.sync_api import expect

from elobook.accounts.roles import Role
from tests.browser import follow
from tests.elobook.staff import make_account

DOCS = Path(__file__).parents[1] / "docs"
WALK = (DOCS / "first-list.md").read_text()
# What the walk has its reader type: before a button is pressed, or into a field that it names.
BEFORE = {"Save": {"Name": "Practice Federation", "Code": "DEM"}}
FIELDS = {"Month of the list": "2026-01"}


def test_the_walk_ends_in_the_list_that_it_shows(page, sign_in):
    sign_in(make_account("olga", Role.OFFICER))
    page.goto("/admin/")
    for name, file in re.findall(r"\*\*(.+?)\*\*|\]\((examples/.+?)\)", WALK):
        for label, text in BEFORE.get(name, {}).items():
            page.get_by_label(label).fill(text)
        if file:
            page.locator("[type=file]").set_input_files(DOCS / file)
        elif name in FIELDS:
            page.get_by_label(name).fill(FIELDS[name])
        else:
            follow(page, name, "button" if page.get_by_role("button", name=name, exact=True).count() else "link")

    page.goto(re.findall(r"8000(/lists/\S+)`", WALK)[0])
    # The table is worked out from FIDE's table: Pawn expects 0.15 + 0.36 + 0.24, scores 2, and gains 40 x 1.25.
    listed = re.findall(r"^\| (\w+, \w+) \| (\d+) \| ?(\S*) \|$", WALK, re.MULTILINE)
    rows = page.locator("main tbody tr")
    expect(rows).to_have_count(len(listed))
    for row, cells in zip(rows.all(), listed, strict=True):
        assert all(cell in row.inner_text() for cell in cells), cells
