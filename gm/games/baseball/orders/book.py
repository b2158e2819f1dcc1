"""Baseball's order book: each club's plan, what it will do, and what is unwise about it."""

from collections.abc import Iterator, Mapping
from typing import Any

from msgspec import structs

from gm.games.baseball import ai
from gm.games.baseball.economy.trade_rules import BaseballTrades
from gm.games.baseball.engine.chances import steal_chance
from gm.games.baseball.engine.diamond import Side
from gm.games.baseball.engine.playing_time import coming_games
from gm.games.baseball.orders.parse import (
    KEYWORDS,
    POLICIES,
    SELECTIONS,
    Names,
    format_order,
    plan_of,
    read_order,
    read_plan,
)
from gm.games.baseball.orders.plan import ANY, NEVER, SECOND, THIRD, Plan, Rule, complete_plan
from gm.games.baseball.players.cards import Batter, Pitcher, ways
from gm.games.baseball.state import BaseballState
from gm.games.baseball.views.details import Hitter, Outlook, lineup_changes
from gm.league import (
    Control,
    Dice,
    Order,
    OrderError,
    PlayerIndex,
    TradingBook,
    signed,
    surname,
    the,
)

SHORT_START = 12
"""A starter with less stamina than this is worth a warning."""


def _shadows(earlier: Rule, later: Rule, keyword: str) -> bool:
    """Whether the earlier line matches whenever the later one would."""
    on_third = keyword == "HOLD" and later.base == THIRD
    bases = earlier.base == later.base or not (earlier.base or on_third)
    return (
        bases
        and earlier.who in (ANY, later.who)
        and set(earlier.when.tests) <= set(later.when.tests)
    )


def _exceptions(plan: Plan) -> Iterator[str]:
    """Warnings for lists of nothing but exceptions, which rule out more than they seem to."""
    for keyword, effect, example in (
        ("STEAL", "nobody will steal", "STEAL any MIN 15"),
        ("HOLD", "nobody will be held", "HOLD starred"),
    ):
        rules = plan.rules.get(keyword, [])
        refusals = all(rule.least == NEVER or not rule.yes for rule in rules)
        blanket = any(not (rule.who or rule.base or rule.when.tests) for rule in rules)
        if rules and refusals and not blanket:
            yield (
                f"Your {keyword} lines only say when not to, so {effect} at all. Send them again "
                f'with a line such as "{example}" below.'
            )


