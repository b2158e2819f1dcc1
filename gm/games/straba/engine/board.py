"""The court: its squares, lines, circles and yellow areas, worked out once as tables.

A square is a number, counted along the ranks from a1. A set of squares is a mask with one bit
for each, because the computer asks "is this lane clear?" thousands of times a move.
"""

from collections.abc import Iterable

from gm.league import OrderError

FILES = "abcdefghijk"
WIDTH, RANKS = len(FILES), 19
SQUARES = range(WIDTH * RANKS)
HOME, AWAY = SIDES = (0, 1)
HALF = 9
"""Ranks in each side's own half. The rank between the halves is nobody's."""
CIRCLE = 18
"""A square is inside a circle when dx² + dy² from its basket is no more than this."""
OUTSIDE_POINTS, YELLOW_POINTS = 3, 2

NAMES = tuple(f"{file}{rank}" for rank in range(1, RANKS + 1) for file in FILES)
_BY_NAME = {name: number for number, name in enumerate(NAMES)}
_DIRECTIONS = [(dx, dy) for dy in (-1, 0, 1) for dx in (-1, 0, 1) if dx or dy]


def square(name: str) -> int:
    if name.lower() not in _BY_NAME:
        raise OrderError(f"there is no square {name[:20]}. Files are a to k, and ranks 1 to 19.")
    return _BY_NAME[name.lower()]


def rank(at: int) -> int:
    return at // WIDTH + 1


def seen_by(side: int, at: int) -> int:
    """Home's square as it is for this side: the same file, and for Away the mirrored rank."""
    return at if side == HOME else (RANKS - rank(at)) * WIDTH + at % WIDTH


def mask(squares: Iterable[int]) -> int:
    bits = 0
    for at in squares:
        bits |= 1 << at
    return bits


def _offset(one: int, other: int) -> tuple[int, int]:
    return abs(one % WIDTH - other % WIDTH), abs(one // WIDTH - other // WIDTH)


def steps(one: int, other: int) -> int:
    """How far apart two squares are, a diagonal step counting as one."""
    return max(_offset(one, other))


def _ray(start: int, dx: int, dy: int) -> tuple[int, ...]:
    squares = []
    x, y = start % WIDTH + dx, start // WIDTH + dy
    while 0 <= x < WIDTH and 0 <= y < RANKS:
        squares.append(y * WIDTH + x)
        x, y = x + dx, y + dy
    return tuple(squares)


RAYS = tuple(tuple(ray for way in _DIRECTIONS if (ray := _ray(at, *way))) for at in SQUARES)
IN_LINE = tuple(frozenset(to for ray in rays for to in ray) for rays in RAYS)
BESIDE = tuple(mask(ray[0] for ray in rays) for rays in RAYS)


def path(start: int, end: int) -> tuple[int, ...]:
    """The squares after `start`, up to and with `end`. Empty unless the two are in line."""
    return next((ray[: ray.index(end) + 1] for ray in RAYS[start] if end in ray), ())


CENTRE = square("f10")
OWN_BASKET = (square("f2"), square("f18"))
TARGET_BASKET = OWN_BASKET[::-1]
RED_MARKS = (square("f6"), square("f14"))

IN_CIRCLE = tuple(
    frozenset(at for at in SQUARES if sum(d * d for d in _offset(at, basket)) <= CIRCLE)
    for basket in TARGET_BASKET
)
"""For each side, the circle round the basket that it attacks."""
YELLOW = tuple(
    frozenset(
        seen_by(side, square(f"{file}{number}")) for file in "efg" for number in range(15, 20)
    )
    for side in SIDES
)
"""For each side, the yellow area that it attacks. The blue square is part of it."""
DEFENDER_STEPS = tuple(1 if any(at in circle for circle in IN_CIRCLE) else 2 for at in SQUARES)


def _shot_points(side: int, at: int) -> int:
    basket = TARGET_BASKET[side]
    if at == OWN_BASKET[side] or (at != basket and basket not in IN_LINE[at]):
        return 0
    if at in YELLOW[side]:
        return YELLOW_POINTS
    return 0 if at in IN_CIRCLE[side] else OUTSIDE_POINTS


SHOT_POINTS = tuple(tuple(_shot_points(side, at) for at in SQUARES) for side in SIDES)
"""For each side and square, what a shot from there is worth; 0 where there is none."""
LANES = tuple(tuple(mask(path(at, basket)) for at in SQUARES) for basket in TARGET_BASKET)
"""For each side and square, the squares that must be empty for a shot."""
