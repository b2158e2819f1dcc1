"""An order book whose orders fill slots: a position, a training group, a bid for one player."""

from abc import abstractmethod
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from typing import Any, ClassVar

from msgspec import Struct

from gm.errors import OrderError
from gm.league.dice import Dice
from gm.league.orders.book import Control, OrderBook, SubmitResult
from gm.league.orders.lines import Keywords, Line, join_wrapped, number_lines, wrap_order
from gm.league.state import S
from gm.league.text import listing
from gm.league.views import Fate

MAX_LIST = 20


class Order(Struct, frozen=True):
    slot: str
    """A later order for the same slot replaces this one: "FF", "GROUP 1", "BID 412"."""
    text: str
    """The standard form, which parses back to this order."""
    value: Any = None
    """What it means to the game."""
    listed: bool = False
    """One line of an ordered list. A message's lines for the slot replace the list whole."""
    claims: tuple[str, ...] = ()
    """What else no other line of the same message may claim, in words: "Harding's position"."""
    record: str | None = None
    """For the log, when `text` would not replay the same: an offer with its number."""


Slots = dict[str, list[Order]]


class SlotOrderBook(OrderBook[S]):
    """Orders add up over the week, slot by slot. A bad line costs only itself."""

    keywords: ClassVar[Keywords]
    """The game's keywords and their spellings, with CANCEL."""

    def __init__(self, state: S, control: Mapping[str, Control], dice: Dice) -> None:
        super().__init__(state, control, dice)
        self._books: dict[str, Slots] = {}
        self.sent: defaultdict[str, set[str]] = defaultdict(set)
        """For each club, the slots given this week rather than carried over."""
        self.replaying = False

    @abstractmethod
    def standing(self, club: str) -> list[Order]:
        """The orders carried over from last week."""

    @abstractmethod
    def parse(self, club: str, keyword: str, rest: str) -> Order:
        """Read and validate one line, changing nothing, or raise OrderError."""

    @abstractmethod
    def slots_to_cancel(self, club: str, keyword: str, rest: str) -> list[str]:
        """The slots that `CANCEL keyword rest` withdraws. They must parse back to themselves."""

    @abstractmethod
    def format_order(self, club: str, order: Order) -> str:
        """The order as a form writes it, with surnames."""

    def place(self, club: str, order: Order, result: SubmitResult) -> None:
        """Put one order in the book. Extend this for orders that touch other slots or clubs."""
        if order.listed:
            self.by_slot(club).setdefault(order.slot, []).append(order)
        else:
            self.by_slot(club)[order.slot] = [order]

    def withdraw(self, club: str, slot: str, result: SubmitResult) -> None:
        del self.by_slot(club)[slot]
        self.sent[club].discard(slot)

    def reset(self, club: str, result: SubmitResult) -> None:
        """CANCEL ALL: return to the week's start."""
        self._books.pop(club, None)
        self.sent.pop(club, None)

    def by_slot(self, club: str) -> Slots:
        if club not in self._books:
            held = self._books[club] = {}
            for order in self.standing(club):
                held.setdefault(order.slot, []).append(order)
        return self._books[club]

    def orders(self, club: str) -> list[Order]:
        """The orders in force. Override it to sort them for the form."""
        return [order for slot in self.by_slot(club).values() for order in slot]

    def in_force(self, club: str) -> list[str]:
        return [order.text for order in self.orders(club)]

    def form(self, club: str) -> list[str]:
        return [
            line
            for order in self.orders(club)
            for line in wrap_order(self.format_order(club, order))
        ]

    def order_outcomes(
        self, club: str, outcome: Callable[[Order], tuple[str, bool]] | None, unused: str
    ) -> list[Fate]:
        """What became of a club's orders, for its report.

        `outcome` gives an order's result in words, and whether it was carried out. An order with
        no words, or every order if there is no `outcome`, is told as `unused` if it was sent this
        week, and left out if it was carried over.
        """
        fates = self.lapsed_fates(club)
        for order in self.orders(club):
            words, done = outcome(order) if outcome else ("", True)
            if words or order.slot in self.sent[club]:
                fates.append(Fate(self.format_order(club, order), words or unused, done))
        return fates

    def submit(self, club: str, lines: Sequence[Line]) -> SubmitResult:
        return _Message(self, club).read(lines)

    def replay(self, club: str, record: Sequence[str]) -> SubmitResult:
        self.replaying = True
        try:
            result = self.submit(club, number_lines(record))
        finally:
            self.replaying = False
        self.lapsed[club] += result.problems
        return result


