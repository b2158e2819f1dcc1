"""Waiting mail is stored a batch at a time, from a real IMAP server."""

import pytest
from sqlalchemy import select

from gm.mail.transport.errors import MailError
from gm.mail.transport.imap import ImapInbox
from gm.service.inbound import fetch
from gm.store.tables import Received
from tests.servers.dovecot import dovecot_server
from tests.support import PAT, message

pytestmark = pytest.mark.system


def stored(home):
    with home.read() as tx:
        return [origin.rpartition("/")[2] for origin in tx.db.scalars(select(Received.origin))]


def test_a_message_that_cannot_be_fetched_loses_none_before_or_after_it(office, monkeypatch):
    download = ImapInbox._download

    def all_but_the_fifth(inbox, client, uid, section):
        if uid == 5:
            raise MailError("The server would not hand it over.")
        return download(inbox, client, uid, section)

    with dovecot_server() as box:
        office.home.config.imap = box.server
        vars(office.home).pop("inbox", None)
        box.append(*(message(PAT, f"{number}\n" + "words\n" * 15_000) for number in range(7)))
        with monkeypatch.context() as patched, pytest.raises(MailError):
            patched.setattr(ImapInbox, "_download", all_but_the_fifth)
            fetch.fetch(office.home)
        assert stored(office.home) == list("1234")
        assert (fetch.fetch(office.home), fetch.fetch(office.home)) == (3, 0)
        assert stored(office.home) == list("1234567")
