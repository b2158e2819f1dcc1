"""A game in progress: the two sides, the bases, the outs and the plays so far."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from msgspec import Struct

from gm.games.baseball.engine.playing_time import Workload, is_resting, lineup_for
from gm.games.baseball.orders.plan import FIRST, HOME, SECOND, THIRD, Plan, Rule
from gm.games.baseball.players.cards import (
    MAKESHIFT_ARM,
    MAKESHIFT_CATCHER,
    OUTFIELD,
    USUAL,
    Batter,
    Events,
    Pitcher,
    Squad,
    pitchers_batting,
    running_ratings,
)
from gm.league import Stream

INNINGS = 9
PITCHER = "P"
_PITCHERS_LEGS = running_ratings(0, 0, 1)


@dataclass(slots=True)
class Team:
    """A club as it comes to a series. Playing a game adds to `recent`, `worked` and `load`."""

    code: str
    squad: Squad
    plan: Plan
    """Completed."""
    recent: list[int] = field(default_factory=list)
    """Its last starters, oldest first."""
    worked: Counter[int] = field(default_factory=Counter)
    """The batters that each pitcher has faced in this series."""
    load: Workload = field(default_factory=Workload)


@dataclass(slots=True, eq=False)
class Player:
    card: Batter
    position: str
    slot: int
    counts: Counter[str] = field(default_factory=Counter)


@dataclass(slots=True, eq=False)
class Outing:
    """A pitcher's part in the game."""

    card: Pitcher
    fresh_for: int
    lead: int = 0
    """His side's, when he came on."""
    counts: Counter[str] = field(default_factory=Counter)

    @property
    def tired(self) -> bool:
        return self.counts["BF"] >= self.fresh_for


@dataclass(slots=True, eq=False)
class Runner:
    man: Player
    charged_to: Outing
    earned: bool = True
    held: bool = False
    tried: tuple[int, int, bool] | None = None
    """Once his try for a lead at this base is spent: the hold, the arm, and whether he was held."""


class Play(Struct, omit_defaults=True):
    """A roll of the running game."""

    inning: int
    club: str
    player: int
    name: str
    kind: str
    """steal, lead, pick-off, passed ball, error, hit or fly."""
    attempt: str
    chance: str
    """The rolls that would favour the runner: "1-16"."""
    roll: str
    result: str
    gain: int = 0
    """1 for a base won, -1 for an out."""


class Score(Struct):
    """A play on which runs came in."""

    inning: int
    outs: int
    club: str
    name: str
    """Whose deed it was."""
    deed: str
    """As a noun: "single", "steal of home"."""
    runs: int
    home_score: int
    away_score: int


class Side:
    def __init__(self, team: Team, starter: int, *, dh: bool = True) -> None:
        squad, plan = team.squad, team.plan
        self.team, self.code, self.rules = team, team.code, plan.rules
        self.lineup = lineup_for(squad, plan, starter, team.load, dh=dh)
        self.order = [Player(squad.batter(n), at, slot) for slot, (n, at) in enumerate(self.lineup)]
        if not dh:
            self.order.append(Player(self.at_the_plate(starter), PITCHER, len(self.order)))
        self.men = list(self.order)
        other_card = {n: use.bats_as for n, use in squad.real.items() if use.bats_as}
        playing = {*dict(self.lineup), other_card.get(starter)}
        self.bullpen = [
            number
            for number in plan.bullpen
            if number != starter
            and not is_resting(squad, number, team.recent)
            and other_card.get(number, number) not in dict(self.lineup)
        ]
        self.bench = {
            card.id: card
            for card in squad.batters
            if card.id not in playing and team.load.can_come_on(squad, card.id)
        }
        self.batted_for = False
        """Whether a pinch hitter has taken the pitcher's turn, so that he must come off."""
        self.pitcher = Outing(squad.pitcher(starter), self.fresh_for(starter))
        self.staff = [self.pitcher]
        self.up = self.runs = self.errors = self.stranded = 0
        self.innings: list[int] = []
        self.used: Counter[tuple[str, str]] = Counter()
        """How often each order came into play, by its text and what came of it."""
        self.set_field()

    def at_the_plate(self, pitcher: int) -> Batter:
        """A pitcher as a batter: by his other card, if he has one."""
        squad = self.team.squad
        use = squad.real.get(pitcher)
        if use and use.bats_as in squad.names:
            return squad.batter(use.bats_as)
        rates = use.bats if use and use.bats else pitchers_batting(USUAL)
        return Batter(pitcher, squad.pitcher(pitcher).name, (PITCHER,), rates, *_PITCHERS_LEGS)

    def replace_batter(self, slot: int, card: Batter) -> Player:
        self.order[slot] = Player(card, self.order[slot].position, slot)
        self.men.append(self.order[slot])
        return self.order[slot]

    def fresh_for(self, pitcher: int) -> int:
        """The batters he can face fresh: his stamina, less half of those faced in this series."""
        return self.team.squad.pitcher(pitcher).stamina - self.team.worked[pitcher] // 2

    def set_field(self) -> None:
        at = {man.position: man.card for man in self.order if man.position != PITCHER}
        self.catcher = at["C"].catching if at["C"].plays("C") else MAKESHIFT_CATCHER
        self.arms = [at[p].arm if at[p].plays(p) else MAKESHIFT_ARM for p in OUTFIELD]
        self.strays = sum(not card.plays(position) for position, card in at.items())


