"""Telling an arbiter what has become of their tournament."""

from collections.abc import Iterable
from functools import partial

from django.conf import settings
from django.core.mail import send_mass_mail
from django.db import transaction
from django.urls import reverse
from django.utils import translation
from django.utils.functional import Promise, lazy
from django.utils.translation import gettext_lazy

from ledger.models import Position
from players.federation import own_federation
from ratings.months import Month
from tournaments.models import Status, Tournament
from tournaments.submissions import Submission

# Lazy, unless a person wrote it: a mail is in the federation's language, not in that of the officer who acts.
Text = str | Promise


def mail_arbiter(tournament: Tournament | Submission, news: Text, details: Text = "") -> None:
    """Sends once the change is stored. Does nothing without mail, or without an address on the arbiter's account."""
    if settings.MAIL_IS_SET_UP:
        _mail([(tournament, news, details)])


def mail_publication(months: list[int]) -> None:
    """Tell the arbiter of each tournament that these newly published lists rate."""
    if not (settings.MAIL_IS_SET_UP and months):
        return
    owned = Tournament.objects.exclude(status=Status.WITHDRAWN).exclude(owner=None).select_related("owner")
    opening = Position.read().opening
    _mail(
        (tournament, with_months(gettext_lazy("rated on the list of %(month)s"), [month]), "")
        for month in months
        if month != opening
        for tournament in owned.filter(events__month=month, events__is_approved=True).distinct()
    )


def with_months(sentence: Text, months: list[int]) -> Text:
    return lazy(lambda: str(sentence) % {"month": ", ".join(Month(month).name for month in months)}, str)()


def _mail(items: Iterable[tuple[Tournament | Submission, Text, Text]]) -> None:
    mails = []
    for tournament, news, details in items:
        if (owner := tournament.owner) and owner.is_active and owner.email:
            with translation.override(settings.LANGUAGE_CODE):
                subject, details = " ".join(f"{tournament}: {news}".split()), str(details)
            page = "admin:report" if isinstance(tournament, Submission) else "admin:tournament"
            link = settings.PUBLIC_URL and settings.PUBLIC_URL + reverse(page, args=[tournament.pk])
            body = "\n\n".join(filter(None, [subject, details, link, own_federation().name]))
            mails.append((subject, body, None, [owner.email]))
    if mails:
        transaction.on_commit(partial(send_mass_mail, mails))
