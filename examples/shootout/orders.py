"""The order lines, AIM and DIVE, and the book that holds them."""

from typing import Any

from gm.league import Keywords, Order, OrderError, SlotOrderBook, Usage

from .state import ShootoutState

DIRECTIONS = ("LEFT", "CENTRE", "RIGHT")
USAGE = (
    Usage("AIM left", "Where your kickers mostly shoot", "Until changed"),
    Usage("DIVE centre", "Where your keeper mostly dives", "Until changed"),
)


class ShootoutOrderBook(SlotOrderBook[ShootoutState]):
    keywords = Keywords({"AIM": "AIM", "SHOOT": "AIM", "DIVE": "DIVE", "CANCEL": "CANCEL"})

    def parse(self, club: str, keyword: str, rest: str) -> Order:
        direction = rest.upper()
        if direction not in DIRECTIONS:
            raise OrderError(f'"{rest}" is no direction. Give left, centre or right.')
        return Order(slot=keyword, text=f"{keyword} {direction}", value=direction)

    def standing(self, club: str) -> list[Order]:
        kept = self.state.standing.get(club, {})
        return [self.parse(club, keyword, direction) for keyword, direction in kept.items()]

    def slots_to_cancel(self, club: str, keyword: str, rest: str) -> list[str]:
        return [keyword]

    def format_order(self, club: str, order: Order) -> str:
        return f"{order.slot} {order.value.lower()}"

    def to_json(self, club: str) -> dict[str, Any]:
        return {"players": []}

    def tactics(self, club: str) -> dict[str, str]:
        """The direction that the club has given for each keyword."""
        return {order.slot: order.value for order in self.orders(club)}
