import pytest
from msgspec.structs import replace

from gm.mail.transport.errors import MailError, Undelivered
from gm.mail.transport.smtp import SmtpSender
from tests.servers.loopback import PASSWORD, USER, free_port
from tests.servers.smtp import HANG_UP, KEEP_AND_HANG_UP, smtp_server

pytestmark = pytest.mark.system

RAW = b"Message-ID: <1@example.org>\n\n.A line with a dot\n.\nEND\n"
PAT = "pat@example.org"


def failure(sender, recipient=PAT):
    with pytest.raises(MailError) as refusal:
        sender.send(USER, recipient, RAW)
    assert PASSWORD not in str(refusal.value)
    return refusal.value


@pytest.mark.parametrize("security", ["none", "starttls", "tls"])
def test_mail_arrives_unchanged_over_one_log_in(tmp_path, security):
    with smtp_server(security, login=True) as sink, SmtpSender(sink.server, tmp_path) as sender:
        sender.send(USER, PAT, RAW)
        sender.send(USER, "kim@example.org", RAW)
    assert [mail.recipient for mail in sink.messages] == [PAT, "kim@example.org"]
    assert sink.messages[0].raw == RAW.replace(b"\n", b"\r\n")
    assert sink.logins == [PASSWORD]


@pytest.mark.parametrize("security", ["starttls", "tls"])
def test_an_untrusted_certificate_gets_no_password(tmp_path, security):
    with smtp_server(security, login=True) as sink:
        error = failure(SmtpSender(replace(sink.server, ca_file=None), tmp_path))
    assert "not trusted" in str(error)
    assert (type(error), sink.logins) == (MailError, [])


def test_a_trusted_certificate_for_another_host_is_refused(tmp_path):
    with smtp_server("tls", certificate_for="other.test") as sink:
        assert "not trusted" in str(failure(SmtpSender(sink.server, tmp_path)))


def test_no_password_goes_in_clear_when_starttls_is_not_offered(tmp_path):
    with smtp_server(login=True) as sink:
        error = failure(SmtpSender(replace(sink.server, security="starttls"), tmp_path))
    assert "does not offer STARTTLS" in str(error)
    assert sink.logins == []


def test_a_wrong_or_missing_log_in_is_not_the_recipients_fault(tmp_path):
    (tmp_path / "wrong").write_text(PASSWORD + "!")
    with smtp_server(login=True) as sink:
        wrong = failure(SmtpSender(replace(sink.server, password_file="wrong"), tmp_path))
        missing = failure(SmtpSender(replace(sink.server, user=None, password_file=None), tmp_path))
        down = failure(SmtpSender(replace(sink.server, port=free_port()), tmp_path))
    assert "refused the log-in" in str(wrong)
    assert "cannot be reached" in str(down)
    assert not any(isinstance(error, Undelivered) for error in (wrong, missing, down))


@pytest.mark.parametrize(
    ("command", "answer", "permanent"),
    [
        ("RCPT", "550 5.1.1 No such user", True),
        ("RCPT", "451 4.7.1 Greylisted", False),
        ("DATA", "554 5.7.1 Looks like spam", None),
        ("DATA", "452 4.3.1 Disk full", None),
        ("MAIL", "552 5.3.4 Too big", None),
        ("MAIL", "553 5.7.1 Not your address", None),
        ("RCPT", "554 5.7.1 Relay access denied", None),
        ("RCPT", "550 5.1.1 User unknown in relay recipient table", True),
        ("DATA", "550 5.4.5 Daily user sending limit exceeded", None),
        ("RCPT", "550 No such user here", True),
        ("RCPT", "552 5.2.2 Mailbox full", False),
        ("RCPT", "550 5.1.0 <league@example.org>: Sender address rejected: User unknown", None),
        ("RCPT", "550 5.1.8 Access denied, bad outbound sender", None),
        ("RCPT", "550 Something that nobody has seen before", None),
        ("RCPT", "421 Closing down", None),
        ("MAIL", HANG_UP, None),
        ("DATA", HANG_UP, None),
    ],
)
def test_a_refusal_says_whether_to_give_up_and_blocks_nothing(tmp_path, command, answer, permanent):
    with smtp_server() as sink, SmtpSender(sink.server, tmp_path) as sender:
        sink.fail(command, answer)
        error = failure(sender)
        sender.send(USER, "kim@example.org", RAW)
    assert (error.permanent if isinstance(error, Undelivered) else None) is permanent
    assert [mail.recipient for mail in sink.messages] == ["kim@example.org"]


def test_a_retry_after_a_lost_answer_has_the_same_message_id(tmp_path):
    with smtp_server() as sink, SmtpSender(sink.server, tmp_path) as sender:
        sink.fail("DATA", KEEP_AND_HANG_UP)
        assert type(failure(sender)) is MailError
        sender.send(USER, PAT, RAW)
    first, second = sink.messages
    assert first.raw == second.raw


def test_a_recipient_that_is_no_address_never_reaches_the_server(tmp_path):
    with smtp_server() as sink, SmtpSender(sink.server, tmp_path) as sender:
        assert failure(sender, f"{PAT}>\r\nRCPT TO:<kim@example.org").permanent
    assert sink.messages == []


def test_a_check_logs_in_and_sends_nothing(tmp_path):
    with smtp_server(login=True) as sink:
        SmtpSender(sink.server, tmp_path).check()
    assert (sink.logins, sink.messages) == ([PASSWORD], [])
