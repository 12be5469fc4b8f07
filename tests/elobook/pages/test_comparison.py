import re


def charted(response):
    """Each line's name and its last point."""
    lines = re.findall(r'<g [^>]*data-name="([^"]*)">(.*?)</g>', response.text)
    return {name: re.findall("<title>(.*?)</title>", points)[-1] for name, points in lines}


def test_players_stand_on_one_chart(client, federation):
    response = client.get("/compare/", {"player": ["N/1", "anna berg", "Anker, Rolf #N/1", "P4"]})
    assert charted(response) == {
        "Anker, Rolf": "February 2025: 1804",
        "Берг, Анна": "February 2025: 1887",
        # A junior's K of 40 times 0.11, for the win against Dahl.
        "Name withheld": "February 2025: 1704",
    }
    assert "?rate=standard&amp;player=P2&amp;player=P4" in response.text


def test_an_unsure_name_is_asked_about_and_a_withheld_one_finds_nobody(read, federation):
    assert "Ankre : Which player do you mean? Anker, Rolf" in read("/compare/?player=P2&player=Ankre")
    assert "Zwicklbauer : Nobody found" in read("/compare/?player=Zwicklbauer")


def test_six_players_are_refused(read):
    assert "at most 5 players" in read("/compare/", 400, query_params={"player": list("abcdef")})
