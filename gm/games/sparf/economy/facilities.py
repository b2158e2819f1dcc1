"""What a club can build: coaching, medical care, an academy and its ground, each with an upkeep."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from gm.games.sparf.economy.finance import pay
from gm.games.sparf.players.player import Player
from gm.games.sparf.season.journal import Journal
from gm.games.sparf.state import Instructions, SparfState, Team
from gm.games.sparf.views.details import Gate
from gm.league import News, Stream, The, money

COACHING_CHANCE, MEDICAL_CHANCE, ACADEMY_CHANCE, GROUND_SHARE = 30, 30, 30, 10
"""Percentages, for each level."""
ACADEMY_AGE, ACADEMY_FARM_SKILL = 1, 5
TOP_LEVEL = 3
_USUAL_GATE, _LEAST_GATE = 200_000, 50_000
_PRICES = (80, 140, 200)
_OVERDRAFT = 100


class Facility(NamedTuple):
    title: str
    effect: str
    """Of each level."""
    upkeep: tuple[int, int, int, int]
    """Thousands for each home-and-away match, by level, where the gate is the usual one."""


FACILITIES = {
    "coaching": Facility(
        "coaching",
        f"A {COACHING_CHANCE}% chance of an extra point for each player who gains in training",
        (0, 7, 20, 40),
    ),
    "medical": Facility(
        "medical care",
        f"A {MEDICAL_CHANCE}% chance that an injury costs no training, and a week less of play",
        (0, 3, 9, 22),
    ),
    "academy": Facility(
        "academy",
        f"New farm players are {ACADEMY_FARM_SKILL} better a skill, and players up to age "
        f"{ACADEMY_AGE} get a {ACADEMY_CHANCE}% chance of an extra point when they gain",
        (0, 6, 17, 40),
    ),
    "ground": Facility(
        "ground", f"A further {GROUND_SHARE}% of each home gate, all yours", (0, 5, 13, 24)
    ),
}


class Costs(NamedTuple):
    """What facilities cost. It follows a division's gate, so that none can afford them all."""

    gate: int

    def scaled(self, thousands: int) -> int:
        return 1000 * round(thousands * max(self.gate, _LEAST_GATE) / _USUAL_GATE)

    def price(self, level: int) -> int:
        return self.scaled(_PRICES[level - 1])

    def upkeep(self, levels: Mapping[str, int]) -> int:
        return sum(self.scaled(FACILITIES[name].upkeep[level]) for name, level in levels.items())

    def added_upkeep(self, name: str, level: int) -> int:
        """What that level costs to keep, beyond the one below."""
        return self.upkeep({name: level}) - self.upkeep({name: level - 1})

    def dearest(self, levels: Mapping[str, int]) -> str:
        """The facility whose top level costs the most to keep."""
        return max(levels, key=lambda name: self.added_upkeep(name, levels[name]))

    @property
    def overdraft(self) -> int:
        """The debt beyond which a club loses a level."""
        return self.scaled(_OVERDRAFT)


def costs_for(state: SparfState, club: str) -> Costs:
    return Costs(state.options.gate_in(state.competition.club(club).division))


def cost_of(state: SparfState, club: str, names: Sequence[str]) -> int:
    """The price of the next level of each of these."""
    team, costs = state.teams[club], costs_for(state, club)
    return sum(costs.price(team.level(name) + 1) for name in names)


def extra_points(team: Team, player: Player, luck: Stream) -> int:
    """What coaching and the academy add for a player who gains this week."""
    chances = [COACHING_CHANCE * team.level("coaching")]
    if player.age <= ACADEMY_AGE:
        chances.append(ACADEMY_CHANCE * team.level("academy"))
    return sum(luck.chance(chance / 100) for chance in chances if chance)


def treats(team: Team, luck: Stream) -> bool:
    """Whether the club's medical care catches an injury in time."""
    level = team.level("medical")
    return level > 0 and luck.chance(MEDICAL_CHANCE * level / 100)


def run(state: SparfState, gate: Gate, journal: Journal) -> None:
    """A match's extra takings at the home ground, and both clubs' upkeep."""
    home = state.teams[gate.home]
    takings = gate.takings * GROUND_SHARE * home.level("ground") // 100
    state.fans -= takings
    state.fund += takings
    pay(state, home, takings, "Takings from your ground")
    if state.competition.phase == "regular":
        for team in (home, state.teams[gate.away]):
            _keep_up(state, team, journal)


def _keep_up(state: SparfState, team: Team, journal: Journal) -> None:
    costs = costs_for(state, team.code)
    pay(state, team, -costs.upkeep(team.facilities), "Upkeep of facilities")
    if team.facilities and team.balance < -costs.overdraft:
        name = costs.dearest(team.facilities)
        _change_level(state, team, name, -1, journal)
        journal[team.code].attention.append(
            f"You were over {money(costs.overdraft)} overdrawn, so your {FACILITIES[name].title} "
            f"fell to level {team.level(name)}."
        )


def build(state: SparfState, team: Team, orders: Instructions, journal: Journal) -> None:
    """Carry out a club's DEMOLISH lines, and then its BUILD lines in the order sent."""
    for name in orders.demolitions:
        if team.level(name):
            _change_level(state, team, name, -1, journal)
        journal[team.code].done(f"DEMOLISH {name}", f"now at level {team.level(name)}")
    for name in orders.builds:
        order, price = f"BUILD {name}", cost_of(state, team.code, [name])
        if team.balance < price:
            cause = f"it costs {money(price)}, and you had {money(team.balance)}"
            journal[team.code].failed(order, cause)
            continue
        _change_level(state, team, name, 1, journal)
        pay(state, team, -price, f"Building {FACILITIES[name].title}, level {team.level(name)}")
        journal[team.code].done(order, f"now at level {team.level(name)}, for {money(price)}")


def _change_level(state: SparfState, team: Team, name: str, step: int, journal: Journal) -> None:
    level = team.facilities[name] = team.level(name) + step
    if not level:
        del team.facilities[name]
    verb = "built up" if step > 0 else "cut back"
    text = f"{The(state.name(team.code))} {verb} their {FACILITIES[name].title} to level {level}."
    journal.news.append(News("Facilities", text, team.code))
