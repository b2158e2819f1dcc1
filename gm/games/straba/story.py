"""The story of a game: what a move did, who won, and how."""

from collections.abc import Sequence
from itertools import pairwise

from gm.games.straba.engine.board import AWAY, HOME, NAMES
from gm.games.straba.engine.match import MOVE_LIMIT, Match, Play
from gm.games.straba.engine.moves import STALL_MOVES
from gm.games.straba.orders.mail_match import MailMatch
from gm.games.straba.state import Totals
from gm.league import The, listing, the

_PLAIN = {"run": "a run", "dribble": "a dribble", "pass": "a pass", "step": "a step in defence"}
_PENALTY_POINTS = ("no point", "1 point", "2 points")


def describe_play(play: Play) -> str:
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


def write_story(game: MailMatch, names: list[str], sides: list[Totals]) -> list[str]:
    match = game.match
    sentences = [f"{verdict(match, names)}.", _course(match)]
    if max(match.score) >= match.target:
        last = match.plays[-1]
        ending = f"a foul on {NAMES[last.move.end]}" if last.rolls else describe_play(last)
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
