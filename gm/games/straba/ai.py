"""The computer player: alpha-beta over the most promising moves, on a budget of positions.

Values are whole hundredths of a point, from the side of whoever has the ball, and the budget is
counted in positions rather than seconds, so a game replays exactly on any machine.
"""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from gm.games.straba.engine import board
from gm.games.straba.engine.board import BESIDE, IN_LINE, LANES, SHOT_POINTS, SIDES, SQUARES, YELLOW
from gm.games.straba.engine.match import Match
from gm.games.straba.engine.moves import (
    STALL_MOVES,
    Move,
    Position,
    after,
    is_foul,
    plain_moves,
    reach,
    shots,
)
from gm.league import Stream

Strength = Literal["beginner", "advanced", "expert"]


class Level(NamedTuple):
    widths: tuple[int, ...]
    """At each move but the last that it looks ahead, how many of the best it follows up."""
    budget: int
    """Positions after which it follows up no further move."""
    blur: int
    """How far it may misjudge a move. Even 1 is enough to break ties by luck."""
    patience: int
    """What it expects of a bare possession. The better it plays, the less it grabs at a foul."""


LEVELS: dict[Strength, Level] = {
    "beginner": Level((), 0, 24, 80),
    "advanced": Level((5,), 500, 1, 110),
    "expert": Level((30, 10), 20_000, 1, 125),
}

GIVING_UP_THE_BALL = -40
"""Every possession ends by handing the other side a restart, which is worth about this."""
LOSING_THE_BALL = -100
WIN = 1000
EACH_MOVE_HELD = 6
OPEN_PASS = 2
POST = 12
POST_IN_LINE = 4
FOUL = 1
"""Ranks a foul among the chances, between none and the baskets of 2 and 3 points."""
WORTH = (0, 133, 200, 300)
_WORTH_NEAR_THE_END = {1: (0, 800, WIN, WIN), 2: (0, 133, WIN, WIN), 3: (0, 133, 200, WIN)}
"""By the points that a side still needs."""
CHANCE = (0, 1, 4, 6)
"""For a team-mate who would have each chance if he had the ball."""
THREAT = (0, 18, 30, 40)
"""For a chance that the attackers will take unless the defenders stop it."""
_DRIVING_RANGE = 5
_UNBOUNDED = 10 * WIN

_TO_BASKET = tuple(tuple(board.steps(at, goal) for at in SQUARES) for goal in board.TARGET_BASKET)
_POSTS = tuple(frozenset(at for at in SQUARES if far[at] <= 1) for far in _TO_BASKET)
"""The blue square and those beside it. No defender can get between them and the basket."""
_POSTS_IN_LINE = tuple(tuple(len(posts & IN_LINE[at]) for at in SQUARES) for posts in _POSTS)


def _placing(side: int, at: int) -> int:
    """What it is worth to have a team-mate on a square."""
    if at in _POSTS[side]:
        return POST
    return _POSTS_IN_LINE[side][at] + (2 if _TO_BASKET[side][at] <= _DRIVING_RANGE else 0)


_PLACING = tuple(tuple(_placing(side, at) for at in SQUARES) for side in SIDES)
_WITHIN = tuple(
    tuple(board.mask(to for to in SQUARES if board.steps(at, to) <= far) for at in SQUARES)
    for far in (3, 5)
)
_STEAL_RANGE, _PRESSING_RANGE = _WITHIN


