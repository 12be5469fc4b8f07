import socket

from django.core.mail import send_mail
from django.core.management import call_command

from elobook.serving.environment import mail_server
from elobook.serving.mail import outbox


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
