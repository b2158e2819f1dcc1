"""Steps for a manager's orders: submitted if the mail shows the club's secret, and else held."""

from datetime import timedelta

from sqlalchemy import func, select

from gm.league.orders.book import SubmitResult
from gm.league.orders.lines import Line
from gm.service.command_registry import member_commands
from gm.service.inbound.context import Ending, MailContext
from gm.service.master.enquiries import PASSED_ON, was_passed_on
from gm.service.members import confirmations
from gm.service.open_week import OpenWeek
from gm.service.orders.accounting import account_for_lines
from gm.service.orders.read_lines import lines_to_confirm, read_lines
from gm.service.orders.remarks import remarks_on
from gm.service.orders.run_commands import CommandContext, Submission, run_commands
from gm.service.orders.submit import submit_lines, write_receipt
from gm.service.orders.unread import account_for_unread
from gm.store.tables import Manager, PendingConfirmation, Received

_LAST_ANSWER = "This is the last receipt for an hour. Orders that you send meanwhile still count."
_DOUBTS = {None: "no secret", "expired": "an old or revoked secret", "dmarc": "it fails DMARC"}
_STILL_HELD = (
    "Some orders from your address are still held. To release them, type the line with the code "
    "from the mail that asked you to confirm."
)


def submit_proven_orders(context: MailContext) -> Ending | None:
    """Put in force the orders of a manager whose mail shows his club's secret."""
    manager = context.auth.proven
    if manager is None or manager.ended or not context.is_playing(manager):
        return None
    week = context.week_of(manager.league_id)
    for row in manager.addresses:
        if row.bounced and row.address == context.sender:
            row.bounced = None
    late = (context.auth.written_for or (0, 0)) < (week.league.season, week.league.week)
    outcome = submit_and_answer(context, week, manager, context.typed.for_club, late=late)
    return Ending("done", outcome)


def hold_unproven_orders(context: MailContext) -> Ending | None:
    """Ask a club's address to confirm orders that show no secret, as anyone can write any From."""
    outcomes = [
        f"{manager.club}: {_hold_for_club(context, manager)}"
        for manager in context.auth.clubs
        if manager.ended is None and context.is_playing(manager)
    ]
    return Ending("done", "; ".join(outcomes)) if outcomes else None


def _hold_for_club(context: MailContext, manager: Manager) -> str:
    week, lines = context.week_of(manager.league_id), context.typed.for_club
    shown = lines_to_confirm(week, manager.club, lines)
    if context.answers_left() <= 0 and not (shown and _came_at_a_fair_pace(context)):
        return "no secret, and too many answers this hour"
    if shown:
        passed = context.enquiry.beside_held_orders(week, manager, lines)
        hold = confirmations.ask(
            context.outbox,
            week,
            "hold",
            context.sender,
            manager,
            arrived=context.row.arrived,
            lines=lines,
            shown=shown,
            doubt=context.auth.doubt,
            passed_on=passed,
        )
        hold.held_mail, context.row.remarks = context.row.fingerprint, []
        outcome = f"{_DOUBTS[context.auth.doubt]}, so held for confirmation"
        return f"{outcome}, {PASSED_ON}" if passed else outcome
    reading = read_lines(week, manager.club, lines, context.mail.subject)
    commands = member_commands().find_commands(reading.lines)
    submission = Submission(SubmitResult(), reading=reading)
    run_commands(CommandContext(context.tx, context.outbox, week, manager, submission), commands)
    account_for_lines(week, manager.club, reading, submission.result)
    passed = context.enquiry.from_club(week, manager, lines, submission, proven=False)
    _send_receipt(context, week, manager, submission, context.answers_left())
    return f"no orders, {PASSED_ON}" if passed else "no orders"


def _came_at_a_fair_pace(context: MailContext) -> bool:
    """Tell a backlog, which is read all at once, from a flood."""
    arrived = context.row.arrived
    earlier = select(func.count()).where(
        Received.arrived.between(arrived - timedelta(hours=1), arrived),
        Received.status == "done",
        Received.sender == context.sender,
    )
    return (context.tx.db.scalar(earlier) or 0) < context.allowance


def submit_and_answer(
    context: MailContext,
    week: OpenWeek,
    manager: Manager,
    lines: list[Line],
    *,
    late: bool = False,
    held: PendingConfirmation | None = None,
) -> str:
    """Submit this message's lines or ones that were `held`, send the receipt, and sum it up.

    The database is asked before anything changes, so that all the changes are written at once.
    """
    outbox, left = context.outbox, context.answers_left()
    had_held = context.had_requests and bool(confirmations.held_for(context.tx, manager))
    asked_already = held and held.held_mail and was_passed_on(context.tx, held.held_mail)
    submission = submit_lines(
        context.tx,
        outbox,
        week,
        manager,
        lines,
        held.arrived if held else context.row.arrived,
        "mail",
        may_send=left > 0,
        late=late,
        subject="" if held else context.mail.subject,
    )
    result = submission.result
    if had_held and held is None:
        confirmations.drop_replaced_commands(context.tx, manager, result.accepted)
    manager.last_heard = context.row.arrived
    confirming = held is None and bool(context.confirmed)
    passed = context.enquiry.from_club(
        week,
        manager,
        [] if asked_already else lines,
        submission,
        proven=True,
        only_questions=confirming,
    )
    late = late and bool(result.accepted)
    _send_receipt(context, week, manager, submission, left - outbox.queued, had_held, late=late)
    outcome = f"{manager.club}: {len(result.accepted)} accepted, {len(result.problems)} refused"
    return f"{outcome}, {PASSED_ON}" if passed else outcome


def _send_receipt(
    context: MailContext,
    week: OpenWeek,
    manager: Manager,
    submission: Submission,
    left: int,
    may_be_holding: bool = True,
    *,
    late: bool = False,
) -> None:
    """Send it unless no answers are `left` for this hour."""
    result = submission.result
    result.problems += context.refused.problems
    result.warnings += [*context.mail.unread, *context.typed.reading.warnings]
    account_for_unread(week, manager.club, context.typed.reading.unread, result)
    context.row.remarks = [*(context.row.remarks or []), *remarks_on(result, late=late)]
    if left <= 0:
        return
    if may_be_holding and confirmations.held_for(context.tx, manager):
        result.warnings.append(_STILL_HELD)
    if left <= len(manager.addresses):
        submission.answers.append(_LAST_ANSWER)
    letter, orders = write_receipt(week, manager, submission, late=late)
    context.outbox.to_club(week, manager, "receipt", letter, orders, answer=True)
