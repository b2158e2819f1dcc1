"""STRABA's order lines, and the reading of one message into what it asks for."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from gm.games.straba.engine.formations import Kind, read_formation
from gm.games.straba.engine.moves import NOTATION, Move, read_move
from gm.games.straba.state import Auto
from gm.league import FORM_WIDTH, Keywords, Line, OrderError, SubmitResult, Usage, join_wrapped

MAX_CONDITIONALS = 20
MAX_STEPS = 12

_WORDS = ("GAME", "MOVE", "IF", "AND IF", "FORMATION", "AUTO", "BOARD", "RESIGN", "CANCEL")
KEYWORDS = Keywords({word: word for word in _WORDS})
USAGE = (
    Usage("GAME 12 MOVE 31 c4-c12", "Move the piece on c4 to c12", "at once"),
    Usage("GAME 12 MOVE 31 f6>c6", "Pass from f6 to c6", "at once"),
    Usage("GAME 12 MOVE 31 a10>f10!", "Pass and shoot; also d14-f16! and b14!", "at once"),
    Usage("IF f14-f13 THEN f6>c6", "Your answer to that move, kept secret", "one move"),
    Usage("IF any THEN i4-i15", "Your answer to every other move", "one move"),
    Usage("AND IF any THEN c6>c12!", "Carry the line above on by a move", "one move more"),
    Usage("CANCEL IF", "Withdraw your conditional moves", "at once"),
    Usage("FORMATION ATTACK f1* f6 c4 i4 b9", "How you restart; * has the ball", "until changed"),
    Usage("FORMATION DEFENCE f6 d5 h5 e2 g2", "How you meet a restart", "until changed"),
    Usage("AUTO defence", "The stand-in moves for you: defence, all or off", "until changed"),
    Usage("BOARD", "Send me the board", "at once"),
    Usage("RESIGN", "Give up this week's game", "at once"),
)

_FLAGS = re.IGNORECASE | re.ASCII
_TURN = re.compile(
    r"(?:game[ :=#]*(\d{1,9})[ ,:;.-]*)?move[ :=#]*(\d{1,9})(?!\d)[ ,:;.=-]*(.*)", _FLAGS
)
_STEP = re.compile(r"(.+?)[ ,]* then[ :]+(.+?)[ ,;]*", _FLAGS)
_AND_IF = re.compile(r"\b(?:and |then )?if ", _FLAGS)
_ANY = re.compile(r"any(?:thing| move)?", _FLAGS)
_SQUARE = re.compile(r"\b[a-z]\d{1,2}\b", _FLAGS)
_BARE_MOVE = re.compile(NOTATION, _FLAGS)
_MOVE_WITHIN = re.compile(r"\b[a-k]\d{1,2}(?: ?(?:[->→]|->|to) ?[a-k]\d{1,2}\b|!)", _FLAGS)
_RESIGN = re.compile(r"(?:(?:game )?#?(\d{1,9}))?", _FLAGS)
_AUTO: dict[str, Auto] = {"off": "off", "all": "all", "defence": "defence", "defense": "defence"}


class Step(NamedTuple):
    """One IF ... THEN. A conditional is a run of these, one for each of the opponent's moves."""

    trigger: Move | None
    """None stands for any move."""
    reply: Move

    def __str__(self) -> str:
        return f"IF {self.trigger or 'any'} THEN {self.reply}"


Conditional = tuple[Step, ...]


class Turn(NamedTuple):
    """A GAME ... MOVE line. With no move on it, it only says which position its sender saw."""

    line: Line
    game: int | None
    number: int
    move: Move | None


def conditional_lines(conditional: Conditional) -> list[str]:
    return [f"AND {step}" if place else str(step) for place, step in enumerate(conditional)]


def read_turn(line: Line) -> Turn:
    match = _TURN.fullmatch(line.text)
    if not match:
        raise OrderError(
            "a move needs its numbers, as in GAME 12 MOVE 31 c4-c12. Your form has them."
        )
    game = int(match[1]) if match[1] else None
    return Turn(line, game, int(match[2]), read_move(match[3]) if match[3] else None)


def read_conditional(rest: str) -> Conditional:
    """Read what follows IF."""
    steps = []
    for part in _AND_IF.split(rest):
        match = len(part) <= FORM_WIDTH and _STEP.fullmatch(part)
        if not match:
            raise OrderError("write it as IF f14-f13 THEN f6>c6, or IF any THEN f6>c6.")
        trigger = None if _ANY.fullmatch(match[1]) else read_move(match[1])
        steps.append(Step(trigger, read_move(match[2])))
    return tuple(steps)


