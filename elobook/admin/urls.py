"""The admin's addresses. Importing a module here registers its pages."""

from django.contrib import admin
from django.urls import path
from django.utils.translation import gettext_lazy as _

from elobook.admin.screens import add_link

add_link(_("Accounts"), "admin:auth_user_changelist", 190)

urlpatterns = [path("", admin.site.urls)]
