"""Finished games and the season's figures, as reports and the archive show them."""

from collections.abc import Mapping
from itertools import pairwise

from msgspec import Struct

from gm.games.straba.engine import board
from gm.games.straba.engine.board import AWAY, HOME, SIDES
from gm.games.straba.engine.formations import written
from gm.games.straba.engine.match import Match, Play
from gm.games.straba.engine.moves import Position
from gm.games.straba.orders.mail_match import Tie
from gm.games.straba.state import Totals
from gm.games.straba.views import story
from gm.league import Board, MatchView, Moment, Placing, SideView, Table, listing, the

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
LEADERS = {"threes": "Three-pointers", "twos": "Two-pointers", "steals": "Steals"}
HONOURS = {"score": "Most points", "threes": "Most three-pointers", "steals": "Most steals"}
RECORDS = {"wins": "Games won", "score": "Points scored"} | LEADERS
PLACINGS = 3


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
        written(position.pieces(HOME), position.ball),
        written(position.pieces(AWAY), position.ball),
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
        score, text = play.score, story.described(play) if story.is_notable(play) else ""
        move = str(play.move)
        reel.append(
            Frame(play.number, play.side, move, play.by, text, *score, *_pieces(play.after))
        )
    return reel


def _course(match: Match) -> str:
    """How the lead went."""
    winner = match.winner
    scores = [play.score for play in match.plays if play.points]
    if winner is None or not scores or match.resigned is not None:
        return ""
    worst = min(scores, key=lambda score: score[winner] - score[1 - winner])
    if worst[winner] >= worst[1 - winner]:
        return "They were never behind."
    leaders = [home > away for home, away in scores if home != away]
    changes = sum(one != other for one, other in pairwise(leaders))
    return f"They came from {worst[winner]}-{worst[1 - winner]} down" + (
        f", in a game whose lead changed hands {changes} times." if changes > 2 else "."
    )


def _story(tie: Tie, names: list[str], sides: list[Totals]) -> list[str]:
    match = tie.match
    sentences = [f"{story.verdict(match, names)}.", _course(match)]
    if max(match.score) >= match.target:
        last = match.plays[-1]
        ending = f"a foul on {board.NAMES[last.move.end]}" if last.rolls else story.described(last)
        sentences.append(f"It ended at move {last.number}, with {ending}.")
    helped = [
        f"{'all' if side.stand_in_moves == side.moves else f'{side.stand_in_moves} of'} "
        f"{side.moves} moves for {the(name)}"
        for name, side in zip(names, sides, strict=True)
        if side.stand_in_moves
    ]
    if helped:
        sentences.append(f"The stand-in made {listing(helped)}.")
    return [" ".join(filter(None, sentences))]


def _moment(tie: Tie, play: Play, names: list[str]) -> Moment:
    text = f"{names[play.side]}, move {play.number}, {play.move}: {story.described(play)}."
    at = round(play.number / len(tie.match.plays), 4)
    kind = "stall" if play.stalled else play.event
    return Moment(1, at, tie.seats[play.side].club, kind, text, *play.score)


def match_view(tie: Tie, names: list[str]) -> MatchView:
    match = tie.match
    sides = [totals(match, side) for side in SIDES]
    home, away = (
        SideView(seat.club, points, str(points), [])
        for seat, points in zip(tie.seats, match.score, strict=True)
    )
    figures = Table(
        "",
        ["", *names],
        [[title, *(getattr(side, key) for side in sides)] for key, title in FIGURES.items()],
    )
    court = ["".join(story.ground(at)[0] for at in row) for row in story.ROWS]
    return MatchView(
        fixture=tie.fixture,
        home=home,
        away=away,
        winner=None if match.winner is None else tie.seats[match.winner].club,
        period_names=[],
        story=_story(tie, names, sides),
        moments=[_moment(tie, play, names) for play in match.plays if story.is_notable(play)],
        detail=Replay(tie.number, match.target, figures, court, frames(match)),
    )


def boards(
    titles: Mapping[str, str], figures: Mapping[str, Totals], names: Mapping[str, str], places: int
) -> list[Board]:
    """The clubs that lead in each figure, with any that are level with the last of them."""
    found = []
    for key, title in titles.items():
        counts = {code: getattr(figures[code], key) for code in names if code in figures}
        best = sorted(filter(counts.get, counts), key=lambda code: -counts[code])
        if best:
            least = counts[best[:places][-1]]
            placings = [Placing(names[c], c, counts[c]) for c in best if counts[c] >= least]
            found.append(Board(title, placings))
    return found
