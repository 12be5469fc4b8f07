"""Uploading members, opening ratings or a past list: a preview first, and then the import."""

import re
from typing import Any, NamedTuple

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from elobook.admin.corrections import corrector, previewing
from elobook.admin.fields import DayField, MonthField, RateField
from elobook.admin.guesses import has_new_choices, posted_choices, shown_guesses
from elobook.admin.imports.carrying import carry, receive
from elobook.admin.imports.upload_form import UploadForm
from elobook.admin.screens import show
from elobook.formats.lists.listed import PlayerList
from elobook.formats.lists.read import read_list
from elobook.formats.tables.options import BY_UPLOAD, Choices
from elobook.operations.files import read_options
from elobook.operations.lists.run import BadList, ListOptions, ListPlan, import_list, preview_list
from elobook.operations.lists.summary import describe, describe_club, describe_move, totals
from ledger.models import Position
from ledger.writing import Refused, writing
from players.matching.answers import EVERY_LINE, Given
from ratings.changes.amend import NeedsConfirmation
from ratings.publish import next_list

MOST_SHOWN = 200
DIFFERS = gettext_lazy("Nothing is stored yet, because this differs from what you saw. Please check it again.")
ANSWER = re.compile(r"answer-([0-9]{1,9})")


class ListForm(UploadForm):
    federation = forms.RegexField(
        r"^[A-Za-z]{3}\Z",
        label=gettext_lazy("only this federation"),
        required=False,
        strip=True,
        help_text=gettext_lazy("For a list of many federations, such as FIDE's."),
        error_messages={"invalid": gettext_lazy("Give FIDE's three capital letters, such as NOR.")},
    )


class MembersForm(ListForm):
    as_of = DayField(
        label=gettext_lazy("as of"),
        required=False,
        initial=timezone.localdate,
        help_text=gettext_lazy("Club moves and a complete file count from this day."),
    )
    complete = forms.BooleanField(
        label=gettext_lazy("the file is complete"),
        required=False,
        help_text=gettext_lazy("Everyone in it is licensed from that day, and everyone else's licence ends."),
    )
    field_order = ["file", "as_of", "complete"]


class RatingsForm(ListForm):
    month = MonthField(label=gettext_lazy("month of the list"))
    rate = RateField(
        blank=gettext_lazy("As the file says"), help_text=gettext_lazy("Standard, if the file does not say.")
    )
    field_order = ["file", "month", "rate"]


class Kind(NamedTuple):
    title: Any
    lead: Any
    form: type[ListForm]
    is_archive: bool = False


MEMBERS = Kind(
    gettext_lazy("Import members"),
    gettext_lazy("Upload the member list at any time. Ratings stay untouched, and an empty cell clears nothing."),
    MembersForm,
)
OPENINGS = Kind(
    gettext_lazy("Import opening ratings"),
    gettext_lazy("The ratings that the registry starts from, or in a later month those of newcomers."),
    RatingsForm,
)
PAST_LIST = Kind(
    gettext_lazy("Import a past list"),
    gettext_lazy("A list from before the opening one is kept as it was printed. Import the oldest first."),
    RatingsForm,
    is_archive=True,
)


@previewing
def import_members(request: HttpRequest) -> HttpResponse:
    return _import(request, MEMBERS)


@previewing
def import_openings(request: HttpRequest) -> HttpResponse:
    return _import(request, OPENINGS, month=next_list(Position.read()))


@previewing
def import_past_list(request: HttpRequest) -> HttpResponse:
    return _import(request, PAST_LIST, month=request.GET.get("month"), rate=request.GET.get("rate"))


def _import(request: HttpRequest, kind: Kind, **initial: Any) -> HttpResponse:
    form = kind.form(request.POST, request.FILES) if request.method == "POST" else kind.form(initial=initial)
    if form.is_valid():
        try:
            return _preview_or_import(request, kind, form)
        except NeedsConfirmation:
            raise
        except Refused as refusal:
            form.start_again(refusal.messages)
    return show(request, "admin/imports/upload.html", kind.title, form=form, lead=kind.lead, takes_sheets=True)