class Search:
    """The thinking for one move."""

    def __init__(self, level: Level, needed: list[int]) -> None:
        self.level = level
        self.positions = 0
        self._worth = [_WORTH_NEAR_THE_END.get(need, WORTH) for need in needed]

    def best(self, position: Position, luck: Stream) -> Move:
        sign = 1 if position.attackers_turn else -1
        blur = self.level.blur
        options = [
            (sign * value + blur * luck.random(), move, follows)
            for value, move, follows in self._options(position)
        ]
        options.sort(key=lambda option: -option[0])
        choice, best = options[0][1], -_UNBOUNDED
        if not self.level.widths:
            return choice
        for glance, move, follows in options[: self.level.widths[0]]:
            if self.positions > self.level.budget:
                break
            if follows is None:
                value = int(glance // 1)
            else:
                window = (best, _UNBOUNDED) if sign > 0 else (-_UNBOUNDED, -best)
                value = sign * self._follow(position, follows, 1, *window)
            if value > best:
                choice, best = move, value
        return choice

    def _follow(self, position: Position, follows: Position, ply: int, low: int, high: int) -> int:
        """The value of the next position to this one's attackers, who may have lost the ball."""
        if follows.side == position.side:
            return self._value(follows, ply, low, high)
        return -self._value(follows, ply, -high, -low)

    def _value(self, position: Position, ply: int, low: int, high: int) -> int:
        attacking = position.attackers_turn
        last = ply == len(self.level.widths)
        options = self._options(position)
        if not last:
            ranked = sorted(options, key=lambda option: option[0], reverse=attacking)
            options = iter(ranked[: self.level.widths[ply]])
        for value, _, follows in options:
            if follows and not last:
                value = self._follow(position, follows, ply + 1, low, high)
            if attacking:
                low = max(low, value)
            else:
                high = min(high, value)
            if low >= high:
                break
        return low if attacking else high

    def _options(self, position: Position) -> Iterator[tuple[int, Move, Position | None]]:
        """Each move, its value at a glance, and what follows unless it ends the possession."""
        side = position.side
        if position.attackers_turn:
            for shot in shots(position):
                basket = self._worth[side][SHOT_POINTS[side][shot.end]]
                yield basket + GIVING_UP_THE_BALL, shot, None
        for move in plain_moves(position):
            event, follows = after(position, move)
            if event == "foul":
                yield WORTH[FOUL] + GIVING_UP_THE_BALL, move, None
            elif event == "steal":
                yield -self._judge(follows), move, follows
            elif follows.held >= STALL_MOVES:
                yield GIVING_UP_THE_BALL, move, None
            else:
                yield self._judge(follows), move, follows

    def _judge(self, position: Position) -> int:
        """What a possession is likely to bring, without looking further ahead."""
        self.positions += 1
        side, ball, attackers_turn = position.side, position.ball, position.attackers_turn
        guards = board.mask(position.defenders)
        near = (guards & _STEAL_RANGE[ball]).bit_count()
        if near and not attackers_turn and _can_steal(position):
            return LOSING_THE_BALL
        value = self.level.patience - EACH_MOVE_HELD * position.held - _TO_BASKET[side][ball] // 3
        value += POST_IN_LINE * _POSTS_IN_LINE[side][ball]
        value -= 2 * near + (guards & _PRESSING_RANGE[ball]).bit_count()
        promise, ready = _openings(position, guards)
        if ready < 2 and _TO_BASKET[side][ball] <= _DRIVING_RANGE and shots(position):
            ready = 2
        value += promise
        if not attackers_turn:
            value += THREAT[ready]
        elif ready:
            # A little less than the same chance taken now, or it would put off scoring for ever.
            value = max(value, (7 * self._worth[side][ready] + value) // 8)
        return value + GIVING_UP_THE_BALL


def _openings(position: Position, guards: int) -> tuple[int, int]:
    """How well the attackers stand, and the best that they have ready: 0, a foul, 2 or 3."""
    side, ball, mates = position.side, position.ball, position.mates
    points, lanes, placing, in_line = SHOT_POINTS[side], LANES[side], _PLACING[side], IN_LINE[ball]
    occupied = guards | 1 << ball | board.mask(mates)
    ready = 0 if lanes[ball] & occupied else points[ball]
    promise = 0
    for at in mates:
        chance = points[at] if points[at] and not lanes[at] & occupied else 0
        if at in YELLOW[side] and is_foul(side, at, guards):
            chance = FOUL
        promise += placing[at] + CHANCE[chance]
        if at in in_line:
            promise += OPEN_PASS
            ready = max(ready, chance)
    return promise, ready


def _can_steal(position: Position) -> bool:
    basket = board.TARGET_BASKET[position.side]
    closed, beside = position.occupied | 1 << basket, BESIDE[position.ball]
    return position.ball != basket and any(
        beside >> to & 1
        for at in position.defenders
        if _STEAL_RANGE[position.ball] >> at & 1
        for to in reach(at, board.DEFENDER_STEPS[at], closed)
    )


def choose_move(match: Match, strength: Strength) -> tuple[Move, int]:
    """The computer's move in a game, and how many positions it looked at."""
    search = Search(LEVELS[strength], match.needed)
    return search.best(match.position, match.dice.stream("think", match.number)), search.positions
