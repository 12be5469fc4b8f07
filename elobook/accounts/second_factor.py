"""The page on which a member of staff sets up or removes an authenticator app."""

from base64 import b32encode
from textwrap import wrap
from typing import Any

import django_otp
from django import forms
from django.conf import settings
from django.contrib import admin, messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext_lazy as _
from django_otp.oath import TOTP
from django_otp.plugins.otp_totp.models import TOTPDevice

from elobook.accounts.operations import add_second_factor, remove_second_factor
from elobook.accounts.roles import actor_of
from elobook.accounts.sign_in import WRONG_CODE, CodeField, device_that_accepts, has_second_factor
from players.federation import own_federation


class CodeForm(forms.Form):
    code = CodeField(label=_("Code"))


def second_factor(request: HttpRequest) -> HttpResponse:
    user: Any = request.user
    offer = None if has_second_factor(user) else _offer(request)
    form = CodeForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        code = form.cleaned_data["code"]
        if offer and _accepts(offer, code):
            add_second_factor(actor_of(request), offer)
            django_otp.login(request, offer)
            request.session.cycle_key()
            messages.success(request, _("From now on, signing in also takes a code from your app."))
            return redirect("admin:index")
        if not offer and device_that_accepts(request, user, code):
            remove_second_factor(actor_of(request), user)
            messages.success(request, _("Your authenticator app is removed."))
            return redirect("admin:second_factor")
        form.add_error("code", WRONG_CODE)
    context = {"title": _("Two-step sign-in"), "form": form, "is_required": settings.REQUIRE_TOTP}
    if offer:
        import segno

        context["picture"] = segno.make(offer.config_url).svg_data_uri(scale=5, light="white")
        context["key"] = " ".join(wrap(b32encode(offer.bin_key).decode(), 4))
    return render(request, "accounts/second_factor.html", admin.site.each_context(request) | context)


def issuer() -> str:
    """What the authenticator app calls this site."""
    return own_federation().name + (" (demo)" if settings.IS_DEMO else "")


def _offer(request: HttpRequest) -> TOTPDevice:
    """The key follows from the session and the site's secret, so showing it stores nothing."""
    key = salted_hmac("elobook.second-factor", request.session.session_key or "", algorithm="sha256").hexdigest()
    return TOTPDevice(user_id=request.user.pk, name="app", key=key[:40], confirmed=False)


def _accepts(offer: TOTPDevice, code: str) -> bool:
    """`verify_token` would store the device even when the code is wrong."""
    codes = TOTP(offer.bin_key)
    if not (code.isdecimal() and len(code) == offer.digits and codes.verify(int(code), offer.tolerance)):
        return False
    offer.last_t = codes.t()
    return True
