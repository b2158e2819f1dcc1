"""Showdown's order book: the orders in force at every club, and what they will do."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any

from gm.games._basketball.fives import SPELLINGS
from gm.games.showdown.economy.trade_rules import ShowdownTrades
from gm.games.showdown.orders.parse import (
    KEYWORDS,
    LISTS,
    SEQUENCE,
    SIXTH_SPELLINGS,
    OrderReader,
    order_of,
)
from gm.games.showdown.orders.plan import PERIODS, Auto, Instruction, Plan, Players, Sign
from gm.games.showdown.orders.rotation import Lineup, Rotation
from gm.games.showdown.players.cards import Card
from gm.games.showdown.players.roster import fault, payroll
from gm.games.showdown.state import ShowdownState
from gm.games.showdown.views import details
from gm.league import (
    ALWAYS,
    Control,
    Dice,
    Keywords,
    Line,
    Order,
    OrderError,
    SubmitResult,
    TradingBook,
    join_wrapped,
    list_items,
)

_PLACES = Keywords(SPELLINGS | SIXTH_SPELLINGS)
_KEEP = Keywords({"KEEP": "PROTECT"})


class ShowdownOrderBook(TradingBook[ShowdownState]):
    keywords = KEYWORDS
    trade_rules_type = ShowdownTrades

    def __init__(self, state: ShowdownState, control: Mapping[str, Control], dice: Dice) -> None:
        super().__init__(state, control, dice)
        self._readers: dict[str, OrderReader] = {}
        self._cuts_below: list[int] = []
        """Those cut anywhere in the message being read, who make room for its signings."""
        self._named_above: list[str] = []
        """The slots that it has filled so far, which a LINEUP AUTO left on the form must spare."""

    def reader(self, club: str) -> OrderReader:
        if club not in self._readers:
            self._readers[club] = OrderReader(self.state, club)
        return self._readers[club]

    def plan(self, club: str) -> Plan:
        return Plan(order.value for order in self.orders(club))

    def own_standing(self, club: str) -> list[Order]:
        lines = (text.partition(" ") for text in self.state.clubs[club].standing)
        return [self.parse(club, keyword, rest) for keyword, _, rest in lines]

    def orders(self, club: str) -> list[Order]:
        return sorted(super().orders(club), key=lambda order: SEQUENCE.index(order.slot.split()[0]))

    def format_own(self, club: str, order: Order) -> str:
        instruction: Instruction = order.value
        reader, leaguewide = self.reader(club), order.slot == "DRAFT"
        return instruction.words(lambda number: reader.name(number, leaguewide=leaguewide))

    def form(self, club: str) -> list[str]:
        """The form's lines, headed by LINEUP AUTO when no five is named."""
        named = any(period in self.by_slot(club) for period in PERIODS)
        return ([] if named else [Auto().words(str)]) + super().form(club)

    def submit(self, club: str, lines: Sequence[Line]) -> SubmitResult:
        strays = SubmitResult()
        whole = list(self._regrouped(club, join_wrapped(lines, KEYWORDS), strays))
        self._cuts_below = self._cuts_in(club, whole)
        result = super().submit(club, whole)
        self._cuts_below, self._named_above = [], []
        result.read |= strays.read
        result.problems = sorted(
            result.problems + strays.problems, key=lambda problem: problem.line
        )
        return result

    def _regrouped(self, club: str, lines: list[Line], strays: SubmitResult) -> Iterator[Line]:
        """One order a line: a five typed down the page is joined, and a list of cuts is split."""
        five: Line | None = None
        for line in lines:
            place = self._names_own(club, _PLACES, line)
            if place and five:
                strays.read.add(line.number)
                five = five.continued_by(line)
                continue
            if five:
                yield five
            keyword, rest = KEYWORDS.split(line.text) or ("", "")
            five = line if keyword in (*PERIODS, "LINEUP") and rest.upper() != "AUTO" else None
            if place and not line.echo:
                strays.reject(line, f'say which quarter, as in "Q1 {line.text[:40]}".')
            elif keyword == "CUT":
                yield from (line.saying(f"CUT {n}") for n in list_items(rest) or [""])
            elif self._names_own(club, _KEEP, line):
                yield line.saying(f"PROTECT{line.text[len('KEEP') :]}")
            elif not five:
                yield line
        if five:
            yield five

    def _names_own(self, club: str, words: Keywords, line: Line) -> bool:
        """Whether a line is one of these words and then a player of the club, rather than prose."""
        parts = words.split(line.text)
        if parts is None:
            return False
        first = (list_items(parts[1]) or [""])[0].split()
        for length in (1, 2, 3):
            with suppress(OrderError):
                self.reader(club).own.find(" ".join(first[:length]))
                return True
        return False

    def _cuts_in(self, club: str, lines: Iterable[Line]) -> list[int]:
        cuts: list[int] = []
        for line in lines:
            if line.text.startswith("CUT ") and not line.echo:
                with suppress(OrderError):
                    number = self.reader(club).own.find(line.text.removeprefix("CUT "))
                    if not fault(self._without(club, [*cuts, number]), self.state.options):
                        cuts.append(number)
        return cuts

    def _without(self, club: str, going: Iterable[int]) -> list[Card]:
        """The roster after the cuts in force, and these."""
        gone = [*going, *self.plan(club).cuts]
        return [card for card in self.state.roster(club) if card.id not in gone]

    def parse_own(self, club: str, keyword: str, rest: str) -> Order:
        instruction = self.reader(club).read(keyword, rest)
        if isinstance(instruction, Sign) and not self.replaying:
            if why := self._signing_fault(club, instruction):
                raise OrderError(
                    f"that would leave {why}. Name enough players to make room, as in "
                    f"SIGN {instruction.player} CUT {self._spare_man(club, instruction)}."
                )
        elif isinstance(instruction, Players) and keyword == "CUT":
            self._check_cut(club, instruction.players[0])
        return order_of(instruction)

    def _signing_fault(self, club: str, sign: Sign) -> str | None:
        roster = self._without(club, (*sign.cuts, *self._cuts_below))
        return fault([*roster, self.state.cards[sign.player]], self.state.options)

    def _spare_man(self, club: str, sign: Sign) -> str:
        """The cheapest cut, or pair of cuts, that would make room."""
        own = sorted(self.state.roster(club), key=lambda card: card.cost)
        single = [(card.id,) for card in own]
        pairs = [(a.id, b.id) for n, b in enumerate(own) for a in own[:n]]
        fits = (
            cuts
            for cuts in single + pairs
            if not self._signing_fault(club, Sign(sign.player, cuts))
        )
        return ", ".join(map(self.reader(club).name, next(fits, single[-1])))

    def _check_cut(self, club: str, player: int) -> None:
        if why := fault(self._without(club, [player]), self.state.options):
            raise OrderError(
                f"that would leave {why}. To replace him, write the two on one line: "
                f"SIGN a free agent's number CUT {self.reader(club).name(player)}."
            )

    def place(self, club: str, order: Order, result: SubmitResult) -> None:
        if isinstance(order.value, Auto):
            for period in PERIODS:
                if period not in self._named_above:
                    self.by_slot(club).pop(period, None)
        else:
            self._named_above.append(order.slot)
            super().place(club, order, result)

    def own_slots_to_cancel(self, club: str, keyword: str, rest: str) -> list[str]:
        if keyword == "LINEUP":
            return list(PERIODS)
        if keyword in LISTS and rest:
            raise OrderError(
                f"the {keyword} lines are one list. Send those that you still want, "
                f"or withdraw them all with CANCEL {keyword}."
            )
        if keyword not in ("SIGN", "CUT"):
            return [keyword]
        if not rest:
            return [slot for slot in self.by_slot(club) if slot.startswith(keyword)]
        instruction = self.reader(club).read(keyword, rest)
        return [order_of(instruction).slot]

    def rotation(self, club: str) -> list[Lineup]:
        """How the next game would start, before any condition is met."""
        plan = self.plan(club)
        roster = self.state.available(club)
        always = dict.fromkeys(line.player for line in plan.benches if line.when == ALWAYS)
        benched = [number for number in always if any(card.id == number for card in roster)]
        return Rotation(roster, plan, self.state.options, benched=benched).planned()

    def warnings(self, club: str) -> list[str]:
        plan, lineups = self.plan(club), self.rotation(club)
        found = [f"In Q{one.period}, {repair}" for one in lineups for repair in one.repairs]
        found += details.tired_starts(lineups, self.state.options)
        if resting := [card.name for card in self.state.resting(club)]:
            found.append(
                f"Resting for the next game, to keep to real playing time: {', '.join(resting)}."
            )
        if 0 < len(plan.protected) < self.state.options.keepers:
            found.append(
                f"You protect only {len(plan.protected)} of the {self.state.options.keepers} "
                "allowed. Everyone else goes into the draft."
            )
        for sign in plan.signs:
            if why := self._signing_fault(club, sign):
                name = self.state.cards[sign.player].name
                found.append(f"Your claim for {name} will fail: it would leave {why}.")
        return found + list(self.trade_warnings(club, plan.cuts))

    def outlook(self, club: str) -> details.Outlook:
        outlook = details.outlook(self.state, club, self.plan(club), self.rotation(club))
        outlook.offers, outlook.listed = self.offer_views(club), self.trade_list(club)
        return outlook

    def to_json(self, club: str) -> dict[str, Any]:
        roster, cap = self.state.roster(club), self.state.options.cap
        return {
            "balance": cap - payroll(roster),
            "payroll": payroll(roster),
            "cap": cap,
            "players": [details.card_json(card) for card in roster],
        }
