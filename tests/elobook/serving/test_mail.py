import socket
import ssl
from types import SimpleNamespace

import pytest
import trustme
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult
from django.core.mail import send_mail
from django.core.management import call_command

from elobook.serving.environment import mail_server
from elobook.serving.mail import outbox
from tests.elobook.management.test_start import free_port


def test_a_silent_mail_server_keeps_nobody_waiting(settings, caplog):
    with socket.create_server(("127.0.0.1", 0)) as server:
        for name, value in mail_server(f"smtp://127.0.0.1:{server.getsockname()[1]}").items():
            setattr(settings, name, value)
        send_mail("Approved", "", None, ["arne@example.org"])
        # The sender is still on the line, waiting to be greeted.
        line, _address = server.accept()
        line.sendall(b"220 Hello\r\n")
        assert line.recv(4).lower() == b"ehlo"
        line.close()
    outbox.submit(int).result()
    assert "The mail server cannot be used" in caplog.text


@pytest.mark.filterwarnings("ignore:Session.login_data is deprecated")  # by aiosmtpd, which uses it itself
@pytest.mark.parametrize("is_trusted", [True, False])
def test_mail_goes_over_tls_with_its_password_and_only_to_a_trusted_server(settings, tmp_path, monkeypatch, is_trusted):
    authority, tls, received = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH), []
    authority.issue_cert("127.0.0.1").configure_cert(tls)
    (authority if is_trusted else trustme.CA()).cert_pem.write_to_path(tmp_path / "trusted.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "trusted.pem"))

    async def take(server, session, envelope):
        received.append((session.auth_data, envelope.rcpt_tos))
        return "250 OK"

    def admit(server, session, envelope, mechanism, given):
        return AuthResult(success=True, auth_data=tuple(given))

    options = {"tls_context": tls, "require_starttls": True, "auth_required": True, "authenticator": admit}
    server = Controller(SimpleNamespace(handle_DATA=take), "127.0.0.1", free_port(), ready_timeout=60, **options)
    for name, value in mail_server(f"smtp+tls://officer:a%40b@127.0.0.1:{server.port}").items():
        setattr(settings, name, value)
    server.start()
    try:
        send_mail("Approved", "", None, ["arne@example.org"])
        outbox.submit(int).result()
    finally:
        server.stop()
    assert received == [((b"officer", b"a@b"), ["arne@example.org"])] * is_trusted


def test_publishing_by_command_tells_the_arbiters(
    registry, admin_user, settings, mailoutbox, django_capture_on_commit_callbacks
):
    settings.MAIL_IS_SET_UP = True
    white, black = registry.player(1800), registry.player(1800)
    for name, start in (("History", "2024-11-10"), ("Winter Open", "2025-01-10"), ("Later", "2025-03-10")):
        registry.play(white, black, "1-0", registry.tournament(start, name=name, owner=admin_user))
    with django_capture_on_commit_callbacks(execute=True):
        call_command("publish", "--through", "2025-03")
        call_command("publish", "--through", "2025-03")
    assert [mail.subject for mail in mailoutbox] == ["Winter Open: rated on the list of February 2025"]
