"""What every game with trades tells the service of them."""

from abc import abstractmethod
from collections.abc import Iterable
from typing import Any, TypeVar

from gm.league.decisions import Decision
from gm.league.game import Adjustment, Game, HeldTrade
from gm.league.phrasing.phrasebook import Phrasebook
from gm.league.trades import review, views
from gm.league.trades.advice import trade_decisions
from gm.league.trades.book import TradingBook
from gm.league.trades.offers import T
from gm.league.trades.phrases import with_trades
from gm.league.trades.rules import TradeRules

B = TypeVar("B", bound=TradingBook[Any])


class TradingGame(Game[T, B]):
    """A game with trades. One that overrides these methods passes on to them with `super`."""

    @abstractmethod
    def own_phrasebook(self, book: B, club: str) -> Phrasebook:
        """The game's `phrasebook`, without the ways of saying a trade."""

    @abstractmethod
    def own_decisions(self, book: B, club: str) -> Iterable[Decision]:
        """The game's `decisions`, without the offers that wait for an answer."""

    def phrasebook(self, book: B, club: str) -> Phrasebook:
        return with_trades(self.own_phrasebook(book, club), book, club)

    def decisions(self, book: B, club: str) -> Iterable[Decision]:
        return [*trade_decisions(book, club), *self.own_decisions(book, club)]

    def trade_rules(self, state: T) -> TradeRules[T]:
        return self.book_type.trade_rules_type(state)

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
