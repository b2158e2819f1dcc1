"""SPARF's order book: the orders in force at every club, and what they will do."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any

from gm.games.sparf.economy import facilities
from gm.games.sparf.economy.trade_rules import SparfTrades
from gm.games.sparf.engine.positions import FACES, POSITIONS
from gm.games.sparf.engine.record import Tag
from gm.games.sparf.orders import cancelling, draft_and_build
from gm.games.sparf.orders.deals import DealReader, bid_order
from gm.games.sparf.orders.draft_and_build import DRAFT_AND_BUILD, WORKS
from gm.games.sparf.orders.instructions import gather_instructions
from gm.games.sparf.orders.lineup import (
    Selection,
    close_up,
    fill_gaps,
    ins_and_outs,
    knock_ons,
    select,
)
from gm.games.sparf.orders.messages import prepare_message
from gm.games.sparf.orders.parse import (
    DEALS,
    KEYWORDS,
    LINEUP_AUTO,
    TRAIN_AUTO,
    TRAINING,
    Named,
    list_order,
    position_order,
    routine_orders,
)
from gm.games.sparf.orders.plan import PLAN_KEYWORDS
from gm.games.sparf.orders.tags import about_tags, format_tag, parse_tag
from gm.games.sparf.orders.training_groups import timetable
from gm.games.sparf.orders.warnings import about_deals, about_lineup, about_training, committed
from gm.games.sparf.orders.wear import offer_cycle
from gm.games.sparf.state import Instructions, SparfState
from gm.games.sparf.views import outlook
from gm.games.sparf.views.details import Lineup, MarketEntry, Outlook, Session
from gm.league import (
    Control,
    Dice,
    Line,
    Order,
    OrderError,
    Problem,
    SubmitResult,
    TradingBook,
    listing,
    players_in,
    remembered,
    wrap_order,
)

_SECTIONS = {"LINEUP": (*POSITIONS, "RESERVES"), "TRAIN": TRAINING}
"""The keywords of the orders that each AUTO hands back to the assistant."""
_RANKS = {
    word: n
    for n, word in enumerate(
        ("LINEUP", *POSITIONS, "RESERVES", "REST", "TAG", "TRAIN", "PLAN", *DEALS, *DRAFT_AND_BUILD)
    )
}
_LONGEST_ORDER = 4000
"""A full roster, by full names and numbers, fits with room to spare."""
_FILL = " AS FILL"
"""Marks a logged position as the assistant's doing, so that the log replays without it."""


def _form_order(order: Order) -> tuple[int, int, str]:
    keyword, _, subject = order.slot.partition(" ")
    if keyword in TRAINING:
        return (_RANKS["TRAIN"], int(subject or 0), keyword)
    return (_RANKS[keyword], 0, subject)


def _tell_effects(result: SubmitResult, named: Sequence[str], effects: Sequence[str]) -> None:
    """Say who else moved. Where several lines named players, that is no one line's doing."""
    if len(named) == 1:
        result.changes[result.accepted.index(named[0])] += f": {listing(effects)}"
    else:
        result.changes.append(f"With those changes, {listing(effects)}")


