import html
import re


def test_a_clubs_page_gives_its_webmaster_addresses_that_work(client, federation):
    section = html.unescape(client.get(f"/clubs/{federation.club.pk}/").text.partition('id="webmaster"')[2])
    [framed] = re.findall(r'<textarea[^>]*><iframe src="(http://testserver/[^"]+)"', section)
    assert "Anker, Rolf" in client.get(framed).text
    [roster] = re.findall(r'href="([^"]+/players/)"', section)
    assert len(client.get(roster).json()["results"]) == 3
    download = re.findall(r'href="([^"]+format=csv)"', section)[0]
    listed = client.get(download).getvalue().decode()
    assert ("Anker" in listed, "Dahl" in listed) == (True, False)
