"""Replay's order book: each club's plan, what it will do, and what is unwise about it."""

import re
from collections.abc import Mapping
from typing import Any

import msgspec

from gm.games._basketball.stat_lines import POSITIONS
from gm.games.replay.economy.trade_rules import ReplayTrades
from gm.games.replay.engine import rotation
from gm.games.replay.engine.rotation import HALF, QUARTER
from gm.games.replay.engine.rules import BASIC_TACTICS
from gm.games.replay.engine.side import Player, Side
from gm.games.replay.orders.parse import (
    KEYWORDS,
    KINDS,
    Names,
    format_order,
    kind_of,
    lineup_order,
    plan_of,
    read_order,
)
from gm.games.replay.orders.plan import COMPUTER_TACTICS, NEVER, Plan
from gm.games.replay.state import ReplayState
from gm.games.replay.views.details import Outlook, Starter, facts, games_text
from gm.league import (
    Control,
    Dice,
    Order,
    OrderError,
    PlayerIndex,
    TradingBook,
    on_the_clock,
    surname,
    the,
)


def _rest_time(man: Player) -> str:
    if man.leaves_at >= NEVER:
        return "none"
    quarter, gone = divmod(man.leaves_at, QUARTER)
    return f"Q{quarter + 1} {on_the_clock(QUARTER - gone)}"


class ReplayOrderBook(TradingBook[ReplayState]):
    keywords = KEYWORDS
    trade_rules_type = ReplayTrades

    def __init__(self, state: ReplayState, control: Mapping[str, Control], dice: Dice) -> None:
        super().__init__(state, control, dice)
        self._names: dict[str, Names] = {}

    def names(self, club: str) -> Names:
        if club not in self._names:
            clubs = self.state.clubs
            rivals = {n: name for c in clubs if c != club for n, name in clubs[c].names.items()}
            lacks = f"{the(self.state.name(club))} have no"
            self._names[club] = Names(
                PlayerIndex(clubs[club].names, lacks), PlayerIndex(rivals, "no other club has")
            )
        return self._names[club]

    def read_plan(self, club: str, lines: list[str]) -> list[Order]:
        """Lines that are known to be sound, read as any manager's would be."""
        parts = (KEYWORDS.split(line) or ("", line) for line in lines)
        return [read_order(*part, self.names(club)) for part in parts if self._in_play(part[0])]

    def _in_play(self, keyword: str) -> bool:
        tactic = keyword in COMPUTER_TACTICS and keyword not in BASIC_TACTICS
        return self.state.options.rules == "advanced" or not tactic

    def own_standing(self, club: str) -> list[Order]:
        return self.read_plan(club, self.state.clubs[club].standing)

    def parse_own(self, club: str, keyword: str, rest: str) -> Order:
        """Read one line. A LINEUP that names only some positions leaves the others as they are."""
        if not self._in_play(keyword):
            raise OrderError(f"this league plays the Basic Game, which has no {keyword}.")
        order = read_order(keyword, rest, self.names(club))
        if keyword != "LINEUP" or not order.value:
            return order
        five = self.plan(club).lineup
        kept = {position: man for position, man in five.items() if man not in order.value.values()}
        return lineup_order(kept | order.value)

    def own_slots_to_cancel(self, club: str, keyword: str, rest: str) -> list[str]:
        slots = [slot for slot in self.by_slot(club) if slot.partition(" ")[0] == keyword]
        if not rest:
            return slots
        own = self.names(club).own
        if keyword == "SUB":
            starter = re.split(r"(?:^| )for ", rest, flags=re.IGNORECASE)[-1]
            return [f"SUB FOR {own.find(starter)}"]
        if keyword == "REST":
            who, *when = re.split(r" ([QH][1-4])\b", rest, maxsplit=1, flags=re.IGNORECASE)
            halves = [1 + (when[0].upper() not in ("Q1", "Q2", "H1"))] if when else [1, 2]
            return [f"REST {own.find(who)} H{half}" for half in halves]
        if len(self.by_slot(club).get(keyword, ())) > 1:
            raise OrderError(
                f"your {keyword} lines are one list. Send again those that you want to keep, "
                f"or withdraw them all with CANCEL {keyword}."
            )
        return slots

    def format_own(self, club: str, order: Order) -> str:
        return format_order(order, self.names(club))

    def orders(self, club: str) -> list[Order]:
        in_force = super().orders(club)
        return sorted(in_force, key=lambda order: (KINDS.index(kind_of(order)), order.slot))

    def plan(self, club: str) -> Plan:
        return plan_of(self.orders(club))

    def _side(self, club: str) -> Side:
        return Side(self.state.clubs[club].team(club, self.plan(club)), home=True)

    def warnings(self, club: str) -> list[str]:
        side, franchise = self._side(club), self.state.clubs[club]
        names = {number: surname(name) for number, name in franchise.names.items()}
        starters = [man.card.id for man in side.starters]
        said = [
            f"{names[named]} is out for {games_text(franchise.absent()[named])}"
            f"{'' if named in franchise.injured else ' to keep to his real playing time'}, "
            f"so {names[starters[at]]} starts at {POSITIONS[at]}."
            for at, named in side.plan.lineup.items()
            if named != starters[at]
        ]
        said += [
            f"{names[man.card.id]} is far from his position at {POSITIONS[man.position]}, "
            "and will defend with his B grades."
            for man in side.starters
            if man.stray
        ]
        for starter, subs in side.plan.subs.items():
            if starter not in starters and starter not in side.plan.lineup.values():
                said.append(f"{names[starter]} does not start, so nobody comes on for him.")
            said += [
                f"{names[sub]} starts, so he cannot come on for {names[starter]}."
                for sub in subs
                if sub in side.plan.lineup.values()
            ]
        return said + self._unreachable(club) + list(self.trade_warnings(club))

    def _unreachable(self, club: str) -> list[str]:
        """Warnings for lines that are never read, since one above them has no condition."""
        return [
            f'"{self.format_order(club, order)}" always applies, so the {slot} lines after '
            "it never do."
            for slot, lines in self.by_slot(club).items()
            if slot not in ("GUARD", "SAFE", "REBOUND")
            for order in lines[:-1]
            if order.text.endswith(("YES", "NO"))
        ]

    def outlook(self, club: str) -> Outlook:
        side = self._side(club)
        starters = [
            Starter(position, man.card.id, man.card.name, man.card.go_to, man.card.rest, [])
            for position, man in zip(POSITIONS, side.starters, strict=True)
        ]
        for now in (0, HALF):
            rotation.start_half(side, now)
            for starter, man in zip(starters, side.starters, strict=True):
                starter.rests_at.append(_rest_time(man))
        return Outlook(starters, self.offer_views(club), self.trade_list(club))

    def to_json(self, club: str) -> dict[str, Any]:
        franchise = self.state.clubs[club]
        absent = franchise.absent()
        players = [
            {"id": card.id, "name": card.name}
            | {label.lower().replace("-", "_"): value for label, value in facts(card).items()}
            | {"can_play": card.id not in absent, "injured_for": absent.get(card.id, 0)}
            for card in franchise.cards
        ]
        return {"team": msgspec.to_builtins(franchise.team_card), "players": players}