class BaseballOrderBook(TradingBook[BaseballState]):
    keywords = KEYWORDS
    trade_rules_type = BaseballTrades

    def __init__(self, state: BaseballState, control: Mapping[str, Control], dice: Dice) -> None:
        super().__init__(state, control, dice)
        self._names: dict[str, Names] = {}

    def names(self, club: str) -> Names:
        if club not in self._names:
            squad = self.state.clubs[club].squad
            others = (other for code, other in self.state.clubs.items() if code != club)
            rivals = {card.id: card.name for other in others for card in other.squad.batters}
            own = PlayerIndex(squad.names, f"{the(self.state.name(club))} have no")
            self._names[club] = Names(squad, own, PlayerIndex(rivals, "no other club has a batter"))
        return self._names[club]

    def own_standing(self, club: str) -> list[Order]:
        return read_plan(self.state.clubs[club].standing, self.names(club))

    def parse_own(self, club: str, keyword: str, rest: str) -> Order:
        return read_order(keyword, rest, self.names(club))

    def own_slots_to_cancel(self, club: str, keyword: str, rest: str) -> list[str]:
        if rest and keyword in POLICIES and keyword in self.by_slot(club):
            raise OrderError(
                f"your {keyword} lines are one list. Send again those that you want to keep, "
                f'or withdraw them all with "CANCEL {keyword}" alone.'
            )
        return [keyword]

    def format_own(self, club: str, order: Order) -> str:
        return format_order(order.slot, order.value, self.names(club).short)

    def orders(self, club: str) -> list[Order]:
        book = self.by_slot(club)
        return [order for slot in (*SELECTIONS, *POLICIES) for order in book.get(slot, ())]

    def plan(self, club: str) -> Plan:
        return complete_plan(plan_of(self.orders(club)), self.state.clubs[club].squad)

    def advice(self, club: str) -> list[Order]:
        """The computer's orders, which go through the same reader as a manager's."""
        rivals = self.state.opponents(club)
        lines = ai.advice(self.state.clubs[club].squad, rivals.likely_batters() if rivals else [])
        return read_plan(lines, self.names(club))

    def warnings(self, club: str) -> list[str]:
        plan = self.plan(club)
        return [
            *self._misplaced(club, plan),
            *self._idle_lines(club, plan),
            *_exceptions(plan),
            *self.trade_warnings(club),
        ]

    def _misplaced(self, club: str, plan: Plan) -> Iterator[str]:
        squad = self.state.clubs[club].squad
        for number, position in plan.lineup:
            if not (batter := squad.batter(number)).plays(position):
                yield f"{surname(batter.name)} is out of position at {position}, which costs runs."
        for number in plan.rotation:
            if (pitcher := squad.pitcher(number)).stamina < SHORT_START:
                yield f"{surname(pitcher.name)} starts, but tires after {pitcher.stamina} batters."
            if squad.customs.real_use and number in squad.real and not squad.real[number].starts:
                yield f"{surname(pitcher.name)} was a reliever, so by real use others start first."

    def _idle_lines(self, club: str, plan: Plan) -> Iterator[str]:
        for keyword, rules in plan.rules.items():
            for place, rule in enumerate(rules):
                if flaw := self._flaw(club, plan, keyword, rule, rules[:place]):
                    line = format_order(keyword, rule, self.names(club).short)
                    yield f'Your line "{line}" {flaw}.'

    def _flaw(self, club: str, plan: Plan, keyword: str, rule: Rule, above: list[Rule]) -> str:
        names, places = self.names(club), dict(plan.lineup)
        if keyword == "RELIEF":
            return "cannot apply: he is in your rotation" if rule.who in plan.rotation else ""
        if keyword == "SUB":
            if rule.who in places:
                return f"cannot apply: {names.own.label(rule.who)} is already in your lineup"
            if rule.replaces in places:
                position = places[rule.replaces]
                stray = not names.squad.batter(rule.who).plays(position)
                return f"would put him out of position at {position}" if stray else ""
            comes_on = any(other.who == rule.replaces for other in plan.rules[keyword])
            if comes_on:
                return ""
            return f"cannot apply: {names.own.label(rule.replaces)} does not play"
        shadowed = any(_shadows(earlier, rule, keyword) for earlier in above)
        return "is never reached: a line above it always matches first" if shadowed else ""

    def outlook(self, club: str) -> Outlook:
        own, plan, rivals = self.state.clubs[club], self.plan(club), self.state.opponents(club)
        arm, hold, battery = 0, 0, ""
        fixture = self.state.competition.fixture_of(club)
        dh = self.state.clubs[fixture.home if fixture else club].squad.customs.dh
        if rivals:
            side = Side(rivals.team("", rivals.public_plan()), rivals.likely_starters()[0], dh=dh)
            catcher = next(man.card for man in side.order if man.position == "C")
            arm, hold = side.catcher.arm, side.pitcher.card.hold
            battery = (
                f"{side.pitcher.card.name} (hold {signed(hold)}) and "
                f"{catcher.name} (arm {signed(arm)})"
            )
        lineup = [_hitter(own.squad.batter(n), position, arm, hold) for n, position in plan.lineup]
        games = coming_games(own.squad, plan, own.recent, own.load, dh=dh) if rivals else []
        starters = [own.squad.names[starter] for starter, _ in games]
        changes = lineup_changes(own.squad, plan.lineup, [batters for _, batters in games])
        return Outlook(
            lineup, starters, battery, changes, self.offer_views(club), self.trade_list(club)
        )

    def to_json(self, club: str) -> dict[str, Any]:
        squad = self.state.clubs[club].squad
        players = [_player(card, "/".join(card.positions) or "any") for card in squad.batters]
        players += [_player(card, "SP" if card.starter else "RP") for card in squad.pitchers]
        batters = [
            {"id": card.id, "steal": str(card.steal), "run": card.run, "outfield_arm": card.arm}
            for card in squad.batters
        ]
        catchers = [
            {"id": card.id} | structs.asdict(card.catching)
            for card in squad.batters
            if card.plays("C")
        ]
        pitchers = [{"id": p.id, "stamina": p.stamina, "hold": p.hold} for p in squad.pitchers]
        return {"players": players, "batters": batters, "catchers": catchers, "pitchers": pitchers}


def _player(card: Batter | Pitcher, position: str) -> dict[str, Any]:
    rates = {event: round(rate, 3) for event, rate in card.rates._asdict().items()}
    return {"id": card.id, "name": card.name, "position": position} | rates


def _hitter(card: Batter, position: str, arm: int, hold: int) -> Hitter:
    free, held = (steal_chance(card.steal, SECOND, arm, hold, held=held) for held in (False, True))
    lead = round(ways(card.steal.lead) / 36, 2)
    return Hitter(card.id, card.name, position, lead, card.steal.star, free, held)
