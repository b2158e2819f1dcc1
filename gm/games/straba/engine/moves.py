"""Positions and moves: what is legal, why not, and what follows."""

import re
from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from gm.games.straba.engine import board
from gm.games.straba.engine.board import BESIDE, IN_LINE, LANES, NAMES, RAYS, SHOT_POINTS, YELLOW
from gm.league import OrderError

DRIBBLE_STEPS = 2
RUN_STEPS = board.RANKS
FOULING_DEFENDERS = 2
STALL_MOVES = 12

Event = Literal["run", "dribble", "pass", "step", "steal", "basket", "foul"]
NOTATION = r"([a-z]\d{1,2})(?: ?([->]) ?([a-z]\d{1,2}))? ?(!?)"
_NOTATION = re.compile(NOTATION, re.IGNORECASE | re.ASCII)


class Move(Struct, frozen=True, gc=False):
    """A move, pass or shot. A shot from where the carrier stands has `start` equal to `end`."""

    start: int
    end: int
    passes: bool = False
    shoots: bool = False

    @property
    def without_shot(self) -> "Move":
        return Move(self.start, self.end, self.passes)

    def __str__(self) -> str:
        text = NAMES[self.start]
        if self.start != self.end:
            text += (">" if self.passes else "-") + NAMES[self.end]
        return f"{text}!" if self.shoots else text


class Position(Struct, frozen=True, gc=False):
    side: int
    """The side with the ball: the attackers."""
    ball: int
    mates: tuple[int, ...]
    """The carrier's team-mates."""
    defenders: tuple[int, ...]
    attackers_turn: bool = True
    held: int = 0
    """Moves that the attackers have made in this possession."""
    restart: bool = False

    @property
    def turn(self) -> int:
        return self.side if self.attackers_turn else 1 - self.side

    @property
    def occupied(self) -> int:
        return board.mask((self.ball, *self.mates, *self.defenders))

    def pieces(self, side: int) -> tuple[int, ...]:
        return (self.ball, *self.mates) if side == self.side else self.defenders


def read_move(text: str) -> Move:
    match = _NOTATION.fullmatch(text.strip())
    if not match or not (match[2] or match[4]):
        raise OrderError(
            f'"{text[:40]}" is not a move. Write c4-c12 to move a piece or f6>c6 to pass, '
            "and end with ! to shoot."
        )
    start, end = board.square(match[1]), board.square(match[3] or match[1])
    if match[2] and start == end:
        raise OrderError(f"{text} goes nowhere. Give two different squares.")
    return Move(start, end, match[2] == ">", bool(match[4]))


def reach(start: int, most: int, closed: int) -> Iterator[int]:
    """The squares that a piece can get to in straight lines, stopping short of `closed` ones."""
    for ray in RAYS[start]:
        for to in ray[:most]:
            if closed >> to & 1:
                break
            yield to


def allowance(position: Position, piece: int) -> int:
    """How far a piece of the side to move may go."""
    if not position.attackers_turn:
        return board.DEFENDER_STEPS[piece]
    return DRIBBLE_STEPS if piece == position.ball else RUN_STEPS


def is_foul(side: int, receiver: int, defenders: int) -> bool:
    return (
        receiver in YELLOW[side] and (BESIDE[receiver] & defenders).bit_count() >= FOULING_DEFENDERS
    )


def plain_moves(position: Position) -> list[Move]:
    """Every legal move that has no shot in it."""
    moves = []
    if position.attackers_turn:
        in_line = IN_LINE[position.ball]
        moves = [Move(position.ball, mate, True) for mate in position.mates if mate in in_line]
    if not position.restart:
        closed = position.occupied | 1 << board.OWN_BASKET[position.turn]
        for piece in position.pieces(position.turn):
            moves += [Move(piece, to) for to in reach(piece, allowance(position, piece), closed)]
    return moves


def shots(position: Position) -> list[Move]:
    """Every way to score that the attackers have, if it is their move."""
    if position.restart:
        return []
    side, ball, occupied = position.side, position.ball, position.occupied
    points, lanes, defenders = SHOT_POINTS[side], LANES[side], board.mask(position.defenders)
    found = [Move(ball, ball, shoots=True)] if points[ball] and not lanes[ball] & occupied else []
    for mate in position.mates:
        has_shot = points[mate] and not lanes[mate] & occupied
        if has_shot and mate in IN_LINE[ball] and not is_foul(side, mate, defenders):
            found.append(Move(ball, mate, True, True))
    for to in reach(ball, DRIBBLE_STEPS, occupied):
        if to in YELLOW[side] and points[to] and not lanes[to] & (occupied ^ 1 << ball):
            found.append(Move(ball, to, shoots=True))
    return found


