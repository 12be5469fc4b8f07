"""Sending mail without keeping a page waiting for the mail server."""

import logging
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from smtplib import SMTPRecipientsRefused

from django.core.mail import EmailMessage
from django.core.mail.backends.smtp import EmailBackend

log = logging.getLogger(__name__)
# Python waits for this thread on leaving, so a command's mail goes out too.
outbox = ThreadPoolExecutor(max_workers=1)


class BackgroundSmtp(EmailBackend):
    """A failure is only logged: whatever a mail says is also to be seen on signing in."""

    def send_messages(self, email_messages: Sequence[EmailMessage]) -> int:
        outbox.submit(self._deliver, email_messages)
        return len(email_messages)

    def _deliver(self, messages: Sequence[EmailMessage]) -> None:
        try:
            with self:
                for message in messages:
                    try:
                        super().send_messages([message])
                    except (SMTPRecipientsRefused, ValueError):
                        log.exception("A mail's address was refused")
        except OSError:
            log.exception("The mail server cannot be used")
