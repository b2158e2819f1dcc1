"""The computer manager's dealings: bids, the farm, cuts, and its answers to trade offers."""

from collections.abc import Iterable, Iterator

from gm.games.sparf.ai.characters import Character
from gm.games.sparf.ai.manager import Briefing, Namer, Proposal, age_cost, worth
from gm.games.sparf.economy.finance import FEE
from gm.games.sparf.economy.market import FARM_PRICE, STEP, asking_price
from gm.games.sparf.options import MAX_ROSTER
from gm.games.sparf.orders.lineup import FULL_SIDE
from gm.games.sparf.players.player import Player, estimate
from gm.games.sparf.views.details import Scouted
from gm.league import Stream, money

SAFE_SQUAD = 22
"""Enough to field a side through ordinary injuries."""
_READY_WANTED = 23
"""Players fit for next week. With fewer it calls on the farm, and cuts nobody."""
_BADLY_WANTED = 12
"""Points of worth above the player whom he would displace."""
_MOST_BIDS = 2
_ROUND_SUM = 25_000
_DEPTH = 0.3
"""What a reserve counts for, beside a starter."""
_DOLLARS_A_POINT = 30_000
"""The least for which it will weaken its side by a point of worth."""


def _guess(known: Scouted, character: Character) -> float:
    skills = (known.mark, known.scramble, known.defense, known.kick)
    return sum(map(estimate, skills)) / 4 - age_cost(known.age, character)


def _strength(players: Iterable[Player], character: Character) -> float:
    """Only the side and its reserves count, so that no heap of spares is worth one star.

    Fatigue counts against a player, or a rival could sell the gains of a hard week and keep the
    rest for himself.
    """
    worths = sorted((worth(p, character) - p.fatigue / 2 for p in players), reverse=True)
    return sum(worths[:FULL_SIDE]) + _DEPTH * sum(worths[FULL_SIDE:SAFE_SQUAD])


def objection(briefing: Briefing, proposal: Proposal) -> str | None:
    """Why it would refuse. It must come out ahead on the field, and never behind at asking prices.

    It pays at most half of an asking price, so no chain of signings and trades can turn a profit.
    """
    character, players = briefing.character, briefing.players
    after = [player for player in players if player not in proposal.going] + proposal.coming
    if not proposal.possible or len(after) < min(len(players), SAFE_SQUAD):
        return "their roster cannot stand it"
    if any(min(player.skills) < 5 for player in proposal.coming):
        return "they want nobody who is about to retire"
    gain = _strength(after, character) - _strength(players, character)
    coming, going = (
        sum(asking_price(player.brackets) for player in side)
        for side in (proposal.coming, proposal.going)
    )
    if proposal.cash < 0:
        if gain <= len(proposal.coming):
            return "it would not improve their side enough to pay for"
        most = min((coming - going) // 2, briefing.balance - FEE)
        return None if -proposal.cash <= most else "they pay at most half of an asking price"
    rate = max(_DOLLARS_A_POINT, briefing.balance // 10)
    price = max(going - coming, int(rate * (1 + len(proposal.going) / 2 - gain)) + 1)
    if proposal.cash >= price:
        return None
    more = -((proposal.cash - price) // _ROUND_SUM) * _ROUND_SUM
    return f"they would want a better player, or about {money(more)} more"


def deal_lines(briefing: Briefing, name: Namer, luck: Stream) -> Iterator[str]:
    """A week with a trade is a week without other dealings, which could only upset it."""
    trading = bool(briefing.promised)
    for proposal in briefing.proposals:
        accept = not trading and objection(briefing, proposal) is None
        trading |= accept
        yield f"{'ACCEPT' if accept else 'REJECT'} {proposal.number}"
    if not trading:
        yield from _market_lines(briefing, name, luck)


def farm_needs(briefing: Briefing, squad: int) -> list[Player]:
    """The best of the farm, as many as the club needs and can pay for."""
    size = len(briefing.players) + len(briefing.arrivals)
    wanted = min(squad - size, briefing.balance // (FARM_PRICE + FEE))
    return sorted(briefing.farm, key=lambda player: -player.total)[: max(wanted, 0)]


def _market_lines(briefing: Briefing, name: Namer, luck: Stream) -> Iterator[str]:
    character = briefing.character
    squad = sorted(briefing.players, key=lambda player: -worth(player, character))
    size = len(squad) + len(briefing.arrivals)
    ready = sum(player.no_playing <= 1 for player in squad) + len(briefing.arrivals)
    target = max(character.squad, briefing.options.min_roster)
    needed = max(target - 1 - size, _READY_WANTED - ready)
    draws = farm_needs(briefing, min(size + needed, MAX_ROSTER))
    yield from (f"FARM {player.id}" for player in draws)
    if size > target and needed < 0:
        yield f"CUT {name(squad[-1].id)}"
    if size + len(draws) + _MOST_BIDS <= MAX_ROSTER:
        spare = briefing.balance - (len(draws) + 1) * (FARM_PRICE + FEE)
        yield from _bids(briefing, squad, spare, luck)


def _bids(briefing: Briefing, squad: list[Player], spare: int, luck: Stream) -> Iterator[str]:
    """Money buys nothing but players, so the more it holds the more it will pay."""
    character = briefing.character
    worths = [worth(player, character) for player in squad]
    worths += [_guess(player, character) for player in briefing.arrivals]
    displaced = [*sorted(worths, reverse=True), *[0.0] * SAFE_SQUAD][FULL_SIDE + 1]
    gains = [
        (_guess(lot.player, character) - 2 * lot.no_playing - displaced, lot)
        for lot in briefing.lots
    ]
    for gain, lot in sorted(gains, key=lambda pair: -pair[0])[:_MOST_BIDS]:
        if gain > 1 and spare >= lot.asking:
            keenness = (
                character.boldness * min(gain / _BADLY_WANTED, 1) * (0.7 + 0.3 * luck.random())
            )
            bid = lot.asking + int((spare - lot.asking) * keenness) // STEP * STEP
            spare -= bid + FEE
            yield f"BID {lot.player.id} {bid // STEP}k"
