"""The mail that a turn sends: reports, receipts for orders that an undo held up, and a digest."""

from collections.abc import Sequence
from urllib.parse import quote

from gm.league import week as weeks
from gm.league.desk import Check
from gm.league.views import PublicView, Views
from gm.reports.context import Bulletin, Edition, Receipt
from gm.service.openweek import OpenWeek, control_of
from gm.service.post import Post, club_desk
from gm.service.presence import Attendance
from gm.store.tables import Follower, Order


def send_reports(
    post: Post,
    week: OpenWeek,
    views: Views,
    bulletin: Bulletin,
    attendance: Attendance,
    spectators: Sequence[Follower],
) -> None:
    """`week` is the one that the turn has opened."""
    readers = {club: manager for club, manager in week.managers.items() if manager.addresses}
    if not readers and not spectators:
        return
    paper = week.home.writer.week(Edition(week.info(), views.public, bulletin))
    for club, manager in readers.items():
        if club in views.clubs:
            leaving = club in attendance.dismissed
            desk = None if leaving else club_desk(week, club, attendance.notes[club])
            post.to_club(week, manager, "report", paper.weekly(views.clubs[club], desk), desk)
    if spectators:
        letter = paper.league()
        for spectator in spectators:
            leave = f"mailto:{week.home.config.address}?subject={quote('UNSUBSCRIBE ')}"
            post.send(
                spectator.address, "report", letter, week, unsubscribe=leave + spectator.token
            )


def send_fresh_receipts(post: Post, week: OpenWeek) -> None:
    """Check again the orders that were sent for this week before the last one was taken back."""
    if not week.orders:
        return
    inputs = week.inputs()
    entries, inputs.entries = inputs.entries, []
    desk = weeks.open_desk(week.game, week.snapshot, inputs, week.key)
    checks: dict[str, Check] = {}
    for entry in (entry for entry in entries if entry.club in desk.control):
        check, total = desk.replay(entry.club, entry.record), checks.setdefault(entry.club, Check())
        total.accepted += check.accepted
        total.problems += check.problems
    answer = (
        "Last week was played again, so the orders that you had sent for this one were rechecked."
    )
    for club, check in checks.items():
        if (manager := week.managers.get(club)) and club in week.competition.codes:
            form = club_desk(week, club)
            receipt = Receipt(
                False, check.accepted, check.problems, [], [answer], taken=len(check.accepted)
            )
            letter = week.home.writer.receipt(week.info(), form, receipt)
            post.to_club(week, manager, "recheck", letter, form)


def send_digest(
    post: Post,
    week: OpenWeek,
    public: PublicView,
    bulletin: Bulletin,
    orders: Sequence[Order],
    attendance: Attendance,
) -> None:
    """For the game master, who may well play too: it holds nothing that a rival could not know."""
    admin = week.home.config.admin
    if admin is None:
        return
    standings, managers = public.standings, week.managers
    subject = f"{week.settings.name}: season {standings.season}, week {standings.week} was played"
    letter = post.note(
        "digest",
        f"Corrected: {subject} again" if bulletin.correction else subject,
        league=week.info(),
        public=public,
        wrote=sorted({order.club for order in orders if order.source != "service"} & set(managers)),
        caretakers=[club for club, manager in managers.items() if control_of(manager) != "manager"],
        dismissed=list(attendance.dismissed),
        bouncing=[row.address for m in managers.values() for row in m.addresses if row.bounced],
        managers=len(managers),
    )
    post.send(admin, "digest", letter, week)
