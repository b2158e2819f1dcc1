"""Mending the standing orders of a club whose squad a trade has changed."""

from gm.games.baseball.orders.parse import Names, read_order
from gm.games.baseball.orders.plan import best_first, best_rotation
from gm.games.baseball.players.cards import Squad
from gm.league import OrderError


def after_trade(line: str, names: Names) -> str:
    """The line as it can now stand, or nothing.

    A place in the lineup or the rotation goes to the best man left, and a bullpen closes up.
    """
    keyword, _, rest = line.partition(" ")
    squad, items = names.squad, rest.split(", ")
    if keyword in ("LINEUP", "ROTATION", "BULLPEN") and rest != "AUTO":
        for place, item in enumerate(items):
            number, _, position = item.partition(" ")
            if int(number) not in squad.names:
                taken = {int(one.split()[0]) for one in items if one}
                items[place] = _cover(squad, keyword, position, taken)
    try:
        return read_order(keyword, ", ".join(filter(None, items)), names).text
    except OrderError:
        return ""


def _cover(squad: Squad, keyword: str, position: str, taken: set[int]) -> str:
    if keyword == "LINEUP":
        bench = [card for card in squad.batters if card.id not in taken and card.plays(position)]
        best = max(bench, key=lambda card: card.rates.threat, default=None)
        return f"{best.id} {position}" if best else ""
    if keyword == "ROTATION":
        pitchers = (*best_rotation(squad), *(card.id for card in best_first(squad.pitchers)))
        return next((str(number) for number in pitchers if number not in taken), "")
    return ""
