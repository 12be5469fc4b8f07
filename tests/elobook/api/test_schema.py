import importlib
import json
import re
import subprocess
import sys
from pathlib import Path
from urllib.parse import parse_qsl

import pytest
import schemathesis
from django.core.management import call_command
from django.core.signals import request_finished, request_started
from django.core.wsgi import get_wsgi_application
from django.db import close_old_connections
from hypothesis import HealthCheck, given, settings
from playwright.sync_api import expect
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi import checks

from elobook.api.schema.browser import openapi
from elobook.api.tokens import issue_token
from ratings.statistics.update import update_statistics
from tests.elobook.api.test_players import every_path
from tests.elobook.api.test_reports import arbiter
from tests.reading import correct_result

CHECKS = [
    not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_schema_conformance,
]
QUICK = settings(max_examples=10, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))


@pytest.fixture
def described(federation, registry):
    """The API by its schema, with a revised list and a live game. It shares the test's transaction."""
    correct_result(registry, federation.upset, "1-0")
    registry.play(federation.anna, federation.carl, "1-0", registry.tournament("2025-02-10"))
    update_statistics()
    for signal in (request_started, request_finished):
        signal.disconnect(close_old_connections)
    yield schemathesis.openapi.from_wsgi("/api/v1/schema/", get_wsgi_application())
    for signal in (request_started, request_finished):
        signal.connect(close_old_connections)


def test_the_schema_is_valid_and_leaves_nothing_undescribed(tmp_path):
    call_command("spectacular", "--validate", "--fail-on-warn", "--file", tmp_path / "schema.yml")
    assert "example: 2310" in (tmp_path / "schema.yml").read_text()


def test_real_answers_fit_the_schema(described, federation):
    for path in every_path(federation):
        address, _mark, query = f"/api/v1/{path}".partition("?")
        operation = described.find_operation_by_path("GET", address)
        names = re.fullmatch(re.sub(r"{(\w+)}", r"(?P<\1>[^/]+)", operation.path), address).groupdict()
        case = operation.Case(path_parameters=names, query=dict(parse_qsl(query)))
        assert case.call_and_validate(checks=CHECKS).status_code == 200


def test_made_up_requests_find_no_500_and_no_answer_off_the_schema(described, federation, registry):
    real = {"national_id": "P1", "month": "2025-02", "key": federation.winter.pk}
    headers = {"Authorization": f"Bearer {issue_token(arbiter('league'), 'League', registry.by)}"}
    for found in described.get_all_operations():
        valid, invalid = (found.ok().as_strategy(generation_mode=mode) for mode in schemathesis.GenerationMode)

        @QUICK
        @given(valid | invalid)
        def probe(case):
            case.call_and_validate(checks=CHECKS, headers=headers)
            if case.path_parameters:
                case.path_parameters |= {name: real[name] for name in case.path_parameters if name in real}
                case.call_and_validate(checks=CHECKS, headers=headers)

        probe()


def test_a_generated_client_pulls_a_roster_and_follows_the_feed(
    transactional_db, federation, registry, live_server, tmp_path, monkeypatch
):
    (tmp_path / "schema.json").write_text(json.dumps(openapi()))
    (tmp_path / "config.json").write_text('{"post_hooks": []}')
    options = ["--path", "schema.json", "--config", "config.json", "--meta", "none", "--output-path", "generated"]
    generator = Path(sys.executable).with_name("openapi-python-client")
    subprocess.run([generator, "generate", "--fail-on-warning", *options], cwd=tmp_path, check=True)
    monkeypatch.syspath_prepend(tmp_path)
    client = importlib.import_module("generated").Client(live_server.url, httpx_args={"trust_env": False})
    roster, feed, rows = (
        importlib.import_module(f"generated.api.{name}")
        for name in ("clubs.club_players", "changes.changes", "lists.list_rows")
    )

    with client:
        copy = {
            member.id: member.ratings.standard.official
            for member in roster.sync(federation.rook.pk, client=client).results
        }
        assert copy == {"P1": 1992, "P3": 1818, "P5": None}
        seen = feed.sync(client=client).results[-1].cursor
        correct_result(registry, federation.upset, "1-0")
        [change] = feed.sync(client=client, since=seen).results
        assert (change.kind, change.edition) == ("edition", 2)
        revised = rows.sync(change.rate, change.month, client=client, club=federation.rook.pk, edition=change.edition)
        assert [(row.id, row.rating, row.revised.first_published) for row in revised.results] == [
            ("P1", 2012, 1992),
            ("P3", 1798, 1818),
        ]
        assert feed.sync(client=client, since=change.cursor).results == []


def test_the_browser_tries_a_request_under_the_content_policy(page, federation, live_server):
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.goto("/api/v1/docs/")
    page.get_by_text("A list's rows, or the list as a file").click()
    page.get_by_role("button", name="Try it out").click()
    # The examples are filled in a moment after the fields appear.
    expect(page.get_by_placeholder("month")).to_have_value("current")
    page.get_by_role("button", name="Execute").click()
    expect(page.locator(".live-responses-table pre").first).to_contain_text("Anker, Anna")
    assert all(url.startswith(live_server.url) for url in asked)
