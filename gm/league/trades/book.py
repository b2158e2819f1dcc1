"""The part of an order book that holds offers, their answers and the trade list.

A computer club answers at once. Its answer is logged with the message that it answers, as
`ACCEPT 5 AS 123 BY KOA`, so a replay decides nothing afresh, even if the club has changed hands.
"""

import re
from abc import abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any

from msgspec import structs

from gm.errors import OrderError
from gm.league.dice import Dice
from gm.league.orders.book import Control, Problem, SubmitResult, remembered
from gm.league.orders.lines import Line, wrap_order
from gm.league.orders.slots import Order, SlotOrderBook
from gm.league.text import The, money, the
from gm.league.trades import bargaining, lines, review, views
from gm.league.trades.lines import TRADE_KEYWORDS, TradeReader, answer_order, offer_order
from gm.league.trades.offers import Listed, Offer, T
from gm.league.trades.rules import TradeRules
from gm.league.trades.views import Event, OfferView
from gm.league.views import Table

BUSY = "they are busy with another deal"
_BY_COMPUTER = re.compile(r"((?:TRADE|ACCEPT|REJECT) .* AS \d+|CANCEL TRADE \S+) BY (\S+)")
_EVENTS: dict[bool | None, Event] = {True: "accepted", False: "rejected", None: "unanswered"}
_BUYERS_ASKED = 7


def _is_trade_slot(slot: str) -> bool:
    return slot.partition(" ")[0] in TRADE_KEYWORDS


