"""Applying a held or ignored message on the game master's word, once and on the public record."""

from dataclasses import dataclass

from gm.errors import Refusal
from gm.league.orders.book import SubmitResult
from gm.league.orders.lines import Line
from gm.league.text import the
from gm.mail.message.parse import Incoming, parse
from gm.service.home import Home, Transaction
from gm.service.inbound.authentication import Authentication, authenticate
from gm.service.inbound.typed_lines import read_typed_lines
from gm.service.members.managers import manager_of
from gm.service.moderation.causes import RELEASED, can_be_released, holds_of, was_applied
from gm.service.moderation.mail_log import stored_message
from gm.service.open_week import OpenWeek
from gm.service.orders.remarks import remarks_on
from gm.service.orders.submit import submit_lines, write_receipt
from gm.service.outbound.outbox import Outbox
from gm.store import queries
from gm.store.tables import League, Manager, Received


@dataclass
class Release:
    league: str
    club: str
    week: int
    late: bool
    """The message was written for a week that has since been played."""
    result: SubmitResult


def release_mail(
    home: Home, number: int, slug: str | None = None, club: str | None = None
) -> Release:
    """Submit its orders to the open week. They keep their arrival, so later mail still wins.

    ADDRESS and QUIT are refused, since only the manager's own confirmation may do those.
    """
    with home.write() as tx:
        row = _releasable(tx, number)
        mail = parse(row.raw, oversize=row.oversize)
        auth = authenticate(tx.db, mail, row.sender or "", sent_before=row.arrived)
        holds = {hold.manager_id: hold for hold in holds_of(tx, row)}
        likely = [tx.db.get_one(Manager, manager_id) for manager_id in holds]
        manager = _choose_club(tx, row, likely or auth.clubs or auth.borrowed, slug, club)
        week = OpenWeek.of(tx, tx.db.get_one(League, manager.league_id))
        if not week.is_playing(manager):
            raise Refusal(f"{manager.club} is not in the open week. Play that week first.")
        if hold := holds.get(manager.id):
            lines = hold.lines
            tx.db.delete(hold)
        else:
            lines = _read_again(row, mail, auth, week)
        last = queries.last_turn(tx.db, week.league)
        late = last.week > 0 and row.arrived <= last.closed_at
        submission = submit_lines(
            tx, Outbox.within(tx), week, manager, lines, row.arrived, "gm", late=late
        )
        result = submission.result
        if not result.accepted:
            raise _nothing_to_apply(row, manager, result)
        _put_on_record(tx, week, manager, row)
        submission.answers.insert(0, "The game master released this message, so its orders count.")
        letter, orders = write_receipt(week, manager, submission, late=late)
        thread = None if row.pruned else mail
        Outbox.within(tx, thread).to_club(week, manager, "receipt", letter, orders, answer=True)
        counts = f"{len(result.accepted)} accepted, {len(result.problems)} refused"
        row.status, row.outcome = "done", f"{RELEASED} for {manager.club}: {counts}"
        row.league_id, row.remarks = week.league.id, remarks_on(result, late=late)
        return Release(week.league.slug, manager.club, week.league.week, late, result)


def _releasable(tx: Transaction, number: int) -> Received:
    row = stored_message(tx, Received, number)
    if was_applied(tx, row):
        raise Refusal(f"Message {number} has already been applied ({row.outcome}).")
    if row.status == "broken":
        raise Refusal(f"Message {number} was set aside. Read it again with gm mail retry {number}.")
    if row.status in ("new", "waiting", "deferred"):
        raise Refusal(
            f"Message {number} has yet to be read, and will be once a week is open to it. To give "
            "a club orders now, use gm orders submit."
        )
    if not can_be_released(tx, row):
        raise Refusal(f"Message {number} holds no orders that were held back ({row.outcome}).")
    return row


def _choose_club(
    tx: Transaction, row: Received, likely: list[Manager], slug: str | None, club: str | None
) -> Manager:
    """The one club that the message is for, or the one that the game master names."""
    week = OpenWeek.named(tx, slug) if slug else None
    if week and club:
        return manager_of(week, week.club(club).code)
    fitting = [
        manager
        for manager in likely
        if manager.ended is None
        if week is None or manager.league_id == week.league.id
        if club is None or manager.club == club.upper()
    ]
    if len(fitting) != 1:
        amount = "more than one club" if fitting else "no such club" if likely else "no club"
        raise Refusal(
            f"The sender of message {row.id} manages {amount}. Say which it is for, with --league "
            "and --club."
        )
    return fitting[0]


def _read_again(row: Received, mail: Incoming, auth: Authentication, week: OpenWeek) -> list[Line]:
    if row.pruned:
        raise Refusal(f"The body of message {row.id} is no longer stored. Ask for it again.")
    typed = read_typed_lines(mail, auth.originals, [week.league])
    if reason := mail.refusal or typed.reading.refusal:
        raise Refusal(f"Message {row.id} cannot be read. {reason}")
    return typed.for_club


def _nothing_to_apply(row: Received, manager: Manager, result: SubmitResult) -> Refusal:
    headline = f"Message {row.id} gives {manager.club} no order that can be taken now."
    return Refusal("\n".join([f"{headline} Nothing was changed.", *remarks_on(result)]))


def _put_on_record(tx: Transaction, week: OpenWeek, manager: Manager, row: Received) -> None:
    name = week.competition.club(manager.club).name
    day = row.arrived.astimezone(week.settings.zone)
    text = f"The game master released orders for {the(name)}, from a message of {day:%d %B %Y}"
    week.publish(
        tx, "record", f"{text}, after the week was taken back." if week.undo else f"{text}."
    )
