"""Who may do what. A route that is not in the table fails the first test."""

import pytest
from django.contrib.auth.models import User
from django_otp.plugins.otp_totp.models import TOTPDevice

from elobook.accounts.operations import revoke_tokens
from tests.elobook.whole_site.walking import posted, routes, undone

TABLE = {
    "anyone": """
        / /health/ /language/ /search/ /search/suggestions/ /calculator/ /compare/ /statistics/ /rules/
        /players/<national_id>/ /history/<national_id>/ /results/<national_id>/ /games/<national_id>/
        /head-to-head/<national_id>/ /calculations/<rate>/<month>/<national_id>/
        /rankings/<slug>/ /api/v1/rankings/ /api/v1/rankings/<slug>/ /api/v1/players/<national_id>/ranks/
        /lists/ /lists/<rate>/<month>/ /tournaments/ /tournaments/<key>/ /clubs/ /clubs/<key>/

        /api/v1/ /api/v1/docs/ /api/v1/schema/ /api/v1/overview/ /api/v1/changes/ /api/v1/statistics/
        /entry-list/ /api/v1/entry-lists/
        /api/v1/calculator/ /api/v1/lists/ /api/v1/lists/<rate>/<month>/ /api/v1/tournaments/ /api/v1/tournaments/<key>/
        /api/v1/clubs/ /api/v1/clubs/<key>/ /api/v1/clubs/<key>/players/ /api/v1/clubs/<key>/embed/
        /api/v1/players/ /api/v1/players/<national_id>/ /api/v1/players/<national_id>/history/
        /api/v1/players/<national_id>/rating/ /api/v1/players/<national_id>/games/ /api/v1/players/<national_id>/live/
        /api/v1/players/<national_id>/tournaments/ /api/v1/players/<national_id>/range/
        /api/v1/players/<national_id>/results/ /api/v1/players/<national_id>/head-to-head/
        /api/v1/players/<national_id>/calculations/<rate>/<month>/ /api/v1/forecasts/

        /admin/login/ /admin/password-reset/ /admin/password-reset/sent/ /admin/password-reset/done/
        /admin/password-reset/<uidb64>/<token>/
    """,
    "staff": """
        /admin/ /admin/auth/ /admin/logout/ /admin/jsi18n/ /admin/second-factor/
        /admin/password_change/ /admin/password_change/done/ /admin/tokens/ /admin/find-players/
        /admin/tournaments/ /admin/tournaments/new/ /admin/reports/ /admin/reports/upload/ /api/v1/reports/
    """,
    "owner": """
        /admin/tournaments/<key>/ /admin/tournaments/<key>/details/ /admin/tournaments/<key>/trf/
        /admin/tournaments/<key>/players/ /admin/tournaments/<key>/round-robin/
        /admin/tournaments/<key>/rounds/<number>/ /admin/tournaments/<key>/submit/ /admin/tournaments/<key>/delete/
        /admin/tournaments/<key>/rounds/<number>/match/
        /admin/tournaments/<key>/for-fide/ /admin/entries/<key>/ /admin/games/<key>/ /admin/tokens/<key>/revoke/
        /admin/reports/<key>/ /admin/reports/<key>/again/ /admin/reports/<key>/files/<file>/ /api/v1/reports/<key>/
    """,
    "officer": """
        /admin/tournaments/<key>/approve/ /admin/tournaments/<key>/send-back/ /admin/tournaments/<key>/withdraw/
        /admin/tournaments/<key>/reinstate/ /admin/publish/ /admin/what-if/ /admin/games-abroad/ /admin/organisers/
        /admin/reports/<key>/approve/ /admin/reports/<key>/send-back/ /admin/reports/replacing/<key>/

        /admin/players/ /admin/players/new/ /admin/players/<key>/ /admin/players/<key>/delete/
        /admin/players/<key>/withhold/ /admin/players/<key>/export/ /admin/players/<key>/erase/
        /admin/players/<key>/move/ /admin/players/<key>/memberships/new/ /admin/players/<key>/memberships/<part>/
        /admin/players/<key>/memberships/<part>/delete/ /admin/players/<key>/opening-ratings/new/
        /admin/players/<key>/opening-ratings/<part>/ /admin/players/<key>/opening-ratings/<part>/delete/
        /admin/doubles/ /admin/duplicates/ /admin/duplicates/merge/ /admin/players/<key>/unmerge/
        /admin/players/<key>/licences/new/ /admin/players/<key>/licences/<part>/ /admin/players/<key>/awards/new/
        /admin/players/<key>/licences/<part>/delete/ /admin/players/<key>/awards/<part>/
        /admin/players/<key>/awards/<part>/delete/ /admin/moving-in/federation/
        /admin/rankings/ /admin/rankings/new/ /admin/rankings/<key>/ /admin/rankings/<key>/delete/
        /admin/clubs/ /admin/clubs/new/ /admin/clubs/<key>/ /admin/clubs/<key>/delete/
        /admin/underrated/ /admin/audit/ /admin/audit/<kind>/<key>/ /admin/<app>/<kind>/<key>/history/

        /admin/moving-in/ /admin/moving-in/members/ /admin/moving-in/opening-ratings/ /admin/moving-in/past-list/
        /admin/moving-in/fide/ /admin/moving-in/house-rules/ /admin/moving-in/house-rules/<key>/
        /admin/moving-in/house-rules/example/ /admin/moving-in/house-rules/trial/
        /admin/moving-in/opening-ratings/<month>/<rate>/remove/
        /admin/moving-in/archive/ /admin/moving-in/archive/<month>/<rate>/remove/

        /admin/auth/user/ /admin/auth/user/add/ /admin/auth/user/<object_id>/change/
        /admin/auth/user/<object_id>/history/
    """,
    "nobody": """
        /admin/auth/user/<object_id>/delete/ /admin/autocomplete/ /admin/<url>
    """,
}
WHO_MAY = {route: who for who, listed in TABLE.items() for route in listed.split()}
# It only leads on to the account's page.
WHO_MAY["/admin/auth/user/<object_id>/"] = "staff"
OPEN_TO = {
    "visitor": {"anyone"},
    "other": {"anyone", "staff"},
    "arbiter": {"anyone", "staff", "owner"},
    "officer": {"anyone", "staff", "owner", "officer"},
}
METHODS = ("get", "head", "options", "put", "patch", "delete", "post")


