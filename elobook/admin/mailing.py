"""Telling an arbiter what has become of their tournament."""

import logging
from functools import partial

from django.conf import settings
from django.core.mail import send_mail
from django.db import transaction
from django.urls import reverse

from tournaments.models import Tournament
from tournaments.submissions import Submission

log = logging.getLogger(__name__)


def mail_arbiter(tournament: Tournament | Submission, news: str, details: str = "") -> None:
    """Sends once the change is stored. Does nothing without mail, or without an address on the arbiter's account."""
    owner = tournament.owner
    if not (settings.MAIL_IS_SET_UP and owner and owner.is_active and owner.email):
        return
    subject = " ".join(f"{tournament}: {news}".split())
    page = "admin:report" if isinstance(tournament, Submission) else "admin:tournament"
    link = settings.PUBLIC_URL and settings.PUBLIC_URL + reverse(page, args=[tournament.pk])
    body = "\n\n".join(filter(None, [subject, details, link, settings.FEDERATION_NAME]))
    transaction.on_commit(partial(_send, subject, body, owner.email))


def _send(subject: str, body: str, address: str) -> None:
    try:
        send_mail(subject, body, None, [address])
    except (OSError, ValueError):  # the change is stored, and the arbiter sees it on signing in
        log.exception("An arbiter could not be mailed")
