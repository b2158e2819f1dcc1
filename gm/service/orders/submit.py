"""Submitting a manager's lines, from mail or the terminal, and writing their receipt."""

from collections.abc import Sequence
from datetime import datetime

from gm.league.move_by_move import MoveByMoveGame
from gm.league.orders.arguments import name_key
from gm.league.orders.book import SubmitResult
from gm.league.orders.lines import Line
from gm.league.text import listing, surname
from gm.reports.context import ClubOrders, Letter, Receipt
from gm.service.command_registry import member_commands
from gm.service.home import Transaction
from gm.service.members.inactivity import hear_from, standing_notes
from gm.service.move_clocks import sync_move_clocks
from gm.service.open_week import CARETAKER_AFTER, OpenWeek
from gm.service.orders.run_commands import CommandContext, Submission, run_commands
from gm.service.orders.typos import report_passed_over
from gm.service.outbound.notices import send_notices
from gm.service.outbound.outbox import Outbox
from gm.service.outbound.report_context import club_orders, league_info
from gm.store.tables import Manager, OrderSource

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
        sections=submission.sections,
    )
    return week.home.renderer.receipt(league_info(week), orders, receipt), orders
