"""Sides and seeded matches for the engine's tests."""

from statistics import fmean

from gm.games.sparf.engine.match import play_match
from gm.games.sparf.orders.plan import parse_plan_line
from gm.games.sparf.simulate import side_from
from gm.league.dice import Dice
from gm.league.orders.arguments import PlayerIndex

DICE = Dice.from_seed(7)


def wombats(spec="", *plan):
    """Numbered from 101 in the order of POSITIONS, with reserves 119 to 122."""
    side = side_from(spec, "WOM", "Wombats", 101)
    if plan:
        own = PlayerIndex({p.id: p.name for p in squad(side)}, "the Wombats have no")
        side.plan = [parse_plan_line(*line.split(" ", 1), own) for line in plan]
    return side


def koalas(spec=""):
    return side_from(spec, "KOA", "Koalas", 201)


def squad(side):
    return [*side.lineup.values(), *side.reserves]


def play(home, away, seed=0, **rules):
    return play_match(home, away, DICE.stream(seed), **rules)


def series(home, away, count, **rules):
    return [play(home, away, seed, **rules) for seed in range(count)]


def line_of(side_result, number):
    return next(line for line in side_result.players if line.id == number)


def mean_margin(results):
    return fmean(result.home.score - result.away.score for result in results)


def mean_of(results, number, figure):
    return fmean(getattr(line_of(result.home, number), figure) for result in results)
