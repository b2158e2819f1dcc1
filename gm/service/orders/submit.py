"""Submitting a manager's lines, from mail or the terminal, and writing their receipt."""

from collections.abc import Sequence
from datetime import datetime

from gm.league.move_by_move import MoveByMoveGame
from gm.league.orders.book import SHOWN_LENGTH, SubmitResult
from gm.league.orders.lines import Line
from gm.league.text import listing
from gm.reports.context import ClubOrders, Letter, Receipt
from gm.service.command_registry import member_commands
from gm.service.home import Transaction
from gm.service.members.inactivity import hear_from, standing_notes
from gm.service.move_clocks import sync_move_clocks
from gm.service.open_week import CARETAKER_AFTER, OpenWeek
from gm.service.orders.accounting import account_for_lines
from gm.service.orders.read_lines import read_lines
from gm.service.orders.run_commands import CommandContext, Submission, run_commands
from gm.service.orders.suggestions import lapse_suggestions, offering_forms
from gm.service.outbound.notices import send_notices
from gm.service.outbound.outbox import Outbox
from gm.service.outbound.report_context import club_orders, league_info
from gm.store.tables import Manager, OrderSource

_STAYS = "The club stays yours for the new season."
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
    subject: str = "",
) -> Submission:
    """Put a proven manager's orders in force. Without `may_send`, no line asks for more mail."""
    offering = offering_forms(tx, week, manager)
    returning = manager.silent >= CARETAKER_AFTER
    staying = manager.asked_to_stay
    hear_from(manager)
    reading = read_lines(week, manager.club, lines, subject)
    commands, orders = member_commands().sort_lines(reading.lines)
    submission = Submission(SubmitResult(), reading=reading, staying=staying)
    context = CommandContext(tx, outbox, week, manager, submission, may_send, late)
    # YES is run first, since what it takes goes into the book with the message's own orders.
    run_commands(context, [line for line in commands if line.command.keyword == "YES"])
    more_commands, more_orders = member_commands().sort_lines(_agreed_lines(submission))
    result = week.submit(tx, manager.club, [*orders, *more_orders], arrived, source)
    result.problems += submission.result.problems
    result.warnings += submission.result.warnings
    result.suggestions += submission.result.suggestions
    submission.result = result
    if any(order.arrived > arrived for order in week.orders):
        _mention_overtaken(week, manager.club, result)
    if returning:
        submission.answers.append(_WELCOME_BACK)
    others = [line for line in commands if line.command.keyword != "YES"]
    run_commands(context, [*others, *more_commands])
    if staying and "STAY" not in result.accepted:
        submission.answers.append(_STAYS)
    lapse_suggestions(offering, result, [one for _, one in submission.agreed])
    account_for_lines(week, manager.club, reading, result)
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


def _agreed_lines(submission: Submission) -> list[Line]:
    """The orders that YES takes. In a plan, a line with no condition goes last, to shadow none."""
    orders = {
        order: yes.number for yes, one in submission.agreed for order in (*one.beside, one.order)
    }
    return [Line(orders[order], order) for order in sorted(orders, key=lambda x: " IF " not in x)]


def write_receipt(
    week: OpenWeek, manager: Manager, submission: Submission, *, late: bool = False
) -> tuple[Letter, ClubOrders]:
    """The receipt for a submission, and the club's orders whose form it holds."""
    result, league = submission.result, league_info(week)
    orders = club_orders(week, manager.club, standing_notes(manager, week.settings), league)
    orders.form.suggestions = result.suggestions
    offered = {one.typed[:SHOWN_LENGTH] for one in result.suggestions}
    receipt = Receipt(
        late,
        result.changes,
        [problem for problem in result.problems if problem.text not in offered],
        result.warnings,
        submission.answers,
        submission.wants_help,
        len(result.accepted),
        sections=submission.sections,
        suggestions=result.suggestions,
        passed_on=submission.passed_on,
    )
    return week.home.renderer.receipt(league, orders, receipt), orders
