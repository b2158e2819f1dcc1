"""Erasing a person: his places, his mail, and every mention of his address."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from sqlalchemy import select

from gm.errors import Refusal
from gm.league.text import plural
from gm.mail.message.addresses import normal_address
from gm.mail.message.parts import read_headers
from gm.service.admin.site_upkeep import refresh_sites
from gm.service.home import Home, Transaction
from gm.service.members import managers
from gm.service.moderation.forget_mentions import redact_history, redact_rows
from gm.service.moderation.redaction import FORGOTTEN, Redactor
from gm.service.open_week import OpenWeek
from gm.store import queries
from gm.store.compaction import compact
from gm.store.tables import (
    Address,
    Follower,
    KeyValue,
    League,
    Manager,
    Outgoing,
    PendingConfirmation,
    Received,
)

_ERASED = "erased by gm forget"
_NO_BODY = b"Subject: Erased\n\nThis message was erased by gm forget.\n"


@dataclass
class Forgetting:
    """What was erased, and what was not."""

    clubs: list[str] = field(default_factory=list)
    """Those that he managed, each as "south WOM"."""
    places: int = 0
    """Past clubs, invitations, requests, and places as a spectator or on a waiting list."""
    messages: int = 0
    mentions: int = 0
    """Other people's messages and the leagues' records, in which the address was written over."""
    remains: list[str] = field(default_factory=list)


def forget(home: Home, address: str) -> Forgetting:
    """Erase him from the database and the sites. It is safe to run again."""
    address = normal_address(address)
    redactor, done = Redactor(address), Forgetting()
    if redactor.finds(home.config.address):
        raise Refusal(f"{address} is the league's own address. Give a person's.")
    with home.write() as tx:
        _leave_lists(tx, redactor, done)
        _leave_clubs(tx, redactor, done)
        _erase_mail(tx, redactor, done)
        done.mentions += redact_rows(tx, redactor)
        slugs = [league.slug for league in queries.all_leagues(tx.db)]
    for slug in slugs:
        try:
            with home.write() as tx:
                done.mentions += redact_history(tx, slug, redactor)
        except Refusal as refusal:
            done.remains.append(str(refusal))
        done.remains += refresh_sites(home, slug)
    if not compact(home.database):
        done.remains.append(
            "Old pages of the database, which was too busy to be compacted. Run this again."
        )
    done.remains += _beyond_reach(home, redactor)
    return done


def _leave_lists(tx: Transaction, redactor: Redactor, done: Forgetting) -> None:
    for follower in tx.db.scalars(select(Follower)).all():
        if redactor.finds(follower.address):
            tx.db.delete(follower)
            done.places += 1
    requests = tx.db.scalars(select(PendingConfirmation)).all()
    his = {
        one.code
        for one in requests
        if any(map(redactor.finds, (one.address, one.replaces, one.new_address)))
    }
    for request in requests:
        if request.code in his or request.partner in his:
            tx.db.delete(request)
            done.places += 1
    for league in queries.all_leagues(tx.db):
        if redactor.finds(league.settings.get("master")):
            league.settings = {key: one for key, one in league.settings.items() if key != "master"}
            done.places += 1
    for mark in tx.db.scalars(select(KeyValue)).all():
        if redactor.finds(mark.name) and not mark.name.startswith("cursor:"):
            tx.db.delete(mark)


def _leave_clubs(tx: Transaction, redactor: Redactor, done: Forgetting) -> None:
    """A club that he ran alone is passed on. One that he shared stays with the others."""
    rows = tx.db.execute(select(Address.manager_id, Address.address))
    for number in sorted({number for number, address in rows if redactor.finds(address)}):
        manager = tx.db.get_one(Manager, number)
        manager.addresses = [row for row in manager.addresses if not redactor.finds(row.address)]
        if manager.ended:
            done.places += 1
            continue
        week = OpenWeek.of(tx, tx.db.get_one(League, manager.league_id))
        done.clubs.append(f"{week.league.slug} {manager.club}")
        if not manager.addresses:
            managers.remove_manager(tx, week, manager.club, None)
            managers.fill_vacancies(tx, week)


def _erase_mail(tx: Transaction, redactor: Redactor, done: Forgetting) -> None:
    """Empty his messages. Their rows stay, so that a mailbox's copy is not taken in again."""
    incoming = tx.db.scalars(select(Received)).all()
    his = {row.fingerprint for row in incoming if _is_from(row, redactor, tx)}
    with_his_words = []
    for letter in tx.db.scalars(select(Outgoing)).all():
        his_words = letter.passes_on in his or (
            letter.kind == "tell" and redactor.finds(letter.answers)
        )
        if his_words:
            with_his_words.append(letter.message_id.encode())
        if his_words or redactor.finds(letter.recipient):
            _erase_outgoing(letter, redactor)
            done.messages += 1
        elif redactor.finds_in_mail(letter.raw):
            if rewritten := redactor.mail(letter.raw):
                letter.raw = rewritten
            else:
                _erase_outgoing(letter, redactor)
            done.mentions += 1
        _unload(tx, letter)
    for row in incoming:
        quotes_him = row.status == "done" and any(one in row.raw for one in with_his_words)
        mentions_him = redactor.finds_in_mail(row.raw)
        if row.fingerprint in his or (mentions_him and row.outcome.startswith("a bounce")):
            _erase_incoming(row)
            done.messages += 1
        elif quotes_him or mentions_him:
            if not quotes_him and (rewritten := redactor.mail(row.raw)):
                row.raw = rewritten
            else:
                row.raw, row.pruned = _NO_BODY, True
                if row.status not in ("done", "ignored"):
                    row.status, row.outcome = "done", f"{_ERASED} before it was read"
            done.mentions += 1
        _unload(tx, row)


