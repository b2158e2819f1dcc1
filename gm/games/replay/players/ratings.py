"""A card's ratings, from a stat line and from how the rest of the league played."""

from bisect import bisect
from collections.abc import Callable, Mapping, Sequence
from itertools import accumulate
from typing import NamedTuple

from gm.games._basketball.fictional import SHOOTING, TEAM_GAME
from gm.games._basketball.stat_lines import POSITIONS, SeasonLine
from gm.games.replay.players.cards import TEN, Card, Grade, TeamCard, d66, modify_rating

PRIOR_MINUTES = 30
"""Everyone is credited with this much ordinary play, so that a cameo makes no superstar."""
PRIOR_SHOTS = 4
GRADES = (*(Grade(6, n) for n in (0, 4, 2)), *(Grade(n) for n in range(5, 0, -1)), Grade(1, 3))
BLOCK_CHANCES = (0.8, 0.8, 1.5, 2.3, 3.1)
"""Shots that a man at each position has a chance to block, in 48 minutes."""
SLOW = 0.97
"""A team with this share of the usual possessions is rated Pace 2."""
STEAL_RATE, FOUL_RATE = 0.55, 0.55
"""How often an average defender wins an `S?`, and loses an `F2?`."""


class Rates(NamedTuple):
    """A player's counts for each 48 minutes."""

    fg2a: float
    fg3a: float
    fta: float
    orb: float
    drb: float
    ast: float
    stl: float
    blk: float
    tov: float
    pf: float

    @property
    def usage(self) -> float:
        return self.fg2a + self.fg3a + 0.44 * self.fta + self.tov

    @property
    def three_share(self) -> float:
        return self.fg3a / (self.fg2a + self.fg3a)


def rates_of(*lines: SeasonLine, usual: Mapping[str, float] = TEAM_GAME) -> Rates:
    """The rates of one player, or of several together, in a league with this `usual` game."""
    minutes = sum(line.minutes for line in lines) + PRIOR_MINUTES
    prior = {stat: count * PRIOR_MINUTES / 240 for stat, count in usual.items()}
    counts = {stat: sum(getattr(line, stat) for line in lines) for stat in Rates._fields[1:]}
    counts["fg2a"] = sum(line.fga - line.fg3a for line in lines)
    if not counts["fg3a"]:
        prior["fg3a"] = 0
    return Rates(*(48 * (counts[stat] + prior[stat]) / minutes for stat in Rates._fields))


def _main_position(line: SeasonLine) -> int:
    return POSITIONS.index(line.positions[0])


class Norms:
    """How a league played, so that a rating says where a player stands in it.

    A short stat line is padded with a `real` league's own average, and else the fictional one.
    """

    def __init__(self, lines: Sequence[SeasonLine], *, real: bool = False) -> None:
        self.average = rates_of(*lines)
        game, self.shooting = TEAM_GAME, SHOOTING
        if real:
            game = {stat: 5 * rate for stat, rate in self.average._asdict().items()}
            twos = sum(line.fg - line.fg3 for line in lines), sum(n.fga - n.fg3a for n in lines)
            self.shooting = SHOOTING | {"fg2a": (twos[0] + 1) / (twos[1] + 2)}
        self.rates = {line.id: rates_of(line, usual=game) for line in lines}
        self.games = max(line.games for line in lines)
        by_position = [
            rates_of(*(line for line in lines if _main_position(line) == n)) for n in range(5)
        ]

        def stocks(line: SeasonLine) -> float:
            own, usual = self.rates[line.id], by_position[_main_position(line)]
            return (own.stl + own.blk) / (usual.stl + usual.blk)

        self.usage = _standing(lines, lambda line: self.rates[line.id].usage)
        self.stocks = _standing(lines, stocks)
        self.fouls = _standing(lines, lambda line: self.rates[line.id].pf)
        self.free_throws = _standing(lines, lambda line: self.rates[line.id].fta)
        self.fumbles = _standing(lines, lambda line: _fumbling(self.rates[line.id]))


def _fumbling(rates: Rates) -> float:
    return rates.tov / (rates.usage + 2 * rates.ast)


