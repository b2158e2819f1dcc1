"""What became of a manager's orders in the week's series."""

from collections import Counter
from collections.abc import Sequence

from gm.games.baseball.engine.diamond import Side
from gm.games.baseball.orders.book import BaseballOrderBook
from gm.league import Fate, Order, listing, surname, times

_OUTCOMES = {
    "stolen": "stole {}",
    "caught": "caught {}",
    "picked off": "picked off {}",
    "no lead": "got no lead {}",
    "passed ball": "moved up on a passed ball {}",
    "safe": "safe {}",
    "thrown out": "thrown out {}",
    "stopped": "held up {}",
    "applied": "applied {}",
}


def _selection(order: Order, sides: Sequence[Side]) -> str:
    if order.slot == "LINEUP":
        return f"scored {sum(side.runs for side in sides)} in {len(sides)} games."
    if order.slot == "ROTATION":
        return f"{listing([surname(side.staff[0].card.name) for side in sides])} started."
    called = dict.fromkeys(surname(o.card.name) for side in sides for o in side.staff[1:])
    return f"{listing(list(called)) or 'nobody'} came on."


def _policy(order: Order, used: Counter[tuple[str, str]]) -> str:
    told = [
        words.format(times(count))
        for outcome, words in _OUTCOMES.items()
        if (count := used[order.text, outcome])
    ]
    return f"{listing(told)}." if told else ""


def order_outcomes(book: BaseballOrderBook, club: str, sides: Sequence[Side]) -> list[Fate]:
    """What became of a club's orders in a series. A selection is told only when newly sent."""
    if book.control[club] != "manager":
        return book.order_outcomes(club, None, "kept for your return.")
    if not sides:
        return book.order_outcomes(club, None, "it stands for your next series.")
    used = sum((side.used for side in sides), Counter[tuple[str, str]]())

    def outcome(order: Order) -> tuple[str, bool]:
        if order.listed:
            return _policy(order, used), True
        return _selection(order, sides) if order.slot in book.sent[club] else "", True

    return book.order_outcomes(club, outcome, "nothing came of it this week.")
