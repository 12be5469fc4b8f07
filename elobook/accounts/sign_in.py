"""The sign-in form, and what one sees after too many tries."""

from collections.abc import Callable
from functools import wraps
from math import ceil
from typing import Any

from axes.handlers.proxy import AxesProxyHandler
from django import forms
from django.conf import settings
from django.contrib.admin.forms import AdminAuthenticationForm
from django.contrib.auth.signals import user_login_failed
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _
from django_otp.plugins.otp_totp.models import TOTPDevice

from elobook.serving.clients import client_address
from elobook.serving.rate_limits import seconds_to_wait

WRONG_CODE = _("That code is wrong or used up. Wait for the next one in your authenticator app.")


class CodeField(forms.CharField):
    widget = forms.TextInput(attrs={"autocomplete": "one-time-code", "inputmode": "numeric"})

    def to_python(self, value: Any) -> str:
        """Apps show a code as two groups of digits."""
        return "".join((super().to_python(value) or "").split())


def device_that_accepts(request: Any, user: Any, code: str) -> TOTPDevice | None:
    """A wrong code counts towards the lock-out. The row is locked meanwhile, so that a code serves once."""
    credentials = {"username": user.username}
    if AxesProxyHandler.is_allowed(request, credentials):
        with transaction.atomic():
            for device in TOTPDevice.objects.select_for_update().filter(user=user, confirmed=True):
                if device.verify_token(code):
                    return device
    user_login_failed.send(__name__, credentials=credentials, request=request)
    return None


def has_second_factor(user: Any) -> bool:
    return TOTPDevice.objects.filter(user=user, confirmed=True).exists()


class SignInForm(AdminAuthenticationForm):
    code = CodeField(label=_("Code"), required=False, help_text=_("Only if you have set up an authenticator app."))

    def clean(self) -> dict[str, Any]:
        cleaned = super().clean()
        user: Any = self.get_user()
        if user and has_second_factor(user):
            if not cleaned.get("code"):
                raise forms.ValidationError(_("This account also needs the code from its authenticator app."))
            # django-otp marks the session as verified when it finds this at sign-in.
            user.otp_device = device_that_accepts(self.request, user, cleaned["code"])
            if not user.otp_device:
                raise forms.ValidationError(WRONG_CODE)
        return cleaned


def rate_limited(kind: str, view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Limit a form by address, whichever accounts are tried."""

    @wraps(view)
    def limited(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if request.method == "POST" and (seconds := seconds_to_wait(kind, client_address(request))):
            return _wait(request, seconds)
        return view(request, *args, **kwargs)

    return limited


def locked_out(request: HttpRequest, response: HttpResponse | None = None, credentials: Any = None) -> HttpResponse:
    return _wait(request, int(settings.AXES_COOLOFF_TIME.total_seconds()))


def _wait(request: HttpRequest, seconds: int) -> HttpResponse:
    context = {"title": _("Too many tries"), "minutes": ceil(seconds / 60)}
    response = render(request, "accounts/wait.html", context, status=429)
    response["Retry-After"] = seconds
    return response
