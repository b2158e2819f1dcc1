"""Showdown's side of trading: the cap and the roster limits, and what a card is worth."""

from collections.abc import Mapping, Sequence

from gm.games.showdown.players.roster import Depth, fault
from gm.games.showdown.state import ShowdownState
from gm.league import Cell, Leg, Offer, Table, TradeRules, surname, the

_POINTS = 3
"""Of strength, for a point of margin a game."""


class ShowdownTrades(TradeRules[ShowdownState]):
    def __init__(self, state: ShowdownState) -> None:
        options = state.options
        super().__init__(
            state,
            allowed=options.trades,
            review=options.trade_review,
            restless=not state.keeps_teams,
        )

    @property
    def closed(self) -> str | None:
        if self.allowed and self.state.draft_week:
            return "this week ends in the draft. Trades open next week."
        return super().closed

    def roster(self, club: str) -> Mapping[int, str]:
        return {card.id: card.name for card in self.state.roster(club)}

    def _after(self, leg: Leg) -> list[int]:
        kept = [n for n in self.state.clubs[leg.club].roster if n not in leg.out.players]
        return [*kept, *leg.back.players]

    def fault(self, leg: Leg) -> str | None:
        why = fault([self.state.cards[number] for number in self._after(leg)], self.state.options)
        return f"{the(self.state.name(leg.club))} would have {why}" if why else None

    def strength(self, players: Sequence[int], judge: str | None) -> float:
        return _POINTS * Depth((self.state.cards[n] for n in players), self.state.options).strength

    def price(self, player: int) -> int:
        return self.state.cards[player].cost

    def table(self, players: Sequence[int]) -> Table:
        rows: list[list[Cell]] = [
            [c.id, surname(c.name), c.position_text, c.offence, c.defence, c.quarters, c.cost]
            for c in (self.state.cards[number] for number in players)
        ]
        return Table("", ["No", "Player", "Pos", "Off", "Def", "QT", "Cost"], rows)

    def move(self, offer: Offer) -> None:
        """Standing orders need nothing here: every club's are read afresh as the week ends."""
        for leg in offer.legs:
            own, other = self.state.clubs[leg.club], self.state.clubs[leg.other]
            own.roster = self._after(leg)
            other.ahead |= {n: own.ahead.pop(n) for n in leg.out.players if n in own.ahead}
