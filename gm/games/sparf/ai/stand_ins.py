"""Who acts for a club that no person is running: the computer manager, or a caretaker."""

from collections.abc import Sequence

from msgspec import structs

from gm.games.sparf.ai import bids, building, manager
from gm.games.sparf.ai.characters import CHARACTERS
from gm.games.sparf.ai.manager import Briefing
from gm.games.sparf.economy import draft
from gm.games.sparf.economy.facilities import costs_for
from gm.games.sparf.engine.positions import POSITIONS
from gm.games.sparf.orders.book import SparfOrderBook
from gm.games.sparf.orders.draft_and_build import WORKS, draft_order
from gm.games.sparf.orders.parse import DEALS, TRAINING
from gm.games.sparf.season.journal import Journal
from gm.games.sparf.state import SparfState
from gm.games.sparf.views import outlook, rivals
from gm.games.sparf.views.details import MarketEntry
from gm.league import Dice, Stream, TradeWeek, players_in, trade_answers

_LINEUP = (*POSITIONS, "RESERVES", "LINEUP")
_PATIENCE_FOR_AGEISM = 0.15


def brief(book: SparfOrderBook, club: str, lots: Sequence[MarketEntry]) -> Briefing:
    state, team = book.state, book.state.teams[club]
    opponent = rivals.opponent_of(state, club)
    held = players_in([o for o in state.held if club in (o.club, o.to)])
    barred = {bar.player for bar in state.bars if bar.club == club}
    return Briefing(
        character=CHARACTERS[team.character],
        options=state.options,
        players=team.players,
        arrivals=[outlook.scouted(player) for player in team.arrivals],
        promised=held | set(book.values(club, "CUT")),
        resting={rest.player for rest in book.values(club, "REST")},
        coaches=state.coaches(club),
        balance=team.balance,
        farm=team.farm,
        lots=[
            lot
            for lot in lots
            if (club in lot.run_off or not lot.run_off) and lot.player.id not in barred
        ],
        trading=book.is_busy(club),
        opponent=rivals.last_lineup(state, opponent) if opponent else None,
        rivals=rivals.expected_side(state, opponent) if state.options.tags else {},
        talents=state.talents,
        facilities=team.facilities,
        costs=costs_for(state, club),
    )


def deal_lines(briefing: Briefing, name: manager.Namer, luck: Stream) -> list[str]:
    """Market orders, which are left out in a week with a trade."""
    return [] if briefing.trading or briefing.promised else spending_lines(briefing, name, luck)


def spending_lines(briefing: Briefing, name: manager.Namer, luck: Stream) -> list[str]:
    """Facilities first, and then players with what is left."""
    works = building.works(briefing)
    left = structs.replace(briefing, balance=briefing.balance - works.set_aside)
    return [*works.lines, *bids.market_lines(left, name, luck)]


def draft_lines(state: SparfState, briefing: Briefing) -> list[str]:
    """Its list, in the draft's week. The more it prizes youth, the more it goes by potential."""
    if not state.draft_class or state.competition.week < state.competition.last_week:
        return []
    ranked = draft.ranked_class(state, briefing.character.ageism * _PATIENCE_FOR_AGEISM)
    return [draft_order([player.id for player in ranked]).text]


def advice(book: SparfOrderBook, club: str, dice: Dice) -> list[str]:
    """The computer manager's whole week, with surnames."""
    briefing = brief(book, club, outlook.market_list(book.state))
    name = book.reader(club).own.short
    lineup, answers = manager.pick_lineup(briefing), trade_answers(book, club)
    briefing.trading = any(line.startswith("ACCEPT") for line in answers)
    return [
        *manager.lineup_lines(lineup, name),
        *(["TRAIN AUTO"] if book.slots(club, *TRAINING) else []),
        *manager.training_lines(briefing, lineup, name),
        *manager.plan_lines(briefing, list(lineup.values())),
        *(["CANCEL TAG"] if book.slots(club, "TAG") else []),
        *manager.tag_lines(briefing, lineup, name),
        *answers,
        *deal_lines(briefing, name, dice.stream("manager", club)),
        *draft_lines(book.state, briefing),
    ]


def stand_in(
    book: SparfOrderBook,
    club: str,
    lots: Sequence[MarketEntry],
    journal: Journal,
    trades: TradeWeek,
) -> None:
    """Give this week's orders for such a club. They are never kept as standing orders."""
    if not _sent(book, club, DEALS):
        trades.answer_for(club)
    briefing = brief(book, club, lots)
    if book.control[club] == "caretaker":
        book.replay(club, _caretaker_lines(book, briefing, club))
        journal[club].notes.append("A caretaker ran the club. Your own orders return with you.")
        return
    book.give(club, _computer_lines(book, briefing, club, book.dice))


def _sent(book: SparfOrderBook, club: str, keywords: Sequence[str]) -> bool:
    return any(slot.partition(" ")[0] in keywords for slot in book.sent[club])


def _computer_lines(book: SparfOrderBook, briefing: Briefing, club: str, dice: Dice) -> list[str]:
    """The computer's orders, around any that a game master has entered for the club."""
    lines: list[str] = []
    lineup = manager.pick_lineup(briefing)
    if briefing.opponent is not None:
        if not book.slots(club, *POSITIONS):
            lines += manager.lineup_lines(lineup, str)
        if not book.slots(club, "PLAN"):
            lines += manager.plan_lines(briefing, list(lineup.values()))
        if not book.slots(club, "TAG", *POSITIONS):
            lines += manager.tag_lines(briefing, lineup, str)
    if not book.slots(club, *TRAINING):
        lines += manager.training_lines(briefing, lineup, str)
    if not book.slots(club, "DRAFT"):
        lines += draft_lines(book.state, briefing)
    if not _sent(book, club, (*DEALS, *WORKS)):
        lines += deal_lines(briefing, str, dice.stream("manager", club))
    return lines


def _caretaker_lines(book: SparfOrderBook, briefing: Briefing, club: str) -> list[str]:
    """A caretaker's orders: afresh, but for what the manager sent for this very week."""
    fresh_starts = {"LINEUP AUTO": _LINEUP, "TRAIN AUTO": TRAINING, "CANCEL PLAN": ("PLAN",)}
    lines = [
        line
        for line, keywords in fresh_starts.items()
        if book.slots(club, *keywords) and not _sent(book, club, keywords)
    ]
    if not book.slots(club, "FARM"):
        lines += [f"FARM {p.id}" for p in bids.farm_needs(briefing, manager.SAFE_SQUAD)]
    return lines
