"""Hand-made cards, loaded dice and small leagues for the Showdown tests."""

from itertools import chain, repeat

from gm.games._basketball.stat_lines import POSITIONS, SeasonLine
from gm.games.showdown import GAME
from gm.games.showdown.engine.match import Match
from gm.games.showdown.engine.side import Team
from gm.games.showdown.options import ShowdownOptions
from gm.games.showdown.orders.plan import FACTS, Plan
from gm.games.showdown.players.cards import Card
from gm.league import week
from gm.league.game import LeagueSetup
from gm.league.orders.conditions import split_condition
from gm.league.orders.lines import number_lines
from gm.league.rosters.fictional_names import with_generated
from gm.league.week_steps import NextSeason

KEY = b"showdown tests"


def line(number=1, name="Sam Ames", positions=("SF",), **counts):
    blank = dict.fromkeys(SeasonLine.__struct_fields__[3:-1], 0)
    return SeasonLine(number, name, positions, **blank | counts)


def card(number, position, offence=12, defence=12, quarters=4, cost=400, rates=(4, 1, 2), name=""):
    """`rates` are the points, assists and rebounds of a turn against Defence 12."""
    name = name or f"Player N{number}"
    positions = tuple(position.split("/"))
    steps = tuple(rate / (offence + 2.5) for rate in rates)
    return Card(
        number, name, positions, offence, defence, quarters, cost, steps, line(number, name)
    )


def squad(first, *special, size=10):
    """Alike players, PG to C and round again, but for the `special` ones."""
    cards = {first + n: card(first + n, POSITIONS[n % 5]) for n in range(size)}
    return list((cards | {one.id: one for one in special}).values())


def when(text):
    return split_condition(f"IF {text}", FACTS)[1]


def match(home=None, away=None, rolls=(), home_plan=(), away_plan=(), then=10, **switches):
    """A game not yet played. The die gives `rolls`, and `then` for ever after."""
    options = ShowdownOptions(**switches)
    teams = (
        Team("HOM", home or squad(1), Plan(home_plan), options),
        Team("AWY", away or squad(21), Plan(away_plan), options),
    )
    return Match(*teams, chain(rolls, repeat(then)).__next__)


class Season:
    """A league driven as the service drives it."""

    def __init__(self, clubs=4, players=(), key=KEY, **options):
        founding = LeagueSetup(
            ShowdownOptions(**options), with_generated([], clubs), players=list(players)
        )
        self.key = key
        self._enter(week.setup(GAME, founding, key))
        self.control = dict.fromkeys(self.state.clubs, "manager")

    def _enter(self, played):
        self.snapshot, self.views, self.entries = played.snapshot, played.views, []
        self.state = week.load(GAME, self.snapshot)

    def book(self):
        return week.open_book(
            GAME, self.snapshot, week.Inputs(self.control, self.entries), self.key
        )

    def send(self, club, text):
        result = self.book().submit(club, number_lines(text))
        self.entries.append(week.LoggedOrders(len(self.entries) + 1, club, result.record))
        return result

    def play(self, **changes):
        inputs = week.Inputs(self.control, self.entries, next_season=NextSeason(**changes))
        self._enter(week.play(GAME, self.snapshot, inputs, self.key))
        return self.views

    def change(self, edit):
        """Rig the league: `edit` is given the state."""
        edit(self.state)
        self.snapshot = week.save(GAME, self.state)

    def fates(self, club):
        return {fate.order: fate.outcome for fate in self.views.clubs[club].fates}
