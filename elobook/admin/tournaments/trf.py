"""The TRF for FIDE, and before it what FIDE would still miss."""

from django.http import HttpRequest, HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.utils.translation import gettext as _

from elobook.accounts.roles import is_officer
from elobook.admin.screens import show
from elobook.admin.tournaments.access import own_tournament
from elobook.formats.reports.trf_writer import write_trf
from elobook.operations.tournaments.fide_report import as_report, missed_by_fide


def for_fide(request: HttpRequest, key: int) -> HttpResponse:
    tournament = own_tournament(request, key)
    missed = missed_by_fide(as_report(tournament, with_birth_dates=False))
    return show(request, "admin/tournaments/trf.html", _("Download as TRF"), tournament=tournament, missed=missed)


def download_trf(request: HttpRequest, key: int) -> HttpResponse:
    tournament = own_tournament(request, key)
    report = as_report(tournament, with_birth_dates=is_officer(request.user))
    name = f"{tournament.start}-{slugify(report.name)[:80] or key}.trf"
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    return HttpResponse(write_trf(report), content_type="text/plain; charset=utf-8", headers=headers)
