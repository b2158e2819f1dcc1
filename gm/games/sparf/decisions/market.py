"""The market as the assistant shows it to a manager: who would help, and what to bid."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from msgspec import structs

from gm.games.sparf.ai.bids import farm_needs
from gm.games.sparf.ai.characters import Character
from gm.games.sparf.ai.manager import SAFE_SQUAD, Briefing, scouted_worth, upside, worth
from gm.games.sparf.ai.stand_ins import brief
from gm.games.sparf.economy.facilities import cost_of
from gm.games.sparf.economy.finance import FEE
from gm.games.sparf.economy.market import FARM_PRICE, STEP
from gm.games.sparf.options import MAX_ROSTER
from gm.games.sparf.orders.book import SparfOrderBook
from gm.games.sparf.orders.lineup import FULL_SIDE
from gm.games.sparf.players.player import bracket_range
from gm.games.sparf.views.details import MarketEntry
from gm.league import (
    Decision,
    Importance,
    Market,
    Prospect,
    listing,
    money,
    plural,
    remembered,
    surname,
)

ASSISTANT = Character(
    "Assistant",
    "Advises a manager",
    squad=25,
    favoured=17,
    fresh=2,
    ageism=1.8,
    boldness=0.9,
    protects_lead=False,
    builds=("coaching", "medical", "ground", "academy"),
)
_WORTH_A_BID = 1.5
_BADLY_WANTED = 10
"""Points of worth above the player whom he would displace."""
_RESERVE = FARM_PRICE + FEE
"""Kept back from any bid, so that the club can always call on its farm."""


class Target(NamedTuple):
    lot: MarketEntry
    gain: float
    """Points of worth above the last man in the side."""
    bid: int
    """0 if the club cannot afford him."""

    @property
    def improves(self) -> bool:
        return self.gain >= _WORTH_A_BID and self.bid > 0

    @property
    def order(self) -> str:
        return f"BID {self.lot.player.id} {(self.bid or self.lot.asking) // STEP}k"


@remembered
def briefing_for(book: SparfOrderBook, club: str) -> Briefing:
    """What the club may know, judged alike for every manager."""
    return structs.replace(brief(book, club, book.lots), character=ASSISTANT)


def targets(briefing: Briefing, spare: int) -> list[Target]:
    """Every lot open to the club, the best first, each with a bid out of `spare` dollars.

    The winner pays only enough to beat the next bid, and money in the bank earns nothing. So the
    bid is what he is worth to this club, which is usually far above the asking price.
    """
    worths = [worth(player, ASSISTANT) for player in briefing.players]
    worths += [scouted_worth(player, ASSISTANT) for player in briefing.arrivals]
    displaced = [*sorted(worths, reverse=True), *[0.0] * FULL_SIDE][FULL_SIDE - 1]
    found = []
    for lot in briefing.lots:
        gain = scouted_worth(lot.player, ASSISTANT) - 2 * lot.no_playing - displaced
        gain += upside(briefing.talents, lot.player.id)
        keenness = ASSISTANT.boldness * min(max(gain / _BADLY_WANTED, 0), 1)
        bid = lot.asking + int((spare - lot.asking) * keenness) // STEP * STEP
        found.append(Target(lot, gain, bid if spare >= lot.asking else 0))
    return sorted(found, key=lambda target: -target.gain)


def _spare(book: SparfOrderBook, club: str) -> int:
    """What the club could bid, after this week's other dealings."""
    orders = book.instructions(club)
    promised = sum(orders.bids.values()) + len(orders.farm) * _RESERVE
    promised += cost_of(book.state, club, orders.builds)
    return book.state.teams[club].balance - promised - _RESERVE - FEE * (len(orders.bids) + 1)


