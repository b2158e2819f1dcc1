"""A table set for one situation: plain cards, and a deck stacked with the flips that it needs."""

from msgspec.structs import replace

from gm.games.replay.engine.court import Court
from gm.games.replay.engine.deck import MODES, PlayCard, Rebound
from gm.games.replay.engine.side import Team
from gm.games.replay.engine.touches import touch
from gm.games.replay.orders.parse import KEYWORDS, Names, plan_of, read_order
from gm.games.replay.players.cards import Card, Grade, TeamCard, d66
from gm.games.replay.players.grids import STARTING_GRID
from gm.league.orders.arguments import PlayerIndex

HOME, AWAY = range(101, 111), range(201, 211)


def rating(text):
    """A shooting rating as a card prints it."""
    return 6 * d66(int(text[0]), int(text[1])) + int(text[3:] or 6)


def card(number, **changes):
    """Numbers ending in 1 to 5 start, from PG to C, and 6 to 10 back them up."""
    plain = Card(
        id=number,
        name=f"Player No{number}",
        positions=((number - 1) % 5,),
        minutes=34 if (number - 1) % 10 < 5 else 14,
        go_to=(number - 1) % 5 + 1,
        grid=STARTING_GRID,
        two=rating("36"),
        three=rating("26"),
        free_throw=rating("53"),
        fastbreak=rating("46"),
        call_three=4,
        handling=d66(6, 3),
        assist=4,
        offensive_boards=3,
        defensive_boards=6,
        defence=(Grade(3),) * 6,
        run=3,
        chase=3,
        rest=6,
    )
    return replace(plain, **changes)


def team(numbers, orders=(), cards=None, **ratings):
    own, rivals = (HOME, AWAY) if numbers[0] in HOME else (AWAY, HOME)
    names = Names(*(PlayerIndex({n: card(n).name for n in side}, "no") for side in (own, rivals)))
    plan = plan_of(read_order(*KEYWORDS.split(line), names) for line in orders)
    squad = [card(n, **(cards or {}).get(n, {})) for n in numbers]
    return Team("HOM" if own is HOME else "AWA", TeamCard(**ratings), squad, plan)


def flip(roll=25, blue=2, gray=2, *, to=0, go_to=0, rebound=None, **changes):
    """One pair of cards. `roll` is red then white, and `to` the position that has the ball."""
    rebound = rebound or Rebound("defender", 4)
    both = PlayCard(
        position=to,
        go_to=go_to,
        runner=0,
        roll=d66(*divmod(roll, 10)),
        blue=blue,
        gray=gray,
        rebounds=dict.fromkeys(MODES, rebound),
        free_throw_rebound=rebound,
        assist=(1, 2, 8),
    )
    return (replace(both, **changes),) * 2


def table(*flips, home=(), away=(), cards=None, period=1, clock=600, lead=0, teams=({}, {})):
    """The home side has the ball, and leads by `lead`. `home` and `away` are order lines."""
    court = Court(team(HOME, home, cards, **teams[0]), team(AWAY, away, cards, **teams[1]))
    court.period, court.clock = period, clock
    court.now = min(period * 720 - clock, 2880)
    court.home.score, court.away.score = 50 + lead, 50
    for side in (court.home, court.away):
        side.calls = side.plan.calls(period)
    return stack(court, *flips)


def stack(court, *flips):
    court.pairs = iter(flips)
    return court


def man(court, number):
    return (court.home.men | court.away.men)[number]


def with_cell(cell, number=101, roll=11, **changes):
    """Changes that put a cell on a player's grid."""
    grid = list(STARTING_GRID)
    grid[d66(*divmod(roll, 10))] = cell
    return {number: {"grid": tuple(grid), **changes}}


def touched(court, number=101):
    """Roll on a player's grid, and return him."""
    court.offence = court.home if number in HOME else court.away
    court.defence = court.offence.rival
    touch(court, man(court, number))
    return man(court, number)
