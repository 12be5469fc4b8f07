"""What stands between a visitor and the admin."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.conf import settings
from django.contrib.admin import AdminSite
from django.contrib.auth.views import PasswordChangeView
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import path, reverse
from django.views.decorators.http import require_http_methods

from elobook.accounts.password_reset import ChangePasswordForm
from elobook.accounts.second_factor import second_factor
from elobook.accounts.sign_in import SignInForm, has_second_factor, rate_limited

OPEN_BEFORE_SECOND_FACTOR = ("second_factor", "logout", "jsi18n")


class GuardedAdminSite(AdminSite):
    login_form = SignInForm
    login_template = "accounts/sign_in.html"

    def has_permission(self, request: HttpRequest) -> bool:
        """A session that began before its account got a second factor has to sign in again."""
        user: Any = request.user
        if not super().has_permission(request):
            return False
        if not hasattr(user, "_is_admitted"):
            user._is_admitted = user.is_verified() or not has_second_factor(user)
        return user._is_admitted

    def admin_view(self, view: Callable[..., Any], cacheable: bool = False) -> Any:
        @wraps(view)
        def after_second_factor(request: Any, *args: Any, **kwargs: Any) -> HttpResponse:
            lacks_one = settings.REQUIRE_TOTP and not request.user.is_verified()
            if lacks_one and request.resolver_match.url_name not in OPEN_BEFORE_SECOND_FACTOR:
                return redirect("admin:second_factor")
            return view(request, *args, **kwargs)

        return require_http_methods(["GET", "HEAD", "POST"])(super().admin_view(after_second_factor, cacheable))

    def login(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> HttpResponse:
        return rate_limited("sign-in", super().login)(request, extra_context)

    def password_change(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> Any:
        """Django's own page, with a form that writes to the audit log."""
        done, context = reverse("admin:password_change_done"), self.each_context(request)
        view = PasswordChangeView.as_view(form_class=ChangePasswordForm, success_url=done, extra_context=context)
        return view(request)

    def get_urls(self) -> list[Any]:
        return [path("second-factor/", self.admin_view(second_factor), name="second_factor"), *super().get_urls()]
