"""A pytest plugin: the `page` fixture is a Chromium tab on the live server."""

import os
import shutil

import pytest
from django.db import connections

BROWSERS = ("chromium", "chromium-browser", "google-chrome")
PATIENCE_MS = 30_000
REPORT_VIOLATIONS = """
    document.addEventListener("securitypolicyviolation", (event) =>
        console.error(`${event.violatedDirective} blocked ${event.blockedURI} at ${event.sourceFile}`));
"""


def follow(page, name, role="button"):
    """Click, and wait until the page that it leads to has loaded."""
    with page.expect_navigation():
        page.get_by_role(role, name=name).first.click()


def enter(page):
    """Press Enter, and wait likewise."""
    with page.expect_navigation():
        page.keyboard.press("Enter")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if "browser" in item.fixturenames:
            item.add_marker("browser")


@pytest.fixture(scope="session")
def browser(django_db_setup):
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=PATIENCE_MS)
    path = next(filter(None, map(shutil.which, BROWSERS)), None)
    if not path:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Chromium is not on the PATH")
    # Playwright keeps an event loop in this thread. Django objects to that, and keeps other connections meanwhile.
    os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "true"
    connections.close_all()
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=path, args=["--disable-gpu", "--disable-quic"])
        yield chromium
        chromium.close()
        connections.close_all()


@pytest.fixture
def page(browser, live_server, transactional_db):
    """Takes paths, as in `page.goto("/admin/")`. A console error or a breach of the content policy fails the test."""
    context = browser.new_context(base_url=live_server.url, locale="en-GB")
    context.set_default_timeout(PATIENCE_MS)
    context.add_init_script(REPORT_VIOLATIONS)
    faults = []

    def note(message):
        # A test sees the status of the page it asked for; the icon is the browser's own idea.
        is_asked_for = message.location["url"] in asked_for or message.location["url"].endswith("/favicon.ico")
        if message.type == "error" and not (message.text.startswith("Failed to load resource") and is_asked_for):
            faults.append(f"{message.text} ({message.location['url']})")

    asked_for = set()
    context.on("request", lambda request: request.resource_type in ("document", "fetch") and asked_for.add(request.url))
    context.on("console", note)
    context.on("weberror", lambda error: faults.append(str(error.error)))
    yield context.new_page()
    context.close()
    assert not faults, "\n".join(faults)


@pytest.fixture
def sign_in(page, client, live_server, settings):
    """`sign_in(user)` gives the tab that user's session."""

    def give_session(user):
        client.force_login(user)
        name = settings.SESSION_COOKIE_NAME
        page.context.add_cookies([{"name": name, "value": client.cookies[name].value, "url": live_server.url}])

    return give_session