class TradingBook(SlotOrderBook[T]):
    """An order book with trades. `orders` leaves them out, and `in_force` and `form` add them.

    It sees to every line that has one of the `TRADE_KEYWORDS`. For the game's own lines it calls
    the four abstract methods, which are those of a `SlotOrderBook` under other names.
    """

    trade_rules_type: Callable[[Any], TradeRules[Any]]
    """The game's `TradeRules`, which is made from a state."""

    def __init__(self, state: T, control: Mapping[str, Control], dice: Dice) -> None:
        super().__init__(state, control, dice)
        self.trade_rules = self.rules_of_trade()
        self.next_offer = state.next_offer
        self.computer_answers: set[int] = set()
        """The numbers of the offers that a computer manager has answered."""

    @abstractmethod
    def own_standing(self, club: str) -> list[Order]: ...

    @abstractmethod
    def parse_own(self, club: str, keyword: str, rest: str) -> Order: ...

    @abstractmethod
    def own_slots_to_cancel(self, club: str, keyword: str, rest: str) -> list[str]: ...

    @abstractmethod
    def format_own(self, club: str, order: Order) -> str: ...

    def rules_of_trade(self) -> TradeRules[T]:
        """The game's, for the state as it now stands."""
        return self.trade_rules_type(self.state)

    def trade_orders(self, club: str, *keywords: str) -> list[Order]:
        held = self.by_slot(club)
        keywords = keywords or TRADE_KEYWORDS
        slots = sorted([slot for slot in held if slot.startswith(keywords)])
        return [held[slot][0] for keyword in keywords for slot in slots if slot.startswith(keyword)]

    def offers_by(self, club: str) -> list[Offer]:
        return [order.value for order in self.trade_orders(club, "TRADE")]

    def offers_to(self, club: str) -> list[Offer]:
        if not self.trade_rules.allowed:
            return []
        slot, by_club = f"TRADE {club}", map(self.by_slot, self.state.competition.codes)
        return [slots[slot][0].value for slots in by_club if slot in slots]

    @remembered
    def listed_by(self, club: str) -> list[Listed]:
        return [order.value for order in self.trade_orders(club, "LIST")]

    def answer_to(self, offer: Offer) -> bool | None:
        held = self.by_slot(offer.to)
        if f"ACCEPT {offer.number}" in held:
            return True
        return False if f"REJECT {offer.number}" in held else None

    @remembered
    def agreed(self, club: str) -> list[Offer]:
        """The club's trades to which both sides have given their word."""
        offers = [*self.offers_by(club), *self.offers_to(club)]
        held = [offer for offer in self.state.held if club in (offer.club, offer.to)]
        return held + [offer for offer in offers if self.answer_to(offer)]

    def between_managers(self, offer: Offer) -> bool:
        """Whether neither club's word is a computer manager's, who gives no gifts."""
        return not (offer.by_computer or offer.number in self.computer_answers)

    def standing(self, club: str) -> list[Order]:
        return [
            *self.own_standing(club),
            *(offer_order(offer) for offer in self.state.offers if offer.club == club),
            *(lines.listing_order(one) for one in self.state.listed if one.club == club),
        ]

    def parse(self, club: str, keyword: str, rest: str) -> Order:
        if keyword not in TRADE_KEYWORDS:
            return self.parse_own(club, keyword, rest)
        return self._read(club, keyword, rest, logged=self.replaying)

    def _read(self, club: str, keyword: str, rest: str, *, logged: bool) -> Order:
        reader = TradeReader(self.trade_rules, club)
        if keyword == "LIST":
            return lines.listing_order(reader.listed(rest, self.listed_by(club)))
        if keyword == "TRADE":
            terms, number = lines.split_logged(rest, logged=logged)
            return self._numbered(reader.offer(terms), number or 0)
        offer = reader.offer_named(rest, self.offers_to(club), logged=logged)
        if keyword == "ACCEPT":
            reader.check_possible(offer)
        return answer_order(keyword, offer)

    def _numbered(self, offer: Offer, logged: int = 0) -> Order:
        """Number an offer: the same terms keep theirs, and new terms get one never used."""
        for standing in self.offers_by(offer.club):
            if standing.legs == offer.legs:
                return offer_order(standing)
        return offer_order(structs.replace(offer, number=max(logged, self.next_offer)))

    def slots_to_cancel(self, club: str, keyword: str, rest: str) -> list[str]:
        if keyword not in TRADE_KEYWORDS:
            return self.own_slots_to_cancel(club, keyword, rest)
        reader, number = TradeReader(self.trade_rules, club), rest.lstrip("#")
        if not rest:
            return [order.slot for order in self.trade_orders(club, keyword)]
        if keyword == "LIST":
            return [f"LIST {reader.player_and_price(rest)[0]}"]
        if keyword != "TRADE":
            return [f"{keyword} {number}"]
        numbered = {str(offer.number): offer.to for offer in self.offers_by(club)}
        return [f"TRADE {numbered.get(number) or reader.partner(rest)}"]

    def format_order(self, club: str, order: Order) -> str:
        if not _is_trade_slot(order.slot):
            return self.format_own(club, order)
        own, value = self.trade_rules.index(club), order.value

        def name(number: int) -> str:
            return own.short(number) if number in own.names else str(number)

        if isinstance(value, Listed):
            price = f" {lines.short_sum(value.price)}" if value.price else ""
            return f"LIST {name(value.player)}{price}"
        if order.slot.startswith("TRADE"):
            return lines.offer_line(value, name, lines.short_sum)
        return order.text

    def orders(self, club: str) -> list[Order]:
        return [order for order in super().orders(club) if not _is_trade_slot(order.slot)]

    def in_force(self, club: str) -> list[str]:
        return super().in_force(club) + [order.text for order in self.trade_orders(club)]

    def form(self, club: str) -> list[str]:
        return super().form(club) + self.trade_form(club)

    def trade_form(self, club: str) -> list[str]:
        written = (self.format_order(club, order) for order in self.trade_orders(club))
        return [line for text in written for line in wrap_order(text)]

    def place(self, club: str, order: Order, result: SubmitResult) -> None:
        if isinstance(offer := order.value, Offer):
            self.next_offer = max(self.next_offer, offer.number + 1)
            if club == offer.to:
                self.by_slot(club).pop(f"ACCEPT {offer.number}", None)
                self.by_slot(club).pop(f"REJECT {offer.number}", None)
                self.computer_answers.discard(offer.number)
        super().place(club, order, result)

    def submit(self, club: str, lines: Sequence[Line]) -> SubmitResult:
        before = self.trade_orders(club)
        result = super().submit(club, lines)
        if self.replaying:
            # What the log adds to a line means nothing to its manager.
            result.problems = [
                structs.replace(one, text=one.text.partition(" AS ")[0]) for one in result.problems
            ]
        self._tell_partners(club, before, result)
        if not self.replaying:
            for order in self.trade_orders(club):
                if order.text in result.accepted:
                    remark = self._follow_up(club, order, result, fresh=order not in before)
                    result.changes[result.accepted.index(order.text)] += remark
        return result

    def replay(self, club: str, record: Sequence[str]) -> SubmitResult:
        result = super().replay(club, [one for one in record if not _BY_COMPUTER.fullmatch(one)])
        for match in filter(None, map(_BY_COMPUTER.fullmatch, record)):
            line, computer = match.groups()
            keyword, _, rest = line.partition(" ")
            # An undo or a correction may have removed the offer. Its own club is told of that.
            with suppress(OrderError):
                if computer in self.control and keyword == "CANCEL":
                    self._withdraw_offer(computer, rest, result)
                elif computer in self.control:
                    self.act(computer, self._read(computer, keyword, rest, logged=True), result)
        return result

    def act(self, computer: str, order: Order, result: SubmitResult) -> None:
        """Place a computer club's offer or answer, and log it with the message that led to it."""
        before, offer = self.trade_orders(computer), order.value
        if computer == offer.club:
            order = offer_order(structs.replace(offer, by_computer=True))
        self.place(computer, order, result)
        if computer == offer.to:
            self.computer_answers.add(offer.number)
        result.record.append(f"{order.record} BY {computer}")
        self._tell_partners(computer, before, SubmitResult())  # The receipt is the notice.

    def propose(self, offer: Offer, result: SubmitResult) -> Offer:
        """Make a computer club's offer, and give it back with its number."""
        self.act(offer.club, self._numbered(offer), result)
        proposed: Offer = self.by_slot(offer.club)[f"TRADE {offer.to}"][0].value
        return proposed

    def _withdraw_offer(self, computer: str, slot: str, result: SubmitResult) -> None:
        before = self.trade_orders(computer)
        self.by_slot(computer).pop(slot, None)
        result.record.append(f"CANCEL {slot} BY {computer}")
        self._tell_partners(computer, before, result)

    def is_busy(self, computer: str) -> bool:
        """A computer club makes one trade at a time, as each is weighed against its squad now."""
        return any(
            offer.by_computer or offer.to == computer or offer in self.state.held
            for offer in self.agreed(computer)
        )

    def _settle_on(self, computer: str, agreed: Offer, result: SubmitResult) -> None:
        for offer in self.offers_by(computer):
            if offer.by_computer and offer.number != agreed.number:
                self._withdraw_offer(computer, f"TRADE {offer.to}", result)

    def answer_as_computer(self, offer: Offer, result: SubmitResult) -> str | None:
        """Accept or reject an offer for the club that it was made to. Gives any objection."""
        reason = bargaining.objection(self.trade_rules, offer.leg(offer.to))
        if not reason and self.is_busy(offer.to):
            reason = BUSY
        self.act(offer.to, answer_order("REJECT" if reason else "ACCEPT", offer), result)
        if not reason:
            self._settle_on(offer.to, offer, result)
        return reason

    def free_computers(self) -> list[str]:
        """The computer clubs that could make a trade this week."""
        return [c for c, by in self.control.items() if by == "computer" and not self.is_busy(c)]

    def _follow_up(self, club: str, order: Order, result: SubmitResult, *, fresh: bool) -> str:
        """Let computer clubs respond to an order. Gives what the receipt adds to its line."""
        rules, value = self.trade_rules, order.value
        if isinstance(value, Listed):
            price = f", at {money(value.price)}" if value.price else ""
            said = f" ({rules.label(club, value.player)} is up for offers{price})"
            return said + self._bid_for(value, result) if fresh else said
        said = f" (offer {value.number}: {rules.in_words(value).removesuffix('.')})"
        if value.by_computer and self.answer_to(value):
            self._settle_on(value.club, value, result)
        waiting = value.club == club and self.answer_to(value) is None
        if waiting and rules.live and self.control[value.to] == "computer":
            return said + self._respond(value, result)
        return said

    def _respond(self, offer: Offer, result: SubmitResult) -> str:
        they = The(self.state.name(offer.to))
        reason = self.answer_as_computer(offer, result)
        if reason is None:
            return f". {they} accept"
        said = f". {they} reject it, as {reason}"
        if self.is_busy(offer.to):
            return said
        if counter := bargaining.counter_offer(self.trade_rules, offer):
            number = self.propose(counter, result).number
            return f'{said}. They counter with offer {number}, which "ACCEPT {number}" takes'
        return said

    def _bid_for(self, listed: Listed, result: SubmitResult) -> str:
        talking = {listed.club, *(offer.club for offer in self.offers_to(listed.club))}
        buyers = [club for club in self.free_computers() if club not in talking]
        asked = self.dice.stream("buyers", listed.player).shuffled(buyers)[:_BUYERS_ASKED]
        if offer := bargaining.offer_for(self.trade_rules, listed, asked):
            number, they = self.propose(offer, result).number, The(self.state.name(offer.club))
            return f'. {they} make offer {number} for him, which "ACCEPT {number}" takes'
        return ". No computer club bids for him this week" if buyers else ""

    def _tell_partners(self, club: str, before: Sequence[Order], result: SubmitResult) -> None:
        """Write to each club whose trade has just changed. A dead offer loses its answer."""
        if self.trade_orders(club) == before:
            return
        rules, now = self.trade_rules, self.offers_by(club)
        earlier = [order.value for order in before if order.slot.startswith("TRADE")]
        for offer in earlier:
            if all(offer.number != new.number for new in now):
                answers = self.by_slot(offer.to)
                answers.pop(f"REJECT {offer.number}", None)
                accepted = answers.pop(f"ACCEPT {offer.number}", None)
                if accepted:
                    cause = f"{the(self.state.name(club))} withdrew the offer."
                    self.lapsed[offer.to].append(Problem(0, accepted[0].text, cause))
                if accepted or all(new.to != offer.to for new in now):
                    result.notices.append(views.notice(rules, offer, offer.to, "withdrawn"))
        for offer in now:
            if offer not in earlier:
                result.notices.append(views.notice(rules, offer, offer.to, "offered"))
        slots = {order.slot for order in before}
        for offer in self.offers_to(club):
            answer = self.answer_to(offer)
            was = {f"ACCEPT {offer.number}": True, f"REJECT {offer.number}": False}
            if answer != next((was[slot] for slot in was if slot in slots), None):
                note = self._caution(offer)
                result.notices.append(views.notice(rules, offer, offer.club, _EVENTS[answer], note))

    def _caution(self, offer: Offer) -> str:
        """Said only once both have agreed, or it would give away the worth of unseen players."""
        agreed = self.answer_to(offer) and self.between_managers(offer)
        if agreed and (club := review.favoured(self.trade_rules, offer)):
            return (
                f"It plainly favours {the(self.state.name(club))}, alone or with their earlier "
                "trades, so after the deadline it will wait for the game master's approval."
            )
        return ""

    def trade_warnings(self, club: str, cuts: Iterable[int] = ()) -> Iterator[str]:
        """Of the club's trades that it cannot pay for, and players whom it has promised twice."""
        rules, promised = self.trade_rules, dict.fromkeys(cuts, "cut")
        for offer in dict.fromkeys((*self.agreed(club), *self.offers_by(club))):
            leg = offer.leg(club)
            if not rules.can_pay(leg):
                yield (
                    f"You cannot pay for trade {offer.number} and its fee, "
                    "so it would fall through."
                )
            for number in leg.out.players:
                if number in promised:
                    both = f"in trade {offer.number} and also {promised[number]}"
                    yield f"{rules.label(club, number)} is {both}. Only one of those can happen."
                promised[number] = f"in trade {offer.number}"

    def offer_views(self, club: str) -> list[OfferView]:
        """The club's held trades, then its offers, then those made to it."""
        rules = self.trade_rules
        return views.held_views(rules, club) + [
            views.offer_view(rules, one, club, _EVENTS[self.answer_to(one)], self._caution(one))
            for one in (*self.offers_by(club), *self.offers_to(club))
        ]

    def trade_list(self, club: str) -> Table | None:
        """The players whom other clubs have put up for offers."""
        if not self.trade_rules.live:
            return None
        listed = [one for code in self.control if code != club for one in self.listed_by(code)]
        return views.list_table(self.trade_rules, listed)
