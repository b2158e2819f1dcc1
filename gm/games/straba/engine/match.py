"""One game from the draw for the ball to the last point: the score, restarts and penalty shots."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from msgspec.structs import replace

from gm.games.straba.engine.board import AWAY, HOME, SHOT_POINTS
from gm.games.straba.engine.formations import Formations, Kind, line_up
from gm.games.straba.engine.moves import Event, Move, Position, after, check_move, restarts
from gm.league import Dice, OrderError

PENALTY_SHOTS = 2
PENALTY_SCORES_UP_TO = 4
MOVE_LIMIT = 2000

Mover = Literal["manager", "conditional", "computer", "stand-in", "time-out"]


class Play(NamedTuple):
    """A move that has been made."""

    number: int
    side: int
    move: Move
    by: Mover
    event: Event
    before: Position
    after: Position
    """Before the restart, if one follows."""
    score: tuple[int, int]
    points: int
    rolls: tuple[int, ...]
    stalled: bool
    """It was the attackers' last move allowed, and gave up the ball."""


class Match:
    def __init__(self, target: int, formations: Sequence[Formations], dice: Dice) -> None:
        self.target = target
        self.formations = list(formations)
        self.dice = dice
        self.score = [0, 0]
        self.plays: list[Play] = []
        self.resigned: int | None = None
        self.position = self._lined_up(dice.stream("ball").below(2))

    @property
    def number(self) -> int:
        """Of the move now due. Both sides' moves are counted, from 1."""
        return len(self.plays) + 1

    @property
    def turn(self) -> int:
        return self.position.turn

    @property
    def needed(self) -> list[int]:
        """The points that each side is short of the target."""
        return [self.target - points for points in self.score]

    @property
    def over(self) -> bool:
        reached = max(self.score) >= self.target
        return reached or self.resigned is not None or len(self.plays) >= MOVE_LIMIT

    @property
    def winner(self) -> int | None:
        """Of a game that is over; None for a draw."""
        if self.resigned is not None:
            return 1 - self.resigned
        home, away = self.score
        return None if home == away else HOME if home > away else AWAY

    def _lined_up(self, side: int) -> Position:
        attack, defence = self.formations[side], self.formations[1 - side]
        return line_up(side, attack, defence, opening=not self.plays)

    def reform(self, side: int, kind: Kind, names: tuple[str, ...]) -> None:
        """Store a formation for the restarts to come.

        Attackers form first, so while a restart waits for its pass only the defenders can still
        change. Before the first move of the game, either side can.
        """
        self.formations[side] = self.formations[side].changed(kind, names)
        position = self.position
        if not self.plays:
            self.position = self._lined_up(position.side)
        elif position.restart and side != position.side and not self.over:
            defenders = self.formations[side].squares("defence", side)
            self.position = replace(position, defenders=defenders)

    def play(self, move: Move, by: Mover) -> Play:
        """Make a move for the side whose turn it is, or raise OrderError and change nothing."""
        if self.over:
            raise OrderError("the game is over.")
        before, side = self.position, self.turn
        move = check_move(before, move)
        event, moved = after(before, move)
        rolls = self._penalty_shots(side) if event == "foul" else ()
        points = sum(roll <= PENALTY_SCORES_UP_TO for roll in rolls)
        if event == "basket":
            points = SHOT_POINTS[side][moved.ball]
        self.score[side] += points
        ended = restarts(event, moved)
        stalled = ended and event not in ("basket", "foul")
        score = (self.score[HOME], self.score[AWAY])
        play = Play(
            self.number, side, move, by, event, before, moved, score, points, rolls, stalled
        )
        self.plays.append(play)
        self.position = self._lined_up(1 - side) if ended and not self.over else moved
        return play

    def _penalty_shots(self, side: int) -> tuple[int, ...]:
        """The rolls of the die. A shot that reaches the target is the last."""
        luck = self.dice.stream("penalty", self.number)
        needed = self.needed[side]
        rolls: list[int] = []
        while needed and len(rolls) < PENALTY_SHOTS:
            rolls.append(luck.die())
            needed -= rolls[-1] <= PENALTY_SCORES_UP_TO
        return tuple(rolls)
