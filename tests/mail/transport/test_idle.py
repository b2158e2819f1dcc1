"""The one connection that the daemon keeps, against pymap and Dovecot."""

import time

import pytest
from msgspec.structs import replace

from gm.mail.transport.imap import ImapInbox
from tests.servers.daemon import until
from tests.servers.dovecot import dovecot_server
from tests.servers.imap import imap_server
from tests.servers.loopback import free_port
from tests.support import PAT, Office, message

pytestmark = pytest.mark.system


@pytest.fixture(
    scope="module",
    params=[imap_server, dovecot_server],
)
def box(request):
    with request.param() as box:
        yield box


class Reader(ImapInbox):
    """Remembers its cursor, and counts its connections."""

    cursor, connections = None, 0

    def _connect(self):
        self.connections += 1
        return super()._connect()

    def read(self):
        found = list(self.fetch(self.cursor))
        self.cursor = found[-1][1] if found else self.cursor
        return len(found)


@pytest.fixture
def inbox(box, tmp_path):
    inbox = Reader(box.server, tmp_path)
    with inbox.staying_connected():
        inbox.read()
        yield inbox


def test_new_mail_is_heard_of_over_one_connection(box, inbox):
    for _ in range(3):
        assert not inbox.has_news()
        box.append(message(PAT, "Hello"))
        until(inbox.has_news, 20)
        assert inbox.read() == 1
    assert inbox.connections == 1


def test_mail_that_comes_during_a_read_is_heard_of(box, inbox):
    box.append(message(PAT, "One"))
    for _, cursor in inbox.fetch(inbox.cursor):
        inbox.cursor = cursor
        box.append(message(PAT, "Two"))
    until(inbox.has_news, 20)
    assert inbox.read() == 1


def test_a_dead_connection_neither_spins_nor_loses_mail(box, inbox):
    inbox._kept.box.client.sock.shutdown(0)
    assert not any(inbox.has_news() for _ in range(5))
    box.append(message(PAT, "Hello"))
    assert (inbox.read(), inbox.connections) == (1, 2)


def test_a_server_without_idle_is_polled_over_one_connection(box, tmp_path, monkeypatch):
    monkeypatch.setattr("imaplib.IMAP4.capability", lambda _: ("OK", [b"IMAP4rev1"]))
    inbox = Reader(box.server, tmp_path)
    with inbox.staying_connected():
        inbox.read()
        box.append(message(PAT, "Hello"))
        time.sleep(0.7)
        assert (inbox.has_news(), inbox.read(), inbox.connections) == (False, 1, 1)


def test_the_daemon_backs_off_while_the_server_is_down(box, tmp_path):
    office = Office(tmp_path / "home", box.toml())
    office.home.inbox = down = Reader(replace(box.server, port=free_port()), tmp_path)
    tries = []
    for tick in range(40):
        before = down.connections
        office.tick()
        if down.connections > before:
            tries.append(tick * 30)
    office.home.close()
    assert tries == [0, 30, 90, 210, 450, 750, 1050]
