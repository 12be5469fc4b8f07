"""The archived lists, and removing one that was imported by mistake."""

from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _

from elobook.admin.paging import page_of
from elobook.admin.removal import confirm_removal
from elobook.admin.screens import show
from elobook.operations.lists.archive import remove_archived
from ratings.months import Month
from ratings.storage.archive import archived_lists
from tournaments.models import RATE_NAMES


def archive(request: HttpRequest) -> HttpResponse:
    newest_first = sorted(archived_lists(), key=lambda one: -one.month)
    return show(request, "admin/imports/archive.html", _("Past lists"), page=page_of(request, newest_first))


def remove(request: HttpRequest, month: int, rate: str) -> HttpResponse:
    found = next((one for one in archived_lists() if (one.month, one.rate.slug) == (month, rate)), None)
    if not found:
        raise Http404
    consequence = _(
        "Ratings that leave charts, peaks and list pages: %(count)s. The next list's changes then count from the list"
        " before. Earlier editions stay readable, and the players stay registered."
    )
    return confirm_removal(
        request,
        _("Remove the list of %(month)s, %(rate)s?") % {"month": Month(month).name, "rate": RATE_NAMES[found.rate]},
        consequence % {"count": found.rated_players},
        lambda by: remove_archived(month, found.rate, by),
        button=_("Remove"),
        done=_("The list is removed from the archive."),
        back=reverse("admin:archive"),
    )
