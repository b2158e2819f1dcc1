import pytest
from msgspec.structs import replace

from gm.mail.message.fingerprint import fingerprint
from gm.mail.message.limits import MAX_BYTES
from gm.mail.message.parse import parse
from gm.mail.transport.errors import MailError
from gm.mail.transport.imap import ImapInbox
from gm.mail.transport.smtp import SmtpSender
from tests.mail import clients
from tests.mail.samples import REPORT, orders_in
from tests.servers.dovecot import dovecot_server
from tests.servers.loopback import USER
from tests.servers.oauth import oauth_provider
from tests.servers.smtp import smtp_server

pytestmark = pytest.mark.system


@pytest.fixture
def box():
    with dovecot_server() as box:
        yield box


@pytest.mark.parametrize("security", ["tls", "starttls"])
def test_a_report_goes_out_and_its_reply_comes_back_over_tls(box, tmp_path, security):
    with smtp_server(security, login=True) as sink, SmtpSender(sink.server, tmp_path) as sender:
        sender.send(USER, "pat@example.org", REPORT)
    reply = clients.reply(sink.messages[0].raw, "gmail", "above", ["FF Bell"])
    box.deliver("pat@example.org", reply)
    port = box.server.port if security == "tls" else box.starttls_port
    inbox = ImapInbox(replace(box.server, security=security, port=port), tmp_path)
    [(arrival, cursor)] = inbox.fetch(None)
    assert orders_in(arrival.raw) == ["FF Bell"]
    assert b"Received:" in arrival.raw
    assert fingerprint(arrival.raw) == fingerprint(reply)
    assert list(inbox.fetch(cursor)) == []


def test_an_untrusted_certificate_is_refused(box, tmp_path):
    for security, port in (("tls", box.server.port), ("starttls", box.starttls_port)):
        server = replace(box.server, security=security, port=port, ca_file=None)
        with pytest.raises(MailError, match="not trusted"):
            ImapInbox(server, tmp_path).check()


def test_a_message_deleted_during_a_poll_blocks_nothing(box, tmp_path):
    box.append(*(f"Subject: {number}\r\n\r\nHello\r\n".encode() for number in (1, 2, 3)))
    poll = ImapInbox(box.server, tmp_path).fetch(None)
    next(poll)
    with box.client() as client:
        client.select()
        client.store("2", "+FLAGS", r"\Deleted")
        client.expunge()
    assert [parse(arrival.raw).subject for arrival, _ in poll] == ["3"]


def test_a_message_over_the_limit_gives_only_its_headers(box, tmp_path):
    box.deliver("pat@example.org", b"Subject: Film\n\n" + (b"x" * 99 + b"\n") * (MAX_BYTES // 99))
    [(arrival, _)] = ImapInbox(box.server, tmp_path).fetch(None)
    assert arrival.oversize
    assert len(arrival.raw) < 1000
    assert parse(arrival.raw, oversize=True).subject == "Film"


def test_oauth_logs_in_and_renews_a_revoked_token(tmp_path):
    with oauth_provider() as provider, dovecot_server(provider) as box:
        server = replace(box.server, password_file=None, oauth=provider.settings(tmp_path))
        inbox = ImapInbox(server, tmp_path)
        inbox.check()
        provider.access_tokens.clear()
        with pytest.raises(MailError, match="refused the log-in"):
            inbox.check()
        box.append(b"Subject: Hello\r\n\r\nFF Bell\r\n")
        assert len(list(inbox.fetch(None))) == 1
        assert len(provider.requests) == 2
