"""The admin's addresses. Importing a module here registers its pages."""

from django.contrib import admin
from django.urls import path

import elobook.accounts.admin  # noqa: F401

urlpatterns = [path("", admin.site.urls)]
