import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest
from django.db import connection
from django.test import Client

from elobook.accounts.roles import Role
from elobook.api.tokens import issue_token
from ledger.lock import waiting_at_most
from ledger.models import Position
from ledger.writing import writing
from players.models import Club
from tests.elobook.staff import signed_in
from tests.elobook.whole_site.walking import Page, posted

pytestmark = pytest.mark.django_db(transaction=True)


def in_thread(work):
    def run(*arguments):
        try:
            return work(*arguments)
        finally:
            connection.close()

    return run


@contextmanager
def long_change():
    begun, ended = threading.Event(), threading.Event()

    def hold():
        with writing():
            begun.set()
            ended.wait(60)

    with ThreadPoolExecutor() as pool:
        pool.submit(in_thread(hold))
        begun.wait(60)
        try:
            yield
        finally:
            ended.set()


def test_a_form_that_meets_a_long_change_is_kept_and_can_be_sent_again(settings):
    settings.SECONDS_FOR_LOCK = 0.1
    officer = signed_in("officer", Role.OFFICER)
    [form] = [one for one in Page(officer.get("/admin/tournaments/new/")).forms if "name" in one.values]
    with long_change():
        busy = form.send(officer, {"name": 'Rooks "&" Pawns', "start": "2025-01-10", "end": "2025-01-10"})
        assert (busy.status_code, officer.get("/health/").status_code) == (503, 200)
    [kept] = [one for one in Page(busy).forms if "name" in one.values]
    assert "Rooks &quot;&amp;&quot; Pawns" in kept.send(officer, follow=True).text


def test_a_report_sent_to_the_api_during_a_long_change_is_told_when_to_try_again(settings, registry):
    settings.SECONDS_FOR_LOCK = 0.1
    secret = issue_token(signed_in("arbiter", Role.ARBITER).user, "Program", registry.by)
    sheet = posted({"file": ("cup.csv", b"tournament,date,white,black,result\nCup,2025-01-05,Anker,Berg,1-0\n")})
    with long_change():
        busy = Client().post("/api/v1/reports/", sheet, headers={"Authorization": f"Bearer {secret}"})
    assert (busy.status_code, busy["Retry-After"], "Nothing is stored" in busy.json()["detail"]) == (503, "10", True)


def test_a_queue_that_moves_is_waited_for_beyond_the_patience():
    def save(number):
        with waiting_at_most(2), writing():
            Club.objects.create(name=f"Club {number}")
            time.sleep(0.2)

    with ThreadPoolExecutor(14) as pool:
        list(pool.map(in_thread(save), range(14)))
    assert (Club.objects.count(), Position.read().counter) == (14, 14)
