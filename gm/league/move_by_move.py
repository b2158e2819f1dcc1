"""Games that move as each mail arrives, such as a board game, rather than at the deadline."""

from abc import abstractmethod
from typing import Protocol

from msgspec import Struct

from gm.league.dice import Dice
from gm.league.game import Game
from gm.league.orders.book import B, OrderBook, SubmitResult
from gm.league.state import S


class MoveDue(Struct, frozen=True):
    """A club is on the move, and `time_out` is called if it lets these hours pass."""

    club: str
    move: str
    """Names the move within the week. The clock starts again when this changes."""
    hours: float


class MoveByMoveBook(OrderBook[S]):
    """An order book whose orders are moves, made at once and so never put before later ones.

    A result's `record` holds all that a mail caused, the computer's replies included.
    """

    @abstractmethod
    def clocks(self) -> list[MoveDue]:
        """The clubs that are on the move."""

    @abstractmethod
    def time_out(self, club: str) -> SubmitResult:
        """Move for a club whose clock has run out. Notices may go to it as well."""


class InteractiveSession(Protocol):
    """One person's game against the computer. Lines go in, and text comes out."""

    @property
    def over(self) -> bool: ...

    @property
    def prompt(self) -> str:
        """What to ask the player for next."""

    def begin(self) -> str:
        """How to play, any opening move by the computer, and the board. Call it once."""

    def answer(self, line: str) -> str:
        """Act on what was typed and say what followed. A bad line is explained, never raised."""


class MoveByMoveGame(Game[S, B]):
    """A game whose `book_type` is a `MoveByMoveBook`. It can also be played in the terminal."""

    @abstractmethod
    def new_session(
        self, strength: str | None, target: int | None, dice: Dice
    ) -> InteractiveSession:
        """A game against the computer, for `gm play`. None asks for the game's own default."""