class SparfOrderBook(TradingBook[SparfState]):
    keywords = KEYWORDS
    trade_rules_type = SparfTrades

    def __init__(self, state: SparfState, control: Mapping[str, Control], dice: Dice) -> None:
        super().__init__(state, control, dice)
        self._readers: dict[str, DealReader] = {}
        self._shown_as: dict[tuple[str, str], str] = {}
        """Each club's orders as a form writes them, by their standard form."""
        self._taking_over = False

    def reader(self, club: str) -> DealReader:
        if club not in self._readers:
            self._readers[club] = DealReader(self.state, club)
        return self._readers[club]

    def own_standing(self, club: str) -> list[Order]:
        state = self.state
        return [
            *routine_orders(state.teams[club].routine),
            *(bid_order(lot.player.id, lot.tied_at) for lot in state.market if club in lot.run_off),
        ]

    def slots(self, club: str, *keywords: str) -> list[str]:
        return [slot for slot in self.by_slot(club) if slot.partition(" ")[0] in keywords]

    def values(self, club: str, *keywords: str) -> list[Any]:
        return [self.by_slot(club)[slot][0].value for slot in self.slots(club, *keywords)]

    def parse(self, club: str, keyword: str, rest: str) -> Order:
        if len(rest) > _LONGEST_ORDER:
            raise OrderError("that is longer than any order can be. Give each order its own line.")
        return super().parse(club, keyword, rest)

    def parse_own(self, club: str, keyword: str, rest: str) -> Order:
        reader = self.reader(club)
        if keyword == "TAG":
            return parse_tag(reader, rest, self.values(club, "TAG"))
        if keyword in DRAFT_AND_BUILD:
            return draft_and_build.parse(self.state, club, keyword, rest)
        if keyword == "CUT":
            return reader.cut(rest, self.values(club, "CUT"))
        return reader.parse(keyword, rest, logged=self.replaying)

    def own_slots_to_cancel(self, club: str, keyword: str, rest: str) -> list[str]:
        reader = self.reader(club)
        if keyword in FACES or keyword in ("RESERVES", "PLAN"):
            return [keyword]
        if keyword in PLAN_KEYWORDS:
            return cancelling.whole_plan(reader, keyword, rest, self.by_slot(club).get("PLAN", []))
        if rest.upper() == "AUTO":
            raise OrderError("send your own lines to take over, or CANCEL ALL to undo this week's.")
        if keyword == "LINEUP":
            return self.slots(club, *_SECTIONS[keyword])
        if keyword == "BID":
            return cancelling.bids_named(reader, rest, self.values(club, "BID"))
        if not rest:
            return self.slots(club, keyword)
        if keyword in DRAFT_AND_BUILD:
            return [draft_and_build.slot_named(keyword, rest)]
        return [f"{keyword} {cancelling.subject(reader, keyword, rest)}"]

    def format_order(self, club: str, order: Order) -> str:
        return self._shown_as.get((club, order.text)) or super().format_order(club, order)

    def format_own(self, club: str, order: Order) -> str:
        reader, value = self.reader(club), order.value
        shown = format_tag(reader, value) if isinstance(value, Tag) else reader.format_order(order)
        self._shown_as[club, order.text] = shown
        return shown

    def place(self, club: str, order: Order, result: SubmitResult) -> None:
        book, value = self.by_slot(club), order.value
        if order.slot in _SECTIONS:
            for slot in self.slots(club, *_SECTIONS[order.slot]):
                del book[slot]
            return
        if order.slot in FACES:
            self._taking_over = self._taking_over or book.keys().isdisjoint(POSITIONS)
            for slot in [slot for slot in book if slot in FACES and book[slot][0].value == value]:
                del book[slot]
        elif isinstance(value, Named):
            self._place_list(club, order, result)
        elif order.slot.startswith(WORKS):
            for keyword in WORKS:
                book.pop(f"{keyword} {value}", None)
        elif isinstance(value, Tag):
            for tag in self.values(club, "TAG"):
                if tag.ours == value.ours:
                    del book[f"TAG {tag.theirs}"]
        super().place(club, order, result)

    def _place_list(self, club: str, order: Order, result: SubmitResult) -> None:
        """Place a RESERVES or GROUP list. Joining a group takes a player out of his old one."""
        book, joining = self.by_slot(club), set(order.value.players)
        if gone := order.value.gone:
            remark = f"{listing(gone)} left the club; the rest of {order.slot} stands."
            result.warnings.append(remark)
            if self.replaying:
                self.lapsed[club].append(Problem(0, order.slot, remark))
        if order.slot == "RESERVES":
            return
        for slot in [slot for slot in book if slot.startswith("GROUP")]:
            group = book[slot][0].value.players
            both_the_others = not (group or joining)
            if both_the_others or not joining.isdisjoint(group):
                if staying := tuple(number for number in group if number not in joining):
                    book[slot] = [list_order(slot, Named(staying))]
                else:
                    del book[slot]

    def submit(self, club: str, lines: Sequence[Line]) -> SubmitResult:
        if self.replaying:
            return super().submit(club, lines)
        with self.unchanging():
            before, was, shown = self.instructions(club), self.selection(club), self._shown(club)
        self._taking_over = False
        lines = prepare_message(lines, self.reader(club), shown, self.by_slot(club))
        result = super().submit(club, lines)
        self._explain(club, result)
        if not self.state.options.pins:
            self._close_up_lineup(club, before.routine.lineup, result)
        with self.unchanging():
            if self.state.options.pins:
                self._explain_pins(club, before, was, result)
            offer_cycle(self.state, club, before.routine, self.instructions(club).routine, result)
        return result

    def replay(self, club: str, record: Sequence[str]) -> SubmitResult:
        """Replay logged lines. The assistant's fills give way to any order, even an earlier one."""
        result = super().replay(club, [line for line in record if not line.endswith(_FILL)])
        for line in record:
            if line.endswith(_FILL):
                position, number = line.removesuffix(_FILL).split()
                self._fill(club, position, int(number))
                result.record.append(line)
        return result

    def _fill(self, club: str, position: str, number: int) -> None:
        book, placed = self.by_slot(club), self.values(club, *POSITIONS)
        free = number in self.reader(club).own.names and number not in placed
        if placed and free and position not in book:
            book[position] = [position_order(position, number)]

    def give(self, club: str, lines: Iterable[str]) -> None:
        """A stand-in's orders. They meet the same validator, but need no tidying and no receipt."""
        result = SubmitResult()
        for line in lines:
            keyword, _, rest = line.partition(" ")
            try:
                order = self.parse(club, keyword, rest)
            except OrderError as error:
                self.lapsed[club].append(Problem(0, line, str(error)))
            else:
                self.place(club, order, result)
                self.sent[club].add(order.slot)

    def _explain(self, club: str, result: SubmitResult) -> None:
        orders = {order.text: order for order in super().orders(club)}
        for place, text in enumerate(result.accepted):
            if text not in orders:
                continue
            if text.startswith(DRAFT_AND_BUILD):
                explanation = draft_and_build.explanation(self.state, club, orders[text])
            else:
                explanation = self.reader(club).explanation(orders[text])
            if explanation:
                result.changes[place] += f" ({explanation})"

    def _explain_pins(
        self, club: str, before: Instructions, was: Selection, result: SubmitResult
    ) -> None:
        named = [text for text in result.accepted if text.partition(" ")[0] in FACES]
        pins = self.slots(club, *POSITIONS)
        if not (named and pins):
            return
        if effects := ins_and_outs(was.lineup, self.selection(club).lineup):
            _tell_effects(result, named, effects)
        if len(pins) == len(POSITIONS):
            result.changes.append("Every position is now pinned, until you send LINEUP AUTO")
        elif not before.routine.lineup:
            result.changes.append(
                f"Pinned: {listing(pins)}. The assistant keeps picking the rest, and "
                f"UNPIN {pins[0]} lifts a pin"
            )

    def _close_up_lineup(self, club: str, before: dict[str, int], result: SubmitResult) -> None:
        """Fill the holes that a message's moves left. A first move makes the whole lineup his."""
        ordered, players = self.instructions(club).routine.lineup, self.state.teams[club].players
        named = [text for text in result.accepted if text.partition(" ")[0] in FACES]
        if not (named and ordered):
            return
        if self._taking_over:
            rests = self.instructions(club).routine.rests
            picked = fill_gaps({}, [player for player in players if player.id not in rests])
            before = {place: player.id for place, player in picked.items()}
        elif "CANCEL ALL" in result.accepted:
            before = self.state.teams[club].routine.lineup
        kept = {place: n for place, n in before.items() if f"CANCEL {place}" not in result.accepted}
        fills = close_up(kept, ordered, players)
        for position, number in fills.items():
            self._fill(club, position, number)
            result.record.append(f"{position} {number}{_FILL}")
        if effects := knock_ons(kept, ordered | fills, fills, self.reader(club).own):
            _tell_effects(result, named, effects)
        if self._taking_over:
            result.changes.append("The lineup in the form is now yours, until you send LINEUP AUTO")

    @remembered
    def instructions(self, club: str) -> Instructions:
        return gather_instructions(self.by_slot(club), self.sent[club])

    @remembered
    def selection(self, club: str) -> Selection:
        routine = self.instructions(club).routine
        return select(self.state.teams[club].players, routine, self.state.options)

    def _shown(self, club: str) -> dict[str, int]:
        """The lineup of the form: the manager's, with the assistant's choice for any gap."""
        ordered = self.instructions(club).routine.lineup
        picked = {place: player.id for place, player in self.selection(club).lineup.items()}
        return picked | ordered

    def orders(self, club: str) -> list[Order]:
        orders = super().orders(club)
        if not self.slots(club, *POSITIONS):
            orders.append(LINEUP_AUTO)
        if not self.slots(club, *TRAINING):
            orders.append(TRAIN_AUTO)
        return sorted(orders, key=_form_order)

    def form(self, club: str) -> list[str]:
        shown = self._shown(club)
        orders = [position_order(place, shown[place]) for place in POSITIONS if place in shown]
        orders += [o for o in self.orders(club) if o.slot not in FACES and o is not LINEUP_AUTO]
        lines = [line for order in orders for line in wrap_order(self.format_order(club, order))]
        return lines + self.trade_form(club)

    @remembered
    def sessions(self, club: str) -> list[Session]:
        players, traded = self.state.teams[club].players, players_in(self.agreed(club))
        return timetable(
            players,
            self.instructions(club),
            self.state.coaches(club),
            traded,
            self.state.talents,
            keep_places=self.state.options.fair_trades,
        )

    @remembered
    def lineup_view(self, club: str) -> Lineup:
        routine = self.instructions(club).routine
        return outlook.lineup_view(self.state, club, self.selection(club), routine)

    @cached_property
    def lots(self) -> list[MarketEntry]:
        return outlook.market_list(self.state)

    def outlook(self, club: str) -> Outlook:
        state, orders = self.state, self.instructions(club)
        return Outlook(
            lineup=self.lineup_view(club),
            training=self.sessions(club),
            balance=state.teams[club].balance,
            committed=committed(club, orders, self.agreed(club))
            + facilities.cost_of(state, club, orders.builds),
            offers=self.offer_views(club),
            listed=self.trade_list(club),
        )

    def warnings(self, club: str) -> list[str]:
        """What is unwise, less the standing orders while a caretaker has set them aside."""
        state, orders = self.state, self.instructions(club)
        deals = list(about_deals(state, club, orders, self.agreed(club)))
        deals += self.trade_warnings(club, orders.cuts)
        deals += draft_and_build.warnings(state, club, orders)
        if self.control[club] == "caretaker" and not self.sent[club]:
            return deals
        selection = self.selection(club)
        return [
            *about_lineup(state, club, orders, selection),
            *about_tags(state, club, orders.routine.tags, selection),
            *about_training(state, club, orders, self.sessions(club)),
            *deals,
        ]

    def to_json(self, club: str) -> dict[str, Any]:
        return outlook.club_json(self.state, club)
