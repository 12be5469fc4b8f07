import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from elobook.operations.players.merge import merge
from players.models import Player
from ratings.changes.amend import correct
from tests.players.records import register_players, save_player
from tests.reading import correct_result


def every_path(federation):
    below = ("", "history/", "games/", "live/", "tournaments/", "results/", "rating/?date=2025-02-01")
    below += ("calculations/standard/2025-02/", "head-to-head/?opponent=P1")
    return [
        *(f"players/{each}/{path}" for each in ("P1", "P3") for path in below),
        *("lists/standard/current/", "lists/standard/live/", "lists/standard/current/?format=csv", "overview/"),
        *("players/", "players/?search=anker", "players/?ids=P1", "players/?fide_ids=111111", "changes/"),
        *("tournaments/", f"tournaments/{federation.winter.pk}/", "clubs/"),
        *(f"clubs/{federation.rook.pk}/{path}" for path in ("", "players/", "embed/")),
    ]


def test_no_answer_holds_a_birthday_or_a_withheld_name(federation, registry, client):
    def everything():
        responses = [client.get(f"/api/v1/{path}") for path in every_path(federation)]
        assert {response.status_code for response in responses} == {200}
        return b"".join(response.getvalue() for response in responses)

    assert b"Anker" in (text := everything())
    assert b"07-23" not in text
    federation.anna.is_withheld = True
    save_player(federation.anna, registry.by)
    assert b"Anker" not in (text := everything())
    assert b"111111" not in text


def test_no_answer_takes_more_queries_for_more_players_and_games(federation, registry, client):
    def counts():
        found = {}
        for path in every_path(federation):
            with CaptureQueriesContext(connection) as queries:
                client.get(f"/api/v1/{path}").getvalue()
            found[path] = len(queries)
        return found

    def play_on():
        for player in (federation.anna, federation.carl):
            registry.play(player, registry.player(1700, month="2025-03"), "1-0", registry.tournament("2025-02-10"))

    counts()  # an edition's ranks are read only once
    play_on()
    before = counts()
    play_on()
    assert counts() == before


def test_500_players_come_in_one_call_in_the_order_asked(registry, ask, django_assert_max_num_queries):
    register_players([Player(name=f"Made, Up{n}", national_id=f"N{n}", fide_id=n + 1) for n in range(500)], registry.by)
    wanted = [f"N{n}" for n in reversed(range(500))]
    with django_assert_max_num_queries(7):
        answer = ask(f"players/?ids=nobody,{','.join(wanted)}")
    assert ([player["id"] for player in answer["results"]], answer["next"]) == (wanted, None)
    assert [player["id"] for player in ask("players/?fide_ids=3, 1")["results"]] == ["N2", "N0"]


@pytest.mark.parametrize(
    ("path", "parameter"),
    [
        ("?fide_ids=P1", "fide_ids"),
        ("?ids=", "ids"),
        ("?search=a&ids=P1", "ids"),
        ("P1/games/?opponent=P9", "opponent"),
        ("P1/games/?tournament=99", "tournament"),
        ("P1/rating/?date=1.2.2025", "date"),
        ("P1/history/?rate=bullet", "rate"),
    ],
)
def test_a_wrong_parameter_is_named(federation, ask, path, parameter):
    assert ask(f"players/{path}", 400)["errors"][0]["parameter"] == parameter


def test_a_roster_has_all_three_ratings_and_null_for_the_unrated(federation, ask):
    members = ask(f"clubs/{federation.rook.pk}/players/")["results"]
    official = [[ratings["official"] for ratings in member["ratings"].values()] for member in members]
    assert official == [[1992, None, None], [1818, None, None], [None, None, None]]
    first = ask(f"clubs/{federation.rook.pk}/players/?page_size=2")
    assert first["results"] + ask(first["next"])["results"] == members


def test_the_rating_on_a_date_is_given_both_ways(federation, registry, ask):
    correct_result(registry, federation.upset, "1-0", "Reversed")
    found = ask("players/P1/rating/?date=2025-02-10")
    assert (found["month"], found["rating"], found["first_published"]) == ("2025-02", 2012, 1992)
    assert found["revised"]["reason"] == "Reversed"


def test_a_merged_id_redirects_and_the_feed_says_so(federation, registry, client, ask):
    double = registry.player(name="Anker, A.", national_id="2025/7")
    assert ask("players/2025/7/")["name"] == "Anker, A."
    seen = ask("changes/")["results"][-1]["cursor"]
    correct(lambda by: merge(federation.anna, double, by), registry.by.because("One person"))
    moved = client.get("/api/v1/players/2025/7/history/?rate=rapid")
    assert (moved.status_code, moved["Location"]) == (302, "/api/v1/players/P1/history/?rate=rapid")
    assert [player["id"] for player in ask("players/?ids=2025/7")["results"]] == ["P1"]
    [change] = ask(f"changes/?since={seen}")["results"]
    assert (change["kind"], change["keep"], change["drop"]) == ("merge", "P1", "2025/7")


def test_in_an_edition_from_before_a_merge_each_record_has_its_own_calculation(registry, client):
    keep, drop = registry.player(1800, k=20), registry.player(1600, k=20)
    registry.play(keep, registry.player(1800), "1-0")
    registry.play(drop, registry.player(1600), "0-1")
    registry.publish()
    correct(lambda by: merge(keep, drop, by), registry.by.because("One person"))
    api, page = "/api/v1/players/{}/calculations/standard/2025-02/", "/calculations/standard/2025-02/{}/"
    assert [client.get(api.format(one) + "?edition=1").json()["rating"] for one in ("P1", "P2")] == [1810, 1590]
    shown = client.get(page.format("P2") + "?edition=1").text
    assert ("<b>1590</b>" in shown, "the id P2, which has since been merged" in shown) == (True, True)
    for address in (api, page, f"{api}?edition=2", f"{page}?edition=2"):
        assert client.get(address.format("P2")).url == address.format("P1")


def test_the_feed_pages_from_the_start(federation, ask):
    first = ask("changes/?page_size=4")
    changes = first["results"] + ask(first["next"])["results"]
    assert sorted((each["month"], each["rate"]) for each in changes) == [
        (month, rate) for month in ("2025-01", "2025-02") for rate in ("blitz", "rapid", "standard")
    ]


def test_only_the_embedded_roster_may_be_framed_and_names_stay_text(federation, client):
    Player.objects.filter(pk=federation.anna.pk).update(name="<b>Anker</b>")
    framed, other = (client.get(f"/api/v1/clubs/{federation.rook.pk}/{path}") for path in ("embed/", "players/"))
    assert ("X-Frame-Options" in framed, "X-Frame-Options" in other) == (False, True)
    assert "frame-ancestors" not in framed["Content-Security-Policy"]
    assert "&lt;b&gt;Anker&lt;/b&gt;</a></th><td>1992</td>" in framed.text
