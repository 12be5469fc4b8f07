"""Making and closing accounts, and letting their owners back in."""

import secrets
from typing import Any

from axes.utils import reset as lift_lock_outs
from django.conf import settings
from django.contrib.auth import SESSION_KEY
from django.contrib.auth.models import User
from django.contrib.sessions.models import Session
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django_otp.plugins.otp_totp.models import TOTPDevice

from elobook.accounts.roles import Role, give_role, role_of
from elobook.serving.environment import kept_secret
from ledger import audit
from ledger.audit import Actor, Change
from ledger.writing import Refused, writing

FIRST_ACCOUNT = "officer"
# The account that `start` made, as long as nobody has signed in with it.
UNUSED_FIRST_ACCOUNT = Q(username=FIRST_ACCOUNT, last_login=None, email="", is_superuser=False)
PASSWORD_BYTES = 12


def make_first_account() -> str | None:
    """The new officer's password, or None where there is a staff account already."""
    if User.objects.filter(is_staff=True).exists():
        return None
    password = secrets.token_urlsafe(PASSWORD_BYTES)
    with writing():
        if User.objects.filter(is_staff=True).exists():  # another server started at the same moment
            return None
        _set_up(FIRST_ACCOUNT, Role.OFFICER, password)
    return password


def make_demo_accounts() -> str:
    """An account named after each role. They share the returned password, which is this installation's own."""
    password = kept_secret(settings.DATA_FOLDER / "password", PASSWORD_BYTES)
    for role in Role:
        _set_up(role.value.lower(), role, password)
    return password


def _set_up(name: str, role: Role, password: str) -> None:
    user = User.objects.filter(username=name).first() or User(username=name)
    if not (user.password and user.check_password(password)):  # a new hash would sign its owner out
        user.set_password(password)
    user.is_active = True
    give_role(user, role)


def save_account(by: Actor, user: User, role: Role) -> None:
    with writing():
        stored = User.objects.filter(pk=user.pk).first()
        before = _audited(stored) if stored else None
        give_role(user, role)
        audit.log(by, "edit account" if stored else "add account", User, [Change(user.pk, before, _audited(user))])
        # On reopening too, for an account that release 0.1.0 closed.
        if stored and stored.is_active != user.is_active:
            _end_sessions(user)
            revoke_tokens(by, user.api_tokens.all())


def _end_sessions(user: User) -> None:
    for session in Session.objects.filter(expire_date__gt=timezone.now()):
        if session.get_decoded().get(SESSION_KEY) == str(user.pk):
            session.delete()


def revoke_tokens(by: Actor, tokens: QuerySet[Any]) -> None:
    with writing():
        for token in tokens.filter(revoked_at=None).select_related("account"):
            tokens.filter(pk=token.pk).update(revoked_at=timezone.now())
            named = {"account": token.account.username, "name": token.name}
            audit.log(by, "revoke", tokens.model, [Change(token.pk, named, None)])


def reset_password(by: Actor, user: User) -> str:
    """Give a new random password."""
    user.set_password(password := secrets.token_urlsafe(PASSWORD_BYTES))
    store_password(by, user, "reset password")
    return password


def store_password(by: Actor, user: User, action: str) -> None:
    """Call it after `set_password`, which is slow. It ends the account's other sessions, and lifts its lock-outs."""
    with writing():
        user.save(update_fields=["password"])
        lift_lock_outs(username=user.username)
        audit.log(by, action, User, [Change(user.pk, {"password": "old"}, {"password": "new"})])


def remove_second_factor(by: Actor, user: User) -> None:
    with writing():
        if TOTPDevice.objects.filter(user=user).delete()[0]:
            audit.log(by, "remove second factor", User, [Change(user.pk, {"totp": True}, {"totp": False})])


def add_second_factor(by: Actor, device: TOTPDevice) -> None:
    with writing():
        device.confirmed = True
        device.save()
        audit.log(by, "add second factor", User, [Change(device.user_id, {"totp": False}, {"totp": True})])


def account_named(name: str) -> User:
    if user := User.objects.filter(username=name).first():
        return user
    names = ", ".join(User.objects.order_by("username").values_list("username", flat=True))
    if not names:
        raise Refused(_("There is no account yet. `elobook start` makes the first one."))
    raise Refused(
        _("There is no account named %(name)s. The accounts are: %(names)s.") % {"name": name, "names": names}
    )


def _audited(user: User) -> audit.Values:
    names = ("username", "first_name", "last_name", "email", "is_active")
    return {name: getattr(user, name) for name in names} | {"role": role_of(user)}