def is_refused(response):
    return response.status_code in (401, 403, 404) or response.get("Location", "").startswith("/admin/login/")


def ask(client, method, address, *data):
    """The response, and the statements that wrote. The client keeps its session."""
    cookies = client.cookies.copy()
    with undone() as writes:
        response = getattr(client, method)(address, *data)
    client.cookies.update(cookies)
    return response, writes


def test_the_table_has_every_route_and_no_other():
    assert set(routes()) == set(WHO_MAY)


def test_each_role_reaches_what_the_table_says_and_only_an_admitted_post_writes(site):
    clients = {role: site.client(getattr(site, role, None)) for role in reversed(OPEN_TO)}
    faults = []
    for route, who in WHO_MAY.items():
        address = site.address(route)
        # What the officer's page would send, so that a missing guard would let something be stored.
        forms = [] if who == "anyone" else site.forms_on(ask(clients["officer"], "get", address)[0])
        sent = next((form.values for form in forms if form.action == address), {})
        for role, client in clients.items():
            may = who in OPEN_TO[role]
            is_least_admitted = may and role == next(one for one in OPEN_TO if who in OPEN_TO[one])
            for method in METHODS if is_least_admitted or not may else ("get",):
                response, writes = ask(client, method, address, *([posted(sent)] if method == "post" else []))
                is_signing_out = route == "/admin/logout/" and not may
                if response.status_code != 405 and is_refused(response) == may and not is_signing_out:
                    faults.append(f"{role}: {method} {route} gives {response.status_code}")
                if writes and not (may and method == "post"):
                    faults.append(f"{role}: {method} {route} writes")
    assert not faults, "\n".join(faults)


def test_a_required_second_factor_guards_every_screen(site, settings):
    settings.REQUIRE_TOTP = True
    without_an_app, without_the_code = site.client(site.officer), site.client(site.arbiter)
    TOTPDevice.objects.create(user=site.arbiter)
    for route, who in WHO_MAY.items():
        if route.startswith("/admin/") and who != "anyone" and route != "/admin/logout/":
            address = site.address(route)
            assert without_the_code.post(address).url.startswith("/admin/login/"), route
            if route not in ("/admin/second-factor/", "/admin/jsi18n/"):
                assert without_an_app.post(address).url == "/admin/second-factor/", route


@pytest.mark.parametrize("closing", ["revoked", "inactive", "without a role"])
def test_a_token_ends_with_its_revocation_or_its_account(site, closing):
    client, address = site.client(site.arbiter), site.address("/api/v1/reports/<key>/")
    assert client.get(address).status_code == 200
    if closing == "revoked":
        revoke_tokens(site.by, site.arbiter.api_tokens.all())
    elif closing == "inactive":
        User.objects.filter(pk=site.arbiter.pk).update(is_active=False)
    else:
        site.arbiter.groups.clear()
    response, writes = ask(client, "post", "/api/v1/reports/", posted({"file": ("a.csv", site.games_sheet("Cup"))}))
    assert (client.get(address).status_code, response.status_code, writes) == (401, 401, [])


def test_a_session_does_not_open_the_api_nor_a_token_the_admin_and_a_form_needs_its_csrf_token(site):
    client = site.client(site.officer, enforce_csrf_checks=True)
    for route, who in WHO_MAY.items():
        if route.startswith("/admin/") and who not in ("anyone", "nobody"):
            assert client.post(site.address(route)).status_code == 403, route
    assert client.post("/api/v1/reports/", HTTP_AUTHORIZATION="").status_code == 401
    client.logout()
    assert is_refused(client.get("/admin/"))
