import imaplib
import socket
from datetime import UTC, datetime, timedelta, timezone
from itertools import count

import pytest
from msgspec.structs import replace

from gm.mail.message.fingerprint import fingerprint
from gm.mail.message.parse import parse
from gm.mail.transport import imap
from gm.mail.transport.errors import MailError
from gm.mail.transport.imap import ImapInbox
from tests.servers.imap import imap_server
from tests.servers.loopback import HOST, PASSWORD, free_port

pytestmark = pytest.mark.system

FOLDERS = (f"Orders {number}" for number in count())


def message(number):
    return f"From: pat@example.org\r\nMessage-ID: <{number}@x>\r\n\r\nBID {number} 5k\r\n".encode()


@pytest.fixture(scope="module")
def box():
    with imap_server() as box:
        yield box


class Folder:
    def __init__(self, box, home):
        self.box, name = box, next(FOLDERS)
        self.name = f'"{name}"'
        self.inbox = ImapInbox(replace(box.server, folder=name), home)
        with box.client() as client:
            client.create(self.name)

    def append(self, *messages, arrived=None):
        self.box.append(*messages, arrived=arrived, folder=self.name)


@pytest.fixture
def folder(box, tmp_path):
    return Folder(box, tmp_path)


@pytest.fixture
def commands(monkeypatch):
    """Every UID command with its answer."""
    heard, real = [], imaplib.IMAP4.uid

    def listening(client, *words):
        heard.append((words, real(client, *words)))
        return heard[-1][1]

    monkeypatch.setattr(imaplib.IMAP4, "uid", listening)
    return heard


def test_an_empty_mailbox_gives_nothing(folder):
    assert list(folder.inbox.fetch(None)) == []


def test_mail_comes_oldest_first_and_only_once(folder):
    folder.append(message(1), message(2), message(3))
    taken = list(folder.inbox.fetch(None))
    assert [arrival.raw for arrival, _ in taken] == [message(1), message(2), message(3)]
    assert len({arrival.key for arrival, _ in taken}) == 3
    assert [arrival.raw for arrival, _ in folder.inbox.fetch(taken[1][1])] == [message(3)]
    assert list(folder.inbox.fetch(taken[2][1])) == []


def test_arrival_is_the_servers_time_in_utc(folder):
    melbourne = datetime(2031, 3, 7, 17, 59, tzinfo=timezone(timedelta(hours=11)))
    folder.append(b"Date: Mon, 1 Jan 2001 00:00:00 +0000\r\n" + message(1), arrived=melbourne)
    [(arrival, _)] = folder.inbox.fetch(None)
    assert (arrival.arrived, arrival.arrived.tzinfo) == (melbourne, UTC)


def test_a_person_can_read_the_same_mailbox(folder):
    folder.append(message(1), message(2), message(3))
    with folder.box.client() as client:
        client.select(folder.name)
        client.store("1", "+FLAGS", r"\Seen")
        client.store("2", "+FLAGS", r"\Deleted")
    assert len(list(folder.inbox.fetch(None))) == 3
    with folder.box.client() as client:
        assert client.select(folder.name)[1] == [b"3"]
        assert client.search(None, "SEEN")[1] == [b"1"]


def test_a_rebuilt_mailbox_is_taken_again_with_the_same_fingerprints(folder):
    folder.append(message(1))
    [(first, cursor)] = folder.inbox.fetch(None)
    with folder.box.client() as client:
        client.delete(folder.name)
        client.create(folder.name)
    folder.append(message(1), message(2))
    again, new = (arrival for arrival, _ in folder.inbox.fetch(cursor))
    assert again.key != first.key
    assert fingerprint(again.raw) == fingerprint(first.raw) != fingerprint(new.raw)


def test_a_poll_asks_nothing_about_mail_already_taken(folder, commands):
    folder.append(*map(message, range(20)))
    *_, (_, cursor) = folder.inbox.fetch(None)
    commands.clear()
    assert list(folder.inbox.fetch(cursor)) == []
    [(_, (_, rows))] = commands
    assert len(rows) <= 1


def test_a_huge_message_is_not_downloaded(folder, commands, monkeypatch):
    monkeypatch.setattr(imap, "MAX_BYTES", 1000)
    folder.append(message(1) + b"padding\r\n" * 200, message(2))
    huge, small = (arrival for arrival, _ in folder.inbox.fetch(None))
    assert (huge.oversize, small.oversize) == (True, False)
    assert "padding" not in repr(commands)
    assert parse(huge.raw, oversize=True).sender == "pat@example.org"


def test_news_of_flags_without_a_uid_is_no_message(folder, monkeypatch):
    folder.append(message(1))
    real = imaplib.IMAP4.uid
    news = rb"1 (FLAGS (\Seen))"
    monkeypatch.setattr(imaplib.IMAP4, "uid", lambda *words: ("OK", [news, *real(*words)[1]]))
    assert [arrival.raw for arrival, _ in folder.inbox.fetch(None)] == [message(1)]


def test_a_connection_lost_in_mid_poll_is_an_error_and_loses_nothing(folder, monkeypatch):
    folder.append(message(1), message(2))
    poll = folder.inbox.fetch(None)
    _, cursor = next(poll)
    with monkeypatch.context() as patch, pytest.raises(MailError, match="IMAP server"):
        patch.setattr(imaplib.IMAP4, "readline", lambda client: b"")
        next(poll)
    assert [arrival.raw for arrival, _ in folder.inbox.fetch(cursor)] == [message(2)]


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"password_file": None, "password_env": "GM_WRONG"}, "refused the log-in"),
        ({"password_file": None, "password_env": "GM_UNSET"}, "environment variable GM_UNSET"),
        ({"password_file": "nowhere"}, "password cannot be read"),
        ({"password_file": None, "user": None}, "user is missing"),
        ({"folder": "Nowhere"}, "cannot open the folder Nowhere"),
        ({"security": "starttls"}, "does not offer STARTTLS"),
        ({"security": "tls"}, "check host, port and security"),
        ({"security": "tls", "ca_file": "nowhere.pem"}, "PEM file"),
    ],
)
def test_a_wrong_setting_is_named_and_no_secret_is(box, tmp_path, monkeypatch, change, words):
    monkeypatch.setenv("GM_WRONG", PASSWORD + "!")
    with pytest.raises(MailError, match=words) as refusal:
        ImapInbox(replace(box.server, **change), tmp_path).check()
    assert PASSWORD not in str(refusal.value)


def test_a_server_that_is_down_or_silent_does_not_hang_the_poll(box, tmp_path):
    with pytest.raises(MailError, match="cannot be reached"):
        ImapInbox(replace(box.server, port=free_port()), tmp_path).check()
    with socket.create_server((HOST, 0)) as silent:
        server = replace(box.server, port=silent.getsockname()[1], timeout=0.1)
        with pytest.raises(MailError, match="did not answer"):
            list(ImapInbox(server, tmp_path).fetch(None))
