"""The game in progress as one of its managers is shown it, in every email."""

from typing import Literal

from msgspec import Struct

from gm.games.straba import story
from gm.games.straba.engine import board
from gm.games.straba.engine.board import NAMES, SIDES
from gm.games.straba.engine.formations import format_squares
from gm.games.straba.engine.match import Mover
from gm.games.straba.engine.moves import STALL_MOVES, plain_moves, shots
from gm.games.straba.orders.mail_match import MailMatch
from gm.games.straba.views import diagram
from gm.games.straba.views.diagram import Ground

RECENT_MOVES = 30

Waiting = Literal["you", "opponent", "computer", "deadline", "over"]


class RecentMove(Struct):
    number: int
    side: int
    move: str
    by: Mover
    text: str


class Outlook(Struct):
    game: int
    move: int
    side: int
    """The reader's: 0 for Home and 1 for Away. Pairs are in that order."""
    names: list[str]
    score: list[int]
    target: int
    waiting: Waiting
    hours: float
    attackers: int
    pieces: list[str]
    moves_left: int
    """For the attackers to score in."""
    restart: bool
    basket: str
    """The one that the reader attacks."""
    squares: list[list[tuple[str, Ground, int | None]]]
    """From rank 19 down: each square's mark, its ground, and the side of any piece on it."""
    passes: list[str]
    """The squares that the side to move can pass to."""
    shots: list[str]
    """The attackers', as the pieces stand, with what each is worth."""
    example: str
    """A legal move for the side to move."""
    recent: list[RecentMove]
    result: str
    remark: str
    taken_over: bool


def _waiting(game: MailMatch, side: int) -> Waiting:
    if game.match.over:
        return "over"
    if game.waits_for_person(writer=side):
        return "you" if game.match.turn == side else "opponent"
    return "computer" if game.attends(side, side) or game.attends(1 - side) else "deadline"


def _recent(game: MailMatch, side: int) -> list[RecentMove]:
    """The moves from the reader's own last one onwards."""
    plays = game.match.plays[-RECENT_MOVES:]
    own = [n for n, play in enumerate(plays) if (play.side, play.by) == (side, "manager")]
    return [
        RecentMove(play.number, play.side, str(play.move), play.by, story.describe_play(play))
        for play in plays[max(own, default=0) :]
    ]


def outlook(game: MailMatch, side: int, names: list[str]) -> Outlook:
    match, manager = game.match, game.managers[side]
    position = match.position
    marks = diagram.marks(position)
    owners = {at: owner for owner in SIDES for at in position.pieces(owner)}
    worth = board.SHOT_POINTS[position.side]
    moves = [] if match.over else plain_moves(position)
    return Outlook(
        game=game.number,
        move=match.number,
        side=side,
        names=names,
        score=list(match.score),
        target=match.target,
        waiting=_waiting(game, side),
        hours=game.options.move_hours,
        attackers=position.side,
        pieces=[format_squares(position.pieces(owner), position.ball) for owner in SIDES],
        moves_left=STALL_MOVES - position.held,
        restart=position.restart,
        basket=NAMES[board.TARGET_BASKET[side]],
        squares=[
            [
                (marks.get(at) or diagram.GROUND_MARKS[ground], ground, owners.get(at))
                for at, ground in zip(row, map(diagram.ground, row), strict=True)
            ]
            for row in diagram.ROWS
        ],
        passes=[NAMES[move.end] for move in moves if move.passes],
        shots=[f"{shot} for {worth[shot.end]}" for shot in shots(position) if moves],
        example=str(moves[0]) if moves else "",
        recent=_recent(game, side),
        result=story.verdict(match, names) if match.over else "",
        remark=manager.remark,
        taken_over=manager.taken_over,
    )
