"""The order book: where orders are checked, and the orders in force are worked out.

A receipt and a turn use the same book, so one parser and one validator serve both.
"""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import wraps
from typing import Any, ClassVar, Generic, Literal, TypeVar, cast

from msgspec import Struct

from gm.league.dice import Dice
from gm.league.orders.lines import Line
from gm.league.state import S
from gm.league.views import Fate

SHOWN_LENGTH = 120

Control = Literal["manager", "caretaker", "computer"]
"""Who runs a club this week: a person, a stand-in for an absent person, or nobody but the game."""


class Problem(Struct, frozen=True):
    line: int
    text: str
    message: str

    def __str__(self) -> str:
        return f'"{self.text}": {self.message}'


class Suggestion(Struct):
    """An order that a receipt offers, and that YES takes."""

    order: str
    """Ready to send, as a form writes it: "CUT Garvey"."""
    typed: str = ""
    """The manager's line, or nothing if the order is the game's own idea."""
    reason: str = ""
    """Why it was offered and not taken, as a sentence."""
    number: int = 0
    """From 1 in its receipt. The service fills in this field and those below."""
    standard: str = ""
    """The order as `SubmitResult.accepted` would have it."""
    slots: list[str] = []
    """What it would fill. A later order for any of them makes it lapse."""
    beside: list[str] = []
    """For a line of a list that is replaced whole, the lines that came with it and were taken."""
    lapsed: bool = False


class Notice(Struct):
    """Mail that an order sends to another club at once, written by the game's `notice.j2`."""

    club: str
    subject: str
    detail: Any


class SubmitResult(Struct):
    """What an order book made of one message."""

    accepted: list[str] = []
    """In standard form: upper case, with player numbers and whole dollars."""
    changes: list[str] = []
    """The same for people: with names, and what each replaced."""
    problems: list[Problem] = []
    warnings: list[str] = []
    notices: list[Notice] = []
    record: list[str] = []
    """What the log keeps. Given to `replay`, it has the same effect without any fresh decision."""
    read: set[int] = set()
    """The numbers of lines that were read as orders, if their keywords alone would not show it."""
    suggestions: list[Suggestion] = []
    """Offered, and not taken. An order book may add its own."""
    filled: set[str] = set()
    """The slots that the message filled or emptied."""

    def reject(self, line: Line, message: str, *, chat: bool = False) -> None:
        """Report a line that starts like an order and is none. Likely `chat` is only a warning."""
        shown = line.text[:SHOWN_LENGTH]
        if chat:
            self.warnings.append(f'"{shown}" looks like chat. As an order: {message}')
        else:
            self.problems.append(Problem(line.number, shown, message))


class OrderBook(ABC, Generic[S]):
    """Orders for the open week. A book never changes the state, and is cheap to open."""

    resignation_orders: ClassVar[tuple[str, ...]] = ("CANCEL ALL",)
    """Taken for a manager who leaves, so that his orders do not bind the next."""

    def __init__(self, state: S, control: Mapping[str, Control], dice: Dice) -> None:
        self.state = state
        self.control = control
        self.dice = dice
        self.lapsed: defaultdict[str, list[Problem]] = defaultdict(list)
        """For each club, logged orders that no longer hold, for its report."""
        self._remembered: dict[Hashable, Any] | None = None

    @contextmanager
    def unchanging(self) -> Iterator[None]:
        """A block that only reads the book, in which each `remembered` function runs but once."""
        outer = self._remembered
        if outer is None:
            self._remembered = {}
        try:
            yield
        finally:
            self._remembered = outer

    @abstractmethod
    def submit(self, club: str, lines: Sequence[Line]) -> SubmitResult:
        """Read one message, passing over lines that are not orders, and put its orders in force."""

    @abstractmethod
    def replay(self, club: str, record: Sequence[str]) -> SubmitResult:
        """Put a stored `SubmitResult.record` in force again. Problems go in the club's report."""

    @abstractmethod
    def in_force(self, club: str) -> list[str]:
        """The club's orders in standard form."""

    @abstractmethod
    def form(self, club: str) -> list[str]:
        """The lines between ORDERS and END: ASCII, under 60 characters, and safe to send back."""

    @abstractmethod
    def to_json(self, club: str) -> dict[str, Any]:
        """The club in the open week, as the JSON of `gm club show`."""

    def lapsed_fates(self, club: str) -> list[Fate]:
        """The club's lapsed orders, as its report tells of them."""
        return [Fate(lapse.text, lapse.message, done=False) for lapse in self.lapsed[club]]

    def warnings(self, club: str) -> list[str]:
        """What is unwise about the orders in force, though legal."""
        return []

    def outlook(self, club: str) -> Any:
        """What the orders in force will do, for the game's `outlook.j2`."""
        return None


B = TypeVar("B", bound=OrderBook[Any])
F = TypeVar("F", bound=Callable[..., Any])


def remembered(work: F) -> F:
    """For a function of a book that several parts of a letter call. None may change its result."""

    @wraps(work)
    def recall(book: OrderBook[Any], *args: Hashable) -> Any:
        if book._remembered is None:
            return work(book, *args)
        if (work, args) not in book._remembered:
            book._remembered[work, args] = work(book, *args)
        return book._remembered[work, args]

    return cast(F, recall)