def _preview_or_import(request: HttpRequest, kind: Kind, form: ListForm) -> HttpResponse:
    given, posted = form.cleaned_data, request.POST
    choices, is_read_anew = posted_choices(posted), has_new_choices(posted)
    listed, file_name, carried = _read(form, choices)
    floor = posted.get("floor", "")[:9] if "adopts_floor" in posted else ""
    answers: Given = {int(line[1]): posted.get(name, "") for name in posted if (line := ANSWER.fullmatch(name))}
    if is_read_anew:  # the rows that were answered for may now be other people
        answers = {}
    options = ListOptions(
        **{name: given[name] for name in ("month", "rate", "as_of", "complete") if name in given},
        archive=kind.is_archive,
        floor=int(floor) if floor.isdecimal() else None,
        answers=answers,
    )
    refusals = []
    if "import" in posted and is_read_anew:
        refusals = [str(DIFFERS)]
    elif "import" in posted:
        try:
            with writing():
                if import_list(listed, options, corrector(request), file_name).token != posted.get("seen"):
                    raise Refused(str(DIFFERS))
        except NeedsConfirmation:
            raise
        except BadList:
            refusals = [_("Nothing is stored yet. See what is marked below.")]
        except Refused as refusal:
            refusals = refusal.messages
        else:
            messages.success(request, _("Imported: %(file)s") % {"file": file_name})
            return redirect("admin:moving_in")
    plan = preview_list(listed, options, file_name)
    faults = plan.findings.error_lines(file_name, _)
    guesses = shown_guesses(listed.guesses, choices)
    context: dict[str, Any] = {"file_name": file_name, "refusals": refusals + faults}
    context |= {"guesses": guesses, "carried": carried}
    if not faults or any(query.answer for query in plan.found.queries):
        context |= _preview(plan, options, file_name)
    elif not guesses:
        raise Refused(faults)
    return show(request, "admin/imports/list.html", kind.title, form=form, **context)


def _read(form: ListForm, choices: Choices) -> tuple[PlayerList, str, str]:
    """The list, its file's name, and what the preview is to carry."""
    carried = form.data.get("carried", "")
    if upload := form.upload:
        content, file_name = upload.read(), upload.name or ""
    else:
        content, file_name = receive(carried, bytes | PlayerList)
    if isinstance(content, PlayerList):
        return content, file_name, carried
    listed = read_list(content, read_options(BY_UPLOAD, choices), federation=form.cleaned_data["federation"])
    # FIDE's full list is too large to carry, and leaves nothing to choose.
    may_be_read_again = listed.guesses.tables or listed.guesses.encoding
    return listed, file_name, carried or carry(content if may_be_read_again else listed, file_name)


def _preview(plan: ListPlan, options: ListOptions, file_name: str) -> dict[str, Any]:
    members, openings, renamed = plan.members, plan.openings, {one.key for one in plan.members.renames}
    alterations = sorted(members.alterations, key=lambda one: one.key not in renamed)[:MOST_SHOWN]
    is_open = openings is not None and openings.month > (Position.read().published or 0)
    offers_floor = is_open and openings is not None and (openings.under_floor or openings.is_new_floor)
    return {
        "plan": plan,
        "totals": totals(plan),
        "warnings": plan.findings.warning_kinds(file_name),
        "queries": plan.found.queries[:MOST_SHOWN],
        "every_line": EVERY_LINE,
        "answer_to_all": options.answers.get(EVERY_LINE, ""),
        "alterations": [(one.before, describe(one)) for one in alterations],
        "moves": [(move.record, describe_move(move)) for move in plan.clubs.moves[:MOST_SHOWN]],
        "altered_clubs": [describe_club(*pair) for pair in plan.clubs.altered[:MOST_SHOWN]],
        "lapsing": plan.licences.lapsing_players,
        "new": members.new[:MOST_SHOWN],
        "new_clubs": plan.clubs.new[:MOST_SHOWN],
        "most_shown": MOST_SHOWN,
        "is_cut": any(len(rows) > MOST_SHOWN for rows in (members.new, plan.clubs.moves, members.alterations)),
        "offers_floor": offers_floor,
        "adopts_floor": bool(options.floor),
        "floor": options.floor or (openings is not None and max(openings.lowest // 100 * 100, 1)),
        "can_import": plan.changes_something or plan.found.queries or offers_floor,
    }
