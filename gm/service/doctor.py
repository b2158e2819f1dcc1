"""`gm doctor`: trying the configuration, the database and the mail servers."""

import os
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from sqlalchemy import func, select, update

from gm.errors import Refusal
from gm.mail.message.parts import read_headers
from gm.mail.transport import sender_dns
from gm.service.home import Home
from gm.service.inbound import fetch
from gm.service.open_week import OpenWeek
from gm.service.outbound import delivery
from gm.service.outbound.outbox import Outbox
from gm.store import integrity, queries, schema
from gm.store.tables import Outgoing, Received

_PROBE_SECONDS = 60


@dataclass
class Finding:
    check: str
    ok: bool
    detail: str
    warning: bool = False
    """The league works, but something should be mended."""


def examine(home: Home, *, probe: bool = False) -> Iterator[Finding]:
    checks: dict[str, Callable[[Home], str]] = {
        "configuration": _configuration,
        "database": _database,
        "leagues": _leagues,
        "templates": _templates,
        "incoming mail": _incoming,
        "outgoing mail": _outgoing,
    }
    for name, check in (checks | ({"probe": _probe} if probe else {})).items():
        try:
            yield Finding(name, True, check(home))
        except Refusal as refusal:
            yield Finding(name, False, str(refusal))
        except integrity.DAMAGE as error:
            cause = str(getattr(error, "orig", error)).partition("\n")[0]
            yield Finding(name, False, f"It could not be checked: {cause}")
    yield from _sending_domain(home)


def _sending_domain(home: Home) -> Iterator[Finding]:
    domain = home.config.address.partition("@")[2]
    if home.config.smtp is None or not sender_dns.is_on_the_internet(domain):
        return
    for name, look_up in (("SPF", sender_dns.spf), ("DMARC", sender_dns.dmarc)):
        try:
            record = look_up(domain)
        except Refusal as refusal:
            record = sender_dns.Record(False, str(refusal))
        yield Finding(name, True, record.detail, warning=not record.sound)


def _configuration(home: Home) -> str:
    config = home.config
    if not os.access(home.folder, os.W_OK):
        raise Refusal(f"{home.folder} cannot be written to. Run gm as the user who owns it.")
    admin = f"alerts go to {config.admin}" if config.admin else "set admin to get alerts by mail"
    return f"orders go to {config.address}; {admin}"


def _database(home: Home) -> str:
    if fault := integrity.damage_in(home.database):
        raise Refusal(f"It is damaged ({fault}). Bring back a backup with gm restore.")
    with home.write():
        pass  # A database that may only be read fails here.
    engine = "SQLite" if home.database.file else "PostgreSQL"
    return f"{engine}, format {schema.revision_of(home.database)}"


def _leagues(home: Home) -> str:
    with home.read() as tx:
        weeks = (OpenWeek.of(tx, league) for league in queries.all_leagues(tx.db))
        clubs = [len(week.competition.clubs) for week in weeks]
    return f"{len(clubs)} open, with {sum(clubs)} clubs"


def _templates(home: Home) -> str:
    if problems := home.renderer.check():
        raise Refusal(" ".join(problems))
    return "no broken override"


def _server(server: Any, folder: str) -> str:
    if server is None:
        return f"the folder mail/{folder} stands in for a server"
    safety = "no encryption, on loopback" if server.security == "none" else "a verified certificate"
    return f"{server.host} answers, with {safety}"


def _incoming(home: Home) -> str:
    home.inbox.check()
    return _server(home.config.imap, "in")


def _outgoing(home: Home) -> str:
    home.sender.check()
    return _server(home.config.smtp, "out")


def _probe(home: Home) -> str:
    """Mail the league's own address, and wait for the message. Other mail is left unanswered."""
    if home.config.smtp is None:
        raise Refusal("A probe needs a real server. Set [smtp] and [imap] in gm.toml.")
    with home.write() as tx:
        outbox = Outbox.within(tx)
        letter = outbox.plain_message(
            "A probe from gm doctor", "If you can read this, sending works."
        )
        message_id = outbox.send(home.config.address, "probe", letter)
        seen = tx.db.scalar(select(func.max(Received.id))) or 0
    try:
        delivery.deliver(home, at_once=True)
    finally:
        with home.write() as tx:
            unsent = update(Outgoing).filter_by(message_id=message_id, status="queued")
            tx.db.execute(unsent.values(status="cancelled"))
    for waited in range(_PROBE_SECONDS):
        fetch.fetch(home)
        with home.read() as tx:
            fresh = select(Received.id, Received.raw).where(Received.id > seen)
            for number, raw in tx.db.execute(fresh, execution_options={"yield_per": 20}):
                seen = max(seen, number)
                headers = read_headers(raw)
                if message_id in headers.header("message-id") + headers.header("references"):
                    return f"it came back within {waited + 1} s"
            if error := tx.db.scalar(select(Outgoing.error).filter_by(message_id=message_id)):
                raise Refusal(error)
        time.sleep(1)
    raise Refusal(
        f"It was sent, but had not come in after {_PROBE_SECONDS} s. Check that mail to "
        f"{home.config.address} reaches the folder that gm reads, and is not filed as spam."
    )
