"""Telling the game master about trouble, once a day for each thing that is wrong."""

import logging
from datetime import timedelta
from zlib import crc32

from gm.service.home import Home, Transaction
from gm.service.outbound.outbox import Outbox
from gm.service.outbound.to_master import plain_letter
from gm.service.outbound.tokens import new_token
from gm.store import queries
from gm.store.tables import KeyValue

log = logging.getLogger(__name__)

TROUBLE = "trouble:"
_ALERTED = "alerted:"
_REPEAT_AFTER = timedelta(days=1)


def alert(
    tx: Transaction, topic: str, subject: str, *paragraphs: str, to: str | None = None
) -> None:
    """Tell the home's admin, or the game master whose address is `to`."""
    address = to or tx.home.config.admin
    if address != tx.home.config.admin:
        topic = f"{topic} for {address}"
    last = tx.db.get(KeyValue, _ALERTED + topic)
    if last and tx.now - last.at < _REPEAT_AFTER:
        return
    log.warning("%s: %s", subject, paragraphs[0])
    queries.set_value(tx.db, _ALERTED + topic, subject, tx.now)
    if address:
        letter = plain_letter(tx.home, "notes/plain", subject, paragraphs=paragraphs)
        Outbox.within(tx).send(address, "alert", letter, token=new_token())


def note_trouble(home: Home, topic: str, cause: str | None) -> None:
    """Record what is wrong and since when, for `gm status`, or with None that it is over."""
    with home.read() as tx:
        noted = tx.db.get(KeyValue, TROUBLE + topic)
    if cause == (noted.value if noted else None):
        return
    with home.write() as tx:
        if cause is None:
            log.info("%s is working again", topic)
            queries.clear_value(tx.db, TROUBLE + topic)
            queries.clear_value(tx.db, _ALERTED + topic)
        else:
            log.warning("%s: %s", topic, cause)
            # Servers put times and IDs in their answers. New words are still the same trouble.
            queries.set_value(tx.db, TROUBLE + topic, cause, noted.at if noted else tx.now)


def report_broken_templates(home: Home, problems: list[str] | None = None) -> list[str]:
    """Pass on what went wrong with the home's own templates. The shipped ones stood in."""
    problems = list(dict.fromkeys([*(problems or []), *home.renderer.take_problems()]))
    if problems:
        with home.write() as tx:
            topic = f"templates {crc32(repr(sorted(problems)).encode())}"
            alert(tx, topic, "A template override is broken", *problems)
    return problems
