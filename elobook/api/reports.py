"""Sending a report with a token, and following it."""

import datetime
from dataclasses import dataclass
from typing import Any, Literal, cast

from django.contrib.auth.models import User
from django.http import HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.exceptions import Throttled, UnsupportedMediaType
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request

from elobook.accounts.roles import actor_of, is_officer
from elobook.api.errors import Error, Fault
from elobook.api.json import json_response
from elobook.api.queries import Query, RateField, parse_query
from elobook.api.schema.describe import answers, documented, errors
from elobook.api.tokens import BearerToken
from elobook.api.views import Endpoint, Reader
from elobook.operations.reports.uploads.review import last_findings, target_list
from elobook.operations.reports.uploads.submissions import MOST_FILES, Upload, submit_report
from elobook.queries.moment import Moment
from elobook.queries.public_texts import public_texts
from elobook.queries.values import LARGEST_KEY, Missing, TournamentName
from elobook.serving.rate_limits import seconds_to_wait
from ratings.months import Month
from tournaments.findings import Finding
from tournaments.submissions import Submission

_ID = OpenApiParameter("key", int, OpenApiParameter.PATH, description="The report's id.")
_STOPPED = (Submission.Status.FAULTY, Submission.Status.DUPLICATE)


@dataclass
class Remark:
    file: str
    line: int | None
    message: str


@dataclass
class KindOfRemark:
    """Findings that say the same of different places: how many there are, and the first."""

    level: Literal["error", "warning"]
    count: int
    first: Remark


@dataclass
class Report:
    """`month` is the first list to rate it, `note` the officer's, and `tournaments` what its approval stored.

    `errors` and `warnings` are those of its last check, kind by kind, in the order of `kinds`.
    """

    id: int
    url: str
    title: str
    sent_at: datetime.datetime
    status: Literal["faulty", "duplicate", "waiting", "sent_back", "approved", "withdrawn"]
    note: str | None
    month: Month | None
    errors: list[Remark]
    warnings: list[Remark]
    kinds: list[KindOfRemark]
    tournaments: list[TournamentName]


@dataclass
class StoppedReport(Error):
    report: Report


class ReportUpload(Query):
    file = serializers.ListField(
        child=serializers.FileField(),
        min_length=1,
        max_length=MOST_FILES,
        help_text="TRF, PGN, a crosstable or a games sheet. Several files are the sections of one festival.",
    )
    name = serializers.CharField(required=False, max_length=200, help_text="For a file that lacks the name.")
    start = serializers.DateField(required=False, help_text="For a file that lacks the first day.")
    end = serializers.DateField(required=False, help_text="For a file that lacks the last day.")
    rate = RateField(required=False)


def _report(request: Request, submission: Submission) -> Report:
    kinds, month, public = last_findings(submission), target_list(submission), public_texts(Moment.now())
    return Report(
        id=submission.pk,
        url=request.build_absolute_uri(reverse("api:report", args=[submission.pk])),
        title=submission.title,
        sent_at=submission.sent_at,
        status=cast(Any, Submission.Status(submission.status).name.lower()),
        note=submission.note or None,
        month=Month(month) if month else None,
        errors=[_remark(*found) for kind in kinds if kind.is_error for found in kind.kept],
        warnings=[_remark(*found) for kind in kinds if not kind.is_error for found in kind.kept],
        kinds=[KindOfRemark("error" if one.is_error else "warning", one.total, _remark(*one.kept[0])) for one in kinds],
        tournaments=[TournamentName(each.pk, public(each.name)) for each in submission.tournaments.order_by("pk")],
    )


def _remark(file: str, finding: Finding) -> Remark:
    return Remark(file, finding.line, finding.message(_))


class Reports(Endpoint):
    authentication_classes = [BearerToken]
    parser_classes = [MultiPartParser]

    @extend_schema(
        operation_id="send_report",
        summary="Send a report for an officer's approval",
        description="No game counts until an officer approves it. Sending the same files again finds the first report.",
        request=ReportUpload,
        responses={
            200: answers(Report, "The account has sent these files before."),
            201: answers(Report, "The report is waiting for approval."),
            422: answers(StoppedReport, "The report is faulty or a duplicate, and goes to no officer."),
            **errors(400, 401, 413, 415, 429),
        },
    )
    def post(self, request: Request) -> HttpResponse:
        if wait := seconds_to_wait("submit", f"account {request.user.pk}"):
            raise Throttled(wait)
        if not request.content_type.startswith(MultiPartParser.media_type):
            message = _("Send the report as multipart/form-data, in a field named file.")
            raise UnsupportedMediaType(request.content_type, message)
        parse_query(Query, request.query_params)
        given = ReportUpload().run_validation(request.data)
        lacking = {name: given[name] for name in ("name", "start", "end") if name in given}
        uploads = [Upload(file.name, file.read(), **lacking) for file in given["file"]]
        owner = cast(User, request.user)
        submission, is_new = submit_report(uploads, owner, actor_of(request._request), rate=given.get("rate"))
        report = _report(request, submission)
        if submission.status not in _STOPPED:
            return json_response(report, 201 if is_new else 200, {"Location": report.url})
        faults = [Fault("file", _with_place(remark)) for remark in report.errors]
        detail = _("The report goes to no officer: %(status)s.") % {"status": submission.get_status_display()}
        return json_response(StoppedReport(detail, faults, report), 422)


def _with_place(remark: Remark) -> str:
    place = _("%(file)s, line %(line)s") % vars(remark) if remark.line else remark.file
    return f"{place}: {remark.message}"


@documented("report", "A report's status and findings", Report, [_ID], errors(401))
class ReportStatus(Reader):
    authentication_classes = [BearerToken]

    def finalize_response(self, request: Request, response: Any, *args: Any, **kwargs: Any) -> Any:
        response["Cache-Control"] = "private, no-cache"
        return super().finalize_response(request, response, *args, **kwargs)

    def read(self, request: Request, moment: Moment, query: dict[str, Any], **path: Any) -> Any:
        owner = cast(User, request.user)
        visible = Submission.objects.all() if is_officer(owner) else Submission.objects.filter(owner=owner)
        if not (submission := visible.filter(pk=min(path["key"], LARGEST_KEY)).first()):
            raise Missing(_("This account has no report with the id %(id)s.") % {"id": path["key"]})
        return _report(request, submission)
