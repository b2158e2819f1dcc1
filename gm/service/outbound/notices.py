"""Mail that one club's order sends to another, such as an offer of a trade."""

from collections.abc import Iterable

import msgspec

from gm.league.orders.book import Notice
from gm.service.open_week import OpenWeek
from gm.service.outbound.outbox import Outbox
from gm.service.outbound.report_context import club_orders, league_info


def send_notices(outbox: Outbox, week: OpenWeek, notices: Iterable[Notice]) -> None:
    for notice in notices:
        if manager := week.managers.get(notice.club):
            orders = club_orders(week, notice.club)
            plain = Notice(notice.club, notice.subject, msgspec.to_builtins(notice.detail))
            letter = week.home.renderer.notice(league_info(week), orders, plain)
            outbox.to_club(week, manager, "notice", letter, orders)
