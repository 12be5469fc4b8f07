import csv
import datetime
import io

import pytest

from elobook.formats.exports.registry import COLUMNS, EXPORT_FORMATS
from players.clubs import move_to_clubs
from ratings.models import FormerLive
from ratings.storage import former_live
from tests.players.records import save_player
from tests.reading import correct_result

CURRENT = "/api/v1/lists/standard/current/"


def test_a_row_is_named_as_in_the_csv(federation, ask):
    answer = ask("lists/standard/2025-02/")
    assert (answer["next"], answer["list"]["month"], answer["list"]["edition"]) == (None, "2025-02", 1)
    row = answer["results"][0]
    assert list(row) == [*COLUMNS, "fide_rating", "revised"]
    assert list(row.values())[:10] == [1, "P1", "Anker, Anna", 1992, 20, 2, -8, False, "F", 1990]
    assert (row["federation"], row["club"], row["revised"]) == (None, "Rook", None)


@pytest.mark.parametrize(
    "query",
    [
        *("sex=X", "sex=", "sex=F&sex=M", "club=999", "club=rook", "club=", "region=Atlantis", "region=%00"),
        *("max_age=-1", "inactive=yes", "edition=2", "edition=0", "format=pdf", "page_size=1001", "clb=1"),
        *("cursor=abc", "cursor=1.24301.1.1.1", "cursor=0.24301.9.1.1", "cursor=0.24301.0.1.1"),
    ],
)
def test_a_wrong_parameter_is_named(federation, ask, query):
    refusal = ask(f"lists/standard/current/?{query}", 400)
    assert [fault["parameter"] for fault in refusal["errors"]] == [query.partition("=")[0]]


@pytest.mark.parametrize(
    "path",
    [
        "lists/bullet/current/",
        "lists/standard/2031-01/",
        "lists/standard/soon/",
        "players/P9/",
        "clubs/99999999999/",
        "x/",
    ],
)
def test_what_does_not_exist_is_a_404_of_the_same_shape(federation, ask, path):
    assert ask(path, 404).keys() == {"detail", "errors"}


def test_a_repeat_gets_304_without_reading_the_list(federation, client, django_assert_num_queries):
    tag = client.get(CURRENT)["ETag"]
    with django_assert_num_queries(1):
        repeat = client.get(CURRENT, headers={"If-None-Match": f"W/{tag}"})
    assert (repeat.status_code, repeat["ETag"]) == (304, tag)


def test_whatever_changes_an_answer_changes_its_etag(federation, registry, client, today):
    def alter(**details):
        vars(federation.anna).update(details)
        save_player(federation.anna, registry.by)

    registry.publish("2025-03")
    tag = client.get(CURRENT)["ETag"]
    for change in (
        lambda: correct_result(registry, federation.upset, "1-0"),
        lambda: alter(name="Berg, Anna"),
        lambda: alter(is_withheld=True),
        lambda: move_to_clubs({federation.anna.pk: "Knight"}, datetime.date(2025, 1, 5), registry.by),
        lambda: today("2025-03-01"),
        lambda: client.cookies.load({"django_language": "ru"}),
    ):
        change()
        response = client.get(CURRENT, headers={"If-None-Match": tag})
        assert response.status_code == 200
        tag = response["ETag"]


def test_a_page_takes_a_few_queries(client, federation, django_assert_max_num_queries):
    with django_assert_max_num_queries(7):
        client.get("/api/v1/lists/standard/current/")


def test_the_pages_of_an_upcoming_list_go_on_when_it_comes_into_force(federation, registry, ask, today):
    today("2025-01-31")
    first = ask("lists/standard/upcoming/?page_size=2")
    today("2025-02-01")
    correct_result(registry, federation.upset, "1-0")
    rest = ask(first["next"])
    assert [row["rating"] for row in first["results"] + rest["results"]] == [1992, 1890, 1890, 1818]


