"""What became of a manager's orders in the week's games."""

from collections.abc import Sequence

from gm.games._basketball.periods import period_names
from gm.games.showdown.engine.side import Side
from gm.games.showdown.orders.book import ShowdownOrderBook
from gm.games.showdown.orders.parse import order_of
from gm.games.showdown.orders.plan import Instruction
from gm.league import Fate, listing


def order_outcomes(book: ShowdownOrderBook, club: str, sides: Sequence[Side]) -> list[Fate]:
    """What had to be mended in a club's fives, and what each line of its plan did."""
    plan = sides[0].team.plan
    fates: list[Fate] = []
    when: dict[Instruction, list[str]] = {
        line: [] for line in (*plan.guards, *plan.doubles, *plan.benches)
    }
    for number, side in enumerate(sides, 1):
        game = f" of game {number}" if len(sides) > 1 else ""
        names = period_names(len(side.lineups))
        for line, used in when.items():
            if periods := [names[period - 1] for one, period in side.used if one == line]:
                used.append(listing(periods) + game)
        for name, lineup in zip(names, side.lineups, strict=True):
            fates += [Fate(name + game, why, done=False) for why in lineup.repairs]
    for line, used in when.items():
        outcome = f"Used in {'; '.join(used)}." if used else "The occasion never came."
        fates.append(Fate(book.format_order(club, order_of(line)), outcome))
    return fates
