"""Junk in an address or a form gets a refusal. The test client raises whatever would be a 500."""

import pytest

from tests.elobook.whole_site.walking import PART, filled, routes, undone

HUGE = "9" * 30
JUNK = {
    "date": ("0001-01-01", "9999-12-31"),
    "month": ("0001-01", "9999-12"),
    "number": ("-1", HUGE),
    "text": ("a\0b", HUGE),
}


def test_an_address_that_names_nothing_is_refused(site):
    client = site.client(site.officer)
    # These lead on to a page that refuses, or say that the link is spent.
    lenient = ("/admin/auth/", "/admin/<app>", "/admin/password-reset/")
    for route in routes():
        for part in PART.findall(route):
            junk = {"month": "9999-12", "national_id": "a\0b"}.get(part, HUGE)
            response = client.get(filled(route, site.parts(route) | {part: junk}))
            assert 400 <= response.status_code < 500 or route.startswith(lenient), (route, part)


def test_junk_in_any_date_or_number_and_in_all_texts_is_no_fault_of_the_server(site):
    client, tried = site.client(site.officer), set()
    for route in routes():
        for form in site.forms_on(client.get(site.address(route))) if not route.startswith("/api/") else ():
            if (fields := tuple(form.kinds)) in tried:
                continue
            tried.add(fields)
            limited = {name: kind for name, kind in form.kinds.items() if kind in JUNK and kind != "text"}
            changes = [{name: JUNK[kind][-1]} for name, kind in limited.items()]
            changes.append({name: JUNK[kind][0] for name, kind in limited.items()})
            changes += [dict.fromkeys(form.kinds.keys() - limited, junk) for junk in JUNK["text"]]
            for change in filter(None, changes):
                with undone():
                    assert form.send(client, change).status_code < 500
    assert len(tried) > 30


@pytest.mark.parametrize("rating", ["-1", "4000", HUGE])
def test_a_new_players_adopted_rating_is_checked(site, rating):
    sent = {"new-name": "Eng, Tor", "new-adopted_rating": rating}
    response = site.client(site.officer).post(site.address("/admin/tournaments/<key>/players/"), sent)
    assert list(response.context["register"].errors) == ["adopted_rating"]