@pytest.mark.parametrize("before_page", [1, 2, 3])
def test_live_pages_stay_on_the_ratings_of_the_first(federation, registry, ask, today, before_page):
    def upheaval():
        for _game in range(6):
            registry.play(federation.dora, federation.anna, "1-0", registry.tournament("2025-02-10"))
        correct_result(registry, federation.upset, "1-0")
        today("2025-03-01")
        registry.publish("2025-03")

    registry.play(federation.anna, federation.dora, "1-0", registry.tournament("2025-02-09"))
    whole = ask("lists/standard/live/?inactive=include")["results"]
    pages = [ask("lists/standard/live/?inactive=include&page_size=1")]
    while following := pages[-1]["next"]:
        if len(pages) == before_page:
            upheaval()
        pages.append(ask(following))
    assert [row for page in pages for row in page["results"]] == whole
    now = ask("lists/standard/live/?inactive=include")["results"]
    assert [row["id"] for row in now] != [row["id"] for row in whole]


def test_live_pages_refuse_to_go_on_once_their_ratings_are_no_longer_kept(federation, registry, ask, monkeypatch):
    monkeypatch.setattr(former_live, "MOST_KEPT", 1)
    registry.play(federation.dora, federation.anna, "1-0", registry.tournament("2025-02-10"))
    following = ask("lists/standard/live/?page_size=2")["next"]
    registry.play(federation.dora, federation.anna, "1-0", registry.tournament("2025-02-11"))
    assert ask(following, 409)["errors"][0]["parameter"] == "cursor"
    assert FormerLive.objects.count() == 1


def test_the_catalogue_pages_through_every_list_with_its_editions(federation, registry, ask):
    correct_result(registry, federation.upset, "1-0", "Reversed")
    first = ask("lists/?page_size=4")
    lists = first["results"] + ask(first["next"])["results"]
    assert [(each["month"], each["rate"]) for each in lists] == [
        (month, rate) for month in ("2025-02", "2025-01") for rate in ("standard", "rapid", "blitz")
    ]
    assert [(each["number"], each["reason"]) for each in lists[0]["editions"]] == [(1, None), (2, "Reversed")]


def test_a_csv_has_all_the_filtered_rows_whatever_the_page_size(federation, client):
    response = client.get(f"{CURRENT}?format=csv&page_size=1&sex=F")
    rows = csv.DictReader(io.StringIO(response.getvalue().decode("utf-8-sig")))
    assert [(row["rank"], row["id"], row["inactive"]) for row in rows] == [("1", "P1", "false"), ("2", "P4", "false")]
    assert (response.streaming, response["Content-Disposition"]) == (
        True,
        'attachment; filename="standard-2025-02-sex-f.csv"',
    )


@pytest.mark.parametrize("month", ["current", "live"])
def test_every_format_can_be_downloaded(federation, client, month):
    for name, export in EXPORT_FORMATS.items():
        response = client.get(f"/api/v1/lists/standard/{month}/?format={name}")
        assert response["Content-Type"] == export.content_type
        assert (b"PK" if export.extension == "xlsx" else b"Anker") in response.getvalue()


def test_reading_works_from_any_origin_and_sets_no_cookie(federation, client):
    response = client.get(CURRENT, headers={"Origin": "https://club.example", "Accept": "text/html"})
    assert (response["Access-Control-Allow-Origin"], response["Content-Type"]) == ("*", "application/json")
    assert not response.cookies


def test_too_many_requests_get_429_and_a_time_to_wait(db, client, settings, tmp_path, monkeypatch):
    settings.DATA_FOLDER, settings.RATE_LIMITS = tmp_path, {"read": 1}
    monkeypatch.setattr("elobook.serving.rate_limits.time", type("Clock", (), {"time": lambda: 45}))
    assert client.get("/api/v1/lists/").status_code == 200
    refused = client.get("/api/v1/lists/", headers={"X-Forwarded-For": "203.0.113.9"})
    assert (refused.status_code, refused["Retry-After"], refused.json()["errors"]) == (429, "15", [])
