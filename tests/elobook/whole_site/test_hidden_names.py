"""Nothing public gives a withheld or erased person away, whichever address is asked and however a text spells them."""

import datetime
import html
import io
import re
import zipfile
from urllib.parse import parse_qsl, quote, urlencode

import pytest
from django.apps import apps
from django.db import models

from elobook.formats.exports.registry import EXPORT_FORMATS, PAIRING_FORMATS
from elobook.operations.privacy.texts import PUBLIC
from elobook.operations.privacy.traces import PRIVATE
from ledger.writing import writing
from players.models import Player
from players.names.index import reindex
from ratings.models import FideHistory, FideRating, Revision
from tests.elobook.admin.players.test_privacy import confirm
from tests.elobook.whole_site.walking import Page, routes
from tournaments.models import Entry, Game, Tournament

SPELLINGS = "Frida M. Fjell (FIDE 1512345); М. И. Петрова; Мария Ивановна Петрова"
HIDDEN = re.compile("Frida|Fjell|1512345|Петров|Мария|Ивановна|М. И.|Petrov|Mari[iy]a", re.IGNORECASE)
NOT_CRAWLED = ("/admin/", "/api/v1/schema/")


def free_texts(model):
    text_fields = (models.CharField, models.TextField)
    return [field.name for field in model._meta.fields if isinstance(field, text_fields) and not field.choices]


def text_of(response):
    data = response.getvalue()
    if data.startswith(b"PK"):
        with zipfile.ZipFile(io.BytesIO(data)) as workbook:
            data = b"".join(map(workbook.read, (name for name in workbook.namelist() if name.startswith("xl/"))))
    headers = [response.get(name, "") for name in ("Content-Disposition", "Location", "Link")]
    return html.unescape(data.decode(errors="replace")) + data.decode("cp1251", "replace") + str(headers)


def unlinked(ids):
    """Routes with the queries that they need, or that no link leads to."""
    player = "/api/v1/players/<national_id>"
    return [
        ("/compare/", {"player": ids}),
        ("/tournaments/", {"q": "FIDE"}),
        ("/api/v1/tournaments/", {"search": "FIDE"}),
        ("/api/v1/lists/<rate>/<month>/", {"edition": 1}),
        ("/api/v1/lists/<rate>/<month>/", {"max_age": 12}),
        (f"{player}/calculations/<rate>/<month>/", {"edition": 1}),
        (f"{player}/rating/", {"date": "2025-02-10"}),
        (f"{player}/head-to-head/", {"opponent": ids[1]}),
    ]


def kind_of(address):
    """Filters combine without end, so of a page's many queries one of each kind is followed."""
    path, _mark, query = address.partition("?")
    asked = dict(parse_qsl(query))
    if "format" in asked:
        return asked["format"], "standard" in path
    return path, frozenset(asked), asked.get("view")


def crawl(site):
    """Each public route, each export, and all that their links lead to, by address."""
    client, found, seen = site.client(), {}, set()
    ids = [player.national_id for player in site.players]
    waiting = [site.address(route) for route in routes()]
    waiting += [f"/api/v1/lists/standard/2025-02/?format={name}" for name in EXPORT_FORMATS]
    waiting += [f"{site.address(route)}?{urlencode(query, doseq=True)}" for route, query in unlinked(ids)]
    while waiting:
        if (kind := kind_of(address := waiting.pop())) not in seen and not address.startswith(NOT_CRAWLED):
            seen.add(kind)
            response = client.get(address, follow=True)
            found[address] = text_of(response)
            waiting += [link for link in Page(response).links if link.startswith("/")]
    games = {"rate": "standard", "games": [{"white": ids[0], "black": ids[1]}]}
    found["forecasts"] = text_of(answered(client.post("/api/v1/forecasts/", games, "application/json")))
    return found | entry_lists(client, ids)


def entry_lists(client, entries):
    section = {"date": "2025-07-18", "rate": "standard", "max_age": 11}
    found = {}
    for name in ("json", *PAIRING_FORMATS):
        asked = section | {"format": name}
        page = client.post("/entry-list/", asked | {"entries": "\n".join(entries)})
        api = client.post("/api/v1/entry-lists/", asked | {"entries": entries}, "application/json")
        found[f"entry list as {name}"] = text_of(answered(page)) + text_of(answered(api))
    return found


def guesses(site, texts):
    """What someone learns who types each text wherever a player can be asked for."""
    client, other = site.client(), quote(site.players[2].national_id)
    asking = [
        *("/search/?q=", "/search/suggestions/?q=", "/api/v1/players/?search=", "/api/v1/players/?fide_ids="),
        *(
            f"/head-to-head/{other}/?opponent=",
            "/calculator/?rating=",
            "/tournaments/?q=",
            "/clubs/?q=",
            "/compare/?player=",
        ),
    ]
    addresses = [address + quote(text) for address in asking for text in texts]
    return {address: text_of(client.get(address)) for address in addresses} | entry_lists(client, texts)


def answered(response):
    assert response.status_code == 200
    return response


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


def test_no_public_answer_depends_on_a_birthday_or_on_who_a_withheld_player_is(site):
    """So neither can be worked out from an order of rows, an age on some day, or the answer to a guess."""
    hidden = site.players[0]
    typed = ["Aabel", "Aabel, Ada", "Aabell, Ada", "Zygmund, Zoe", "1512345", "Aabel, Ada (1512345)"]
    typed += ["Aabel, Ada (H1)", "Zygmund, Zoe (H1)", "Berg, Siri 2013-01-02", "Berg, Siri (31.12.2013)"]
    Player.objects.filter(pk=hidden.pk).update(national_id="H1", is_withheld=True)
    Player.objects.filter(pk=site.players[1].pk).update(name="Berg, Siri")
    hidden.refresh_from_db()

    def answers(birthday, name, fide_id, fide_rating):
        with writing():
            Player.objects.filter(birth_year=2013).update(birth_date=birthday)
            Player.objects.filter(pk=hidden.pk).update(name=name, fide_id=fide_id)
            Entry.objects.filter(player=hidden).update(fide_id=fide_id, fide_rating=fide_rating)
            FideRating(player=hidden, fide_id=fide_id, month=24300, standard=fide_rating).save()
            FideHistory.objects.create(player=hidden, fide_id=fide_id, month=24300, standard=fide_rating)
            reindex([player.pk for player in site.players])
        return crawl(site) | {f"guess: {address}": text for address, text in guesses(site, typed).items()}

    first = answers(datetime.date(2013, 1, 2), "Aabel, Ada", 1512345, 1777)
    second = answers(datetime.date(2013, 12, 31), "Zygmund, Zoe", 1598765, 2222)
    assert [address for address in first | second if first.get(address) != second.get(address)] == []


@pytest.mark.parametrize("app", ["tournaments", "ratings", "players"])
def test_every_column_of_free_text_is_searched_by_an_erasure(app):
    """A new one belongs in PUBLIC or PRIVATE. Those named here hold no prose, or go with the person's own record."""
    others = {
        *("Player", "FormerName", "NameKey", "RememberedChoice", "Resemblance", "Award", "FideRating", "Federation"),
        *("Submission.digest", "SubmittedFile.names", "Revision.who", "KnownHeader.key"),
        *("Club", "Ranking"),  # the officer is shown these, and renames them
    }
    assert not [
        f"{model.__name__}.{name}"
        for model in apps.get_app_config(app).get_models()
        for name in free_texts(model)
        if name not in (*PUBLIC.get(model, ()), *PRIVATE.get(model, ()))
        and others.isdisjoint({model.__name__, f"{model.__name__}.{name}"})
    ]
