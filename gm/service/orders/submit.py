"""Submitting a manager's lines, from mail or the terminal, and writing their receipt."""

from collections.abc import Sequence
from datetime import datetime

from gm.errors import Refusal
from gm.league.move_by_move import MoveByMoveGame
from gm.league.orders.arguments import name_key
from gm.league.orders.book import SubmitResult
from gm.league.orders.lines import MAX_LINES, Line, number_lines
from gm.league.text import listing, surname, the
from gm.reports.context import ClubOrders, Letter, Receipt
from gm.service.command_registry import member_commands
from gm.service.home import Home, Transaction
from gm.service.members import managers
from gm.service.members.inactivity import hear_from, standing_notes
from gm.service.move_clocks import sync_move_clocks
from gm.service.open_week import CARETAKER_AFTER, OpenWeek
from gm.service.orders.run_commands import CommandContext, Submission, run_commands
from gm.service.orders.typos import report_passed_over
from gm.service.outbound.notices import send_notices
from gm.service.outbound.outbox import Outbox
from gm.service.outbound.report_context import club_orders, league_info
from gm.store.tables import Manager, OrderSource
from gm.text_files import file_text

_WELCOME_BACK = "Welcome back. The caretaker has stepped aside, and the club is yours."


def submit_lines(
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
) -> Submission:
    """Put a proven manager's orders in force. Without `may_send`, no line asks for more mail."""
    returning = manager.silent >= CARETAKER_AFTER
    hear_from(manager)
    commands, orders = member_commands().sort_lines(lines)
    result = week.submit(tx, manager.club, orders, arrived, source)
    report_passed_over(
        orders, week.game.keywords, result, lambda: _player_words(week, manager.club)
    )
    if any(order.arrived > arrived for order in week.orders):
        _mention_overtaken(week, manager.club, result)
    submission = Submission(result)
    if returning:
        submission.answers.append(_WELCOME_BACK)
    run_commands(CommandContext(tx, outbox, week, manager, submission, may_send, late), commands)
    result.problems.sort(key=lambda problem: problem.line)
    send_notices(outbox, week, result.notices)
    sync_move_clocks(tx, week)
    return submission


def _mention_overtaken(week: OpenWeek, club: str, result: SubmitResult) -> None:
    """Warn of orders that a later mail, which was read before this one, has already replaced."""
    in_force = week.book.in_force(club)
    gone = [f'"{x}"' for x in result.accepted if x not in in_force and not x.startswith("CANCEL")]
    if gone and not isinstance(week.game, MoveByMoveGame):
        result.warnings.append(f"A later mail of yours has already replaced {listing(gone)}.")


def _player_words(week: OpenWeek, club: str) -> set[str]:
    """The surnames and numbers of those whom this manager's orders are likely to name."""
    shown = week.book.to_json(club) | week.game.to_json(week.book.state)
    rows = [row for rows in shown.values() if isinstance(rows, list) for row in rows]
    named = [row for row in rows if isinstance(row, dict) and "name" in row]
    return {
        word for row in named for word in (name_key(surname(row["name"])), str(row.get("id", "")))
    }


def write_receipt(
    week: OpenWeek, manager: Manager, submission: Submission, *, late: bool = False
) -> tuple[Letter, ClubOrders]:
    """The receipt for a submission, and the club's orders whose form it holds."""
    result = submission.result
    orders = club_orders(week, manager.club, standing_notes(manager, week.settings))
    receipt = Receipt(
        late,
        result.changes,
        result.problems,
        result.warnings,
        submission.answers,
        submission.wants_help,
        len(result.accepted),
    )
    return week.home.renderer.receipt(league_info(week), orders, receipt), orders


def text_of(content: bytes) -> str:
    """A file of orders, as any editor saves it."""
    if content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"{\\rtf", b"%PDF")):
        raise Refusal("That is a word processor's file. Save the orders as plain text.")
    return file_text(content, "That file")


def submit(home: Home, slug: str, club: str, text: str, *, keep: bool) -> Submission:
    """Orders from the game master's hand. Unless `keep`, they are only checked.

    They go on the public record. A computer's club that is given orders passes to the game master.
    """
    with home.write() as tx:
        week = OpenWeek.named(tx, slug)
        chosen = week.club(club)
        lines = number_lines(text)
        is_order = member_commands().order_test([week.game.keywords])
        if sum(is_order(line.text) for line in lines) > MAX_LINES:
            raise Refusal(f"That is more than {MAX_LINES} order lines. Send them in parts.")
        manager = week.managers.get(chosen.code)
        new_manager = manager is None
        manager = manager or managers.add_manager(tx, week, chosen.code, [])
        outbox = Outbox.within(tx)
        submission = submit_lines(
            tx, outbox, week, manager, lines, week.after_all_orders(tx.now), "gm"
        )
        changed = bool(submission.result.accepted)
        if changed:
            _put_on_record(tx, week, chosen.name)
            submission.answers.insert(0, "The game master entered these orders.")
            letter, orders = write_receipt(week, manager, submission)
            outbox.to_club(week, manager, "receipt", letter, orders)
            del submission.answers[0]
        if changed and new_manager and keep:
            submission.answers.append(f"You now run {chosen.code}; gm club release hands it back.")
        submission.result.warnings += week.book.warnings(chosen.code)
        if not keep or (new_manager and not changed):
            tx.db.rollback()
    return submission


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
        orders = club_orders(week, code)
        if manager := week.managers.get(code):
            Outbox.within(tx).issue(week, manager, orders.form, None)
        return orders
