"""What the templates are told about an open week: the league, and one club's orders."""

import logging
from collections.abc import Sequence

import msgspec

from gm.league.decisions import most_important
from gm.reports.context import Advice, ClubOrders, Form, LeagueInfo, SheetLink, SheetRules
from gm.service.command_registry import Sender, usage_for
from gm.service.open_week import OpenWeek
from gm.service.outbound.sheet_link import sheet_link
from gm.service.outbound.tokens import new_token
from gm.service.week_status import running_deadline

log = logging.getLogger(__name__)

EXPLAINED_REPORTS = 3
"""A manager's first few weekly letters explain their terms."""


def league_info(week: OpenWeek) -> LeagueInfo:
    league, config, game = week.league, week.home.config, week.game
    deadline = running_deadline(league)
    return LeagueInfo(
        slug=league.slug,
        name=week.settings.name,
        game=week.game.name,
        game_title=week.game.title,
        credit=week.game.credit,
        address=config.address,
        timezone=week.settings.timezone,
        schedule=week.settings.deadline,
        options=msgspec.to_builtins(week.book.state.options),
        usage=list(week.game.usage),
        keywords=week.game.keywords,
        service_usage=usage_for(Sender.MANAGER),
        deadline=deadline and deadline.astimezone(week.settings.zone),
        archive_url=config.archive_url and f"{config.archive_url.rstrip('/')}/{league.slug}/",
        sheet=SheetRules(game.sheet_name, game.sheet_tables()) if game.sheet_name else None,
        leaders_stop_at_finals=game.archive_hints.leaders is not None,
    )


def club_orders(
    week: OpenWeek, club: str, notes: Sequence[str] = (), league: LeagueInfo | None = None
) -> ClubOrders:
    """A club's orders as they stand, under a new token. `league` is the week's `league_info`."""
    book = week.book
    competition = book.state.competition
    with book.unchanging():
        orders = ClubOrders(
            code=club,
            name=competition.club(club).name,
            season=competition.season,
            week=competition.week,
            label=competition.label,
            form=Form(new_token(), book.form(club)),
            warnings=book.warnings(club),
            outlook=msgspec.to_builtins(book.outlook(club)),
            notes=list(notes),
        )
        if week.home.config.archive_url:
            try:
                orders.sheet = sheet_for(week, league or league_info(week), orders)
            except Exception:  # As with suggestions, a fault here costs neither week nor letter.
                log.exception("%s: the sheet of %s could not be made", week.league.slug, club)
    return orders


def sheet_for(
    week: OpenWeek, league: LeagueInfo, orders: ClubOrders, site: str | None = None
) -> SheetLink | None:
    """The link to the club's sheet, if it has one now. `site` stands in for the archive's URL."""
    view = week.game.sheet(week.book, orders.code)
    if view is None:
        return None
    url = sheet_link(site or league.archive_url or "", league, orders, view)
    return SheetLink(week.game.sheet_name, url)


def advice_for(week: OpenWeek, club: str) -> Advice:
    """What the game suggests to a club, given its orders as they stand.

    A fault in a game's suggestions is logged, and costs neither the week nor the letter.
    """
    game, book, manager = week.game, week.book, week.managers.get(club)
    advice = Advice(explain=manager is None or manager.reports_sent < EXPLAINED_REPORTS)
    try:
        advice.decisions = most_important(game.decisions(book, club))
        advice.market = game.market(book, club)
    except Exception:
        log.exception("%s: the suggestions for %s could not be made", week.league.slug, club)
    return advice