def legal_moves(position: Position) -> list[Move]:
    """Every legal move. There is always one: five cannot hem in five, and a restart can pass."""
    return plain_moves(position) + (shots(position) if position.attackers_turn else [])


def after(position: Position, move: Move) -> tuple[Event, Position]:
    """What a legal move is, and where it leaves the pieces, before any restart."""
    side, ball, held = position.side, position.ball, position.held
    mates, defenders = position.mates, position.defenders
    start, end = move.start, move.end
    event: Event
    if not position.attackers_turn:
        place = defenders.index(start)
        others = defenders[:place] + defenders[place + 1 :]
        if BESIDE[ball] >> end & 1 and ball != board.TARGET_BASKET[side]:
            return "steal", Position(1 - side, end, others, (ball, *mates))
        return "step", Position(side, ball, mates, (*others, end), True, held)
    if move.passes:
        place = mates.index(end)
        mates, ball = (*mates[:place], ball, *mates[place + 1 :]), end
        event = "foul" if is_foul(side, end, board.mask(defenders)) else "pass"
    elif start == ball:
        ball, event = end, "dribble"
    else:
        place = mates.index(start)
        mates, event = (*mates[:place], end, *mates[place + 1 :]), "run"
    moved = Position(side, ball, mates, defenders, False, held + 1)
    return "basket" if move.shoots else event, moved


def restarts(event: Event, moved: Position) -> bool:
    """Whether a move has ended the possession in a basket, a foul or a stall."""
    return event in ("basket", "foul") or moved.held >= STALL_MOVES


def check_move(position: Position, move: Move) -> Move:
    """The move as it will be played, or an OrderError that says which rule it breaks."""
    start = NAMES[move.start]
    if move.start not in position.pieces(position.turn):
        theirs = move.start in position.pieces(1 - position.turn)
        cause = f"the piece on {start} is the other side's" if theirs else f"{start} is empty"
        own = ", ".join(NAMES[at] for at in sorted(position.pieces(position.turn)))
        raise OrderError(f"{cause}. The side to move has pieces on {own}.")
    if position.restart and (move.shoots or not move.passes):
        passes = " or ".join(map(str, plain_moves(position)))
        raise OrderError(f"a restart is a plain pass, with no shot. Play {passes}.")
    if (move.passes or move.shoots) and move.start != position.ball:
        raise OrderError(
            f"only the carrier can pass or shoot, and the ball is on {NAMES[position.ball]}. "
            "To move a piece, write - between its squares and leave off the !."
        )
    if move.start != move.end:
        _check_travel(position, move)
    if move.shoots:
        plain = move.without_shot
        event, moved = after(position, plain)
        if event == "foul":
            return plain
        _check_shot(moved, plain)
    return move


def _check_travel(position: Position, move: Move) -> None:
    start, end = NAMES[move.start], NAMES[move.end]
    squares = board.path(move.start, move.end)
    if not squares:
        raise OrderError(f"{start} and {end} are not in line. Keep to a rank, file or diagonal.")
    if move.passes:
        if move.end not in position.mates:
            raise OrderError(f"no team-mate is on {end}. Pass to one, or dribble with -.")
        return
    if move.start == position.ball and move.end in position.mates:
        raise OrderError(f"a team-mate is on {end}. To pass to him, write {start}>{end}.")
    most = allowance(position, move.start)
    if len(squares) > most:
        who = f"a defender who starts {'inside a circle' if most == 1 else 'outside the circles'}"
        raise OrderError(
            f"{'the carrier' if position.attackers_turn else who} goes at most "
            f"{'one square' if most == 1 else 'two squares'}, and {end} is {len(squares)} away."
        )
    for at in squares:
        if position.occupied >> at & 1:
            raise OrderError(f"the piece on {NAMES[at]} is in the way. Stop short of it.")
        if at == board.OWN_BASKET[position.turn]:
            raise OrderError(f"no piece may enter or cross its own basket, {NAMES[at]}. Go round.")


def _check_shot(moved: Position, plain: Move) -> None:
    side, at = moved.side, moved.ball
    travels = plain.start != plain.end
    basket = board.TARGET_BASKET[side]
    blockers = [lane for lane in board.path(at, basket) if moved.occupied >> lane & 1]
    if travels and not plain.passes and at not in YELLOW[side]:
        cause = "a dribble can end in a shot only in the yellow area"
    elif at in board.IN_CIRCLE[side] and at not in YELLOW[side]:
        cause = f"{NAMES[at]} is inside the circle but not yellow, so it has no shot"
    elif not SHOT_POINTS[side][at]:
        cause = f"{NAMES[at]} is not in line with the basket on {NAMES[basket]}"
    elif blockers:
        cause = f"the piece on {NAMES[blockers[0]]} blocks the shot"
    else:
        return
    raise OrderError(f"{cause}. " + (f"{plain} alone is legal." if travels else "Move or pass."))