def _standing(
    lines: Sequence[SeasonLine], figure: Callable[[SeasonLine], float]
) -> dict[int, float]:
    """For each player, the share of all minutes that was played by those with a lower figure."""
    ranked = sorted(lines, key=figure)
    upto = list(accumulate(line.minutes + 1 for line in ranked))
    return {
        line.id: (total - (line.minutes + 1) / 2) / upto[-1]
        for line, total in zip(ranked, upto, strict=True)
    }


def _shooting(made: int, tried: int, usual: float) -> int:
    return min(max(round(216 * (made + PRIOR_SHOTS * usual) / (tried + PRIOR_SHOTS)), 1), 216)


def _grade(stops: float) -> Grade:
    return min(GRADES, key=lambda grade: abs(grade.stops - stops))


def _defence(line: SeasonLine, norms: Norms) -> tuple[Grade, ...]:
    rates, usual, stocks = norms.rates[line.id], norms.average, norms.stocks[line.id]
    on_the_ball = Grade(6 - int(6 * stocks), 3 if stocks > 0.95 else 0)
    blocks = _grade(rates.blk / BLOCK_CHANCES[_main_position(line)])
    steals = _grade(STEAL_RATE * rates.stl / usual.stl)
    fouls = Grade(min(max(round(6 * FOUL_RATE * rates.pf / usual.pf), 1), 6))
    return on_the_ball, on_the_ball, blocks, steals, on_the_ball, fouls


def rate_player(line: SeasonLine, norms: Norms) -> Card:
    """His card, with every rating but no grid yet."""
    rates, position = norms.rates[line.id], _main_position(line)
    two = _shooting(line.fg - line.fg3, line.fga - line.fg3a, norms.shooting["fg2a"])
    draws_fouls = norms.free_throws[line.id] if rates.three_share > 0.15 else 0
    temper = norms.fouls[line.id]
    speed = (2, 2, 3, 4, 4)[position]
    return Card(
        id=line.id,
        name=line.name,
        positions=tuple(POSITIONS.index(name) for name in line.positions),
        minutes=round(min(line.minutes_a_game, line.minutes / (norms.games / 3 + 1)), 1),
        go_to=5 - int(5 * norms.usage[line.id]),
        grid=(),
        two=two,
        three=_shooting(line.fg3, line.fg3a, 0.3 if line.fg3a else 0.1),
        free_throw=_shooting(line.ft, line.fta, SHOOTING["fta"]),
        fastbreak=modify_rating(two, TEN),
        three_fouls=bisect((0.85, 0.98), draws_fouls),
        call_three=6 - bisect((0.05, 0.2, 0.35, 0.5), rates.three_share),
        handling=d66(6, 5 - int(5 * norms.fumbles[line.id])),
        assist=round(rates.ast),
        offensive_boards=round(rates.orb),
        defensive_boards=round(rates.drb),
        fouled_above=(0, 5, 4)[bisect((4, 6), rates.orb)],
        defence=_defence(line, norms),
        run=speed,
        chase=speed,
        rest=min(max(round((48 - line.minutes_a_game) / 2), 2), 12),
        technical=5 - bisect((0.5, 0.8), temper),
        ejectable=temper > 0.8,
        flagrant=5 - (temper > 0.8),
        games_missed=norms.games - line.games,
    )


def team_cards(squads: Mapping[str, Sequence[SeasonLine]]) -> dict[str, TeamCard]:
    """Each team's card. The league's top and bottom quarters are a step off the usual."""
    rates = {code: rates_of(*lines) for code, lines in squads.items()}

    def steps(figure: Callable[[Rates], float]) -> dict[str, int]:
        ranked = sorted(rates, key=lambda code: figure(rates[code]))
        few = len(ranked) // 4
        return {code: (n >= len(ranked) - few) - (n < few) for n, code in enumerate(ranked)}

    stealing, crashing = steps(lambda team: team.stl), steps(lambda team: team.orb)
    closing, fouling = steps(lambda team: team.drb), steps(lambda team: team.pf)
    plays = {code: team.usage - team.orb for code, team in rates.items()}
    tempo = steps(lambda team: team.usage - team.orb)
    usual = sum(plays.values()) / len(plays)
    return {
        code: TeamCard(
            prevent=3 - fouling[code],
            three_defence=-closing[code],
            pace=(2 if plays[code] < SLOW * usual else 1) if tempo[code] < 0 else 0,
            run=3 - stealing[code],
            chase=3 + crashing[code],
            coach_technical=4 - fouling[code],
        )
        for code in squads
    }
