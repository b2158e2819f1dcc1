"""The daemon while the database refuses writes."""

import logging
import sqlite3
from contextlib import contextmanager, suppress

import pytest
from sqlalchemy import event
from sqlalchemy.exc import OperationalError

from gm.service.admin import edit_league
from gm.service.inbound import fetch
from gm.service.turns import deadlines
from tests.support import PAT, SAM, message


@contextmanager
def full_disk(office, spare=0, lasts=1000):
    """After `spare` writes, that many fail as they are committed."""
    verdicts = iter([False] * spare + [True] * lasts)

    def commit(connection):
        if connection.get_execution_options()["gm_write"] and next(verdicts, False):
            connection.connection.rollback()
            raise OperationalError("COMMIT", None, sqlite3.OperationalError("disk is full"))

    event.listen(office.home.database.engine, "commit", commit)
    yield
    event.remove(office.home.database.engine, "commit", commit)


def test_a_message_is_not_sent_over_and_over_because_it_cannot_be_noted_as_sent(office):
    office.found(clubs=2)
    edit_league.announce(office.home, "south", "Hello", at_once=True)
    with full_disk(office):
        for _ in range(3):
            with pytest.raises(OperationalError):
                office.sent()
    assert [mail.to for mail in office.sent()] == [PAT, SAM]


def test_a_later_mail_does_not_overtake_one_that_could_not_be_answered(office):
    """IMAP gives times in whole seconds, so the order of reading settles a tie."""
    welcome = office.found(clubs=2)[PAT]
    for order in ("TRAIN 1 +2", "TRAIN 1 +4"):
        fetch.ingest(office.home, message(PAT, order, welcome), "pipe")
    with full_disk(office, lasts=1), suppress(OperationalError):
        office.daemon.play()
    office.tick()
    assert "TRAIN 1 +4" in office.orders()


def test_a_week_that_cannot_be_kept_is_not_logged_as_played_and_waits_for_the_next_poll(
    office, caplog
):
    caplog.set_level(logging.INFO, "gm")
    office.found(clubs=2)
    deadlines.move_deadline(office.home, "south", "now")
    with full_disk(office):
        for _ in range(3):
            office.daemon.play()
    assert (caplog.text.count("disk is full"), "played" in caplog.text) == (1, False)
    office.tick()
    assert office.league()["week"] == 2
