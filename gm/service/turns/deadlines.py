"""A league's clock: starting, pausing and moving its deadline."""

from datetime import datetime, timedelta

from gm.errors import Refusal
from gm.service.config.schedule import read_moment, read_span
from gm.service.config.settings import Settings
from gm.service.home import Home, Transaction
from gm.service.move_clocks import sync_move_clocks
from gm.service.open_week import OpenWeek
from gm.service.outbound.outbox import Outbox
from gm.service.outbound.report_context import league_info
from gm.service.week_status import WeekStatus, refuse_if_ended, running_deadline
from gm.store.tables import League

_REMINDER_LEAD = timedelta(days=1)
_FURTHEST = timedelta(days=3650)


def set_deadline(league: League, settings: Settings, deadline: datetime, now: datetime) -> None:
    """Set the deadline, the end of its grace, and the reminder.

    The reminder goes a day before, or less on a schedule that would put it next to the report.
    """
    league.deadline = deadline
    league.closes_at = deadline + settings.grace
    league.remind_at = deadline - min(_REMINDER_LEAD, settings.schedule().shortest_gap / 3)
    if league.remind_at <= now:
        league.remind_at = None
    league.failure = league.retry_at = None


def keep_closed(league: League, closed_at: datetime) -> None:
    """Close a week whose result may be known. Later mail waits for the week after."""
    league.clock = "paused" if league.clock == "paused" else "waiting"
    league.closes_at = closed_at
    league.deadline = league.remind_at = league.failure = league.retry_at = None


def _closed_refusal(week: OpenWeek) -> Refusal:
    slug = week.league.slug
    return Refusal(
        f"Week {week.league.week} is closed, as its managers may have seen the result. Play it "
        f"with gm turn run {slug}, or reopen it to orders with gm league deadline {slug} WHEN."
    )


def _run_to(tx: Transaction, week: OpenWeek, deadline: datetime) -> datetime:
    """Set the clock running to this deadline, and tell the managers if that is news."""
    league = week.league
    refuse_if_ended(league)
    if deadline - tx.now > _FURTHEST:
        raise Refusal("That deadline is more than ten years off. Check the date.")
    status = week.status(tx.now)
    if status is WeekStatus.CLOSED:
        if deadline <= tx.now:
            raise _closed_refusal(week)
        text = f"The game master reopened week {league.week} to new orders."
        week.publish(tx, "record", text, closed_at=league.closes_at, reopened_at=tx.now)
    stopped, moved = not status.clock_runs, league.deadline != deadline
    league.clock = "running"
    set_deadline(league, week.settings, deadline, tx.now)
    sync_move_clocks(tx, week, afresh=stopped)
    if (stopped or moved) and deadline > tx.now:
        tell_deadline(tx, week)
    return deadline.astimezone(week.settings.zone)


def tell_deadline(tx: Transaction, week: OpenWeek) -> None:
    _tell_managers(tx, week, f"the deadline for {week.competition.label}")


def _tell_managers(tx: Transaction, week: OpenWeek, subject: str) -> None:
    outbox = Outbox.within(tx)
    letter = outbox.note(
        "deadline",
        f"{week.settings.name}: {subject}",
        league=league_info(week),
        week=week.league.week,
    )
    for manager in week.managers.values():
        outbox.to_club(week, manager, "deadline", letter)


def start(home: Home, slug: str) -> datetime:
    """Start or resume. A deadline from before a pause stands if it still leaves a fair time."""
    with home.write() as tx:
        week = OpenWeek.named(tx, slug)
        league, schedule = week.league, week.settings.schedule()
        status = week.status(tx.now)
        if status is WeekStatus.CLOSED:
            raise _closed_refusal(week)
        deadline = league.deadline
        if deadline is None or (
            not status.clock_runs and deadline - tx.now < schedule.shortest_gap / 2
        ):
            deadline = schedule.fair_after(tx.now)
        elif not status.clock_runs and schedule.on_holiday(deadline):
            deadline = next(schedule.after(deadline))
        return _run_to(tx, week, deadline)


def pause(home: Home, slug: str) -> None:
    with home.write() as tx:
        week = OpenWeek.named(tx, slug)
        refuse_if_ended(week.league)
        was_running = week.status(tx.now).clock_runs
        week.league.clock = "paused"
        if was_running:
            week.league.closes_at = None
            _tell_managers(tx, week, "the league is paused")


def move_deadline(home: Home, slug: str, when: str) -> datetime:
    """Set the open week's deadline. Later weeks keep to the schedule."""
    with home.write() as tx:
        week = OpenWeek.named(tx, slug)
        deadline = read_moment(when, week.settings.zone, tx.now)
        if deadline < tx.now - timedelta(days=1):
            raise Refusal(f'"{when}" is well in the past. Check the date, or give "now".')
        return _run_to(tx, week, deadline)


def extend(home: Home, slug: str, span: str) -> datetime:
    with home.write() as tx:
        week = OpenWeek.named(tx, slug)
        refuse_if_ended(week.league)
        deadline = running_deadline(week.league)
        if deadline is None:
            raise Refusal(f"{slug} has no deadline to extend. Set one with gm league deadline.")
        return _run_to(tx, week, max(deadline, tx.now) + read_span(span))
