"""A game against the computer in the terminal. The player is Home."""

from gm.games.straba import story
from gm.games.straba.ai import LEVELS, Strength, choose_move
from gm.games.straba.engine import board
from gm.games.straba.engine.board import AWAY, HOME, NAMES
from gm.games.straba.engine.formations import Formations, read_formation
from gm.games.straba.engine.match import Match, Play
from gm.games.straba.engine.moves import STALL_MOVES, plain_moves, read_move, shots
from gm.games.straba.options import MAX_TARGET
from gm.games.straba.views import diagram
from gm.league import Dice, OrderError, Refusal, tidy_order

DEFAULT_TARGET = 30
DEFAULT_STRENGTH: Strength = "advanced"
HELP = f"""\
  c4-c12     move a piece       f6>c6      pass
  b14!       shoot              a10>f10!   pass and shoot
  d14-f16!   dribble into the yellow area and shoot
  formation attack f1* f6 c4 i4 b9    how you line up at restarts
  formation defence f6 d5 h5 e2 g2
  hint   auto (the computer makes this move for you)   board   help   resign   quit

Pieces go in straight lines and cannot jump; passes go over anyone. With the ball,
a side's pieces run any distance and its carrier two squares. Defenders go two
squares, or one from inside a circle, and steal by ending a move beside the carrier.
A clear line to the basket scores 3 from outside the circle and 2 from yellow.
A pass received in yellow beside two defenders is a foul: two penalty shots.
{diagram.KEY}"""


def strength_named(name: str) -> Strength:
    for number, strength in enumerate(LEVELS, 1):
        if name.lower() in (strength, str(number)):
            return strength
    raise Refusal(f'There is no strength "{name}". Choose {", ".join(LEVELS)}, or 1 to 3.')


class StrabaSession:
    def __init__(self, strength: str | None, target: int | None, dice: Dice) -> None:
        self.strength = DEFAULT_STRENGTH if strength is None else strength_named(strength)
        target = DEFAULT_TARGET if target is None else target
        if not 1 <= target <= MAX_TARGET:
            raise Refusal(
                f"A game cannot be played to {target}. Choose 30, 45, 60 or any target "
                f"from 1 to {MAX_TARGET}."
            )
        self.match = Match(target, [Formations(), Formations()], dice)

    @property
    def over(self) -> bool:
        return self.match.over

    @property
    def prompt(self) -> str:
        return f"Move {self.match.number}"

    def begin(self) -> str:
        match = self.match
        heading = (
            f"STRABA to {match.target} points, against the {self.strength} computer. "
            f"You are H, and attack {NAMES[board.TARGET_BASKET[HOME]]}."
        )
        draw = f"{'You win' if match.turn == HOME else 'The computer wins'} the draw for the ball."
        return "\n".join([heading, "", HELP, "", draw, *self._replies(), self._board()])

    def answer(self, line: str) -> str:
        text = tidy_order(line)
        word, _, rest = text.lower().partition(" ")
        match = self.match
        if text.lower() in ("", "board"):
            return self._board()
        if word in ("help", "?"):
            return HELP
        if word == "hint":
            return f"The computer would play {choose_move(match, self.strength)[0]}."
        if text.lower() == "resign":
            match.resigned = HOME
            return self._result()
        try:
            if word == "formation":
                kind, names = read_formation(rest)
                match.reform(HOME, kind, names)
                return f"{self._board()}\nAt restarts: {match.formations[HOME].line(kind, HOME)}"
            move = (
                choose_move(match, self.strength)[0] if text.lower() == "auto" else read_move(text)
            )
            play = match.play(move, "manager")
        except OrderError as error:
            return f"Not played: {error}"
        return "\n".join([_told(play), *self._replies(), self._board()])

    def _replies(self) -> list[str]:
        match, told = self.match, []
        while not match.over and match.turn == AWAY:
            told.append(_told(match.play(choose_move(match, self.strength)[0], "computer")))
        return told

    def _board(self) -> str:
        lines = diagram.diagram(self.match.position)
        return "\n".join(["", *lines, "", self._result() if self.over else self._status()])

    def _status(self) -> str:
        match, position = self.match, self.match.position
        score = f"You {match.score[HOME]}, computer {match.score[AWAY]}."
        left = f"{STALL_MOVES - position.held} of {STALL_MOVES} moves left"
        chances = ", ".join(map(str, shots(position)))
        if position.restart:
            return f"{score} Restart with a pass: {', '.join(map(str, plain_moves(position)))}."
        if position.side == HOME:
            return f"{score} You attack, with {left}. Shots: {chances or 'none'}."
        return f"{score} You defend; it has {left}. It threatens: {chances or 'no shot'}."

    def _result(self) -> str:
        match = self.match
        ending = {HOME: "You win", AWAY: "The computer wins", None: "A draw"}[match.winner]
        ending = "You resign" if match.resigned == HOME else ending
        return f"{ending}: you {match.score[HOME]}, computer {match.score[AWAY]}."


def _told(play: Play) -> str:
    who = "You" if play.side == HOME else "Computer"
    return f"{play.number}. {who}, {play.move}: {story.describe_play(play)}."
