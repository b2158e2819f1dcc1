"""A game set up by hand, with loaded dice; and leagues, driven as the service drives them."""

from functools import cache

from msgspec.structs import replace

from gm.games.baseball import GAME
from gm.games.baseball.engine.diamond import Diamond, Runner, Side, Team
from gm.games.baseball.options import BaseballOptions
from gm.games.baseball.players.cards import (
    POSITIONS,
    USUAL,
    Batter,
    Catching,
    Pitcher,
    Squad,
    read_steal,
)
from gm.games.baseball.simulate import plan_from
from gm.league import week
from gm.league.dice import Stream
from gm.league.game import LeagueSetup
from gm.league.orders.lines import number_lines
from gm.league.rosters.fictional_names import with_generated

KEY = b"baseball tests"
BATTERS = ("Ames", "Bell", "Cole", "Dunn", "Eze", "Ford", "Gray", "Hale", "Innes", "Quin", "Rowe")
PITCHERS = ("Kerr", "Lowe", "Moss", "Nash", "Orr", "Pike", "Shaw", "Todd")
LINEUP = "LINEUP " + ", ".join(f"{n} {at}" for n, at in enumerate(POSITIONS, 1))


class Loaded(Stream):
    """Dice that fall as told. The catcher's X never comes up unless `catchers_x` is set."""

    def __init__(self, *falls):
        self.falls, self.catchers_x = list(falls), False

    def die(self, sides=6):
        if sides == 36:
            return 1 if self.catchers_x else 2
        assert 1 <= self.falls[0] <= sides
        return self.falls.pop(0)

    def chance(self, probability):
        assert isinstance(self.falls[0], bool)
        return self.falls.pop(0)

    def choice(self, items):
        return items[0]


def squad(steal="*4-6/11 (17-12)", run=14, arm=-1, hold=2, outfield=-2, block=3):
    """Everyone has the same ratings, except for Rowe's worse arm and Shaw's worse hold."""
    catching = Catching(arm, block, 6, 3)
    batters = [
        Batter(n, f"Al {name}", (), USUAL, read_steal(steal), run, outfield, catching)
        for n, name in enumerate(BATTERS, 1)
    ]
    batters[-1] = replace(batters[-1], catching=Catching(arm + 1))
    pitchers = [
        Pitcher(n, f"Bo {name}", n < 26, USUAL, 24 if n < 26 else 6, hold + (name == "Shaw"))
        for n, name in enumerate(PITCHERS, 21)
    ]
    return Squad(batters, pitchers)


def situation(*falls, on=(1,), outs=0, offence="STEAL any MIN 1", defence="", **ratings):
    """The visitors bat in the first inning, with the last men of their order `on` base."""
    cards = squad(**ratings)
    home, away = (
        Side(Team(code, cards, plan_from(cards, [LINEUP, *filter(None, text.split("\n"))])), 21)
        for code, text in (("HOM", defence), ("VIS", offence))
    )
    game = Diamond(home, away, USUAL, Loaded(*falls))
    game.outs, away.innings = outs, [0]
    game.bases = {base: Runner(away.order[-base], home.pitcher) for base in on}
    return game


def after(game):
    """The bases occupied, the outs and the runs, once every loaded die has been rolled."""
    assert game.luck.falls == []
    return sorted(game.bases), game.outs, game.away.runs


@cache
def new_league(clubs=4, **options):
    return week.setup(GAME, LeagueSetup(BaseballOptions(**options), with_generated([], clubs)), KEY)


def book_of(played=None, **inputs):
    inputs = week.Inputs({"WOM": "manager"}, **inputs)
    return week.open_book(GAME, (played or new_league()).snapshot, inputs, KEY)


def next_week(played, orders="", control="manager", **inputs):
    """Play the open week, with these orders from the Wombats."""
    result = book_of(played).submit("WOM", number_lines(orders))
    assert result.problems == []
    given = week.Inputs({"WOM": control}, [week.LoggedOrders(1, "WOM", result.record)], **inputs)
    return week.play(GAME, played.snapshot, given, KEY)
