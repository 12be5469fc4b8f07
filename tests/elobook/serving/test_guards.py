import logging

import pytest
from django.db import OperationalError, connection
from django.http import HttpResponse
from django.urls import path
from django.views.decorators.clickjacking import xframe_options_exempt

from elobook.serving.log import ImpersonalFormatter
from players.models import Player


def register_twice(request, name):
    for _ in range(2):
        Player.objects.create(national_id=name, name=name)


urlpatterns = [
    path("twice/<name>/", register_twice),
    path("framed/", xframe_options_exempt(lambda request: HttpResponse())),
]


def test_a_public_page_reads_no_session_and_sets_no_cookie(admin_client, django_assert_max_num_queries):
    with django_assert_max_num_queries(3) as asked:
        response = admin_client.get("/health/")
    assert not [query for query in asked if "session" in query["sql"]]
    assert (response.json()["status"], len(response.cookies)) == ("ok", 0)


def test_health_says_when_the_database_is_away(client, db):
    def fail(*query):
        raise OperationalError

    with connection.execute_wrapper(fail):
        response = client.get("/health/")
    assert (response.status_code, response.json()["database"]) == (503, "unavailable")


@pytest.mark.parametrize("address", ["/", "/api/v1/lists/", "/admin/"])
@pytest.mark.parametrize(("error", "status"), [(OperationalError, 503), (ZeroDivisionError, 500)])
def test_a_page_tells_an_absent_database_from_a_fault(admin_client, address, error, status):
    def fail(execute, sql, *rest):
        raise error

    admin_client.raise_request_exception = False
    with connection.execute_wrapper(fail):
        response = admin_client.get(address)
    assert (response.status_code, "Retry-After" in response) == (status, status == 503)


def test_pages_allow_nothing_inline_and_no_framing(client, db):
    policy = client.get("/admin/login/")["Content-Security-Policy"]
    assert "default-src 'self';" in policy
    assert "frame-ancestors 'none'" in policy
    assert "unsafe" not in policy


@pytest.mark.urls(__name__)
def test_a_page_made_for_other_sites_may_be_framed(client, db):
    assert "frame-ancestors" not in client.get("/framed/")["Content-Security-Policy"]


def test_a_session_cookie_with_a_nul_is_refused(client, db):
    assert client.get("/admin/", HTTP_COOKIE=r'elobook_session="abcdefgh\000"').status_code == 400


def test_an_upload_past_the_limit_is_refused_unread(client, settings):
    settings.MAX_UPLOAD_BYTES = 2**20
    response = client.post("/admin/login/", b"x" * (2**20 + 1), "application/octet-stream")
    assert (response.status_code, "larger than 1 MB" in response.text) == (413, True)


def test_an_upload_in_chunks_is_asked_for_its_length(client, db):
    assert client.generic("POST", "/api/v1/reports/", headers={"Transfer-Encoding": "chunked"}).status_code == 411


@pytest.mark.urls(__name__)
def test_an_error_is_logged_with_its_place_and_without_the_name(client, transactional_db, caplog, monkeypatch):
    monkeypatch.setattr("django.core.handlers.exception.handle_uncaught_exception", lambda *_: HttpResponse(status=500))
    client.raise_request_exception = False
    client.get("/twice/Anker/?born=2012-02-29")
    [line] = [ImpersonalFormatter().format(record) for record in caplog.records if record.levelno == logging.ERROR]
    assert "500 GET /twice/<name>/" in line
    assert "in register_twice" in line
    assert line.endswith("IntegrityError")
    assert "Anker" not in line
    assert "2012" not in line
