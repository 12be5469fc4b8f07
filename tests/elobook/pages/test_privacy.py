import html
import io
import re
import zipfile
from urllib.parse import urldefrag, urljoin

from players.models import FormerName

# The day and month of 19 July 2013, as any language or format of the site might spell them.
BIRTHDAY = re.compile(r"07-19|(?<![\d.])19[./]07(?![\d%,])|7/19|20130719|19 (July?|июля)|July? 19", re.IGNORECASE)
WITHHELD = re.compile(r"Zwickl|Quirin|Formerly", re.IGNORECASE)


def unpacked(data):
    """A workbook's text is compressed."""
    if not data.startswith(b"PK"):
        return data
    with zipfile.ZipFile(io.BytesIO(data)) as workbook:
        return b"".join(map(workbook.read, workbook.namelist()))


def crawl(client, addresses):
    """Every public page and download that links lead to."""
    waiting, found = list(addresses), {}
    while waiting:
        if (address := waiting.pop()) in found or address.startswith(("/admin/", "/static/", "/api/v1/docs/")):
            continue
        response = client.get(address, follow=True)
        assert response.status_code == 200, address
        found[address] = text = unpacked(response.getvalue()).decode(errors="replace")
        links = (urldefrag(urljoin(address, html.unescape(link))).url for link in re.findall(r'href="(.*?)"', text))
        waiting += [link for link in links if link.startswith("/")]
    return found


def test_no_public_address_gives_a_birthday_or_a_withheld_name(client, federation):
    FormerName.objects.create(player=federation.hidden, name="Formerly, Known")
    federation.correct()
    hidden = federation.hidden.national_id
    unlinked = [
        *(f"/search/{kind}?q={hidden}" for kind in ("", "suggestions/")),
        f"/calculator/?rating={hidden}&opponent={hidden}&score=1",
        *(f"/api/v1/players/{hidden}/{part}" for part in ("", "history/", "games/")),
        *(f"/api/v1/{part}" for part in ("players/", "changes/", f"clubs/{federation.club.pk}/players/")),
        f"/api/v1/tournaments/{federation.winter.pk}/",
    ]
    found = crawl(client, ["/", *unlinked])
    assert "Name withheld" in found["/calculations/standard/2025-03/N/1/"]
    assert any("format=csv" in address for address in found)
    for address, text in found.items():
        # When a list was issued is no birthday, even on 19 July.
        text = re.sub(r"\b(?:(?!2013)\d{4}-07-19|19 July (?!2013)\d{4})", "", text)
        assert not BIRTHDAY.search(text), address
        assert not WITHHELD.search(text), address


def test_a_withheld_name_finds_nobody(client, read, federation):
    assert client.get("/search/suggestions/?q=Zwicklbauer").json() == {"players": []}
    assert "Nobody found" in read("/head-to-head/N/1/?opponent=Zwicklbauer")
    assert "Give a whole rating" in read("/calculator/?rating=Zwicklbauer")
