"""A game in words and marks: what a move did, who won, and the board as it is drawn."""

from collections.abc import Sequence
from typing import Literal

from gm.games.straba.engine import board
from gm.games.straba.engine.board import AWAY, HOME, NAMES, SIDES
from gm.games.straba.engine.match import MOVE_LIMIT, Match, Play
from gm.games.straba.engine.moves import STALL_MOVES, Position
from gm.league import The, listing, the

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

_PLAIN = {"run": "a run", "dribble": "a dribble", "pass": "a pass", "step": "a step in defence"}
_PENALTY_POINTS = ("no point", "1 point", "2 points")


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


def described(play: Play) -> str:
    """What a move did, to follow a colon."""
    move, end = play.move, NAMES[play.move.end]
    if play.event == "basket":
        if move.start == move.end:
            return f"a shot from {end} for {play.points}"
        return f"{'a pass to' if move.passes else 'a drive to'} {end} and a shot for {play.points}"
    if play.event == "foul":
        rolls = listing([str(roll) for roll in play.rolls])
        return f"fouled on {end}; the die shows {rolls}, for {_PENALTY_POINTS[play.points]}"
    if play.event == "steal":
        return f"a steal on {end}, and another move"
    plain = _PLAIN[play.event]
    return f"{plain}, and the ball is lost after {STALL_MOVES} moves" if play.stalled else plain


def is_notable(play: Play) -> bool:
    return play.stalled or play.event not in _PLAIN


def verdict(match: Match, names: Sequence[str]) -> str:
    """How a finished game ended."""
    winner = match.winner
    if winner is None:
        score = f"{match.score[HOME]}-{match.score[AWAY]}"
        return f"{The(names[HOME])} and {the(names[AWAY])} drew {score} after {MOVE_LIMIT:,} moves"
    score = f"{match.score[winner]}-{match.score[1 - winner]}"
    if match.resigned is not None:
        return f"{The(names[winner])} won when {the(names[1 - winner])} resigned, at {score}"
    limit = f" at the limit of {MOVE_LIMIT:,} moves" if max(match.score) < match.target else ""
    return f"{The(names[winner])} beat {the(names[1 - winner])} {score}{limit}"
