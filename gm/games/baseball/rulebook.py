"""The rulebook's tables, from the figures that the engine uses."""

from gm.games.baseball.engine.chances import block_chance, steal_chance, up_to
from gm.games.baseball.engine.match import IN_PLAY
from gm.games.baseball.orders.plan import BASES, HOME, SECOND, THIRD
from gm.games.baseball.players.cards import USUAL, Steal
from gm.games.baseball.real.seasons import RATINGS
from gm.league import Cell, Table

_EXAMPLE = Steal(True, (4, 5, 6), (11,), 17, 12)


def _worked_steals() -> Table:
    rows: list[list[Cell]] = [
        [
            f"{BASES[base].capitalize()}, {'with' if lead else 'without'} a lead",
            *(steal_chance(_EXAMPLE, base, -1, 2, held=held, lead=lead) for held in (False, True)),
        ]
        for base, lead in ((SECOND, True), (SECOND, False), (THIRD, True), (HOME, True))
    ]
    return Table(f"{_EXAMPLE} against arm -1 and hold +2", ["Stealing", "Not held", "Held"], rows)


def rule_tables() -> dict[str, Table]:
    rates: list[Cell] = [f"{rate:.1%}" for rate in USUAL]
    blocks: list[list[Cell]] = [[n, up_to(block_chance(n))] for n in range(1, 6)]
    return {
        "rates": Table("League rates", [name.capitalize() for name in USUAL._fields], [rates]),
        "in_play": Table("Other balls in play", list(IN_PLAY), [list(IN_PLAY.values())]),
        "steals": _worked_steals(),
        "blocks": Table("Blocking the plate", ["Catcher's Block", "The runner is safe on"], blocks),
        "ratings": Table(
            "Rating columns",
            ["Column", "Lowest", "Highest"],
            [[column, *bounds] for column, bounds in RATINGS.items()],
        ),
    }
