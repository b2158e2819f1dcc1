"""A finished game as the public sees it: its figures, key moves and replay."""

from msgspec import Struct

from gm.games.straba import story
from gm.games.straba.engine import board
from gm.games.straba.engine.board import AWAY, HOME, SIDES
from gm.games.straba.engine.formations import format_squares
from gm.games.straba.engine.match import Match, Play
from gm.games.straba.engine.moves import Position
from gm.games.straba.orders.mail_match import MailMatch
from gm.games.straba.state import Totals
from gm.games.straba.views import diagram
from gm.league import MatchView, Moment, SideView, Table

FIGURES = {
    "threes": "Three-pointers",
    "twos": "Two-pointers",
    "penalty_shots": "Penalty shots",
    "penalties_scored": "Penalty shots scored",
    "steals": "Steals",
    "fouls": "Fouls",
    "stalls": "Stalls",
    "passes": "Passes",
    "moves": "Moves",
    "stand_in_moves": "Moves by the stand-in",
}


class Frame(Struct, array_like=True):
    """The board after a move, or as the sides line up, when `move` and `by` are empty."""

    number: int
    side: int
    move: str
    by: str
    text: str
    """Empty for a move that changed neither the score nor who has the ball."""
    home_score: int
    away_score: int
    home: str
    """The pieces, with * on the carrier: "f1* f6 c4 i4 b9"."""
    away: str


class Replay(Struct):
    """A match's `detail`."""

    game: int
    target: int
    figures: Table
    court: list[str]
    """From rank 19 down, a letter a square: open, circle, mark, yellow or blue."""
    frames: list[Frame]


def totals(match: Match, side: int) -> Totals:
    own = [play for play in match.plays if play.side == side]
    baskets = [play.points for play in own if play.event == "basket"]
    return Totals(
        games=1,
        wins=int(match.winner == side),
        score=match.score[side],
        threes=baskets.count(board.OUTSIDE_POINTS),
        twos=baskets.count(board.YELLOW_POINTS),
        penalty_shots=sum(len(play.rolls) for play in own),
        penalties_scored=sum(play.points for play in own if play.event == "foul"),
        fouls=sum(play.event == "foul" and play.side != side for play in match.plays),
        steals=sum(play.event == "steal" for play in own),
        stalls=sum(play.stalled for play in own),
        passes=sum(play.move.passes for play in own),
        dribbles=sum(play.event == "dribble" for play in own),
        moves=len(own),
        stand_in_moves=sum(play.by in ("stand-in", "time-out") for play in own),
    )


def _pieces(position: Position) -> tuple[str, str]:
    return (
        format_squares(position.pieces(HOME), position.ball),
        format_squares(position.pieces(AWAY), position.ball),
    )


def _line_up(number: int, position: Position, score: tuple[int, int]) -> Frame:
    text = "win the draw for the ball" if number == 1 else "restart"
    return Frame(number, position.side, "", "", text, *score, *_pieces(position))


def frames(match: Match) -> list[Frame]:
    if not match.plays:
        return [_line_up(1, match.position, (0, 0))]
    reel, score = [], (0, 0)
    for play in match.plays:
        if play.before.restart:
            reel.append(_line_up(play.number, play.before, score))
        score, text = play.score, story.describe_play(play) if story.is_notable(play) else ""
        move = str(play.move)
        reel.append(
            Frame(play.number, play.side, move, play.by, text, *score, *_pieces(play.after))
        )
    return reel


def _moment(game: MailMatch, play: Play, names: list[str]) -> Moment:
    text = f"{names[play.side]}, move {play.number}, {play.move}: {story.describe_play(play)}."
    at = round(play.number / len(game.match.plays), 4)
    kind = "stall" if play.stalled else play.event
    return Moment(1, at, game.managers[play.side].club, kind, text, *play.score)


def match_view(game: MailMatch, names: list[str]) -> MatchView:
    match = game.match
    sides = [totals(match, side) for side in SIDES]
    home, away = (
        SideView(manager.club, points, str(points), [])
        for manager, points in zip(game.managers, match.score, strict=True)
    )
    figures = Table(
        "",
        ["", *names],
        [[title, *(getattr(side, key) for side in sides)] for key, title in FIGURES.items()],
    )
    court = ["".join(diagram.ground(at)[0] for at in row) for row in diagram.ROWS]
    return MatchView(
        fixture=game.fixture,
        home=home,
        away=away,
        winner=None if match.winner is None else game.managers[match.winner].club,
        period_names=[],
        story=story.write_story(game, names, sides),
        moments=[_moment(game, play, names) for play in match.plays if story.is_notable(play)],
        detail=Replay(game.number, match.target, figures, court, frames(match)),
    )
