"""The computer manager's answers to trade offers."""

from collections.abc import Iterable

from gm.games.sparf.ai.characters import Character
from gm.games.sparf.ai.manager import SAFE_SQUAD, Briefing, Proposal, worth
from gm.games.sparf.economy.finance import FEE
from gm.games.sparf.economy.market import asking_price
from gm.games.sparf.orders.lineup import FULL_SIDE
from gm.games.sparf.players.player import Player
from gm.league import money

_ROUND_SUM = 25_000
_DEPTH = 0.3
"""What a reserve counts for, beside a starter."""
_DOLLARS_A_POINT = 30_000
"""The least for which it will weaken its side by a point of worth."""


def _strength(players: Iterable[Player], character: Character) -> float:
    """A squad's worth: only the side and its reserves, so no heap of spares equals one star.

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


def answer_offers(briefing: Briefing) -> tuple[list[str], bool]:
    """Its ACCEPT and REJECT lines, and whether it is now dealing. It makes one trade a week."""
    lines, trading = [], bool(briefing.promised)
    for proposal in briefing.proposals:
        accept = not trading and objection(briefing, proposal) is None
        trading |= accept
        lines.append(f"{'ACCEPT' if accept else 'REJECT'} {proposal.number}")
    return lines, trading
