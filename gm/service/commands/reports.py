"""RESEND and PREVIEW: a manager asks for a report, which comes in a mail of its own."""

import re

from sqlalchemy import func, select

from gm.errors import OrderError
from gm.league.game import Usage
from gm.service.command_registry import Command, CommandLine, Sender
from gm.service.orders.run_commands import CommandContext
from gm.service.outbound import stored_reports
from gm.service.outbound.report_context import club_orders
from gm.store import queries
from gm.store.tables import PreviewJob

PREVIEWS_A_WEEK = 5


def resend_report(context: CommandContext, line: CommandLine) -> None:
    match = re.fullmatch(r"(week |round )?(\d{1,3})?", line.rest.lower(), re.ASCII)
    if not match:
        raise OrderError("write RESEND for the latest report, or RESEND round 5, or RESEND week 5.")
    tx, week, club = context.tx, context.week, context.manager.club
    before = week.competition.preseason_weeks if match[1] == "round " else 0
    number = int(match[2]) + before if match[2] else None
    turn = stored_reports.find_turn(tx, week.league, None, number)
    is_latest = turn is queries.last_turn(tx.db, week.league)
    orders = club_orders(week, club) if is_latest else None
    renderer = stored_reports.week_renderer(week, turn)
    view = stored_reports.club_view(turn, club)
    if orders and turn.week == 0:
        letter = renderer.welcome(view, orders)
    else:
        letter = renderer.weekly(view, orders)
    context.outbox.to_club(week, context.manager, "resend", letter, orders)
    context.answer(f"The report of week {turn.week} is on its way again.")


def queue_preview(context: CommandContext, line: CommandLine) -> None:
    db, week, manager = context.tx.db, context.week, context.manager
    if week.competition.fixture_of(manager.club) is None:
        raise OrderError("you have no match this week, so there is nothing to preview.")
    columns = {**week.place, "manager_id": manager.id}
    used = db.scalar(select(func.count()).select_from(PreviewJob).filter_by(**columns)) or 0
    if used >= PREVIEWS_A_WEEK:
        raise OrderError(f"you have had this week's {PREVIEWS_A_WEEK} previews. Ask next week.")
    db.add(PreviewJob(**columns))
    left = PREVIEWS_A_WEEK - used - 1
    context.accept("PREVIEW", f"A preview follows in its own mail. You have {left} more this week.")


PLACE_IN_HELP = 20
COMMANDS = (
    Command(
        "RESEND",
        Sender.MANAGER,
        resend_report,
        Usage("RESEND", "The latest report again; or add week 5, or round 2", "at once"),
        sends_mail=True,
    ),
    Command(
        "PREVIEW",
        Sender.MANAGER,
        queue_preview,
        Usage("PREVIEW", "Try the coming match 300 times with your orders", "five a week"),
        stands_alone=True,
        sends_mail=True,
    ),
)
