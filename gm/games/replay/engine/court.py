"""The state of play that every rule reads: the cards showing, the clock and who has the ball."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from gm.games.replay.engine.deck import Pair, deck
from gm.games.replay.engine.rules import PLAIN_RULES, Rules
from gm.games.replay.engine.side import Player, Side, Team, match_up
from gm.games.replay.orders.plan import ANY_FOULS, ANYONE, NEVER, Call

Sequel = Literal["", "rebound", "free throw rebound", "fastbreak"]
Cause = Literal["grid", "made free throw", "missed free throw", "press", "stall"]
CLUTCH_FROM, CLUTCH_MARGIN = 360, 10


class Event(Struct):
    """A change of score, or something else that a report would mention."""

    period: int
    clock: int
    home: bool
    """Whether it belongs to the home side."""
    kind: str
    man: Player | None
    points: int
    home_score: int
    away_score: int
    passer: Player | None = None


class Court:
    __slots__ = (
        *("away", "back", "clock", "dead", "defence", "events", "face", "fresh", "home"),
        *("inbound", "mode", "now", "offence", "pairs", "passes", "period", "rare", "seen"),
        *("block", "rare_cause", "rules", "sequel", "tire_at"),
    )

    def __init__(
        self, home: Team, away: Team, home_court: int = 0, rules: Rules = PLAIN_RULES
    ) -> None:
        self.rules = rules
        self.home = self.offence = Side(home, home=True, boost=home_court)
        self.away = self.defence = Side(away, home=False)
        for side, rival in ((self.home, self.away), (self.away, self.home)):
            side.rival = rival
            side.edge = side.card.offence - rival.card.defence
            side.break_rating = min(max(3 + side.card.run - rival.card.chase, 1), 5)
        match_up(self.home, self.away)
        self.pairs: Iterator[Pair] = iter(())
        self.back = self.face = deck()[0]
        self.period, self.clock = 1, 720
        self.now = 0
        """Seconds since the opening tip, at the end of the reading in play."""
        self.tire_at = NEVER
        self.passes = 0
        self.fresh = True
        """Whether the next reading is the first of a possession."""
        self.inbound = False
        """Whether the ball must be brought up the floor, so that a press can meet it."""
        self.dead = False
        self.mode = "NORMAL"
        self.sequel: Sequel = ""
        """What follows at once, with no time off the clock."""
        self.rare: Player | None = None
        """The player whose roll has called for a rare play."""
        self.rare_cause: Cause = "grid"
        self.block: tuple[Player, Player] | None = None
        """The shooter and the blocker, when the rebound is to be read on their own chart."""
        self.events: list[Event] = []
        self.seen: defaultdict[str, int] = defaultdict(int)
        """How often each rule has come into play."""

    def flip(self) -> None:
        """Turn up a new pair. The three busiest rules do the same in line, to save the call."""
        self.back, self.face = next(self.pairs)

    def blue(self) -> int:
        """The blue die of a new card."""
        self.back, self.face = next(self.pairs)
        return self.back.blue

    def gray(self) -> int:
        """The gray die of a new card."""
        self.back, self.face = next(self.pairs)
        return self.back.gray

    def call_rare_play(self, man: Player, cause: Cause) -> None:
        self.rare, self.rare_cause = man, cause

    def change_ends(self, *, inbound: bool = False) -> None:
        self.offence, self.defence = self.defence, self.offence
        self.passes, self.fresh, self.inbound, self.mode = 0, True, inbound, "NORMAL"

    def note(
        self,
        side: Side,
        kind: str,
        man: Player | None,
        points: int = 0,
        passer: Player | None = None,
    ) -> None:
        home, away = self.home.score, self.away.score
        self.events.append(
            Event(self.period, self.clock, side.home, kind, man, points, home, away, passer)
        )
        self.seen[kind] += 1

    @property
    def clutch(self) -> bool:
        late = self.period > 4 or (self.period == 4 and self.clock <= CLUTCH_FROM)
        return (
            self.rules.advanced and late and abs(self.home.score - self.away.score) <= CLUTCH_MARGIN
        )

    def choice(self, side: Side, tactic: str) -> str:
        """What the first matching line of a tactic says; nothing if none matches."""
        for line in side.calls.get(tactic, ()):
            if self.clock in line.clock and self._matches(side, line, side.five):
                side.used[line.order] += 1
                return line.choice
        return ""

    def plays_safe(self, side: Side, man: Player) -> bool:
        for line in side.calls.get("SAFE", ()):
            if man.fouls in line.fouls and self.clock in line.clock:
                covered = line.choice in (ANYONE, "NONE", str(man.card.id))
                if covered and self._matches(side, line, [man]):
                    side.used[line.order] += 1
                    return line.choice != "NONE"
        return False

    def _matches(self, side: Side, line: Call, men: list[Player]) -> bool:
        if side.score - side.rival.score not in line.lead or side.timeouts not in line.timeouts:
            return False
        if line.fatigued and not any(man.fatigued for man in men):
            return False
        return line.fouls == ANY_FOULS or max(man.fouls for man in men) in line.fouls
