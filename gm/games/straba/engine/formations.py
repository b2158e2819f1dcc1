"""How a side lines up at a restart.

A club is Home one week and Away the next, so formations are kept as Home would stand, and may
be written for either end.
"""

import re
from typing import Literal

from msgspec import Struct

from gm.games.straba.engine import board
from gm.games.straba.engine.board import AWAY, HOME, IN_LINE, NAMES, seen_by
from gm.games.straba.engine.moves import Position
from gm.league import OrderError

PIECES = 5
Kind = Literal["attack", "defence"]
KINDS: tuple[Kind, ...] = ("attack", "defence")
_KIND = re.compile(r"(?:(attack|offen[cs]e)|defen[cs]e)\b[ :=-]*", re.IGNORECASE)


class Formations(Struct, frozen=True):
    attack: tuple[str, ...] = ("f1", "f6", "c4", "i4", "b9")
    """The carrier comes first."""
    defence: tuple[str, ...] = ("f6", "d5", "h5", "e2", "g2")

    def squares(self, kind: Kind, side: int) -> tuple[int, ...]:
        names = self.attack if kind == "attack" else self.defence
        return tuple(seen_by(side, board.square(name)) for name in names)

    def line(self, kind: Kind, side: int) -> str:
        """The order that sets this formation, written for the side's own end."""
        squares = self.squares(kind, side)
        carrier = squares[0] if kind == "attack" else None
        return f"FORMATION {kind.upper()} {format_squares(squares, carrier)}"

    def changed(self, kind: Kind, names: tuple[str, ...]) -> "Formations":
        return (
            Formations(names, self.defence) if kind == "attack" else Formations(self.attack, names)
        )

    @property
    def can_open(self) -> bool:
        """Whether the carrier still has a pass when he stands on the centre square."""
        return any(mate in IN_LINE[board.CENTRE] for mate in self.squares("attack", HOME)[1:])


def format_squares(squares: tuple[int, ...], ball: int | None) -> str:
    return " ".join(f"{NAMES[at]}*" if at == ball else NAMES[at] for at in squares)


def line_up(side: int, attack: Formations, defence: Formations, *, opening: bool) -> Position:
    """The position in which `side` restarts, or opens the game from the centre."""
    if opening and not attack.can_open:
        attack = Formations()
    carrier, *mates = attack.squares("attack", side)
    ball = board.CENTRE if opening else carrier
    return Position(side, ball, tuple(mates), defence.squares("defence", 1 - side), restart=True)


def read_formation(text: str) -> tuple[Kind, tuple[str, ...]]:
    """Read what follows FORMATION: which formation it is, and its squares as Home would stand."""
    match = _KIND.match(text)
    if not match:
        raise OrderError("say which formation: FORMATION ATTACK or FORMATION DEFENCE.")
    kind: Kind = "attack" if match[1] else "defence"
    words = text[match.end() :].replace(",", " ").split()
    squares = [board.square(word.strip("*") or word) for word in words]
    if len(squares) != PIECES or len(set(squares)) != PIECES:
        example = Formations().line(kind, HOME)
        raise OrderError(f"a formation is five different squares, as in {example}.")
    carriers = [at for at, word in zip(squares, words, strict=True) if "*" in word]
    side = _end_of(squares)
    if kind == "attack":
        squares = _carrier_first(squares, carriers, side)
    elif carriers:
        raise OrderError("the defence has no ball. Leave out the *.")
    return kind, tuple(NAMES[seen_by(side, at)] for at in squares)


def _end_of(squares: list[int]) -> int:
    """The side in whose half the squares are."""
    side = HOME if board.rank(squares[0]) <= board.HALF else AWAY
    if any(board.rank(seen_by(side, at)) > board.HALF for at in squares):
        raise OrderError(
            "all five stand in one half: ranks 1 to 9, or 11 to 19. "
            "To open a game, your carrier is put on f10 for you."
        )
    if board.OWN_BASKET[side] in squares:
        basket = NAMES[board.OWN_BASKET[side]]
        raise OrderError(f"no piece may stand on its own basket, {basket}. Choose another square.")
    return side


def _carrier_first(squares: list[int], carriers: list[int], side: int) -> list[int]:
    if len(carriers) != 1 or board.rank(seen_by(side, carriers[0])) != 1:
        back = board.rank(seen_by(side, 0))
        raise OrderError(f"mark one piece on the back rank as the carrier, like f{back}*.")
    mates = [at for at in squares if at != carriers[0]]
    if not IN_LINE[carriers[0]].intersection(mates):
        raise OrderError(
            f"the carrier on {NAMES[carriers[0]]} has no pass to restart with. "
            "Put a team-mate on his rank, file or diagonal."
        )
    return carriers + mates