class _Message:
    """One message on its way into an order book."""

    def __init__(self, book: SlotOrderBook[Any], club: str) -> None:
        self.book = book
        self.club = club
        self.result = SubmitResult()
        self.claimed: dict[str, tuple[Line, Order]] = {}
        self.lists: dict[str, list[str]] = {}
        """The ordered lists that this message has begun afresh, and their lines so far."""
        self.replaced: list[Order] = []
        """The lines that those lists held before."""
        self.echoes: defaultdict[str, list[Order]] = defaultdict(list)
        """Untouched lines of each list, waiting to see whether one of its lines was changed."""
        self.typed: set[str] = set()
        """The lists that were begun outside the form, and so owe it nothing."""

    def read(self, lines: Sequence[Line]) -> SubmitResult:
        for line in join_wrapped(lines, self.book.keywords):
            parts = self.book.keywords.split(line.text)
            if parts is None:
                continue
            keyword, rest = parts[0], parts[1].rstrip(", ")
            self.result.read.add(line.number)
            try:
                if keyword != "CANCEL":
                    self._give(line, self.book.parse(self.club, keyword, rest))
                elif not line.echo:
                    self._cancel(rest)
            except OrderError as error:
                if not line.echo:
                    self.result.reject(line, str(error), chat="?" in line.text)
        self._mention_dropped_lines()
        return self.result

    def _mention_dropped_lines(self) -> None:
        dropped = [old for old in self.replaced if old.text not in self.lists.get(old.slot, ())]
        if dropped and not self.book.replaying:
            lines = listing([f'"{self.book.format_order(self.club, old)}"' for old in dropped])
            self.result.warnings.append(
                f"A plan is replaced whole, so it no longer has {lines}. To keep a line, send it "
                "again with the others."
            )

    def _give(self, line: Line, order: Order) -> None:
        if order.listed:
            self._extend_list(line, order)
        elif not line.echo and self._claim(line, order):
            self._place(order, self.book.by_slot(self.club).get(order.slot, []))

    def _claim(self, line: Line, order: Order) -> bool:
        """Whether this is the topmost line for its slot. If not, the receipt says so."""
        for claim in (order.slot, *order.claims):
            if claim in self.claimed:
                first_line, first = self.claimed[claim]
                if first.text != order.text:
                    self.result.warnings.append(
                        f'Two lines set {claim}. The topmost, "{first_line.text}", counts; '
                        f'"{line.text}" does not.'
                    )
                return False
        self.claimed.update(dict.fromkeys((order.slot, *order.claims), (line, order)))
        return True

    def _extend_list(self, line: Line, order: Order) -> None:
        if order.slot not in self.lists:
            if line.echo:
                self.echoes[order.slot].append(order)
                return
            if not line.in_form:
                self.typed.add(order.slot)
                self.echoes.pop(order.slot, None)
            self.lists[order.slot] = []
            self.replaced += self.book.by_slot(self.club).pop(order.slot, [])
        elif line.echo and order.slot in self.typed:
            return
        lines = self.lists[order.slot]
        for item in (*self.echoes.pop(order.slot, ()), order):
            if item.text in lines:
                continue
            if len(lines) >= MAX_LIST:
                raise OrderError(f"a plan holds at most {MAX_LIST} lines. Drop some.")
            self._place(item, [])
            lines.append(item.text)

    def _place(self, order: Order, replaced: list[Order]) -> None:
        book, result = self.book, self.result
        book.place(self.club, order, result)
        book.sent[self.club].add(order.slot)
        result.filled.update((order.slot, *order.claims))
        result.accepted.append(order.text)
        result.record.append(order.record or order.text)
        if not book.replaying:
            was = [book.format_order(self.club, old) for old in replaced if old.text != order.text]
            result.changes.append(
                book.format_order(self.club, order) + (f" (was {was[0]})" if was else "")
            )

    def _cancel(self, rest: str) -> None:
        if rest.upper() == "ALL":
            self.book.reset(self.club, self.result)
            self.claimed.clear()
            self.lists.clear()
            self.replaced.clear()
            self._cancelled("ALL", "your orders are back as they were at the start of the week")
            return
        parts = self.book.keywords.split(rest)
        if parts is None or parts[0] == "CANCEL":
            raise OrderError("say which order to withdraw, by its first words, or CANCEL ALL.")
        held = self.book.by_slot(self.club)
        slots = [slot for slot in self.book.slots_to_cancel(self.club, *parts) if slot in held]
        if not slots:
            raise OrderError("no such order is in force. The form shows those that are.")
        for slot in slots:
            if slot in held:
                was = "; ".join(self.book.format_order(self.club, order) for order in held[slot])
                self.book.withdraw(self.club, slot, self.result)
                self.claimed = {key: by for key, by in self.claimed.items() if by[1].slot != slot}
                self.lists.pop(slot, None)
                self._cancelled(slot, f"was {was}")

    def _cancelled(self, slot: str, remark: str) -> None:
        self.result.filled.add(slot)
        self.result.accepted.append(f"CANCEL {slot}")
        self.result.record.append(f"CANCEL {slot}")
        self.result.changes.append(f"CANCEL {slot} ({remark})")
