"""RESEND, REPORT and PREVIEW: a manager asks for a report, or chooses the kind that he gets."""

import re

from sqlalchemy import func, select

from gm.errors import OrderError
from gm.league.game import Usage
from gm.service.command_registry import Command, CommandLine, Sender
from gm.service.orders.run_commands import CommandContext
from gm.service.outbound import stored_reports
from gm.service.outbound.report_context import advice_for, club_orders
from gm.store import queries
from gm.store.tables import PreviewJob

PREVIEWS_A_WEEK = 5
_LENGTHS = {"full": True, "long": True, "short": False, "brief": False}
"""For each word, whether it asks for the full letter."""
_FILLERS = ("the", "in", "report", "letter", "please")


def resend_report(context: CommandContext, line: CommandLine) -> None:
    words = [word for word in line.rest.lower().replace(",", " ").split() if word not in _FILLERS]
    lengths = [word for word in words if word in _LENGTHS]
    when = " ".join(word for word in words if word not in _LENGTHS)
    match = re.fullmatch(r"(week |round )?(\d{1,3})?", when, re.ASCII)
    if not match or len(lengths) > 1:
        raise OrderError("write RESEND for the latest report, or add FULL, round 5 or week 5.")
    full = _LENGTHS[lengths[0]] if lengths else context.manager.full_report
    tx, week, club = context.tx, context.week, context.manager.club
    before = week.competition.preseason_weeks if match[1] == "round " else 0
    number = int(match[2]) + before if match[2] else None
    turn = stored_reports.find_turn(tx, week.league, None, number)
    is_latest = turn is queries.last_turn(tx.db, week.league)
    orders = club_orders(week, club) if is_latest else None
    renderer = stored_reports.week_renderer(week, turn)
    view = stored_reports.club_view(turn, club)
    if orders and turn.week == 0:
        letter = renderer.welcome(view, orders, advice_for(week, club))
    else:
        letter = stored_reports.weekly_letter(renderer, week, view, orders, full=full)
    context.outbox.to_club(week, context.manager, "resend", letter, orders)
    context.answer(f"The report of week {turn.week} is on its way again.")


def choose_report(context: CommandContext, line: CommandLine) -> None:
    length = " ".join(word for word in line.rest.lower().split() if word not in _FILLERS)
    if length not in _LENGTHS:
        raise OrderError("write REPORT FULL or REPORT SHORT. For the latest one again, RESEND.")
    context.manager.full_report = _LENGTHS[length]
    if context.manager.full_report:
        context.accept("REPORT FULL", "From now on your weekly letter is the full one.")
    else:
        context.accept("REPORT SHORT", "From now on your weekly letter is the short one.")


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
        Usage("RESEND", "The latest report again; or add FULL, week 5 or round 2", "at once"),
        sends_mail=True,
    ),
    Command(
        "REPORT",
        Sender.MANAGER,
        choose_report,
        Usage("REPORT FULL", "Get the full weekly letter; or REPORT SHORT", "until changed"),
        once_a_message=True,
        replaces_held=True,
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
