"""What every game with trades tells the service of them."""

from abc import abstractmethod
from typing import Any

from gm.league.game import Adjustment, Game, HeldTrade
from gm.league.orders.book import B
from gm.league.trades import review, views
from gm.league.trades.offers import T
from gm.league.trades.rules import TradeRules


class TradingGame(Game[T, B]):
    """A game with trades. One that overrides these methods passes on to them with `super`."""

    @abstractmethod
    def trade_rules(self, state: T) -> TradeRules[T]:
        """The game's side of trading, for this state."""

    def held_trades(self, state: T) -> list[HeldTrade]:
        return review.held_trades(self.trade_rules(state))

    def adjust(self, state: T, adjustment: Adjustment) -> str:
        if adjustment.kind in ("veto", "approve"):
            return review.rule_on_trade(self.trade_rules(state), adjustment)
        return super().adjust(state, adjustment)

    def vacate(self, state: T, club: str) -> None:
        state.offers = [offer for offer in state.offers if offer.club != club]
        state.listed = [one for one in state.listed if one.club != club]

    def to_json(self, state: T) -> dict[str, Any]:
        return views.trades_json(self.trade_rules(state))
