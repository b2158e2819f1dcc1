"""A manager's lines taken in, by mail or at the terminal, and the receipt that answers them."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime

from gm.errors import OrderError, Refusal
from gm.league.charsets import decoded
from gm.league.orders.arguments import listing, name_key, surname
from gm.league.orders.book import SubmitResult
from gm.league.orders.lines import MAX_LINES, Line, number_lines
from gm.league.text import the
from gm.reports.context import ClubOrders, Letter, Receipt
from gm.service.command_syntax import order_test, sort_lines
from gm.service.commands.handlers import CommandContext
from gm.service.home import Home, Transaction
from gm.service.members import managers
from gm.service.members.inactivity import hear_from, standing_notes
from gm.service.move_clocks import sync_move_clocks
from gm.service.open_week import CARETAKER_AFTER, OpenWeek
from gm.service.orders.typos import report_passed_over
from gm.service.outbound.notices import send_notices
from gm.service.outbound.outbox import Outbox
from gm.service.outbound.report_context import club_orders, league_info
from gm.store.tables import Manager, OrderSource


@dataclass
class Taken:
    """What became of one message's lines."""

    check: SubmitResult
    answers: list[str] = field(default_factory=list)
    help: bool = False


def take_lines(
    tx: Transaction,
    outbox: Outbox,
    week: OpenWeek,
    manager: Manager,
    lines: Sequence[Line],
    arrived: datetime,
    source: OrderSource,
    *,
    may_send: bool = True,
    late: bool = False,
) -> Taken:
    """Put a proven manager's orders in force. Without `may_send`, no line asks for more mail."""
    returning = manager.silent >= CARETAKER_AFTER
    hear_from(manager)
    commands, orders = sort_lines(lines)
    check = week.submit(tx, manager.club, orders, arrived, source)
    report_passed_over(orders, week.game.keywords, lambda: _players(week, manager.club), check)
    if any(order.arrived > arrived for order in week.orders):
        _mention_overtaken(week, manager.club, check)
    errand = CommandContext(tx, outbox, week, manager, check, may_send, late)
    if returning:
        errand.answers.append(
            "Welcome back. The caretaker has stepped aside, and the club is yours."
        )
    if "CANCEL ALL" in check.accepted:
        errand.cancel_all()
    for command in commands:
        try:
            errand.run(command)
        except OrderError as error:
            check.reject(command.line, str(error), chat=command.may_be_chat)
    check.problems.sort(key=lambda problem: problem.line)
    send_notices(outbox, week, check.notices)
    sync_move_clocks(tx, week)
    return Taken(check, errand.answers, errand.help)


def _mention_overtaken(week: OpenWeek, club: str, check: SubmitResult) -> None:
    """These orders took their place before others, which may have replaced some of them."""
    in_force = week.book.in_force(club)
    gone = [f'"{x}"' for x in check.accepted if x not in in_force and not x.startswith("CANCEL")]
    if gone and not week.game.live:
        check.warnings.append(f"A later mail of yours has already replaced {listing(gone)}.")


def _players(week: OpenWeek, club: str) -> set[str]:
    """The surnames and numbers of those whom this manager's orders are likely to name."""
    sheets = week.book.to_json(club) | week.game.to_json(week.book.state)
    rows = [row for rows in sheets.values() if isinstance(rows, list) for row in rows]
    named = [row for row in rows if isinstance(row, dict) and "name" in row]
    return {
        word for row in named for word in (name_key(surname(row["name"])), str(row.get("id", "")))
    }


def receipt_for(
    week: OpenWeek, manager: Manager, taken: Taken, *, late: bool = False
) -> tuple[Letter, ClubOrders]:
    check = taken.check
    book = club_orders(week, manager.club, standing_notes(manager, week.settings))
    receipt = Receipt(
        late,
        check.changes,
        check.problems,
        check.warnings,
        taken.answers,
        taken.help,
        len(check.accepted),
    )
    return week.home.renderer.receipt(league_info(week), book, receipt), book


def text_of(content: bytes) -> str:
    """A file of orders, as any editor saves it."""
    if content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"{\\rtf", b"%PDF")):
        raise Refusal("That is a word processor's file. Save the orders as plain text.")
    return decoded(content)


def submit(home: Home, slug: str, club: str, text: str, *, keep: bool) -> Taken:
    """Orders from the game master's hand. Unless `keep`, they are only checked.

    They go on the public record. A computer's club that is given orders passes to the game master.
    """
    with home.write() as tx:
        week = OpenWeek.named(tx, slug)
        chosen = week.club(club)
        lines = number_lines(text)
        if sum(map(order_test([week.game.keywords]), (line.text for line in lines))) > MAX_LINES:
            raise Refusal(f"That is more than {MAX_LINES} order lines. Send them in parts.")
        manager = week.managers.get(chosen.code)
        seated = manager is None
        manager = manager or managers.add_manager(tx, week, chosen.code, [])
        outbox = Outbox.within(tx)
        taken = take_lines(tx, outbox, week, manager, lines, week.after_all_orders(tx.now), "gm")
        changed = bool(taken.check.accepted)
        if changed:
            _put_on_record(tx, week, chosen.name)
            taken.answers.insert(0, "The game master entered these orders.")
            letter, book = receipt_for(week, manager, taken)
            outbox.to_club(week, manager, "receipt", letter, book)
            del taken.answers[0]
        if changed and seated and keep:
            taken.answers.append(f"You now run {chosen.code}; gm club release hands it back.")
        taken.check.warnings += week.book.warnings(chosen.code)
        if not keep or (seated and not changed):
            tx.db.rollback()
    return taken


def _put_on_record(tx: Transaction, week: OpenWeek, name: str) -> None:
    text = f"The game master entered orders for {the(name)}."
    if week.undo:
        text = f"The game master entered orders for {the(name)} after the week was taken back."
    if all(item.text != text for item in week.items):
        week.publish(tx, "record", text)


def look_at(tx: Transaction, slug: str, club: str) -> tuple[OpenWeek, str]:
    """The open week, and the club's code, seen as a manager of that club would see them."""
    week = OpenWeek.named(tx, slug)
    week.trying = week.club(club).code
    return week, week.trying


def issue_form(home: Home, slug: str, club: str) -> ClubOrders:
    """A form whose token is good for mail from the club's manager, if it has one."""
    with home.write() as tx:
        week, code = look_at(tx, slug, club)
        book = club_orders(week, code)
        if manager := week.managers.get(code):
            Outbox.within(tx).issue(week, manager, book.form, None)
        return book
