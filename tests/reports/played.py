"""A real game, played as the service plays it, for its letters."""

from msgspec import to_builtins
from msgspec.structs import replace

from gm.games import game_named
from gm.league import week
from gm.league.dice import Dice
from gm.league.game import Founding
from gm.league.lines import numbered
from gm.league.names import with_generated
from gm.reports.context import Form
from tests.reports import samples

KEY = b"letters" * 4


class Played:
    """The first club has a manager, and the computer runs the rest."""

    def __init__(self, name="sparf", clubs=4, **options):
        self.game = game = game_named(name)
        founding = Founding(game.options_type(**options), with_generated([], clubs), count=clubs)
        self.info = samples.league(
            game=name,
            game_title=game.title,
            credit=game.credit,
            usage=list(game.usage),
            keywords=game.keywords,
        )
        self._open(week.found(game, founding, KEY))
        self.info = replace(self.info, options=to_builtins(game.options(self.desk.state)))

    def _open(self, played):
        self.snapshot, self.views = played.snapshot, played.views
        self.codes = [club.code for club in self.views.public.coming.clubs]
        self.inputs = week.Inputs(dict.fromkeys(self.codes[:1], "manager"))
        self.desk = week.open_desk(self.game, self.snapshot, self.inputs, KEY)

    def send(self, club, lines):
        self.inputs.control[club] = "manager"
        check = self.desk.take(club, numbered(lines))
        self.inputs.entries.append(week.Entry(len(self.inputs.entries), club, check.record))
        return check

    def advice(self, club):
        return self.game.advise(self.desk, club, Dice.from_seed(len(self.snapshot.state)))

    def play(self):
        self._open(week.play(self.game, self.snapshot, self.inputs, KEY))

    def edition(self, **bulletin):
        return samples.edition(self.views.public, self.info, **bulletin)

    def club_desk(self, club):
        coming = self.views.public.coming
        return samples.desk(
            club,
            name=self.desk.state.competition.club(club).name,
            season=coming.season,
            week=coming.week,
            label=coming.label,
            form=Form(samples.TOKEN, self.desk.form(club)),
            warnings=self.desk.warnings(club),
            outlook=self.desk.outlook(club),
        )
