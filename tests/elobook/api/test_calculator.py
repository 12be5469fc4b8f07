import pytest

DRAW = {"opponent_rating": 1900, "score": 0.5}


@pytest.fixture
def calculate(db, client):
    def post(body, status=200):
        response = client.post("/api/v1/calculator/", body, "application/json")
        assert response.status_code == status, response.content
        return response.json()

    return post


def test_a_draw_against_a_player_100_higher_gains_2_8(calculate):
    answer = calculate({"rating": 1800, "games": [DRAW]})
    assert (answer["k"], answer["expected"], answer["change"], answer["new_rating"]) == (20, 0.36, 2.8, 1803)
    assert (answer["k_reason"]["code"], answer["games"][0]["verdict"]["code"]) == ("normal", "counted")
    assert [answer["performance"][way] for way in ("fide", "logistic", "linear")] == [1900] * 3


def test_a_null_rating_asks_for_a_first_rating(calculate):
    # Five draws against 1900 and two against 1800 average 1871.
    assert calculate({"rating": None, "games": [DRAW] * 5})["new_rating"] == 1871
    short = calculate({"rating": None, "games": [DRAW]})
    assert (short["new_rating"], short["first_rating"]["games_needed"]) == (None, 4)


def test_players_are_looked_up_on_the_list_of_the_date(federation, calculate):
    answer = calculate({"player": "P3", "date": "2025-01-20", "games": [{"opponent": "P1", "score": 1}]})
    assert (answer["rating"], answer["games"][0]["opponent_rating"], answer["change"]) == (1800, 2000, 15.2)


def test_in_rapid_a_standard_rating_is_a_seed_here_as_on_the_page(federation, calculate, client):
    answer = calculate(
        {"player": "P3", "rate": "rapid", "date": "2025-01-20", "games": [{"opponent": "P1", "score": 1}]}
    )
    # 1800 beats 2000, both with a seed's K: 40 x 0.76.
    assert (answer["rating"], answer["k_reason"]["code"], answer["change"]) == (1800, "seed", 30.4)
    assert answer["games"][0]["opponent"]["change"] == -30.4
    page = client.get("/calculator/?rating=P3&rate=rapid&date=2025-01-20&opponent=P1&score=1").text
    assert all(figure in page for figure in ("+30.40", "−30.40", "Played on a seed"))


@pytest.mark.parametrize(
    ("body", "parameter"),
    [
        ({"games": []}, "rating"),
        ({"rating": 1800, "games": [DRAW, DRAW | {"score": 0.7}]}, "games.1.score"),
        ({"rating": 1800, "games": [{"score": 1}]}, "games.0.opponent_rating"),
        ({"rating": 1800, "games": [DRAW] * 501}, "games"),
        ({"rating": 1800, "games": [], "K": 10}, "K"),
        ({"rating": 1800, "games": [], "method": "glicko"}, "method"),
        ({"player": "nobody", "games": []}, "player"),
        ([], "body"),
    ],
)
def test_a_wrong_field_is_named(calculate, body, parameter):
    assert [fault["parameter"] for fault in calculate(body, 400)["errors"]] == [parameter]


@pytest.mark.parametrize(("body", "status"), [("{", 400), ("[" * 100_000, 400), (" " * 2**21, 413)], ids=range(3))
def test_a_body_that_cannot_be_read_is_refused(calculate, body, status):
    assert calculate(body, status)["errors"] == []
