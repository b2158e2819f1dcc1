"""What became of a manager's orders in the week's games."""

from collections.abc import Sequence

from gm.games._basketball.stat_lines import POSITIONS
from gm.games.replay.engine.court import Court
from gm.games.replay.engine.side import Side
from gm.games.replay.orders.book import ReplayOrderBook
from gm.games.replay.orders.parse import kind_of
from gm.league import Fate, Order, listing, surname, times


class _Week:
    """One club's games, as its own coach saw them."""

    def __init__(self, club: str, courts: Sequence[Court], names: dict[int, str]) -> None:
        self.names = {number: surname(name) for number, name in names.items()}
        self.sides: list[Side] = [c.home if c.home.code == club else c.away for c in courts]
        self.events = [
            event
            for court, side in zip(courts, self.sides, strict=True)
            for event in court.events
            if event.home == side.home
        ]

    def lineup(self, five: dict[int, int]) -> tuple[str, bool]:
        changes = {
            f"{self.names[side.starters[at].card.id]} started at {POSITIONS[at]} for the "
            f"absent {self.names[named]}": None
            for side in self.sides
            for at, named in five.items()
            if side.starters[at].card.id != named
        }
        if changes:
            return f"{listing(list(changes))}.", False
        starters = [self.names[man.card.id] for man in self.sides[0].starters]
        return f"{listing(starters)} started.", True

    def rest(self, number: int, half: int) -> tuple[str, bool]:
        if not any(number in side.men for side in self.sides):
            return "he was out of the game.", False
        tired = any(
            event.kind == "fatigued" and event.man and event.man.card.id == number
            for event in self.events
            if (event.period > 2) == half
        )
        return "he was fatigued in that half." if tired else "he stayed fresh in that half.", True

    def outcome(self, order: Order) -> tuple[str, bool]:
        """An order's result in words, none if it never applied, and whether it was carried out."""
        kind = kind_of(order)
        if kind == "LINEUP":
            return self.lineup(order.value)
        if kind == "REST":
            return self.rest(*order.value[0])
        key = order.slot if kind in ("SUB", "FEED") else order.text
        count = sum(side.used[key] for side in self.sides)
        if kind == "TIMEOUT" and count:
            count = sum(event.kind == "timeout" for event in self.events)
            return f"you called a time-out {times(count)} in all." if count else "", True
        if kind == "GUARD" and count:
            return "asked for whenever both were on the floor.", True
        return f"applied {times(count)}." if count else "", True


def order_outcomes(book: ReplayOrderBook, club: str, courts: Sequence[Court]) -> list[Fate]:
    """What became of a club's orders in these games."""
    if not courts:
        return book.order_outcomes(club, None, "it stands for your next game.")
    if book.control[club] != "manager":
        return book.order_outcomes(club, None, "kept for your return.")
    week = _Week(club, courts, book.state.clubs[club].names)
    return book.order_outcomes(club, week.outcome, "its moment never came.")
