"""The admin's addresses. Importing a module here registers its pages."""

# ruff: noqa: F401

from django.contrib import admin
from django.urls import path
from django.utils.translation import gettext_lazy as _

import elobook.accounts.admin
import elobook.admin.audit
import elobook.admin.clubs
import elobook.admin.merges
import elobook.admin.month
import elobook.admin.moving_in
import elobook.admin.opening_ratings
import elobook.admin.picker
import elobook.admin.players
import elobook.admin.privacy
import elobook.admin.publishing
import elobook.admin.reports
import elobook.admin.tokens
import elobook.admin.tournaments.details
import elobook.admin.tournaments.entries
import elobook.admin.tournaments.games
import elobook.admin.tournaments.overview
import elobook.admin.tournaments.rounds
import elobook.admin.tournaments.steps
import elobook.admin.what_if
from elobook.admin.screens import add_link

add_link(_("Accounts"), "admin:auth_user_changelist", 190)

urlpatterns = [path("", admin.site.urls)]
