"""Where an organiser pastes an entry list, and gets it back checked or as a pairing program's file."""

from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.translation import gettext, gettext_lazy
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods

from elobook.formats.exports.registry import PAIRING_FORMATS
from elobook.pages.list_filter import limit_field
from elobook.pages.request import RATE_TABS
from elobook.queries.lists.entry_lists import (
    LONGEST_ENTRY,
    MOST_ENTRIES,
    EntryList,
    Section,
    check_entries,
    export_entries,
)
from elobook.queries.moment import reading
from ratings.rules.months import month_of
from tournaments.rates import RATES_BY_SLUG


class EntryListForm(forms.Form):
    entries = forms.CharField(
        label=gettext_lazy("Names or ids, one on each line"),
        widget=forms.Textarea({"rows": 8, "spellcheck": "false"}),
        strip=False,
    )
    date = forms.DateField(
        label=gettext_lazy("First day"),
        initial=timezone.localdate,
        input_formats=["%Y-%m-%d"],
        widget=forms.DateInput({"type": "date"}, format="%Y-%m-%d"),
    )
    rate = forms.TypedChoiceField(label=gettext_lazy("Rate of play"), choices=RATE_TABS, coerce=RATES_BY_SLUG.get)
    max_rating = limit_field("max_rating", gettext_lazy("Highest rating allowed"))
    max_age = limit_field("max_age", gettext_lazy("Highest age allowed"))
    min_age = limit_field("min_age", gettext_lazy("Lowest age allowed"))

    def clean_entries(self) -> list[str]:
        entries = _lines(self.cleaned_data["entries"])
        if not 0 < len(entries) <= MOST_ENTRIES:
            raise forms.ValidationError(gettext("Give from 1 to %(most)s entries.") % {"most": MOST_ENTRIES})
        if long := next((entry for entry in entries if len(entry) > LONGEST_ENTRY), None):
            message = gettext("“%(start)s…” is too long for one player. Give each a line of their own.")
            raise forms.ValidationError(message % {"start": long[:30]})
        return entries


# It changes nothing, and a token would need a cookie on a public page.
@csrf_exempt
@require_http_methods(["GET", "HEAD", "POST"])
def entry_list(request: HttpRequest) -> HttpResponse:
    form = EntryListForm(_with_picks(request.POST) if request.method == "POST" else None, label_suffix="")
    if not form.is_valid():
        return render(request, "pages/entry_list.html", {"form": form})
    section = Section(**{name: form.cleaned_data[name] for name in Section._fields})
    with reading() as moment:
        checked = check_entries(moment, section, form.cleaned_data["entries"])
        if export := PAIRING_FORMATS.get(request.POST.get("format", "")):
            name, content = export_entries(moment, section, checked, export)
            disposition = content_disposition_header(True, name)
            return HttpResponse(content, export.content_type, headers={"Content-Disposition": disposition})
    return render(request, "pages/entry_list.html", {"form": form} | _answer(section, checked))


def _answer(section: Section, checked: EntryList) -> dict[str, Any]:
    results = checked.results
    return {
        "checked": checked,
        "section": section,
        "found": sum(one.player is not None for one in results),
        "doubtful": sum(bool(one.candidates) for one in results),
        "unknown": sum(not (one.player or one.candidates) for one in results),
        "outside": sum(bool(one.outside) for one in results),
        "has_licences": any(one.licensed is not None for one in results),
        "may_be_superseded": checked.month and checked.month < month_of(section.date),
        "downloads": PAIRING_FORMATS.values(),
    }


def _lines(text: str) -> list[str]:
    return [line for line in (" ".join(written.split()) for written in text.splitlines()) if line]


def _with_picks(posted: QueryDict) -> QueryDict:
    """A candidate who was picked is written into the list, unless that line has been edited since."""
    lines, data = _lines(posted.get("entries", "")), posted.copy()
    picks = (posted.get(f"pick-{at}", "").partition("\t") for at in range(len(lines)))
    data["entries"] = "\n".join(
        player if entry == line else line for line, (entry, _tab, player) in zip(lines, picks, strict=True)
    )
    return data