def _unload(tx: Transaction, row: Received | Outgoing) -> None:
    """Years of mail would not fit in memory."""
    if tx.db.is_modified(row):
        tx.db.flush()
    tx.db.expire(row, ["raw"])


def _is_from(row: Received, redactor: Redactor, tx: Transaction) -> bool:
    if row.sender:
        return redactor.finds(row.sender)
    found = redactor.finds(read_headers(row.raw).header("from"))
    _unload(tx, row)
    return found


def _erase_incoming(row: Received) -> None:
    row.sender, row.subject, row.message_id, row.remarks = None, "", None, None
    row.status, row.outcome, row.origin = "done", _ERASED, ""
    row.raw, row.pruned = _NO_BODY, True


def _erase_outgoing(letter: Outgoing, redactor: Redactor) -> None:
    if redactor.finds(letter.recipient):
        letter.recipient, letter.revoked = FORGOTTEN, True
    if letter.status != "sent":
        letter.status = "cancelled"
    letter.subject, letter.error, letter.passes_on = "", _ERASED, None
    letter.raw, letter.pruned = _NO_BODY, True


def _beyond_reach(home: Home, redactor: Redactor) -> Iterator[str]:
    backups = [file for file in (home.folder / "backups").glob("*") if file.is_file()]
    if backups:
        yield (
            f"{plural(len(backups), 'backup')} in {home.folder / 'backups'}. Empty it, or run this "
            "again after any restore."
        )
    yield "Any backups, exports and copies of the site that you keep elsewhere."
    if home.config.imap or home.config.smtp:
        yield "The messages in the league's mail account, and its provider's records."
    if not (home.config.imap and home.config.smtp):
        yield f"The message files in {home.folder / 'mail'}."
    if redactor.finds(home.config.admin):
        yield "The admin line of gm.toml. Change it, or the next digest stores the address again."
    yield "The daemon's log, and the letters that other people have already been sent."
    yield (
        "What was done in a club's name: orders, results and press. gm league press removes press."
    )
