"""Choosing a new password. For a forgotten one: a link by e-mail where mail is set up, and otherwise whom to ask."""

from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib.admin.forms import AdminPasswordChangeForm
from django.contrib.auth import views
from django.contrib.auth.forms import SetPasswordForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path
from django.utils.translation import gettext_lazy as _

from elobook.accounts.operations import store_password
from elobook.accounts.sign_in import rate_limited
from ledger.audit import Actor
from ledger.models import Door
from players.federation import own_federation


def ask_for_link(request: HttpRequest) -> HttpResponse:
    if not settings.MAIL_IS_SET_UP:
        return render(request, "accounts/no_mail.html", {"title": _("Password reset")})
    link = {"site_name": own_federation().name}
    if settings.PUBLIC_URL:  # whichever name the request came under
        link["protocol"], link["domain"] = urlsplit(settings.PUBLIC_URL)[:2]
    view: Any = views.PasswordResetView.as_view(extra_email_context=link)
    return view(request)


class ResetPasswordForm(SetPasswordForm):
    action = "reset password"

    def save(self, commit: bool = True) -> Any:
        user = super().save(commit=False)
        store_password(Actor(user.username, Door.ADMIN), user, self.action)
        return user


class ChangePasswordForm(ResetPasswordForm, AdminPasswordChangeForm):
    action = "change password"


urlpatterns = [
    path("password-reset/", rate_limited("password-reset", ask_for_link), name="admin_password_reset"),
    path("password-reset/sent/", views.PasswordResetDoneView.as_view(), name="password_reset_done"),
    path(
        "password-reset/<uidb64>/<token>/",
        views.PasswordResetConfirmView.as_view(form_class=ResetPasswordForm),
        name="password_reset_confirm",
    ),
    path(
        "password-reset/done/",
        views.PasswordResetCompleteView.as_view(),
        name="password_reset_complete",
    ),
]
