import datetime
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.http import HttpRequest, StreamingHttpResponse
from django.test import Client
from django.utils import timezone, translation

from elobook.serving.cache import CacheMiddleware
from players.federation import save_federation
from players.models import Federation
from ratings.changes.amend import correct
from tests.elobook.whole_site.conftest import site  # noqa: F401
from tests.ratings.changes.test_correction import changing_game
from tests.registry import RESULTS

EXPORT = "/api/v1/lists/standard/current/?format=csv"
DOORS = ["/players/P1/", "/api/v1/players/P1/", EXPORT]


@pytest.fixture(autouse=True)
def _cache(settings):
    settings.CACHE_BYTES = 2**20
    yield
    translation.deactivate()


@pytest.fixture
def game(registry):
    game = registry.play(registry.player(1800, name="Anker, Rolf"), registry.player(1800), "1-0")
    registry.publish()
    return game


@pytest.mark.parametrize("address", DOORS)
def test_a_second_visit_costs_one_query_and_may_get_304(client, game, address, django_assert_num_queries):
    first = client.get(address)
    with django_assert_num_queries(1):
        second = client.get(address)
    assert (second.getvalue(), second["Content-Type"]) == (first.getvalue(), first["Content-Type"])
    assert (second["Cache-Control"], "Cookie" in second["Vary"]) == ("no-cache", True)
    # A proxy that compresses makes the tag a weak one.
    assert client.get(address, headers={"If-None-Match": f"W/{first['ETag']}"}).status_code == 304


@pytest.mark.parametrize("address", DOORS)
def test_a_correction_shows_at_once_in_every_worker(registry, game, address):
    workers = Client(), Client()
    before = [worker.get(address) for worker in workers]
    correct(changing_game(game, result=RESULTS["0-1"]), registry.by.because("Misread"))
    fresh = Client().get(address).getvalue()
    for worker, old in zip(workers, before, strict=True):
        assert worker.get(address, headers={"If-None-Match": old["ETag"]}).getvalue() == fresh != old.getvalue()


def test_midnight_brings_the_list_that_was_published_ahead(client, game, monkeypatch):
    for day, rating in (("2025-01-31", b"1800"), ("2025-02-01", b"1810")):
        monkeypatch.setattr(timezone, "localdate", lambda *_, day=day, **__: datetime.date.fromisoformat(day))
        assert rating in client.get(EXPORT).getvalue().splitlines()[1]


def test_a_new_name_for_the_federation_shows_at_once(client, registry, game, settings):
    tag = client.get("/")["ETag"]
    save_federation(Federation(pk=1, name="Atlantis Chess"), registry.by)
    renamed = client.get("/", headers={"If-None-Match": tag})
    assert "Atlantis Chess" in renamed.text
    settings.FEDERATION_NAME = "Lemuria Chess"
    assert "Lemuria Chess" in Client().get("/", headers={"If-None-Match": renamed["ETag"]}).text


def test_each_language_has_its_own_page(client, game, settings):
    assert '<html lang="en"' in client.get("/").text
    client.cookies[settings.LANGUAGE_COOKIE_NAME] = "ru"
    assert '<html lang="ru"' in client.get("/").text


def test_a_report_read_with_a_token_is_not_kept_for_a_stranger(site):  # noqa: F811
    client, address = site.client(site.arbiter), site.address("/api/v1/reports/<key>/")
    assert client.get(address).status_code == 200
    assert client.get(address, HTTP_AUTHORIZATION="").status_code == 401


def test_a_kept_roster_may_still_be_framed(site):  # noqa: F811
    client, address = site.client(), site.address("/api/v1/clubs/<key>/embed/")
    assert ["frame-ancestors" in client.get(address)["Content-Security-Policy"] for _ in range(2)] == [False, False]


def test_what_was_asked_for_least_lately_makes_room(client, game, settings):
    settings.CACHE_BYTES = len(Client().get("/players/P1/").content) * 3 // 2
    for address in ("/players/P1/", "/players/P2/"):
        client.get(address)
    assert [client.get(address).context is None for address in ("/players/P2/", "/players/P1/")] == [True, False]


def test_a_file_is_made_once_for_all_who_wait_and_a_fourth_file_is_refused(rf, monkeypatch):
    monkeypatch.setattr("elobook.serving.cache._tag", lambda request: request.path)
    monkeypatch.setattr(HttpRequest, "stamp", 1, raising=False)
    made, asked, may_finish = [], threading.Semaphore(0), threading.Event()

    def rows(name):
        may_finish.wait(60)
        made.append(name)
        yield name.encode()

    class Turnstile:
        lock = threading.Lock()

        def __enter__(self):
            asked.release()
            self.lock.acquire()

        def __exit__(self, *error):
            self.lock.release()

    door = CacheMiddleware(lambda request: StreamingHttpResponse(rows(request.path)))
    door._making_file = Turnstile()
    with ThreadPoolExecutor(4) as pool:
        answers = [pool.submit(door, rf.get(name)) for name in ("/a", "/b", "/c", "/a")]
        assert all(asked.acquire(timeout=60) for _ in answers)
        refused = door(rf.get("/d"))
        may_finish.set()
    assert (refused.status_code, refused["Retry-After"]) == (429, "5")
    assert [answer.result().getvalue() for answer in answers] == [b"/a", b"/b", b"/c", b"/a"]
    assert sorted(made) == ["/a", "/b", "/c"]


@pytest.mark.parametrize("address", ["/search/?q=Anker", "/search/suggestions/?q=An", "/calculator/", DOORS[1]])
def test_search_calculator_and_api_have_a_limit(client, game, settings, tmp_path, monkeypatch, address):
    monkeypatch.setattr("elobook.serving.rate_limits.time", type("Clock", (), {"time": lambda: 45}))
    settings.DATA_FOLDER, settings.RATE_LIMITS = tmp_path, {"read": 2}
    assert 429 not in [client.get(address).status_code for _ in range(2)]
    assert (client.get(address).status_code, client.get("/players/P1/").status_code) == (429, 200)
