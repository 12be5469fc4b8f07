"""The admin's addresses. Importing a module here registers its pages."""

# ruff: noqa: F401

from django.contrib import admin
from django.urls import path
from django.utils.translation import gettext_lazy as _

import elobook.accounts.admin
import elobook.admin.audit.log
import elobook.admin.home
import elobook.admin.imports
import elobook.admin.picker
import elobook.admin.players.clubs
import elobook.admin.players.merges
import elobook.admin.players.opening_ratings
import elobook.admin.players.players
import elobook.admin.players.privacy
import elobook.admin.publishing
import elobook.admin.reports
import elobook.admin.tokens
import elobook.admin.tournaments.approval
import elobook.admin.tournaments.details
import elobook.admin.tournaments.entries
import elobook.admin.tournaments.games
import elobook.admin.tournaments.overview
import elobook.admin.tournaments.rounds
import elobook.admin.what_if.screen
from elobook.admin.screens import add_link

add_link(_("Accounts"), "admin:auth_user_changelist", 190)

urlpatterns = [path("", admin.site.urls)]
