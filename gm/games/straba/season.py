"""A new league, a week of it, and the change from one season to the next."""

from gm.games.straba import stats
from gm.games.straba.orders.book import StrabaOrderBook
from gm.games.straba.state import StrabaState, Totals
from gm.games.straba.views import boxscore
from gm.league import Dice, Fixture, LeagueSetup, MatchView, NextSeason, Refusal, Week, first_season

WIN_POINTS, DRAW_POINTS = 2, 1


def new_state(setup: LeagueSetup, dice: Dice) -> StrabaState:
    if setup.players or setup.rosters:
        raise Refusal("STRABA has pieces, not players. Take players and rosters out of the file.")
    competition = first_season(
        setup.clubs, setup.options, dice, win_points=WIN_POINTS, draw_points=DRAW_POINTS
    )
    return StrabaState(competition=competition, options=setup.options)


class StrabaWeek(Week[StrabaState, StrabaOrderBook]):
    """The games have been played by mail through the week. The deadline finishes any still on."""

    def play_fixture(self, fixture: Fixture) -> list[MatchView]:
        game = next(game for game in self.book.games if game.fixture == fixture)
        game.finish()
        for side, club in enumerate((fixture.home, fixture.away)):
            for figures in (self.state.season, self.state.all_time):
                figures.setdefault(club, Totals()).add(boxscore.totals(game.match, side))
            self.fates[club] += game.managers[side].fates
            if any(play.by == "time-out" and play.side == side for play in game.match.plays):
                self.attention[club].append(
                    'Your move clock ran out last week. Conditional moves and "AUTO defence" '
                    "save mail."
                )
        return [boxscore.match_view(game, self.book.names(game))]

    def after_matches(self) -> None:
        state, names = self.state, self.state.club_names()
        for club in self.clubs:
            self.fates[club] = self.book.lapsed_fates(club) + self.fates[club]
        state.games_played += len(self.matches)
        state.orders = self.book.orders
        self.leaders = stats.boards(stats.LEADERS, state.season, names, stats.PLACINGS)
        self.records = stats.boards(stats.RECORDS, state.all_time, names, stats.PLACINGS)

    def end_season(self) -> None:
        state, names = self.state, self.state.club_names()
        self.honours = stats.boards(stats.HONOURS, state.season, names, 1)

    def new_season(self, changes: NextSeason) -> None:
        self.state.season = {}
        for club in changes.leaving:
            self.state.orders.pop(club, None)
            self.state.all_time.pop(club, None)