class Diamond:
    def __init__(self, home: Side, away: Side, norm: Events, luck: Stream, game: int = 1) -> None:
        self.home, self.away, self.norm, self.luck, self.game = home, away, norm, luck, game
        self.batting, self.fielding = away, home
        self.inning, self.outs = 1, 0
        self.muffed = 0
        """Outs that errors have cost in this half-inning."""
        self.bases: dict[int, Runner] = {}
        self.infield_in = False
        self.plays: list[Play] = []
        self.scores: list[Score] = []
        self.seen: Counter[str] = Counter()
        """How often each rule came into play."""
        self.of_record: tuple[Outing, Outing] | None = None
        """The pitchers who stand to win and to lose."""
        self._untold = 0

    @property
    def walked_off(self) -> bool:
        last = self.inning >= INNINGS and self.batting is self.home
        return last and self.home.runs > self.away.runs

    @property
    def live(self) -> bool:
        return self.outs < 3 and not self.walked_off

    def lead_of(self, side: Side) -> int:
        return (self.home.runs - self.away.runs) * (1 if side is self.home else -1)

    def facts(self, side: Side) -> dict[str, int]:
        lead = self.lead_of(side)
        return {
            "inning": self.inning,
            "outs": self.outs,
            "lead": lead,
            "trail": -lead,
            "runners": len(self.bases),
            "game": self.game,
        }

    def first_match(self, side: Side, rules: Iterable[Rule], **facts: int) -> Rule | None:
        """The first line whose condition holds. `facts` add to the game's own, or replace them."""
        for rule in rules:
            if not rule.when.tests or rule.when.holds(self.facts(side) | facts):
                return rule
        return None

    def out(self, base: int = 0) -> None:
        """Put out the runner on this base, or else the batter."""
        self.bases.pop(base, None)
        self.outs += 1
        self.fielding.pitcher.counts["OUT"] += 1

    def move(self, base: int, bases: int = 1, *, earned: bool = True) -> None:
        """Move one runner up. Reaching another base renews his try for a lead."""
        runner = self.bases.pop(base)
        runner.tried, runner.held = None, False
        if base + bases < HOME:
            self.bases[base + bases] = runner
        elif not self.walked_off:
            self.score(runner, earned=earned)

    def advance(self, bases: int = 1, *, earned: bool = True, but: Runner | None = None) -> None:
        """Move everyone up, except one runner and any whom he blocks."""
        for base in (THIRD, SECOND, FIRST):
            if self.bases.get(base, but) is not but and base + bases not in self.bases:
                self.move(base, bases, earned=earned)

    def score(self, runner: Runner, *, earned: bool = True) -> None:
        side, charged = self.batting, runner.charged_to
        side.runs += 1
        side.innings[-1] += 1
        runner.man.counts["R"] += 1
        charged.counts["R"] += 1
        charged.counts["ER"] += earned and runner.earned and self.outs + self.muffed < 3
        self._untold += 1
        if self.lead_of(side) == 1:
            self.of_record = (side.pitcher, charged)

    def tell(self, man: Player, deed: str) -> int:
        """Close a play, and enter any runs that came of it. Gives their number."""
        runs, self._untold = self._untold, 0
        if runs:
            where = (self.inning, self.outs, self.batting.code)
            board = (self.home.runs, self.away.runs)
            self.scores.append(Score(*where, man.card.name, deed, runs, *board))
        return runs

    def note(
        self,
        man: Player,
        kind: str,
        attempt: str,
        chance: str,
        roll: str,
        result: str,
        gain: int = 0,
    ) -> None:
        who = (self.batting.code, man.card.id, man.card.name)
        self.plays.append(Play(self.inning, *who, kind, attempt, chance, roll, result, gain))
