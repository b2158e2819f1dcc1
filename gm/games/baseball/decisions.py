"""What a manager's letter puts to him: his batting order, and policies sharper than the usual."""

from collections.abc import Iterator

from gm.games.baseball import ai
from gm.games.baseball.orders.book import BaseballOrderBook
from gm.games.baseball.orders.parse import read_plan
from gm.games.baseball.orders.plan import best_lineup
from gm.league import Decision, Importance, listing, surname

MUCH_BETTER = 0.04
"""How much more of a threat a batter on the bench must be than one who plays, to be mentioned."""

_POLICIES = {
    "SUB": ("Use your bench late on", "A better bat or faster legs can turn a close game."),
    "SEND": (
        "Take more risks with two out",
        "With two out, a runner who stops at third seldom scores, so a poorer chance is worth it.",
    ),
    "STEAL": (
        "Let only your best runners steal",
        "A man who seldom gets a lead loses more to pick-offs than he gains.",
    ),
    "INFIELD": ("Guard the plate late on", "In a close game, the infield can cut off a run."),
}
"""What to say for each list of the computer's, until the manager changes his own."""


def decisions(book: BaseballOrderBook, club: str) -> Iterator[Decision]:
    if book.state.opponents(club) is None:
        return
    squad, advice = book.state.clubs[club].squad, book.advice(club)

    def advised(slot: str) -> list[str]:
        return [book.format_order(club, order) for order in advice if order.slot == slot]

    playing, best = dict(book.plan(club).lineup), dict(best_lineup(squad))
    weakest = min(squad.batter(number).rates.threat for number in playing)
    benched = [
        surname(squad.names[number])
        for number in best
        if number not in playing and squad.batter(number).rates.threat >= weakest + MUCH_BETTER
    ]
    if benched:
        why = "Your batting order has a much weaker bat in it. This is the best nine that you have."
        yield Decision(f"Play {listing(benched)}", why, advised("LINEUP"), Importance.PRESSING)
    opening = read_plan(ai.opening_orders(squad), book.names(club))
    tips = []
    for slot, (what, why) in _POLICIES.items():
        in_force = [order.text for order in book.by_slot(club).get(slot, [])]
        untouched = in_force == [order.text for order in opening if order.slot == slot]
        if untouched and advised(slot) and not (benched and slot in ("SUB", "STEAL")):
            tips.append(Decision(what, why, advised(slot), Importance.TIP))
    if tips:  # One a week, so that a manager who wants none is not told the same every time.
        yield tips[book.state.competition.week % len(tips)]
