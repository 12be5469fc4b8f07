import csv
import io

from django.urls import reverse
from playwright.sync_api import expect

from ratings.verify import verify
from tests.browser import follow

MEMBERS = """id,name,birth_date,club
1,"Anker, Rolf",1970-05-17,Rook Club
2,"Lund, Kai",1960,Rook Club
3,"Berg, Ada",2015,School Club
4,"Dahl, Bo",2015,School Club
5,"Eng, Cato",2016,School Club
6,"Foss, Dina",2016,School Club
"""
OPENING = 'id,name,rating,k\n1,"Anker, Rolf",1800,20\n2,"Lund, Kai",1050,20\n'
PAST = 'id,name,rating\n1,"Anker, Rolf",1925\n'
SCHOOL_GAMES = ("1,3,6,1-0", "1,4,5,1-0", "2,5,3,0-1", "2,6,4,1/2-1/2", "3,3,4,1-0", "3,5,6,1-0")
SCHOOL = "tournament,start,end,round,white,black,result\n" + "".join(
    f"School Cup,2025-01-11,2025-01-11,{game}\n" for game in SCHOOL_GAMES
)
# The children start from 1200 with K 40 and each expects 1½ of 3: 40 x (score - 1.5).
# Anker is 200 below his opponent, expects 0.24 and wins: 20 x 0.76 = 15.2.
FEBRUARY = {"1": "1815", "3": "1260", "4": "1200", "5": "1180", "6": "1160", "2": "1050"}


def upload(page, link, text, month=None):
    follow(page, link, "link")
    page.get_by_label("File", exact=True).set_input_files(
        {"name": "list.csv", "mimeType": "text/csv", "buffer": text.encode()}
    )
    if month:
        page.get_by_label("Month of the list").fill(month)
    follow(page, "Preview")


def test_a_federation_moves_into_an_empty_registry(page, sign_in, officer):
    sign_in(officer)
    page.goto("/admin/")
    upload(page, "Import members", MEMBERS)
    expect(page.get_by_role("row", name="Foss, Dina")).to_contain_text("School Club")
    follow(page, "Import")

    upload(page, "Import opening ratings", OPENING, "2025-01")
    expect(page.get_by_text("Ratings under the floor of 1400: 1,")).to_be_visible()
    expect(page.get_by_label("Floor", exact=True)).to_have_value("1000")
    page.get_by_label("Adopt house rules").check()
    follow(page, "Import")

    follow(page, "Change these rules", "link")
    page.get_by_label("Starting rating").fill("1200")
    follow(page, "Preview")
    follow(page, "Adopt these rules")

    upload(page, "Import a past list", PAST, "2019-07")
    follow(page, "Import")
    expect(page.get_by_text("Archived lists: 1")).to_be_visible()

    page.goto("/admin/reports/upload/")
    page.locator("[type=file]").set_input_files({"name": "cup.csv", "mimeType": "text/csv", "buffer": SCHOOL.encode()})
    for button in ("Upload and check", "See the rating changes", "Approve"):
        follow(page, button)

    page.goto("/admin/games-abroad/")
    for label, text in {
        "Our player": "1",
        "Event": "Island Open",
        "First day": "2025-01-18",
        "Last day": "2025-01-19",
    }.items():
        page.get_by_label(label, exact=True).fill(text)
    game = page.get_by_role("group", name="Game 1", exact=True)
    for label, text in {"Opponent": "Rossi, Ugo", "Federation": "ITA", "Rating": "2000", "Score": "1"}.items():
        game.get_by_label(label).fill(text)
    game.get_by_label("Colour").select_option("black")
    follow(page, "Preview")
    expect(page.get_by_text("1800 → 1815")).to_be_visible()
    follow(page, "Store these games")

    for _list in ("January", "February"):
        page.goto("/admin/publish/")
        follow(page, "Publish")

    exported = page.request.get("/api/v1/lists/standard/2025-02/?format=csv").body().decode("utf-8-sig")
    assert {row["id"]: row["rating"] for row in csv.DictReader(io.StringIO(exported))} == FEBRUARY
    page.goto("/players/1/")
    expect(page.locator("main")).to_contain_text("1925")
    page.goto("/lists/standard/2019-07/")
    expect(page.locator("main")).to_contain_text("archive", ignore_case=True)
    page.goto("/calculations/standard/2025-02/3/")
    expect(page.locator("main")).to_contain_text("own rules, in force from January 2025")
    assert verify() == []


def test_unknown_headings_are_asked_about_once(page, sign_in, officer):
    def choose(columns):
        for heading, field in columns.items():
            page.get_by_label(heading, exact=True).select_option(label=field)

    sign_in(officer)
    page.goto(reverse("admin:moving_in"))
    header = "Ledenlijst\n\nPasje;Wie;Sterkte;Sinds\n"
    upload(page, "Import opening ratings", header + "7;Anker, Rolf;1800;1999\n8;Berg, Ada;1650;2011\n", "2025-01")
    expect(page.get_by_role("row", name="Anker, Rolf")).to_contain_text("1800")
    expect(page.get_by_role("button", name="Import")).to_have_count(0)
    choose({"Wie": "Player's name", "Pasje": "National id", "Sinds": "Rating"})
    follow(page, "Read it again")
    # A choice that is changed at the last moment is shown before anything is stored.
    choose({"Sterkte": "Rating"})
    follow(page, "Import")
    expect(page.get_by_role("alert")).to_contain_text("Nothing is stored yet")
    expect(page.get_by_label("Sinds").locator(":checked")).to_have_text("Not read")
    follow(page, "Import")

    upload(page, "Import opening ratings", header + "9;Dahl, Bo;1500;2020\n", "2025-01")
    expect(page.get_by_text("not read:")).to_have_count(0)
    follow(page, "Import")

    page.goto("/admin/publish/")
    follow(page, "Publish")
    rows = page.request.get("/api/v1/lists/standard/2025-01/").json()["results"]
    assert [(row["id"], row["rating"]) for row in rows] == [("7", 1800), ("8", 1650), ("9", 1500)]
