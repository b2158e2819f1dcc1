import mailbox
import os
from datetime import UTC, datetime

import pytest

from gm.mail.message.limits import MAX_BYTES
from gm.mail.transport.errors import MailError
from gm.mail.transport.maildir import MaildirInbox, MaildirSender
from tests.servers.loopback import USER

RAW = b"Message-ID: <1@example.org>\n\n.A line with a dot\n.\nEND\n"
PAT = "pat@example.org"


def message(number):
    return f"From: pat@example.org\r\nMessage-ID: <{number}@x>\r\n\r\nBID {number} 5k\r\n".encode()


def drop(folder, name, raw, seconds):
    (folder / "new").mkdir(exist_ok=True)
    (folder / "new" / name).write_bytes(raw)
    os.utime(folder / "new" / name, (seconds, seconds))


def test_a_maildir_gives_the_oldest_file_first(tmp_path):
    drop(tmp_path, "a", message(2), 2000)
    drop(tmp_path, "b", message(1), 1000)
    drop(tmp_path, ".swap", b"an editor's file", 500)
    taken = [arrival for arrival, _ in MaildirInbox(tmp_path).fetch(None)]
    assert [arrival.raw for arrival in taken] == [message(1), message(2)]
    assert taken[0].arrived == datetime.fromtimestamp(1000, UTC)
    assert list(MaildirInbox(tmp_path).fetch(None)) == []
    assert len(list((tmp_path / "cur").iterdir())) == 2


def test_a_file_stays_new_until_it_has_been_stored(tmp_path):
    drop(tmp_path, "a", message(1), 1000)
    crashed = MaildirInbox(tmp_path).fetch(None)
    first, _ = next(crashed)
    crashed.close()
    assert [arrival for arrival, _ in MaildirInbox(tmp_path).fetch(None)] == [first]


def test_two_readers_can_share_a_maildir(tmp_path):
    for number in range(3):
        drop(tmp_path, str(number), message(number), 1000 + number)
    slow = MaildirInbox(tmp_path).fetch(None)
    next(slow)
    assert len(list(MaildirInbox(tmp_path).fetch(None))) == 3
    assert list(slow) == []


def test_a_file_name_used_again_is_new_mail(tmp_path):
    keys = set()
    for week in (1, 2):
        drop(tmp_path, "orders.eml", message(week), 1000 * week)
        keys.update(arrival.key for arrival, _ in MaildirInbox(tmp_path).fetch(None))
    assert len(keys) == 2


def test_a_huge_file_gives_only_its_headers(tmp_path):
    drop(tmp_path, "a", message(1) + b"x" * MAX_BYTES, 1000)
    [(arrival, _)] = MaildirInbox(tmp_path).fetch(None)
    assert arrival.oversize
    assert arrival.raw.strip().endswith(b"<1@x>")


def test_a_maildir_that_cannot_be_made_is_named(tmp_path):
    (tmp_path / "in").write_text("a file")
    with pytest.raises(MailError, match=r"Maildir .*in cannot be used"):
        MaildirInbox(tmp_path / "in").check()


def test_a_maildir_holds_the_mail_in_the_order_sent(tmp_path):
    with MaildirSender(tmp_path / "out") as sender:
        sender.check()
        for number in range(5):
            sender.send(USER, PAT, f"Subject: {number}\n\n".encode())
    out = mailbox.Maildir(tmp_path / "out", create=False)
    assert [out[key]["Subject"] for key in sorted(out.keys())] == list("01234")
    assert list((tmp_path / "out/tmp").iterdir()) == []


def test_a_full_disk_leaves_no_half_message(tmp_path, monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("os.fsync", full)
    with pytest.raises(MailError, match="No space left"):
        MaildirSender(tmp_path).send(USER, PAT, RAW)
    assert list(tmp_path.glob("*/*")) == []
