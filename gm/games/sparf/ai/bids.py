"""The computer manager in the market: its bids, farm signings and cuts."""

from collections.abc import Iterator

from gm.games.sparf.ai.manager import SAFE_SQUAD, Briefing, Namer, scouted_worth, upside, worth
from gm.games.sparf.economy.finance import FEE
from gm.games.sparf.economy.market import FARM_PRICE, STEP
from gm.games.sparf.options import MAX_ROSTER
from gm.games.sparf.orders.lineup import FULL_SIDE
from gm.games.sparf.players.player import Player
from gm.league import Stream

_READY_WANTED = 23
"""Players fit for next week. With fewer it calls on the farm, and cuts nobody."""
_BADLY_WANTED = 12
"""Points of worth above the player whom he would displace."""
_MOST_BIDS = 2
_IDLE_MONEY = 150
"""Thousands. Where there are facilities, a club that has built its own bids harder with more."""


def farm_needs(briefing: Briefing, squad: int) -> list[Player]:
    """The best of the farm, as many as the club needs and can pay for."""
    size = len(briefing.players) + len(briefing.arrivals)
    wanted = min(squad - size, briefing.balance // (FARM_PRICE + FEE))
    return sorted(briefing.farm, key=lambda player: -player.total)[: max(wanted, 0)]


def market_lines(briefing: Briefing, name: Namer, luck: Stream) -> Iterator[str]:
    character = briefing.character
    squad = sorted(briefing.players, key=lambda player: -worth(player, character))
    size = len(squad) + len(briefing.arrivals)
    ready = sum(player.no_playing <= 1 for player in squad) + len(briefing.arrivals)
    target = max(character.squad, briefing.options.min_roster)
    needed = max(target - 1 - size, _READY_WANTED - ready)
    draws = farm_needs(briefing, min(size + needed, MAX_ROSTER))
    if not draws and size < MAX_ROSTER and briefing.facilities.get("academy"):
        draws = _graduates(briefing, squad)
    yield from (f"FARM {player.id}" for player in draws)
    if size > target and needed < 0:
        yield f"CUT {name(squad[-1].id)}"
    if size + len(draws) + _MOST_BIDS <= MAX_ROSTER:
        spare = briefing.balance - (len(draws) + 1) * (FARM_PRICE + FEE)
        yield from _bids(briefing, squad, spare, luck)


def _graduates(briefing: Briefing, squad: list[Player]) -> list[Player]:
    """The academy's best, if he is better than a man on the edge of the side."""
    if len(squad) <= FULL_SIDE + 1:
        return []
    edge = worth(squad[FULL_SIDE + 1], briefing.character)
    best = farm_needs(briefing, len(squad) + len(briefing.arrivals) + 1)
    return [p for p in best if worth(p, briefing.character) + upside(briefing.talents, p.id) > edge]


def _bids(briefing: Briefing, squad: list[Player], spare: int, luck: Stream) -> Iterator[str]:
    """Its BID lines. The more money it has to spare, the more it pays."""
    character = briefing.character
    worths = [worth(player, character) for player in squad]
    worths += [scouted_worth(player, character) for player in briefing.arrivals]
    displaced = [*sorted(worths, reverse=True), *[0.0] * SAFE_SQUAD][FULL_SIDE + 1]
    gains = [
        (
            scouted_worth(lot.player, character)
            + upside(briefing.talents, lot.player.id)
            - 2 * lot.no_playing
            - displaced,
            lot,
        )
        for lot in briefing.lots
    ]
    for gain, lot in sorted(gains, key=lambda pair: -pair[0])[:_MOST_BIDS]:
        if gain > 1 and spare >= lot.asking:
            keenness = (
                character.boldness * min(gain / _BADLY_WANTED, 1) * (0.7 + 0.3 * luck.random())
            )
            if briefing.options.facilities:
                keenness = min(keenness * max(spare / briefing.costs.scaled(_IDLE_MONEY), 1), 1)
            bid = lot.asking + int((spare - lot.asking) * keenness) // STEP * STEP
            spare -= bid + FEE
            yield f"BID {lot.player.id} {bid // STEP}k"
