"""The lines that deal in players: bids, farm signings and cuts."""

import re
from collections.abc import Sequence
from functools import cached_property

from gm.games.sparf.economy.market import STEP
from gm.games.sparf.orders.parse import Named, TeamReader
from gm.games.sparf.season.journal import label, weeks
from gm.games.sparf.state import Listing
from gm.games.sparf.views import rivals
from gm.league import (
    Order,
    OrderError,
    PlayerIndex,
    dollars,
    listing,
    money,
    players_in,
    short_sum,
    surname,
    the,
)

_SUM = r"\$? ?\d[\d,. ]{0,16}[km]?"
_BID = re.compile(rf"(.{{1,80}}?)(?: for | at | - | ?[,:=] ?| )({_SUM})", re.I | re.A)
_BID_NAME_AND_NUMBER = re.compile(
    rf"([^\d$]{{1,60}} #?\d{{3,9}})(?: for | at | - | ?[:=] ?|,? )(?!000\b)({_SUM})", re.I | re.A
)
_BID_SUM_FIRST = re.compile(r"(\$ ?[\d,.]{1,16} ?[km]?|[\d.]{1,9} ?[km]) (?:for |on )?(.+)", re.I)


def bid_order(number: int, amount: int) -> Order:
    return Order(f"BID {number}", f"BID {number} {amount}", (number, amount))


class DealReader(TeamReader):
    """Reads all of one club's lines. What it refuses never depends on another club's secrets."""

    @cached_property
    def market(self) -> PlayerIndex:
        names = {lot.player.id: lot.player.name for lot in self.state.market}
        return PlayerIndex(names, "this week's market list has no")

    @cached_property
    def farm(self) -> PlayerIndex:
        names = {player.id: player.name for player in self.state.teams[self.club].farm}
        return PlayerIndex(names, "your farm club is offering no")

    @cached_property
    def opponents(self) -> PlayerIndex | None:
        opponent = rivals.opponent_of(self.state, self.club)
        return rivals.roster(self.state, opponent) if opponent else None

    def lot(self, number: int) -> Listing:
        return next(lot for lot in self.state.market if lot.player.id == number)

    def _bid_parts(self, rest: str) -> tuple[str, str]:
        """A bid's player and sum. In `Grech 217 100k` the number is the player's."""
        if match := _BID_SUM_FIRST.fullmatch(rest):
            return match[2], match[1]
        if match := _BID_NAME_AND_NUMBER.fullmatch(rest) or _BID.fullmatch(rest):
            return match[1], match[2]
        raise OrderError("give the player, then the most that you will pay: BID 412 55k.")

    def _parse(self, keyword: str, rest: str, logged: bool) -> Order:
        if keyword == "BID":
            return self._bid(rest)
        return self._signing(rest) if keyword == "FARM" else super()._parse(keyword, rest, logged)

    def _bid(self, rest: str) -> Order:
        name, figure = self._bid_parts(rest)
        lot, amount = self.lot(self.market.find(name)), dollars(figure)
        player = lot.player
        if wait := self.state.weeks_barred(player.id, self.club):
            raise OrderError(
                f"{label(player)} left you too recently. You may have him back in {weeks(wait)}."
            )
        if lot.run_off and self.club not in lot.run_off:
            tied = listing([the(self.state.name(club)) for club in lot.run_off])
            raise OrderError(f"only {tied} may bid in the run-off for {label(player)}.")
        if amount % STEP:
            raise OrderError(f"bids are in whole thousands. Try {amount // STEP + 1}k.")
        if amount < lot.floor:
            least = "the run-off starts from" if lot.run_off else f"{label(player)} is asking"
            raise OrderError(f"{least} {money(lot.floor)}. Bid at least that.")
        return bid_order(player.id, amount)

    def bid_named(self, rest: str) -> int:
        """The player of `CANCEL BID 412`, with or without the sum."""
        try:
            return self.market.find(rest)
        except OrderError:
            if not _BID.fullmatch(rest):
                raise
            return self.market.find(self._bid_parts(rest)[0])

    def _signing(self, rest: str) -> Order:
        number = self.farm.find(rest)
        return Order(f"FARM {number}", f"FARM {number}", number)

    def cut(self, rest: str, already_cut: Sequence[int]) -> Order:
        number = self.own.find(rest)
        if number in players_in(self.state.held):
            raise OrderError(f"{self.own.label(number)} is in a trade that is already agreed.")
        least = self.state.options.min_roster
        if self.state.teams[self.club].size - len({*already_cut, number}) < least:
            raise OrderError(
                f"no cut may leave you with under {least} players. Sign another first; "
                "cuts come before the same week's signings."
            )
        return Order(f"CUT {number}", f"CUT {number}", number)

    def format_order(self, order: Order) -> str:
        keyword, value = order.slot.partition(" ")[0], order.value
        if keyword == "BID":
            return f"BID {value[0]} {short_sum(value[1])}"
        if keyword == "CUT":
            return f"CUT {self.own.short(value)}"
        return order.text if keyword == "FARM" else super().format_order(order)

    def explanation(self, order: Order) -> str:
        """What a receipt adds to a line that does not speak for itself."""
        keyword, value = order.slot.partition(" ")[0], order.value
        if keyword == "BID":
            return f"up to {money(value[1])} for {self.market.names[value[0]]}"
        if keyword == "FARM":
            return surname(self.farm.names[value])
        if keyword == "PLAN" and value.verb != "STYLE" and not value.condition.tests:
            return "a match plan with no IF, so it is done at the first bounce of every match"
        named = value.players if isinstance(value, Named) else ()
        if isinstance(value, int):
            named = (value,)
        by_number = [number for number in named if self.own.short(number).isdigit()]
        return ", ".join(f"{number} is {self.own.names[number]}" for number in by_number)
