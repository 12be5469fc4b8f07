"""Creating a tournament, and changing its details."""

from copy import copy
from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth.models import User
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _

from elobook.accounts.roles import is_officer
from elobook.admin.corrections import corrector, previewing
from elobook.admin.fields import DayField
from elobook.admin.forms import faults_beside_fields, now_seen
from elobook.admin.screens import show
from elobook.admin.tournaments.access import own_tournament
from elobook.operations.tournaments.setup import save_tournament
from ratings.models import HouseRules
from tournaments.models import Tournament
from tournaments.validation import details_stamp

FOR_OFFICERS = ("owner", "short_standard", "weight")
PEOPLE = ("organiser", "arbiter", "deputies", "owner")
RARELY_NEEDED = ("minutes", "scheduled_games", "short_standard")


class TournamentForm(forms.ModelForm):
    seen = forms.CharField(widget=forms.HiddenInput, required=False)
    start = DayField(label=_("First day"))
    end = DayField(label=_("Last day"), required=False, help_text=_("Leave it empty for a one-day event."))

    class Meta:
        model = Tournament
        fields = ("name", "place", "start", "end", "rate", "time_control", "weight", *PEOPLE, *RARELY_NEEDED)
        help_texts = {
            "time_control": _("Such as 90+30. Games too fast for their players' ratings do not count."),
            "minutes": _("Base minutes plus increment seconds. Needed only where the time control cannot be read."),
            "arbiter": _("For FIDE, write each arbiter's FIDE id after the name."),
            "owner": _("This account can enter the results and submit them."),
        }

    def __init__(self, *args: Any, by_officer: bool, **options: Any) -> None:
        super().__init__(*args, **options)
        self.fields["name"].widget.attrs["autofocus"] = not self.is_bound
        owner: Any = self.fields["owner"]
        owner.queryset = User.objects.filter(Q(is_active=True) | Q(pk=self.instance.owner_id)).order_by("username")
        for name in () if by_officer else FOR_OFFICERS:
            del self.fields[name]
        if not HouseRules.objects.exists():
            self.fields.pop("weight", None)

    def clean(self) -> None:
        start, end = self.cleaned_data.get("start"), self.cleaned_data.get("end")
        if start and end and end < start:
            self.add_error("end", _("The last day cannot be before the first day."))
        elif start and "end" in self.cleaned_data:
            self.cleaned_data["end"] = end or start
        else:
            self.cleaned_data.pop("end", None)

    def _get_validation_exclusions(self) -> set[str]:
        # The dates' constraint is checked above, where its message can go beside a field.
        return super()._get_validation_exclusions() | {"start", "end"}  # type: ignore[misc]

    def usual(self) -> list[forms.BoundField]:
        return [field for field in self.visible_fields() if field.name not in RARELY_NEEDED]

    def rare(self) -> list[forms.BoundField]:
        return [field for field in self.visible_fields() if field.name in RARELY_NEEDED]


@previewing
def details(request: Any, key: int | None = None) -> HttpResponse:
    by_officer = is_officer(request.user)
    stored = None if key is None else own_tournament(request, key)
    seen = details_stamp(stored) if stored else ""
    # The form alters its instance, and the page must go on showing what is stored.
    tournament = copy(stored) if stored else Tournament(owner=None if by_officer else request.user)
    form = TournamentForm(request.POST or None, instance=tournament, initial={"seen": seen}, by_officer=by_officer)
    if form.is_valid():
        with faults_beside_fields(form):
            return _save(request, form)
    now_seen(form, seen)
    title = _("Details") if stored else _("New tournament")
    return show(request, "admin/tournaments/details.html", title, form=form, tournament=stored)


def _save(request: HttpRequest, form: TournamentForm) -> HttpResponse:
    tournament, is_new = form.instance, form.instance.pk is None
    save_tournament(tournament, corrector(request), seen=form.cleaned_data["seen"])
    if tournament.time_control and tournament.minutes is None:
        unread = _("The time control is not checked. To have it checked, give its minutes under Details.")
        messages.warning(request, unread)
    if not is_new:
        messages.success(request, _("The details are saved."))
    return redirect("admin:tournament_player" if is_new else "admin:tournament", tournament.pk)