def buying_decisions(book: SparfOrderBook, club: str, briefing: Briefing) -> Iterator[Decision]:
    orders, size = book.instructions(club), len(briefing.players) + len(briefing.arrivals)
    ready = sum(player.no_playing <= 1 for player in briefing.players) + len(briefing.arrivals)
    wanted = min(SAFE_SQUAD - ready, MAX_ROSTER - size)
    draws = [] if orders.farm else farm_needs(briefing, size + wanted)
    if draws:
        yield Decision(
            f"Call up {listing([surname(player.name) for player in draws])} from your farm",
            f"Only {ready} players will be fit for the week after this. "
            f"A farm player costs {money(FARM_PRICE)} and is ready by then.",
            [f"FARM {player.id}" for player in draws],
            Importance.URGENT if ready <= FULL_SIDE else Importance.USEFUL,
            replaces="Fit players are down to",
        )
    if size + len(draws) < MAX_ROSTER:
        spare = _spare(book, club) - len(draws) * _RESERVE
        yield from _raises(briefing, orders.bids, spare)
        if not orders.bids:
            yield from _bid(briefing, spare)
    if ready > ASSISTANT.squad and size > briefing.options.min_roster and not orders.cuts:
        free = [player for player in briefing.players if player.id not in briefing.promised]
        last = min(free, key=lambda player: worth(player, ASSISTANT))
        yield Decision(
            f"Release {last.name}",
            f"He is the least use of your {size} players, and a smaller squad learns faster.",
            [f"CUT {book.reader(club).own.short(last.id)}"],
            Importance.TIP,
        )


def _raises(briefing: Briefing, bids: Mapping[int, int], spare: int) -> Iterator[Decision]:
    """A higher bid, for each run-off in which the club's still stands at the tie."""
    if not any(lot.run_off for lot in briefing.lots):
        return
    for target in targets(briefing, spare + sum(bids.values())):
        player, tied = target.lot.player, target.lot.asking
        if target.lot.run_off and bids.get(player.id) == tied and target.bid > tied:
            yield Decision(
                f"Win the run-off for {player.name}",
                f"You are tied at {money(tied)}, and that bid stands unless you raise it.",
                [target.order],
                Importance.URGENT,
                replaces=f"run-off for {player.name} ({player.id})",
            )


def _bid(briefing: Briefing, spare: int) -> Iterator[Decision]:
    """A bid for the best player that the club can afford."""
    if best := next((target for target in targets(briefing, spare) if target.improves), None):
        yield Decision(
            f"{best.lot.player.name} is worth a bid",
            f"He looks about {plural(round(best.gain), 'point')} a skill better than the last man "
            "in your side. You pay only enough to beat the next bid.",
            [best.order],
            Importance.PRESSING,
        )


@remembered
def market_targets(book: SparfOrderBook, club: str) -> list[Target]:
    """The club's `targets`, with its own bid for any that it has bid on."""
    bids = book.instructions(club).bids
    return [
        target._replace(bid=sent) if (sent := bids.get(target.lot.player.id)) else target
        for target in targets(briefing_for(book, club), _spare(book, club))
    ]


@remembered
def market(book: SparfOrderBook, club: str) -> Market:
    briefing, prospects, figures = briefing_for(book, club), [], _figures(book)
    for target in market_targets(book, club):
        price = money(target.bid or target.lot.asking)
        number = target.lot.player.id
        prospects.append(Prospect(number, figures[number], target.order, price, target.improves))
    lots = book.lots
    prospects += [
        Prospect(lot.player.id, figures[lot.player.id]) for lot in lots if lot not in briefing.lots
    ]
    return Market(
        ["Age", "Mk", "Sc", "Df", "Kk", "Asks"],
        "Bid",
        prospects,
        "A skill of 31+ is at least 31. A bid is the most that you would pay, and good players go "
        f"for far more than they ask. The winner pays a {money(FEE)} fee as well.",
        {lot.player.id: remark for lot in lots if (remark := _remark(lot))},
    )


@remembered
def _figures(book: SparfOrderBook) -> dict[int, list[str | int | float]]:
    """What the market's table says of each player, by his number."""
    figures: dict[int, list[str | int | float]] = {}
    for lot in book.lots:
        floors = [f"{bracket_range(name)[0]}+" for name in lot.player.brackets]
        figures[lot.player.id] = [lot.player.age, *floors, money(lot.asking)]
    return figures


def _remark(lot: MarketEntry) -> str:
    states = []
    if lot.run_off:
        states.append(f"in a run-off between {listing(lot.run_off)}")
    if lot.no_playing:
        states.append(f"injured for {plural(lot.no_playing, 'week')}")
    return f"{lot.player.name} is {listing(states)}." if states else ""
