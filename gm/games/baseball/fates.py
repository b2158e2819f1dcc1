"""What became of a manager's orders in the week's series."""

from collections import Counter
from collections.abc import Sequence

from gm.games.baseball.desk import Clubhouse
from gm.games.baseball.engine.diamond import Side
from gm.league.orders import Order
from gm.league.views import Fate
from gm.league.wording import times
from gm.league.words import listing, surname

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


def fates(desk: Clubhouse, club: str, sides: Sequence[Side]) -> list[Fate]:
    """This week's orders all get an answer; a policy carried over, only if it came into play."""
    answers = desk.lapsed_fates(club)
    managed = desk.control[club] == "manager"
    used = sum((side.used for side in sides), Counter[tuple[str, str]]())
    for order in desk.orders(club):
        fresh = order.slot in desk.sent[club]
        if not managed:
            outcome = "kept for your return." * fresh
        elif not sides:
            outcome = "it stands for your next series." * fresh
        elif order.listed:
            outcome = _policy(order, used) or "nothing came of it this week." * fresh
        else:
            outcome = _selection(order, sides) * fresh
        if outcome:
            answers.append(Fate(desk.spoken(club, order), outcome))
    return answers
