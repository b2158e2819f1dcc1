"""Managers' press, pending and published, and removing a piece of it.

A week's digest does not cover its press or its announcements, so a removal breaks no digest.
"""

import re
from email import message_from_bytes, policy
from typing import Any

from msgspec.structs import replace
from sqlalchemy import select

from gm.errors import Refusal
from gm.league.bulletin import PressItem
from gm.league.orders.lines import plain_text
from gm.league.text import the
from gm.service.home import Home, Transaction
from gm.service.members.inactivity import standing_notes
from gm.service.open_week import OpenWeek
from gm.service.outbound import stored_reports
from gm.service.outbound.followers import write_to_follower
from gm.service.outbound.outbox import Outbox
from gm.service.outbound.report_context import club_orders
from gm.store import queries
from gm.store.tables import BulletinItem, League, Outgoing, Turn

_WITHDRAWN = "it held press that was removed"


def _is_published(league: League, item: BulletinItem) -> bool:
    return (item.season, item.week) < (league.season, league.week)


def press(home: Home, slug: str) -> dict[str, list[dict[str, Any]]]:
    """Each piece with the number by which it is removed, oldest first."""
    found: dict[str, list[dict[str, Any]]] = {"pending": [], "published": []}
    with home.read() as tx:
        league = queries.league_named(tx.db, slug)
        query = select(BulletinItem).filter_by(league_id=league.id, kind="press")
        for item in tx.db.scalars(query.order_by(BulletinItem.id)):
            place = {"number": item.id, "season": item.season, "week": item.week}
            state = "published" if _is_published(league, item) else "pending"
            found[state].append(place | {"club": item.club, "text": item.text})
    return found


def remove_press(home: Home, slug: str, number: int, reason: str = "") -> str:
    """Remove a piece, tell its club, and give the words that go on the public record."""
    with home.write() as tx:
        week = OpenWeek.named(tx, slug)
        league, item = week.league, tx.db.get(BulletinItem, number)
        if item is None or (item.league_id, item.kind) != (league.id, "press"):
            raise Refusal(
                f"{league.slug} has no piece of press numbered {number}. gm league press "
                f"{league.slug} lists them."
            )
        club = item.club or ""
        name = week.book.state.club_names().get(club, club)
        text = (
            f"The game master removed a piece of press by {the(name)} from week {item.week} of "
            f"season {item.season}."
        )
        if reason := plain_text(reason):
            text += f" The reason: {reason}"
        week.publish(tx, "record", text)
        tx.db.flush()  # First, so that SQLite does not give the piece's number to the next.
        tx.db.delete(item)
        if _is_published(league, item):
            turn = stored_reports.find_turn(tx, league, item.season, item.week)
            _strike_from_bulletin(turn, PressItem(club, item.text), text)
            _rewrite_unsent_reports(tx, week, turn, item.text)
        if manager := week.managers.get(club):
            outbox = Outbox.within(tx)
            letter = outbox.plain_message(f"{week.settings.name}: your press was removed", text)
            outbox.to_club(week, manager, "announcement", letter)
        return text


def _strike_from_bulletin(turn: Turn, piece: PressItem, notice: str) -> None:
    """The notice stands on that week's page at once, before the next report gives the record."""
    kept = list(turn.bulletin.press)
    if piece in kept:
        kept.remove(piece)
    announcements = [*turn.bulletin.announcements, notice]
    turn.bulletin = replace(turn.bulletin, press=kept, announcements=announcements)
    turn.edits += 1


def _prints(letter: Outgoing, text: str) -> bool:
    """Whether the letter has these words, however it wrapped them."""
    body = message_from_bytes(letter.raw, policy=policy.default).get_body(("plain",))
    printed = body.get_content() if body else ""
    return re.sub(r"\W", "", text) in re.sub(r"\W", "", printed)


def _rewrite_unsent_reports(tx: Transaction, week: OpenWeek, turn: Turn, text: str) -> None:
    """Mail is composed when it is queued, so any that would still print the piece is replaced."""
    query = select(Outgoing).filter_by(league_id=week.league.id, pruned=False)
    unsent = query.where(Outgoing.status != "sent", Outgoing.kind.in_(("report", "resend")))
    for letter in tx.db.scalars(unsent).all():
        of_that_week = letter.kind == "resend" or (letter.season, letter.week) == _after(turn)
        if of_that_week and _prints(letter, text):
            if letter.status == "queued":
                _send_afresh(tx, week, turn, letter.recipient, letter.manager_id)
            letter.status, letter.error = "cancelled", _WITHDRAWN
            letter.raw, letter.pruned = f"Subject: Withdrawn\n\n{_WITHDRAWN}\n".encode(), True


def _after(turn: Turn) -> tuple[int, int]:
    coming = stored_reports.public_view(turn).coming
    return coming.season, coming.week


def _send_afresh(
    tx: Transaction, week: OpenWeek, turn: Turn, address: str, manager_id: int | None
) -> None:
    outbox, renderer = Outbox.within(tx), stored_reports.week_renderer(week, turn)
    manager = next((one for one in week.managers.values() if one.id == manager_id), None)
    if manager is None:
        spectators = queries.followers_of(tx.db, week.league.id, "spectator")
        if spectator := next((one for one in spectators if one.address == address), None):
            write_to_follower(outbox, week, spectator, "report", renderer.league())
        else:
            outbox.send(address, "report", renderer.league(), week)
        return
    orders = None
    if turn is queries.last_turn(tx.db, week.league):
        orders = club_orders(week, manager.club, standing_notes(manager, week.settings))
    view = stored_reports.club_view(turn, manager.club)
    letter = stored_reports.weekly_letter(renderer, week, view, orders, full=manager.full_report)
    message_id = outbox.send(address, "report", letter, week, manager=manager)
    if orders:
        outbox.issue(week, manager, orders.form, message_id)
