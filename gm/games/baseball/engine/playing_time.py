"""Who starts each game: the plan's choices, as far as real use and the park's rules allow."""

from collections.abc import Sequence
from statistics import fmean

from msgspec import Struct

from gm.games.baseball.orders.plan import GAMES, Lineup, Plan, next_starters, take_the_field
from gm.games.baseball.players.cards import POSITIONS, Batter, Squad

SPELL = 0.25
"""The share of a start that a substitute uses with each turn at bat."""
_BENCH_SLACK, _BULLPEN_SLACK, _GAMES_OF_CREDIT = 1.3, 1.1, 3
"""Squads of 25 do the work of whole teams, so substitutes may run somewhat ahead of real use."""
_STARS_SPARED = 8
_LEAST_USE = 0.001


class Workload(Struct):
    """What a club's players have done this season. It is kept only under real use."""

    games: int = 0
    starts: dict[int, float] = {}
    relief: dict[int, int] = {}
    """Batters faced."""

    def copy(self) -> "Workload":
        return Workload(self.games, dict(self.starts), dict(self.relief))

    def start(self, number: int, share: float = 1) -> None:
        self.starts[number] = self.starts.get(number, 0) + share

    def pace(self, squad: Squad, number: int) -> float:
        """His starts, against those that real use allows by the next game. Under 1, he is due."""
        if number not in squad.real:
            return 0
        allowed = squad.real[number].starts * (self.games + 1)
        return (self.starts.get(number, 0) + _LEAST_USE) / max(allowed, _LEAST_USE**2)

    def relief_pace(self, squad: Squad, number: int) -> float:
        """The same for a pitcher's work in relief."""
        if not squad.customs.real_use or number not in squad.real:
            return 0
        allowed = _BULLPEN_SLACK * squad.real[number].relief * (self.games + _GAMES_OF_CREDIT)
        return (self.relief.get(number, 0) + _LEAST_USE) / max(allowed, _LEAST_USE**2)

    def can_come_on(self, squad: Squad, number: int) -> bool:
        """Whether a batter on the bench has the use left to be a substitute."""
        return not squad.customs.real_use or self.pace(squad, number) < _BENCH_SLACK


def is_resting(squad: Squad, number: int, recent: Sequence[int]) -> bool:
    """Whether he started too lately to pitch. One who really started more often needs less rest."""
    rest = squad.customs.starters - 1
    if squad.customs.real_use and number in squad.real and squad.real[number].starts:
        rest = min(rest, int(1 / squad.real[number].starts) - 1)
    return rest > 0 and number in recent[-rest:]


def starter_for(squad: Squad, plan: Plan, recent: Sequence[int], load: Workload) -> int:
    """The first rested man who is due a start, or else the one least ahead of his real use."""
    if not squad.customs.real_use:
        return next_starters(plan.rotation, recent)[0]
    staff = (*plan.rotation, *plan.bullpen)
    rested = [number for number in staff if not is_resting(squad, number, recent)]
    return min(rested or staff, key=lambda number: max(load.pace(squad, number), 1))


def lineup_for(squad: Squad, plan: Plan, starter: int, load: Workload, *, dh: bool) -> Lineup:
    """The plan's batters, each in his place unless he must sit. With no DH there are eight."""
    himself = squad.real[starter].bats_as if starter in squad.real else 0
    planned = [(number, at) for number, at in plan.lineup if dh or at != "DH"]

    def pace(number: int) -> float:
        return load.pace(squad, number) if squad.customs.real_use else 0

    staying = {n: at for n, at in planned if pace(n) <= 1 and (n != himself or at == "DH")}
    if len(staying) == len(planned):
        return planned

    usual = fmean(card.rates.threat for card in squad.batters)

    def turn(card: Batter) -> tuple[float, float]:
        """Once all are ahead of their use, the spare starts go mostly to the weaker bats."""
        ahead = (pace(card.id) - 1) * (card.rates.threat / usual) ** _STARS_SPARED
        return ahead, -card.rates.threat

    others = sorted((card for card in squad.batters if card.id != himself), key=turn)
    if len(others) < len(planned):
        staying = {n: at for n, at in staying.items() if at != "DH"} | {himself: "DH"}
    places = take_the_field(others, staying, POSITIONS if dh else POSITIONS[:-1])
    coming = (number for number in places if number not in dict(planned))
    order = [number if number in places else next(coming) for number, _ in planned]
    return [(number, places[number]) for number in order]


def coming_games(
    squad: Squad, plan: Plan, recent: Sequence[int], load: Workload, *, dh: bool
) -> list[tuple[int, Lineup]]:
    """The starter and the batters of each game of a series, if no substitute is used."""
    games, starts, load = [], list(recent), load.copy()
    for _ in range(GAMES):
        starts.append(starter_for(squad, plan, starts, load))
        lineup = lineup_for(squad, plan, starts[-1], load, dh=dh)
        games.append((starts[-1], lineup))
        for number in (starts[-1], *dict(lineup)):
            load.start(number)
        load.games += 1
    return games
