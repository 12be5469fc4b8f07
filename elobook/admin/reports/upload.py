"""Uploading a report: a new one, one in place of an earlier upload, or one that replaces a stored tournament."""

from io import BytesIO
from typing import Any

from django.contrib import messages
from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _

from elobook.accounts.roles import actor_of, is_officer
from elobook.admin.reports.access import visible_report
from elobook.admin.reports.forms import UploadForm
from elobook.admin.screens import show
from elobook.operations.reports.uploads.submissions import Upload, submit_report
from ledger.writing import Refused
from tournaments.models import Status, Tournament
from tournaments.submissions import Submission


def upload_report(request: HttpRequest) -> HttpResponse:
    return _upload(request, _("Upload a report"))


def upload_again(request: HttpRequest, key: int) -> HttpResponse:
    earlier = visible_report(request, key)
    return _upload(request, _("Upload a corrected report"), earlier.replaces, earlier)


def replace_tournament(request: HttpRequest, key: int) -> HttpResponse:
    tournament = get_object_or_404(Tournament.objects.exclude(status=Status.WITHDRAWN), pk=key)
    return _upload(request, _("Replace with a new report"), tournament)


def _upload(
    request: HttpRequest, title: str, replaces: Tournament | None = None, earlier: Submission | None = None
) -> HttpResponse:
    form = UploadForm(request.POST, request.FILES) if request.method == "POST" else UploadForm()
    if replaces or not is_officer(request.user):
        del form.fields["left_out"]
    if earlier and earlier.is_open:
        form.fields["dropped"].choices = earlier.files.values_list("pk", "file_name")  # type: ignore[attr-defined]
    else:
        del form.fields["dropped"]
    if form.is_valid():
        given, by = form.cleaned_data, actor_of(request)
        owner: Any = (earlier and earlier.owner) or request.user
        try:
            submission, is_new = submit_report(
                [Upload(file.name, file.read()) for file in given["files"]],
                owner,
                by,
                rate=given["rate"],
                replaces=replaces,
                left_out=given.get("left_out", False),
                corrects=earlier,
                dropped=given.get("dropped", ()),
            )
        except Refused as refusal:
            form.add_error(None, refusal.messages)
        else:
            if not is_new:
                messages.warning(request, _("You have sent this very report before. Here it is."))
            elif earlier and (kept := submission.files.count() - len(given["files"])):
                messages.info(request, _("Files kept from the earlier upload: %(count)s.") % {"count": kept})
            return redirect("admin:report", submission.pk)
    return show(request, "admin/reports/upload.html", title, form=form, replaces=replaces, earlier=earlier)


def report_file(request: HttpRequest, key: int, file: int) -> FileResponse:
    kept = get_object_or_404(visible_report(request, key).files.exclude(data=b""), pk=file)
    return FileResponse(
        BytesIO(kept.data), as_attachment=True, filename=kept.file_name, content_type="application/octet-stream"
    )
