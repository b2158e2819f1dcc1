"""The mail that a turn sends: reports, receipts for orders that an undo held up, and a digest."""

from collections.abc import Sequence

from gm.league.bulletin import Bulletin
from gm.league.orders.book import SubmitResult
from gm.league.views import PublicView, Views
from gm.league.week import open_book
from gm.reports.context import Receipt, WeekContext
from gm.service.members.inactivity import Attendance
from gm.service.open_week import OpenWeek, control_of
from gm.service.outbound.followers import write_to_follower
from gm.service.outbound.outbox import Outbox
from gm.service.outbound.report_context import club_orders, league_info
from gm.service.outbound.stored_reports import weekly_letter
from gm.service.outbound.to_master import master_of, send_with_links
from gm.store.queries import LoggedMessage
from gm.store.tables import Follower


def send_reports(
    outbox: Outbox,
    week: OpenWeek,
    views: Views,
    bulletin: Bulletin,
    attendance: Attendance,
    spectators: Sequence[Follower],
) -> None:
    """Queue a report for each manager and spectator. `week` is the one that the turn opened."""
    readers = {club: manager for club, manager in week.managers.items() if manager.addresses}
    if not readers and not spectators:
        return
    renderer = week.home.renderer.week(WeekContext(league_info(week), views.public, bulletin))
    with week.book.unchanging():
        for club, manager in readers.items():
            if club in views.clubs:
                leaving = club in attendance.dismissed or week.league.ended
                orders = None if leaving else club_orders(week, club, attendance.notes[club])
                letter = weekly_letter(
                    renderer, week, views.clubs[club], orders, full=manager.full_report
                )
                outbox.to_club(week, manager, "report", letter, orders)
                manager.reports_sent += 1
    if spectators:
        letter = renderer.league()
        for spectator in spectators:
            write_to_follower(outbox, week, spectator, "report", letter)


def send_fresh_receipts(outbox: Outbox, week: OpenWeek) -> None:
    """Check again the orders that were sent for this week before the last one was taken back."""
    if not week.orders or week.league.ended:
        return
    inputs = week.inputs()
    entries, inputs.entries = inputs.entries, []
    book = open_book(week.game, week.snapshot, inputs, week.key)
    totals: dict[str, SubmitResult] = {}
    for entry in entries:
        if entry.club in book.control:
            result = book.replay(entry.club, entry.record)
            total = totals.setdefault(entry.club, SubmitResult())
            total.accepted += result.accepted
            total.problems += result.problems
    answer = (
        "Last week was played again, so the orders that you had sent for this one were rechecked."
    )
    for club, total in totals.items():
        if (manager := week.managers.get(club)) and club in week.competition.codes:
            form = club_orders(week, club)
            receipt = Receipt(
                False, total.accepted, total.problems, [], [answer], taken=len(total.accepted)
            )
            letter = week.home.renderer.receipt(league_info(week), form, receipt)
            outbox.to_club(week, manager, "recheck", letter, form)


def send_digest(
    outbox: Outbox,
    week: OpenWeek,
    public: PublicView,
    bulletin: Bulletin,
    orders: Sequence[LoggedMessage],
    attendance: Attendance,
) -> None:
    """Sum the week up for the game master. He may play too, so it holds no club's secrets."""
    master = master_of(week.home, week.league)
    if master is None:
        return
    standings, managers = public.standings, week.managers
    subject = f"{week.settings.name}: season {standings.season}, week {standings.week} was played"
    send_with_links(
        outbox,
        master,
        "digest",
        "notes/digest",
        f"Corrected: {subject} again" if bulletin.correction else subject,
        week,
        trades=week.game.held_trades(week.book.state),
        league=league_info(week),
        public=public,
        press=sorted({piece.club for piece in bulletin.press}),
        wrote=sorted({order.club for order in orders if order.source != "service"} & set(managers)),
        caretakers=[club for club, manager in managers.items() if control_of(manager) != "manager"],
        ended=week.league.ended is not None,
        dismissed=list(attendance.dismissed),
        bouncing=[row.address for m in managers.values() for row in m.addresses if row.bounced],
        managers=len(managers),
    )
