"""Issuing and checking tokens."""

import secrets
from hashlib import sha256
from typing import Any

from django.contrib.auth.models import User
from django.utils.translation import gettext as _
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from rest_framework.authentication import BaseAuthentication
from rest_framework.exceptions import AuthenticationFailed
from rest_framework.request import Request

from elobook.accounts.roles import is_arbiter, is_officer
from elobook.api.models import Token
from ledger import audit
from ledger.audit import Actor, Change
from ledger.writing import Refused, writing


def issue_token(account: User, name: str, by: Actor) -> str:
    """Give the secret, which cannot be read again."""
    if not _may_report(account):
        raise Refused(_("Only an active arbiter's or officer's account can have a token."))
    secret = f"elobook_{secrets.token_urlsafe(32)}"
    with writing():
        token = Token.objects.create(account=account, name=name, digest=_digest(secret))
        audit.log(by, "issue", Token, [Change(token.pk, None, {"account": account.username, "name": name})])
    return secret


def _digest(secret: str) -> str:
    # With 256 random bits there is nothing to guess, so a slow hash would add nothing.
    return sha256(secret.encode()).hexdigest()


def _may_report(account: User) -> bool:
    return is_arbiter(account) or is_officer(account)


class BearerToken(BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[User, Token]:
        scheme, _space, secret = request.headers.get("Authorization", "").partition(" ")
        if scheme.lower() not in ("bearer", "token"):
            raise AuthenticationFailed(_("Send a token in the header “Authorization: Bearer TOKEN”."))
        tokens = Token.objects.select_related("account")
        token = tokens.filter(digest=_digest(secret.strip()), revoked_at=None).first()
        if not token or not _may_report(token.account):
            raise AuthenticationFailed(_("The token is unknown or revoked, or its account is closed."))
        return token.account, token

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"


class BearerTokenScheme(OpenApiAuthenticationExtension):
    target_class, name = BearerToken, "token"

    def get_security_definition(self, auto_schema: Any) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer", "description": "Issued in the admin, under API tokens."}
