"""Every form that writes is sent twice, as by a double click or a reload."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from elobook.accounts.roles import Role
from elobook.api.models import Token
from ledger.models import AuditEntry, Position
from tests.elobook.serving.test_busy import in_thread
from tests.elobook.staff import signed_in
from tests.elobook.whole_site.walking import routes, undone
from tournaments.models import Tournament

ONE_PAGE = {"csrfmiddlewaretoken": "of one page"}
NEW = {"name": "Cup", "start": "2025-01-10", "end": "2025-01-10", "rate": "0"}


def acts_once(site, client, form, depth=0):
    """The addresses of this form, or of those on the preview that it leads to, that wrote."""
    with undone():
        entries, stamp = AuditEntry.objects.count(), Position.read().stamp
        first = form.send(client, ONE_PAGE)
        if AuditEntry.objects.count() == entries:
            following = [one for one in site.forms_on(first) if one.method == "post"] if depth < 2 else []
            new = [one for one in following if one.values.keys() != form.values.keys()]
            return {action for one in new for action in acts_once(site, client, one, depth + 1)}
        assert Position.read().stamp != stamp, f"{form.action} would leave cached pages stale"
        with undone() as writes:
            second = form.send(client, ONE_PAGE)
        assert (writes, second.url) == ([], first.get("Location", form.action)), form.action
    return {form.action}


def test_every_form_that_writes_acts_once(site):
    client, tried, written = site.client(site.officer), set(), set()
    for route in [route for route in routes() if route.startswith("/admin/") and "password-reset" not in route]:
        for form in site.forms_on(client.get(site.address(route))):
            if form.method == "post" and form.action not in tried:
                tried.add(form.action)
                written |= acts_once(site, client, form)
    assert {"/admin/tournaments/new/", "/admin/tokens/", "/admin/players/new/", "/admin/publish/"} <= written
    assert len(written) > 15


def test_a_reload_leaves_the_token_or_password_that_was_shown(site):
    client, tokens = site.client(site.officer), Token.objects.count()
    reset = {"action": "give_new_password", "_selected_action": site.other.pk}
    token = {"name": "Program", "account": site.other.pk}
    for address, values in [("/admin/tokens/", token), ("/admin/auth/user/", reset)]:
        assert client.post(address, values | ONE_PAGE).status_code == 200
        site.other.refresh_from_db()
        password = site.other.password
        assert "shown only the first time" in client.post(address, values | ONE_PAGE, follow=True).text
        site.other.refresh_from_db()
        assert (Token.objects.count(), site.other.password) == (tokens + 1, password)


@pytest.mark.django_db(transaction=True)
def test_two_clicks_at_one_moment_make_one_tournament_and_a_new_page_another():
    officer = signed_in("officer", Role.OFFICER)
    with ThreadPoolExecutor() as pool:
        click = in_thread(lambda _: officer.post("/admin/tournaments/new/", NEW | ONE_PAGE).url)
        assert len(set(pool.map(click, range(2)))) == Tournament.objects.count() == 1
    officer.post("/admin/tournaments/new/", NEW | {"name": "Another", "csrfmiddlewaretoken": "of another page"})
    assert Tournament.objects.count() == 2
