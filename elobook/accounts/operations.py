"""Making accounts and letting their owners back in."""

import secrets

from axes.utils import reset as lift_lock_outs
from django.conf import settings
from django.contrib.auth.models import User
from django.db.models import Q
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


def reset_password(by: Actor, user: User) -> str:
    """Give a new random password, which ends the account's sessions, and lift its lock-outs."""
    password = secrets.token_urlsafe(PASSWORD_BYTES)
    user.set_password(password)
    with writing():
        user.save(update_fields=["password"])
        lift_lock_outs(username=user.username)
        audit.log(by, "reset password", User, [Change(user.pk, {"password": "old"}, {"password": "new"})])
    return password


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