class Message:
    """What one mail asks for, whatever the order of its lines. Bad lines go to the check."""

    def __init__(self, lines: Sequence[Line], result: SubmitResult) -> None:
        self.result = result
        self.formations: dict[Kind, tuple[Line, tuple[str, ...]]] = {}
        self.auto: tuple[Line, Auto] | None = None
        self.turns: list[Turn] = []
        self.bare: list[tuple[Line, Move]] = []
        """Moves typed without their numbers."""
        self.conditionals: list[tuple[Line, Conditional]] = []
        self.resignation: tuple[Line, int | None] | None = None
        self.wants_board = self.cancels = False
        self.garbled_move = self.garbled_conditional = False
        for line in join_wrapped(lines, KEYWORDS, join_if=False):
            keyword, rest = KEYWORDS.split(line.text) or ("", line.text)
            try:
                self._read(line, keyword, rest)
            except OrderError as error:
                self._garbled(line, keyword, str(error))

    def _read(self, line: Line, keyword: str, rest: str) -> None:
        if keyword in ("GAME", "MOVE") or _TURN.fullmatch(line.text):
            turn = read_turn(line)
            self.turns.append(turn._replace(move=None) if line.echo else turn)
        elif keyword in ("IF", "AND IF"):
            self._conditional(line, keyword, read_conditional(rest))
        elif line.echo:
            return
        elif keyword == "FORMATION":
            kind, names = read_formation(rest)
            first = self.formations.setdefault(kind, (line, names))
            self._topmost(first[0], line, same=first[1] == names)
        elif keyword == "AUTO":
            if rest.lower() not in _AUTO:
                raise OrderError("write AUTO defence, AUTO all or AUTO off.")
            self.auto = self.auto or (line, _AUTO[rest.lower()])
            self._topmost(self.auto[0], line, same=self.auto[1] == _AUTO[rest.lower()])
        elif keyword:
            self._word(line, keyword, rest)
        elif _MOVE_WITHIN.search(rest):
            if not _BARE_MOVE.fullmatch(rest):
                raise OrderError("if it is your move, put it alone after GAME and MOVE.")
            self.bare.append((line, read_move(rest)))

    def _word(self, line: Line, keyword: str, rest: str) -> None:
        if keyword == "BOARD" and not rest:
            self.wants_board = True
        elif keyword == "CANCEL" and rest.upper() in ("IF", "ALL"):
            self.cancels, self.garbled_conditional = True, False
            self.conditionals.clear()
        elif keyword == "CANCEL":
            raise OrderError("a move cannot be taken back. CANCEL IF withdraws your conditionals.")
        elif keyword == "RESIGN" and (match := _RESIGN.fullmatch(rest)):
            self.resignation = (line, int(match[1]) if match[1] else None)
        else:
            raise OrderError(f"write {keyword} on a line by itself.")

    def _conditional(self, line: Line, keyword: str, steps: Conditional) -> None:
        if keyword == "AND IF":
            if not self.conditionals:
                raise OrderError("AND IF carries on the IF line above it, and there is none.")
            first, earlier = self.conditionals.pop()
            line = first.continued_by(line)
            steps = earlier + steps
        if len(self.conditionals) >= MAX_CONDITIONALS or len(steps) > MAX_STEPS:
            raise OrderError(
                f"give at most {MAX_CONDITIONALS} conditionals, each up to {MAX_STEPS} moves long."
            )
        self.conditionals.append((line, steps))

    def _topmost(self, first: Line, line: Line, *, same: bool) -> None:
        if not same:
            self.result.warnings.append(
                "Two lines set the same thing. The topmost, "
                f'"{first.text}", counts; "{line.text}" does not.'
            )

    def _garbled(self, line: Line, keyword: str, cause: str) -> None:
        """Report a bad line, unless it is talk that starts with one of our words: "Game on!"."""
        if line.echo:
            return
        has_square = bool(_SQUARE.search(line.text))
        if keyword in ("IF", "AND IF"):
            if not has_square:
                return
            self.garbled_conditional = True
        elif keyword in ("GAME", "MOVE"):
            if not has_square and not _TURN.fullmatch(line.text):
                return
            self.garbled_move = True
        self.result.reject(line, cause, chat=keyword in ("", "BOARD"))
