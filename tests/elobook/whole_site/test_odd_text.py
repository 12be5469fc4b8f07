"""Markup, quotes, formulas and control characters stay text wherever they are shown."""

import csv
import io
import zipfile
from xml.etree import ElementTree

from elobook.formats.exports.registry import EXPORT_FORMATS
from players.models import Club, Membership
from ratings.statistics.update import update_statistics
from tests.elobook.whole_site.conftest import MARKUP, ODD
from tests.elobook.whole_site.walking import Page, routes, undone


def faults_of(response):
    if any(character < " " for _name, value in response.items() for character in value):
        yield "a control character in a header"
    if any(tag == "xss" or "xss" in attributes for tag, attributes in Page(response).elements):
        yield "markup"


def test_every_page_and_what_its_forms_answer_keeps_odd_text_as_text(site):
    client, faults, showing = site.client(site.officer), [], set()
    more = [
        f"/admin/tournaments/{site.rated.pk}/withdraw/",
        f"/admin/games/{site.rated_game.pk}/",
        f"/admin/audit/tournament/{site.rated.pk}/",
        *(f"/{page}/?q=xss" for page in ("search", "tournaments", "admin/players")),
    ]
    for address in [*map(site.address, set(routes()) - {"/api/v1/schema/"}), *more]:
        responses = [client.get(address)]
        for form in site.forms_on(responses[0]):
            with undone():
                responses.append(form.send(client, follow=True))
        faults += [(address, fault) for response in responses for fault in faults_of(response)]
        if b"&lt;xss" in responses[0].getvalue():
            showing.add(address)
    assert not faults
    assert {"/", "/admin/audit/", "/lists/standard/2025-02/", *more} <= showing


def test_a_chart_keeps_a_clubs_odd_name_as_text(client, registry):
    for number in range(2):
        club = Club.objects.create(name=f"{ODD} {number}")
        Membership.objects.bulk_create(Membership(club=club, player=registry.player(1800)) for _ in range(5))
    registry.publish("2025-01")
    update_statistics()
    response = client.get("/statistics/")
    assert "&lt;xss" in response.text
    assert not list(faults_of(response))


def test_a_link_to_a_player_with_an_odd_id_leads_there(site):
    client = site.client()
    links = [link for link in Page(client.get("/lists/standard/2025-02/")).links if link.startswith("/players/")]
    assert [client.get(link).status_code for link in links] == [200] * 3


def test_no_export_holds_a_formula_or_breaks_its_format(site):
    client = site.client()
    for name, export in EXPORT_FORMATS.items():
        data = client.get("/api/v1/lists/standard/2025-02/", {"format": name}).getvalue()
        lines = 6 if export.is_for_pairing else 4  # a header, three rated members and two unrated
        if export.extension == "csv":
            rows = list(csv.reader(io.StringIO(data.decode("utf-8-sig"), newline="")))
            assert len(rows) == lines, name
            assert not [cell for row in rows for cell in row if cell.startswith("=")], name
        elif export.extension == "xlsx":
            cells = ElementTree.fromstring(zipfile.ZipFile(io.BytesIO(data)).read("xl/worksheets/sheet1.xml"))
            assert cells.findall(".//{*}c")
            assert not cells.findall(".//{*}f")
        else:
            assert len(data.decode().splitlines()) == lines, name


def test_odd_text_adds_no_line_to_a_trf(site):
    lines = site.client(site.officer).get(site.address("/admin/tournaments/<key>/trf/")).text.splitlines()
    assert len([line for line in lines if line.startswith("001")]) == 3
    assert not [line for line in lines if line.startswith("X-Odd")]


def test_odd_text_adds_no_header_to_a_mail(site, settings, mailoutbox, django_capture_on_commit_callbacks):
    settings.MAIL_IS_SET_UP = True
    with django_capture_on_commit_callbacks(execute=True):
        site.client(site.officer).post(site.address("/admin/tournaments/<key>/send-back/"), {"note": ODD})
    [mail] = [mail.message() for mail in mailoutbox]
    assert "X-Odd" not in mail
    assert MARKUP in mailoutbox[0].subject
    assert mail.get_content_type() == "text/plain"
