"""API tokens. An officer sees and issues everyone's, an arbiter their own."""

from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth.models import User
from django.db.models import F, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST

from elobook.accounts.operations import revoke_tokens
from elobook.accounts.roles import actor_of, is_officer
from elobook.admin.screens import show
from elobook.api.models import Token
from elobook.api.tokens import issue_token
from ledger.writing import Refused


class TokenForm(forms.ModelForm):
    class Meta:
        model = Token
        fields = ["name", "account"]
        labels = {"account": gettext_lazy("Account")}

    def __init__(self, data: Any, request: HttpRequest) -> None:
        super().__init__(data, initial={"account": request.user.pk})
        field: Any = self.fields["account"]
        field.queryset, field.empty_label = _accounts(request).filter(is_active=True, is_staff=True), None


def _accounts(request: HttpRequest) -> QuerySet[User]:
    accounts = User.objects.order_by("username")
    return accounts if is_officer(request.user) else accounts.filter(username=request.user.get_username())


def tokens(request: HttpRequest) -> HttpResponse:
    form, secret = TokenForm(request.POST or None, request), None
    if form.is_valid():
        try:
            secret = issue_token(form.cleaned_data["account"], form.cleaned_data["name"], actor_of(request))
            form = TokenForm(None, request)
        except Refused as refusal:
            form.add_error("account", refusal.messages[0])
    held = Token.objects.filter(account__in=_accounts(request)).select_related("account")
    listed = held.order_by(F("revoked_at").desc(nulls_first=True), "-pk")
    return show(request, "admin/tokens.html", _("API tokens"), form=form, secret=secret, tokens=listed)


@require_POST
def revoke(request: HttpRequest, key: int) -> HttpResponse:
    token = get_object_or_404(Token, pk=key, account__in=_accounts(request))
    revoke_tokens(actor_of(request), Token.objects.filter(pk=key))
    messages.success(request, _("The token of %(name)s no longer works.") % {"name": token.name})
    return redirect("admin:tokens")
