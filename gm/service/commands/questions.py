"""LADDER, FIXTURES, MARKET, SCOUT and SHOW: a manager asks, and his receipt tells him.

Each answer is written from the latest public view and the club's own, so it holds no secret of
another club's. It costs no mail beyond the receipt, which the hourly limit on answers counts.
"""

import re
from typing import Any

from msgspec import structs

from gm.errors import OrderError
from gm.league.game import Usage
from gm.league.orders.arguments import PlayerIndex, find_club
from gm.league.trades.book import TradingBook
from gm.service.command_registry import Command, CommandLine, Handler, Sender
from gm.service.orders.run_commands import CommandContext
from gm.service.outbound import stored_reports
from gm.service.outbound.report_context import advice_for
from gm.store import queries

QUESTIONS_A_MESSAGE = 8
_POLITENESS = re.compile(r"^(?:me |player )|,? please$|\?+$", re.IGNORECASE)


def _tell(context: CommandContext, name: str, /, **more: Any) -> None:
    """Add `templates/mail/answers/NAME.j2` to the receipt."""
    week, club, told = context.week, context.manager.club, context.submission.sections
    if len(told) >= QUESTIONS_A_MESSAGE:
        raise OrderError(f"one mail may ask {QUESTIONS_A_MESSAGE} questions. Ask this in another.")
    turn = queries.last_turn(context.tx.db, week.league)
    view, advice = stored_reports.club_view(turn, club), advice_for(week, club)
    section = stored_reports.week_renderer(week, turn).answer(name, view, advice, **more)
    if section not in told:
        told.append(section)


def _subject(line: CommandLine) -> str:
    return _POLITENESS.sub("", line.rest.rstrip("?")).strip()


def tell_ladder(context: CommandContext, line: CommandLine) -> None:
    _tell(context, "ladder")


def tell_fixtures(context: CommandContext, line: CommandLine) -> None:
    competition, club = context.week.competition, context.manager.club
    weeks = [
        structs.replace(competition, week=number)
        for number in range(competition.week + 1, competition.last_week + 1)
    ]
    later = [(week.label, week.fixture_of(club)) for week in weeks if week.phase == "regular"]
    _tell(context, "fixtures", later=later)


def tell_market(context: CommandContext, line: CommandLine) -> None:
    week, club = context.week, context.manager.club
    listed = week.book.trade_list(club) if isinstance(week.book, TradingBook) else None
    if listed is None and week.game.market(week.book, club) is None:
        raise OrderError(f"this league of {week.game.title} has no market.")
    _tell(context, "market", listed=listed)


def scout_club(context: CommandContext, line: CommandLine) -> None:
    competition, club = context.week.competition, context.manager.club
    if named := _subject(line):
        scouted = find_club(named, competition.clubs).code
    elif fixture := competition.fixture_of(club):
        scouted = fixture.opponent(club)
    else:
        other = next(code for code in competition.codes if code != club)
        raise OrderError(f"you have no match this week, so name a club, as in SCOUT {other}.")
    _tell(context, "scout", scouted=scouted)


def show_player(context: CommandContext, line: CommandLine) -> None:
    week, named = context.week, _subject(line)
    if named.upper() in _OF_THE_LEAGUE:
        _OF_THE_LEAGUE[named.upper()](context, line)
        return
    public = stored_reports.public_view(queries.last_turn(context.tx.db, week.league))
    shown = week.book.to_json(context.manager.club)
    own = {row["id"]: row["name"] for key in ("players", "farm") for row in shown.get(key, ())}
    everyone = {card.id: card.name for card in public.players} | own
    if not everyone:
        raise OrderError(f"{week.game.title} has no players to show.")
    try:
        number = PlayerIndex(own, "").find(named)
    except OrderError:  # A surname that the league has twice means the club's own man first.
        number = PlayerIndex(everyone, "the league has no").find(named)
    _tell(context, "player", number=number, name=everyone[number])


def _question(example: str, meaning: str, handler: Handler, details: str = "") -> Command:
    keyword = example.split()[0]
    return Command(
        keyword,
        Sender.MANAGER,
        handler,
        Usage(example, meaning, "at once"),
        details=details,
        stands_alone=keyword == example,
        in_subject=True,
        needs_secret=False,
    )


_OF_THE_LEAGUE = {"LADDER": tell_ladder, "FIXTURES": tell_fixtures, "MARKET": tell_market}
"""SHOW may go before these."""

PLACE_IN_HELP = 15
COMMANDS = (
    _question("LADDER", "The ladder, and the finals once they begin", tell_ladder),
    _question("FIXTURES", "This week's matches, and the rest of yours", tell_fixtures),
    _question("MARKET", "Every player whom you could get, if there is a market", tell_market),
    _question("SCOUT Koalas", "What is known of a club; alone, your next opponents", scout_club),
    _question(
        "SHOW Harding",
        "What your club knows of a player",
        show_player,
        f"One mail may ask {QUESTIONS_A_MESSAGE} questions such as `LADDER` and `SHOW`. "
        "Its receipt holds the answers.",
    ),
)
