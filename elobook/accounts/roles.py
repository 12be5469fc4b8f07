"""Who may do what. An officer may do everything; an arbiter only what a page grants to `is_arbiter`."""

import getpass
from typing import Any

from django.contrib.auth.backends import ModelBackend
from django.contrib.auth.models import Group, User
from django.db import models
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from ledger.audit import Actor
from ledger.models import Door


class Role(models.TextChoices):
    """The values name the groups."""

    ARBITER = "Arbiter", _("Arbiter")
    OFFICER = "Officer", _("Officer")


def role_of(user: Any) -> Role | None:
    """The role given to an account, active or not. It is read once for each `User` object."""
    if not user or not user.pk:
        return None
    if user.is_superuser:
        return Role.OFFICER
    if not hasattr(user, "_group_names"):
        user._group_names = {group.name for group in user.groups.all()}
    return next((role for role in (Role.OFFICER, Role.ARBITER) if role in user._group_names), None)


def give_role(user: User, role: Role) -> None:
    user.is_staff = True
    user.is_superuser = user.is_superuser and role == Role.OFFICER
    user.save()
    user.groups.set([Group.objects.get_or_create(name=role.value)[0]])
    vars(user).pop("_group_names", None)


def is_officer(user: Any) -> bool:
    return role_of(user) == Role.OFFICER and user.is_active


def is_arbiter(user: Any) -> bool:
    """False for an officer."""
    return role_of(user) == Role.ARBITER and user.is_active


def actor_of(request: HttpRequest) -> Actor:
    door = Door.API if request.path.startswith("/api/") else Door.ADMIN
    return Actor(request.user.get_username(), door, is_officer=is_officer(request.user))


def command_actor(reason: str = "") -> Actor:
    try:
        name = getpass.getuser()
    except (KeyError, OSError):  # a container's user may have no name
        name = "command"
    return Actor(name, Door.COMMAND, is_officer=True).because(reason)


class RoleBackend(ModelBackend):
    """Django's permissions follow from the role, so there are no lists of them to keep in step."""

    def has_perm(self, user_obj: Any, perm: str, obj: Any = None) -> bool:
        return is_officer(user_obj)

    def has_module_perms(self, user_obj: Any, app_label: str) -> bool:
        return is_officer(user_obj)
