"""Nothing public gives a withheld or erased person away, whichever address is asked and however a text spells them."""

import html
import io
import re
import zipfile

import pytest
from django.apps import apps
from django.db import models

from elobook.formats.exports.registry import EXPORT_FORMATS
from elobook.operations.privacy.texts import PUBLIC, RENAMED_BY_HAND
from elobook.operations.privacy.traces import PRIVATE
from ledger.writing import writing
from players.models import Player
from players.names.index import reindex
from ratings.models import Revision
from tests.elobook.admin.players.test_privacy import confirm
from tests.elobook.whole_site.walking import Page, routes
from tournaments.models import Entry, Game, Tournament

SPELLINGS = "Frida M. Fjell (FIDE 1512345); М. И. Петрова; Мария Ивановна Петрова"
HIDDEN = re.compile("Frida|Fjell|1512345|Петров|Мария|Ивановна|М. И.|Petrov|Mari[iy]a", re.IGNORECASE)
# Views and filters that no link need lead to.
QUERIES = ("", "?edition=1", "?view=teams", "?view=matches", "?q=FIDE", "?search=FIDE", "?date=2025-02-10")


def free_texts(model):
    text_fields = (models.CharField, models.TextField)
    return [field.name for field in model._meta.fields if isinstance(field, text_fields) and not field.choices]


def text_of(response):
    data = response.getvalue()
    if data.startswith(b"PK"):
        with zipfile.ZipFile(io.BytesIO(data)) as workbook:
            data = b"".join(map(workbook.read, workbook.namelist()))
    return html.unescape(data.decode(errors="replace")) + data.decode("cp1251", "replace") + str(response.headers)


def crawl(site):
    """Each public route, each export, and all that their links lead to, by address."""
    client, found = site.client(), {}
    public = [site.address(route) for route in routes() if not route.startswith(("/admin/", "/api/v1/schema/"))]
    waiting = [address + query for address in public for query in QUERIES]
    waiting += [f"/api/v1/lists/standard/2025-02/?format={name}" for name in EXPORT_FORMATS]
    while waiting:
        if (address := waiting.pop()) not in found and not address.startswith(("/admin/", "/api/v1/schema/")):
            response = client.get(address, follow=True)
            found[address] = text_of(response)
            waiting += [link for link in Page(response).links if link.startswith("/") and "?" not in link]
    ids = [player.national_id for player in site.players]
    bodies = {"date": "2025-02-10", "entries": ids, "games": [{"white": ids[0], "black": ids[1]}]}
    for address in (address for address in public if address.startswith("/api/")):
        for names in (("date", "entries"), ("games",)):
            body = {"rate": "standard"} | {name: bodies[name] for name in names}
            found[f"POST {address} {names}"] = text_of(client.post(address, body, content_type="application/json"))
    return found


def test_no_public_answer_holds_a_hidden_person(site):
    frida, maria, _other = site.players
    with writing():
        Player.objects.filter(pk=frida.pk).update(name="Fjell, Frida", fide_id=1512345)
        Player.objects.filter(pk=maria.pk).update(name="Петрова, Мария")
        reindex([frida.pk, maria.pk])
        Entry.objects.filter(player=frida).update(fide_id=1512345)
        for model in (Tournament, Entry, Game):
            model.objects.update(**{name: f"{name}: {SPELLINGS}" for name in free_texts(model)})
        Tournament.objects.update(festival=site.rated)
        Revision.objects.update(reason=SPELLINGS)
    desk = site.client(site.officer)
    confirm(desk, f"/admin/players/{frida.pk}/erase/", national_id=frida.national_id, reason="Asked")
    confirm(desk, f"/admin/players/{maria.pk}/withhold/")

    found = crawl(site)
    assert {address: hidden[0] for address, text in found.items() if (hidden := HIDDEN.search(text))} == {}
    with_gaps = {address for address, text in found.items() if "[…] (FIDE […]); […]; […]" in text}
    assert {"/", "/tournaments/?q=FIDE", f"/api/v1/tournaments/{site.rated.pk}/"} <= with_gaps


@pytest.mark.parametrize("app", ["tournaments", "ratings", "players"])
def test_every_column_of_free_text_is_searched_by_an_erasure(app):
    """A new one belongs in PUBLIC or PRIVATE. Those named here hold no prose, or go with the person's own record."""
    others = {
        *("Player", "FormerName", "NameKey", "RememberedChoice", "Resemblance", "Award", "FideRating", "Federation"),
        *("Submission.digest", "SubmittedFile.names", "Revision.who"),
        *(model.__name__ for model in RENAMED_BY_HAND),
    }
    assert not [
        f"{model.__name__}.{name}"
        for model in apps.get_app_config(app).get_models()
        for name in free_texts(model)
        if name not in (*PUBLIC.get(model, ()), *PRIVATE.get(model, ()))
        and others.isdisjoint({model.__name__, f"{model.__name__}.{name}"})
    ]
