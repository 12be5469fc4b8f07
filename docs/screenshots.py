"""`make screenshots`: the manual's pictures, taken from a fresh demo."""

import datetime
import os
import re
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Locator, Page, sync_playwright

IMAGES = Path(__file__).parent / "images"
DESK, PHONE = {"width": 1040, "height": 680}, {"width": 390, "height": 760}


@contextmanager
def demo() -> Iterator[tuple[str, str]]:
    """Its address and password."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "elobook", "start", "--demo", "--port", str(port)]
        env = os.environ | {"ELOBOOK_DATA": folder, "ELOBOOK_LANGUAGE": "en"}
        with subprocess.Popen(command, env=env, stdout=subprocess.PIPE, text=True) as server:
            try:
                password = next(line for line in server.stdout or () if line.startswith("Password")).split()[1]
                time.sleep(5)  # for the workers to start, and the strengths to be worked out
                yield f"http://127.0.0.1:{port}", password
            finally:
                server.terminate()


def follow(page: Page, first_words: str) -> None:
    name = re.compile(rf"^{first_words}\b")
    with page.expect_navigation():
        page.get_by_role("button", name=name).or_(page.get_by_role("link", name=name)).first.click()


def upload(page: Page, name: str, lines: list[str]) -> None:
    file = {"name": name, "mimeType": "text/csv", "buffer": "\n".join(lines).encode()}
    page.locator("[type=file]").set_input_files(file)


def shoot(page: Page, name: str, top: Locator | None = None) -> None:
    if top:
        top.evaluate("element => scrollBy(0, element.getBoundingClientRect().top - 12)")
    page.screenshot(path=IMAGES / f"{name}.png", caret="hide")


def public_pages(page: Page, players: list[dict]) -> None:
    page.set_viewport_size(DESK | {"height": 840})
    page.goto(f"/players/{players[0]['id']}/")
    shoot(page, "player")
    page.set_viewport_size(PHONE)
    page.goto(page.locator("a[href^='/calculations/']").first.get_attribute("href"))
    shoot(page, "phone")
    page.set_viewport_size(DESK)
    page.goto("/entry-list/")
    page.locator("textarea").fill("\n".join([*(one["name"] for one in players[:3]), players[3]["id"], "Newcomer, Ned"]))
    follow(page, "Check")
    shoot(page, "entry-list", page.locator("main h2").first)


def results_screens(page: Page, players: list[dict]) -> None:
    page.goto("/admin/reports/upload/")
    one, two, three, four = (f'"{player["name"]}"' for player in players[:4])
    day, mistyped = datetime.date.today() - datetime.timedelta(2), four[:4] + four[5:]
    games = [(1, one, mistyped, "1-0"), (1, two, three, "1/2-1/2"), (2, three, one, "0-1"), (2, mistyped, two, "1-0")]
    rows = [",".join(map(str, ("Club Quad", day, *game))) for game in games]
    upload(page, "quad.csv", ["tournament,date,round,white,black,result", *rows])
    page.locator("#content .card").screenshot(path=IMAGES / "upload.png")
    follow(page, "Upload and check")
    shoot(page, "review", page.locator("#players"))
    page.goto("/admin/")
    shoot(page, "home")
    follow(page, "Review")
    shoot(page, "approve")
    follow(page, "Approve")
    page.goto("/admin/")
    follow(page, "Open File Festival")
    page.goto(page.url + "rounds/5/")
    shoot(page, "round", page.locator("h1"))
    follow(page, "Type in a match")
    shoot(page, "match", page.locator("h1"))
    page.goto("/admin/games-abroad/")
    shoot(page, "abroad", page.locator("h1"))
    page.goto("/admin/publish/")
    shoot(page, "publish")

    published = page.request.get(f"/api/v1/players/{players[0]['id']}/tournaments/").json()["results"]
    page.goto(f"/admin/tournaments/{published[3]['tournament']['id']}/rounds/1/")
    follow(page, "Correct")
    result = page.get_by_label("Result")
    result.select_option(label="1-0" if result.locator(":checked").inner_text() != "1-0" else "0-1")
    follow(page, "Preview the correction")
    shoot(page, "correction")


def members_screens(page: Page, players: list[dict]) -> None:
    page.goto("/admin/moving-in/")
    shoot(page, "moving-in")
    follow(page, "Import members")
    rows = [f"{one['id']};{one['name']};{one['birth_year']};{one['club']}" for one in players[:3]]
    upload(page, "members.csv", ["Member no;Player;Born;Club", *rows, "9001;Newcomer, Ned;2014;Castle Club"])
    shoot(page, "licences")
    follow(page, "Preview")
    shoot(page, "import")
    page.goto("/admin/moving-in/house-rules/")
    shoot(page, "house-rules")
    page.goto("/admin/what-if/")
    with page.expect_navigation():
        page.locator("#content form button").first.click()
    shoot(page, "what-if", page.locator("#content .card").nth(1))
    page.goto("/admin/rankings/")
    follow(page, "Juniors with ten games")
    shoot(page, "ranking")
    page.goto(f"/admin/players/?q={players[0]['id']}")
    follow(page, players[0]["name"])
    shoot(page, "member")
    page.locator(".card:has(h2:text-is('Privacy'))").screenshot(path=IMAGES / "privacy.png")


def main() -> None:
    with demo() as (address, password), sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(base_url=address, viewport=DESK, locale="en-GB")
        page.set_default_timeout(10_000)
        players = page.request.get("/api/v1/lists/standard/current/").json()["results"]
        public_pages(page, players)
        page.goto("/admin/")
        page.get_by_label("Username").fill("officer")
        page.get_by_label("Password").fill(password)
        follow(page, "Sign in")
        results_screens(page, players)
        members_screens(page, players)


if __name__ == "__main__":
    main()
