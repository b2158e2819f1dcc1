"""Baseball's side of trading: what a squad must hold, what a player is worth, and how he moves."""

from collections.abc import Mapping, Sequence
from functools import cached_property

from gm.games.baseball.orders.plan import take_the_field
from gm.games.baseball.players.cards import POSITIONS, Batter, Pitcher, RealUse, three_places
from gm.games.baseball.state import BaseballState
from gm.league import Cell, Leg, Offer, Table, TradeRules, surname, the

FEWEST_BATTERS, FEWEST_PITCHERS, MOST_PLAYERS = 11, 9, 28
_POINTS = 22
"""Of strength, for a unit of threat over a regular's turns at bat: 25 make a run a game."""
_FRINGE = 0.2
"""The threat by which a player whom anyone could have is worse than the league."""
_BENCH = 0.1
_OUT_OF_POSITION = 3
_STARTS, _RELIEF = 6.0, (0.7, 0.7, 0.5, 0.4, 0.3, 0.2, 0.2)
"""Batters faced, as regulars' turns at bat: by the whole rotation, and by each reliever."""


class BaseballTrades(TradeRules[BaseballState]):
    def __init__(self, state: BaseballState) -> None:
        super().__init__(
            state,
            allowed=state.options.trades,
            review=state.options.trade_review,
            restless=not any(club.squad.real for club in state.clubs.values()),
        )

    @cached_property
    def _cards(self) -> dict[int, Batter | Pitcher]:
        squads = [club.squad for club in self.state.clubs.values()]
        batters: dict[int, Batter | Pitcher] = {c.id: c for one in squads for c in one.batters}
        return batters | {card.id: card for one in squads for card in one.pitchers}

    @cached_property
    def _real(self) -> dict[int, RealUse]:
        return {n: use for club in self.state.clubs.values() for n, use in club.squad.real.items()}

    @cached_property
    def _edges(self) -> dict[int, float]:
        """By player: the threat that he adds, or as a pitcher saves, beside a fringe player."""
        usual, edges = self.state.norm.threat, {}
        limited = any(club.squad.customs.real_use for club in self.state.clubs.values())
        for number, card in self._cards.items():
            above = card.rates.threat - usual
            edges[number] = _FRINGE + (above if isinstance(card, Batter) else -above)
            if limited and (use := self._real.get(number)):
                full_time = 0.9 if isinstance(card, Batter) else 0.18
                edges[number] *= min(use.starts / full_time + use.relief / 1.5, 1)
        return edges

    def roster(self, club: str) -> Mapping[int, str]:
        return self.state.clubs[club].squad.names

    def _sides(self, players: Sequence[int]) -> tuple[list[Batter], list[Pitcher]]:
        """The batters and the pitchers among them, best first."""
        cards = [self._cards[n] for n in sorted(players, key=lambda n: -self._edges[n])]
        batters = [card for card in cards if isinstance(card, Batter)]
        return batters, [card for card in cards if isinstance(card, Pitcher)]

    def fault(self, leg: Leg) -> str | None:
        squad, name = self.state.clubs[leg.club].squad, the(self.state.name(leg.club))
        for number, use in squad.real.items():
            if use.bats_as and (number in leg.out.players) != (use.bats_as in leg.out.players):
                cards = f"{number} and {use.bats_as}"
                return f"{squad.names[number]} has two cards, {cards}, which move together"
        after = [*(n for n in squad.names if n not in leg.out.players), *leg.back.players]
        batters, pitchers = self._sides(after)
        if len(batters) < (least := min(len(squad.batters), FEWEST_BATTERS)):
            return f"{name} would have fewer than {least} batters"
        if len(pitchers) < (least := min(len(squad.pitchers), FEWEST_PITCHERS)):
            return f"{name} would have fewer than {least} pitchers"
        if len(after) > (most := max(len(squad.names), MOST_PLAYERS)):
            return f"{name} would have more than {most} players"
        if any(c.plays("C") for c in squad.batters) and not any(c.plays("C") for c in batters):
            return f"{name} would have no catcher"
        return None

    def strength(self, players: Sequence[int], judge: str | None) -> float:
        customs = next(iter(self.state.clubs.values())).squad.customs
        batters, pitchers = self._sides(players)
        places = take_the_field(batters, {}, POSITIONS[: customs.batters])
        edge = sum(self._edges[c.id] * (1 if c.id in places else _BENCH) for c in batters)
        strays = sum(not card.plays(places[card.id]) for card in batters if card.id in places)
        rotation = [card for card in pitchers if card.starter][: customs.starters]
        edge += sum(self._edges[card.id] for card in rotation) * _STARTS / customs.starters
        bullpen = [self._edges[card.id] for card in pitchers if card not in rotation]
        edge += sum(share * one for share, one in zip(_RELIEF, bullpen, strict=False))
        return _POINTS * edge - _OUT_OF_POSITION * strays

    def price(self, player: int) -> int:
        card = self._cards[player]
        share = _RELIEF[0] if isinstance(card, Pitcher) and not card.starter else 1
        return round(10 * (1 + _POINTS * share * max(self._edges[player], 0)))

    def table(self, players: Sequence[int]) -> Table:
        """A pitcher's figures are those that he allows."""
        rows: list[list[Cell]] = []
        for card in (self._cards[number] for number in players):
            if isinstance(card, Batter):
                position = "/".join(card.positions[:2]) or "any"
            else:
                position = "SP" if card.starter else "RP"
            figures = (card.rates.average, card.rates.on_base, card.rates.slugging)
            rows.append([card.id, surname(card.name), position, *map(three_places, figures)])
        return Table("", ["No", "Player", "Pos", "AVG", "OBP", "SLG"], rows)

    def move(self, offer: Offer) -> None:
        """A player takes his card and his workload with him. The week mends the standing orders."""
        for leg in offer.legs:
            own, other = self.state.clubs[leg.club], self.state.clubs[leg.other]
            going, squad = leg.out.players, own.squad
            other.squad.batters += [card for card in squad.batters if card.id in going]
            other.squad.pitchers += [card for card in squad.pitchers if card.id in going]
            squad.batters = [card for card in squad.batters if card.id not in going]
            squad.pitchers = [card for card in squad.pitchers if card.id not in going]
            other.squad.real |= {n: squad.real.pop(n) for n in going if n in squad.real}
            other.load.starts |= {n: own.load.starts.pop(n) for n in going if n in own.load.starts}
            other.load.relief |= {n: own.load.relief.pop(n) for n in going if n in own.load.relief}
            if any(number in going for number, _ in own.shown):
                own.shown = []
