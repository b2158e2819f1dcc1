"""The board as it is drawn in text."""

from typing import Literal

from gm.games.straba.engine import board
from gm.games.straba.engine.board import SIDES
from gm.games.straba.engine.moves import Position

Ground = Literal["open", "circle", "mark", "yellow", "blue"]
GROUND_MARKS: dict[Ground, str] = {
    "open": ".",
    "circle": ":",
    "mark": ":",
    "yellow": "=",
    "blue": "O",
}
SIDE_MARKS = "HA"
ROWS = tuple(range(first, first + board.WIDTH) for first in reversed(board.SQUARES[:: board.WIDTH]))
"""The squares as they are drawn, with rank 19 at the top."""
KEY = "H is Home, A is Away and * has the ball. O is a basket, = is yellow and : is a circle."


def ground(at: int) -> Ground:
    if at in board.OWN_BASKET:
        return "blue"
    if any(at in area for area in board.YELLOW):
        return "yellow"
    if at in board.RED_MARKS:
        return "mark"
    return "circle" if any(at in circle for circle in board.IN_CIRCLE) else "open"


def marks(position: Position) -> dict[int, str]:
    """What stands on each occupied square: H or A, with a * for the ball."""
    return {
        at: SIDE_MARKS[side] + ("*" if at == position.ball else "")
        for side in SIDES
        for at in position.pieces(side)
    }


def diagram(position: Position) -> list[str]:
    pieces = marks(position)
    files = "    " + "  ".join(board.FILES)
    ranks = [
        f"{board.rank(row[0]):>2}  "
        + "".join(f"{pieces.get(at) or GROUND_MARKS[ground(at)]:<3}" for at in row)
        + f"{board.rank(row[0])}"
        for row in ROWS
    ]
    return [files, *ranks, files]
