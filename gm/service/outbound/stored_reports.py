"""Played weeks, read back for reports. An old report needs only its stored views."""

import msgspec

from gm.errors import Refusal
from gm.league.views import ClubView, PublicView
from gm.reports.context import Advice, ClubOrders, Letter, WeekContext
from gm.reports.emails import WeekRenderer
from gm.service.home import Home, Transaction
from gm.service.open_week import OpenWeek
from gm.service.outbound.outbox import Outbox
from gm.service.outbound.report_context import advice_for, club_orders, league_info
from gm.store import queries
from gm.store.tables import League, Manager, Turn


def public_view(turn: Turn) -> PublicView:
    return msgspec.json.decode(turn.public_view, type=PublicView)


def club_view(turn: Turn, club: str) -> ClubView:
    views = msgspec.json.decode(turn.club_views, type=dict[str, msgspec.Raw])
    if club not in views:
        raise Refusal(f"{club} was not in the league that week. Choose one of {', '.join(views)}.")
    return msgspec.json.decode(views[club], type=ClubView)


def week_context(week: OpenWeek, turn: Turn) -> WeekContext:
    return WeekContext(league_info(week), public_view(turn), turn.bulletin)


def week_renderer(week: OpenWeek, turn: Turn) -> WeekRenderer:
    return week.home.renderer.week(week_context(week, turn))


def weekly_letter(
    renderer: WeekRenderer, week: OpenWeek, view: ClubView, orders: ClubOrders | None, *, full: bool
) -> Letter:
    """A club's report, short or in full. One without a form suggests nothing."""
    advice = advice_for(week, view.club) if orders else Advice(explain=False)
    return renderer.weekly(view, orders, advice) if full else renderer.short(view, orders, advice)


def find_turn(tx: Transaction, league: League, season: int | None, week: int | None) -> Turn:
    """By default the latest. With no season named, it is of the last season that has a turn."""
    last = queries.last_turn(tx.db, league)
    if week is None:
        found = queries.last_of_season(tx.db, league.id, last.season if season is None else season)
    else:
        query = queries.turns_of(league.id).filter_by(season=season or last.season, week=week)
        found = tx.db.scalar(query)
    if found is None:
        raise Refusal(
            f"That week has not been played. The latest report is of season {last.season}, "
            f"week {last.week}."
        )
    return found


def send_welcome(
    tx: Transaction, week: OpenWeek, manager: Manager, renderer: WeekRenderer | None = None
) -> None:
    if not manager.addresses:
        return
    turn = queries.last_turn(tx.db, week.league)
    orders = club_orders(week, manager.club)
    view, advice = club_view(turn, manager.club), advice_for(week, manager.club)
    letter = (renderer or week_renderer(week, turn)).welcome(view, orders, advice)
    Outbox.within(tx).to_club(week, manager, "welcome", letter, orders)


def report(
    home: Home, slug: str, club: str | None, season: int | None, number: int | None
) -> tuple[Letter, PublicView | ClubView]:
    """A week's league report, or a club's. Only the latest holds a form."""
    with home.write() as tx:
        week = OpenWeek.named(tx, slug)
        turn = find_turn(tx, week.league, season, number)
        context = week_context(week, turn)
        renderer = home.renderer.week(context)
        if club is None:
            return renderer.league(), context.public
        codes_then = [then.code for then in context.public.standings.clubs]
        code = club.upper() if club.upper() in codes_then else week.club(club).code
        view, orders = club_view(turn, code), None
        if turn is queries.last_turn(tx.db, week.league) and code in week.competition.codes:
            orders = club_orders(week, code)
            Outbox.within(tx).issue_printed(week, orders)
        return weekly_letter(renderer, week, view, orders, full=True), view
