"""A STRABA league driven as the service drives it, and positions set out by hand."""

from gm.games.straba import GAME
from gm.games.straba.engine.board import HOME, square
from gm.games.straba.engine.formations import Formations
from gm.games.straba.engine.match import Match
from gm.games.straba.engine.moves import Position
from gm.games.straba.options import StrabaOptions
from gm.league import week
from gm.league.dice import Dice, secret_from_seed
from gm.league.game import LeagueSetup
from gm.league.orders.lines import number_lines
from gm.league.rosters.fictional_names import with_generated


def position(attackers, defenders="", *, side=HOME, **more):
    """The carrier is named first."""
    ball, *mates = map(square, attackers.split())
    return Position(side, ball, tuple(mates), tuple(map(square, defenders.split())), **more)


def match_at(attackers, defenders="", *, target=30, score=(0, 0), dice=None, **more):
    match = Match(target, [Formations(), Formations()], dice or Dice.from_seed(1))
    match.position = position(attackers, defenders, **more)
    match.score = list(score)
    return match


class League:
    """Every mail opens a fresh order book from the log. `first` has the ball in the first game."""

    def __init__(self, clubs=2, seed=3, **options):
        rules = StrabaOptions(**{"computer": "beginner", "stand_in": "beginner"} | options)
        self.key = secret_from_seed(seed)
        new_league = week.setup(GAME, LeagueSetup(rules, with_generated([], clubs)), self.key)
        self.snapshot, self.views = new_league.snapshot, new_league.views
        self.inputs = week.Inputs(dict.fromkeys(new_league.views.clubs, "manager"))
        game = self.book().games[0]
        self.first = game.managers[game.match.turn].club
        self.second = game.fixture.opponent(self.first)

    def book(self):
        return week.open_book(GAME, self.snapshot, self.inputs, self.key)

    @property
    def match(self):
        return self.book().games[0].match

    @property
    def moves(self):
        return [(str(play.move), play.by) for play in self.match.plays]

    def mail(self, club, *lines):
        lines = number_lines(lines) if all(isinstance(line, str) for line in lines) else lines
        return self._logged(club, lambda book: book.submit(club, lines))

    def time_out(self, club):
        return self._logged(club, lambda book: book.time_out(club))

    def _logged(self, club, act):
        """Whatever is done in an order book, the log must bring a fresh one to the same point."""
        book = self.book()
        result = act(book)
        self.inputs.entries.append(
            week.LoggedOrders(len(self.inputs.entries) + 1, club, result.record)
        )
        again = self.book()
        assert not any(again.lapsed.values())
        assert again.clocks() == book.clocks()
        for code in book.orders:
            assert (again.outlook(code), again.form(code)) == (book.outlook(code), book.form(code))
        return result

    def deadline(self):
        played = week.play(GAME, self.snapshot, self.inputs, self.key)
        self.snapshot, self.views = played.snapshot, played.views
        self.inputs = week.Inputs(self.inputs.control)
        return played.views
