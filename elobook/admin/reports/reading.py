"""How each file of a report was read, and reading one again as its sender or an officer says."""

from collections.abc import Sequence
from typing import Any

from django.http import Http404, HttpRequest

from elobook.accounts.roles import actor_of
from elobook.admin.guesses import posted_choices, shown_guesses
from elobook.operations.reports.uploads.kept_files import choices_of
from elobook.operations.reports.uploads.submissions import read_again
from elobook.operations.reports.values import NamedReport
from tournaments.submissions import Submission, SubmittedFile


def files_with_guesses(
    files: Sequence[SubmittedFile], reports: Sequence[NamedReport]
) -> list[tuple[SubmittedFile, dict[str, Any]]]:
    shown = (shown_guesses(read.guesses, choices_of(file)) for file, (_name, read) in zip(files, reports, strict=True))
    return [(file, guesses) for file, guesses in zip(files, shown, strict=True) if guesses]


def read_as_posted(request: HttpRequest, submission: Submission) -> None:
    keys = {str(key): key for key in submission.files.values_list("pk", flat=True)}
    if (key := keys.get(request.POST.get("file", ""))) is None:
        raise Http404
    read_again(submission, key, posted_choices(request.POST), actor_of(request))
