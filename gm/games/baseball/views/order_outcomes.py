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


def fates(book: BaseballOrderBook, club: str, sides: Sequence[Side]) -> list[Fate]:
    """This week's orders all get an answer; a policy carried over, only if it came into play."""
    answers = book.lapsed_fates(club)
    managed = book.control[club] == "manager"
    used = sum((side.used for side in sides), Counter[tuple[str, str]]())
    for order in book.orders(club):
        fresh = order.slot in book.sent[club]
        if not managed:
            outcome = "kept for your return." * fresh
        elif not sides:
            outcome = "it stands for your next series." * fresh
        elif order.listed:
            outcome = _policy(order, used) or "nothing came of it this week." * fresh
        else:
            outcome = _selection(order, sides) * fresh
        if outcome:
            answers.append(Fate(book.format_order(club, order), outcome))
    return answers
