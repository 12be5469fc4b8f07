"""The pages on which an officer makes accounts and gives each a role."""

from typing import Any

from django import forms
from django.contrib import admin
from django.contrib.auth.admin import UserAdmin
from django.contrib.auth.forms import UserCreationForm, UsernameField
from django.contrib.auth.models import Group, User
from django.db.models import Exists, OuterRef, QuerySet
from django.http import HttpRequest
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _
from django_otp.plugins.otp_totp.models import TOTPDevice

from elobook.accounts.operations import remove_second_factor, reset_password, save_account
from elobook.accounts.roles import Role, actor_of, role_of

DETAILS = ("username", "first_name", "last_name", "email", "role")


class AccountForm(forms.ModelForm):
    role = forms.TypedChoiceField(
        label=_("Role"),
        choices=Role.choices,
        coerce=Role,
        widget=forms.RadioSelect,
        help_text=_("An arbiter submits reports. An officer can do everything, accounts included."),
    )

    class Meta:
        model = User
        fields = ("username", "first_name", "last_name", "email")
        field_classes = {"username": UsernameField}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial["role"] = role_of(self.instance) or Role.ARBITER


class NewAccountForm(AccountForm, UserCreationForm):
    pass


admin.site.unregister([User, Group])


@admin.register(User)
class AccountAdmin(UserAdmin):
    form: Any = AccountForm
    add_form: Any = NewAccountForm
    change_list_template = "accounts/list.html"
    add_form_template = change_form_template = "accounts/form.html"
    fieldsets = [(None, {"fields": (*DETAILS, "is_active", "last_login")})]
    add_fieldsets = [(None, {"fields": (*DETAILS, "password1", "password2")})]
    readonly_fields = ["last_login"]
    filter_horizontal = []
    list_display = ["username", "first_name", "last_name", "email", "given_role", "two_step", "is_active"]
    list_filter = ["is_active"]
    actions = ["give_new_password", "remove_app"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[User]:
        has_app = Exists(TOTPDevice.objects.filter(user=OuterRef("pk"), confirmed=True))
        return super().get_queryset(request).annotate(has_app=has_app).prefetch_related("groups")

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> Any:
        return super().changelist_view(request, {"title": _("Accounts")})

    def changeform_view(self, request: HttpRequest, object_id: Any = None, *args: Any, **kwargs: Any) -> Any:
        title = _("Account") if object_id else _("New account")
        return super().changeform_view(request, object_id, extra_context={"title": title})

    def get_form(self, request: HttpRequest, obj: Any = None, change: bool = False, **kwargs: Any) -> Any:
        form = super().get_form(request, obj, change=change, **kwargs)
        if obj != request.user:
            return form

        class OwnAccountForm(form):  # type: ignore[valid-type, misc]
            """Nobody demotes or shuts out their own account, so an officer always remains."""

            def __init__(self, *args: Any, **kwargs: Any) -> None:
                super().__init__(*args, **kwargs)
                self.fields["role"].disabled = self.fields["is_active"].disabled = True

        return OwnAccountForm

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        """Reports and the audit log name their authors, so an account is made inactive instead."""
        return False

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        save_account(actor_of(request), obj, form.cleaned_data["role"])

    def get_urls(self) -> list[Any]:
        """Without Django's page for choosing another's password, which would leave no trace in the audit log."""
        return admin.ModelAdmin.get_urls(self)

    @admin.display(description=_("Role"))
    def given_role(self, user: User) -> str | None:
        role = role_of(user)
        return str(role.label) if role else None

    @admin.display(description=_("Two-step sign-in"), boolean=True)
    def two_step(self, user: Any) -> bool:
        return user.has_app

    @admin.action(description=_("Give a new password"), permissions=["change"])
    def give_new_password(self, request: HttpRequest, users: QuerySet[User]) -> Any:
        others = users.exclude(username=request.user.get_username())
        passwords = [(user.username, reset_password(actor_of(request), user)) for user in others]
        # Shown on a page, since a message would travel in a cookie.
        context = self.admin_site.each_context(request) | {"title": _("New passwords"), "passwords": passwords}
        return render(request, "accounts/new_passwords.html", context)

    @admin.action(description=_("Remove the authenticator app"), permissions=["change"])
    def remove_app(self, request: HttpRequest, users: QuerySet[User]) -> None:
        for user in users:
            remove_second_factor(actor_of(request), user)
        self.message_user(request, _("These accounts now sign in with their password alone."))
