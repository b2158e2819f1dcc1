"""A real game, played as the service plays it, for its letters."""

from msgspec import to_builtins
from msgspec.structs import replace

from gm.games import game_named
from gm.league import week
from gm.league.decisions import most_important
from gm.league.dice import Dice
from gm.league.game import LeagueSetup
from gm.league.orders.lines import number_lines
from gm.league.rosters.fictional_names import with_generated
from gm.reports.context import Advice, Form
from tests.reports import samples

KEY = b"letters" * 4


class Played:
    """The first club has a manager, and the computer runs the rest."""

    def __init__(self, name="sparf", clubs=4, **options):
        self.game = game = game_named(name)
        setup = LeagueSetup(game.options_type(**options), with_generated([], clubs), count=clubs)
        self.info = samples.league(
            game=name,
            game_title=game.title,
            credit=game.credit,
            usage=list(game.usage),
            keywords=game.keywords,
        )
        self._open(week.setup(game, setup, KEY))
        self.info = replace(self.info, options=to_builtins(self.book.state.options))

    def _open(self, played):
        self.snapshot, self.views = played.snapshot, played.views
        self.codes = [club.code for club in self.views.public.coming.clubs]
        self.inputs = week.Inputs(dict.fromkeys(self.codes[:1], "manager"))
        self.book = week.open_book(self.game, self.snapshot, self.inputs, KEY)

    def send(self, club, lines):
        self.inputs.control[club] = "manager"
        result = self.book.submit(club, number_lines(lines))
        self.inputs.entries.append(week.LoggedOrders(len(self.inputs.entries), club, result.record))
        return result

    def advice(self, club):
        return self.game.advise(self.book, club, Dice.from_seed(len(self.snapshot.state)))

    def suggested(self, club, explain=False):
        decisions = most_important(self.game.decisions(self.book, club))
        return Advice(decisions, self.game.market(self.book, club), explain)

    def play(self):
        self._open(week.play(self.game, self.snapshot, self.inputs, KEY))

    def week_context(self, **bulletin):
        return samples.week_context(self.views.public, self.info, **bulletin)

    def club_orders(self, club):
        coming = self.views.public.coming
        return samples.club_orders(
            club,
            name=self.book.state.competition.club(club).name,
            season=coming.season,
            week=coming.week,
            label=coming.label,
            form=Form(samples.TOKEN, self.book.form(club)),
            warnings=self.book.warnings(club),
            outlook=self.book.outlook(club),
        )
