"""A league driven as the service drives it, with every club managed unless told otherwise."""

from contextlib import contextmanager

from gm.games.sparf import GAME
from gm.games.sparf.players.player import Player
from gm.league import week
from gm.league.dice import season_key, secret_from_seed
from gm.league.game import Adjustment, LeagueSetup
from gm.league.orders.lines import number_lines
from gm.league.rosters.fictional_names import with_generated
from gm.league.week_steps import NextSeason


def footballer(skills=(25, 25, 25, 25), *, age=0, fatigue=0, number=1, **injury):
    return Player(number, f"Test Player{number}", age, fatigue, *skills, **injury)


class Trial:
    """Its clubs are WOM, KOA, DIN, EMU and so on."""

    game = GAME

    def __init__(self, clubs=4, seed=1, control="manager", rosters=None, **options):
        self.secret = secret_from_seed(seed)
        founding = LeagueSetup(
            self.game.options_type(**options), with_generated([], clubs), rosters=rosters or {}
        )
        played = week.setup(self.game, founding, season_key(self.secret, 1))
        self.snapshot, self.views = played.snapshot, played.views
        self.control = {club.code: control for club in founding.clubs}
        self.entries, self.adjustments = [], []

    @property
    def key(self):
        return season_key(self.secret, self.views.public.coming.season)

    def inputs(self, **next_season):
        return week.Inputs(self.control, self.entries, self.adjustments, NextSeason(**next_season))

    def book(self):
        return week.open_book(self.game, self.snapshot, self.inputs(), self.key)

    @property
    def state(self):
        return self.book().state

    @contextmanager
    def editing(self):
        state = week.load(self.game, self.snapshot)
        yield state
        self.snapshot = week.save(self.game, state)

    def result(self, club, *lines):
        return self.book().submit(club, number_lines(lines))

    def send(self, club, *lines):
        result = self.result(club, *lines)
        self.entries.append(week.LoggedOrders(len(self.entries) + 1, club, result.record))
        return result

    def order(self, club, *lines):
        result = self.send(club, *lines)
        assert result.problems == []
        return result

    def refusal(self, club, *lines):
        (problem,) = self.result(club, *lines).problems
        return problem.message

    def adjust(self, kind, club, **details):
        adjustment = Adjustment(kind, club, **details)
        text = week.adjust(self.game, self.state, adjustment)
        self.adjustments.append(adjustment)
        return text

    def play(self, weeks=1, **next_season):
        for _ in range(weeks):
            played = week.play(self.game, self.snapshot, self.inputs(**next_season), self.key)
            self.snapshot, self.views = played.snapshot, played.views
            self.entries, self.adjustments = [], []
        return self.views

    def finish_season(self, **next_season):
        while not self.play(**next_season).public.standings.season_over:
            pass
        return self.views

    def in_force(self, club):
        return self.book().in_force(club)

    def ids(self, club):
        return [player["id"] for player in self.book().to_json(club)["players"]]

    def player(self, club, number):
        return self.state.teams[club].player(number)

    def balance(self, club):
        return self.book().to_json(club)["balance"]

    def report(self, club):
        return self.views.clubs[club].detail

    def fate(self, club, start):
        (fate,) = [fate for fate in self.views.clubs[club].fates if fate.order.startswith(start)]
        return fate

    def news(self, section):
        return [item.text for item in self.views.public.news if item.section == section]

    def rename(self, club, *names):
        """Give the club's first players these names, and return their numbers."""
        with self.editing() as state:
            for player, name in zip(state.teams[club].players, names, strict=False):
                player.name = name
        return self.ids(club)[: len(names)]
