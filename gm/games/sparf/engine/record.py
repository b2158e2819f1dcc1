"""What goes into a match, and what comes out of it."""

from collections.abc import Mapping, Sequence
from typing import Literal

from msgspec import Struct, field

from gm.games.sparf.orders.plan import PlanLine
from gm.games.sparf.players.player import Player
from gm.league import plural

QUARTERS = 4
QUARTER_MINUTES = 30
EXTRA_MINUTES = 5
NEAR = 5
"""An opponent within this many points in the deciding skill is one to learn from."""
FAR_BELOW = 15


class Tag(Struct, frozen=True):
    theirs: int
    ours: int
    place: str = ""
    """Where ours is to be picked: opposite the place in which theirs was last seen, if he was."""


class TagOutcome(Struct):
    tag: Tag
    obstacle: str = "the two were never on the ground together"
    """Empty if the tag was on for any part of the match."""


class Side(Struct):
    club: str
    name: str
    lineup: Mapping[str, Player]
    """By position. Any may be missing: the nearest team-mate then covers it, badly."""
    reserves: Sequence[Player] = ()
    """They replace the injured in this order, and are the only ones whom a SUB can bring on."""
    plan: Sequence[PlanLine] = ()
    tags: Sequence[Tag] = ()


_by_skill = [0, 0, 0, 0].copy


class PlayerLine(Struct, gc=False):
    """One player's match. A reserve who never came on has none."""

    id: int
    name: str
    position: str
    """Where he started, or first came on."""
    started: bool
    goals: int = 0
    behinds: int = 0
    kicks: int = 0
    handballs: int = 0
    marks: int = 0
    tackles: int = 0
    hitouts: int = 0
    frees: int = 0
    frees_against: int = 0
    contests: list[int] = field(default_factory=_by_skill)
    """His contests, by the skill of his that decided them."""
    near: list[int] = field(default_factory=_by_skill)
    """Those against an opponent whose deciding skill was within NEAR points of his."""
    easy: list[int] = field(default_factory=_by_skill)
    """Those against one who was FAR_BELOW or more below him."""
    exposure: float = 0.0
    """The sum of the risks that he ran. Over many matches it averages his chance of injury."""
    fatigue_gain: int = 0
    stretchered: bool = False
    votes: int = 0
    """3, 2 and 1 go to the best three on the ground."""

    @property
    def disposals(self) -> int:
        return self.kicks + self.handballs

    @property
    def influence(self) -> int:
        """How much he did, in the umpires' eyes. About 40 is an ordinary game."""
        return (
            10 * self.goals
            + self.behinds
            + 2 * (self.kicks + self.handballs)
            + self.hitouts // 2
            + 3 * (self.marks + self.tackles)
            + self.frees
            - 2 * self.frees_against
        )


Kind = Literal["goal", "behind", "rushed", "stretcher"]
_POINTS = {"goal": 6, "behind": 1, "rushed": 1, "stretcher": 0}
How = Literal["", "lead", "pack", "free", "snap", "run", "tackle"]


class Event(Struct, gc=False):
    """A score or a stretcher."""

    period: int
    """From 1; past QUARTERS in extra time."""
    through: float
    """How far through the period, from 0 to 1."""
    side: int
    """Who scored, or lost the player: 0 at home, 1 away."""
    kind: Kind
    player: int
    """Who kicked the ball or was hurt. For a rushed behind, the defender who conceded it."""
    how: How
    """A shot came from a mark on the lead or in a pack, a free, a snap or on the run. An injury
    came in a pack or a tackle."""
    area: str
    """Where, named by the position of that side which stands there."""
    metres: int
    other: int | None
    """Who passed to the scorer, or replaced the injured player."""
    home_score: int
    away_score: int

    @property
    def minute(self) -> int:
        return minute_of(self.period, self.through)

    @property
    def points(self) -> int:
        return _POINTS[self.kind]

    def lead_of(self, side: int) -> int:
        """That side's lead once this had happened."""
        return self.away_score - self.home_score if side else self.home_score - self.away_score


def minute_of(period: int, through: float) -> int:
    return 1 + int(through * (QUARTER_MINUTES if period <= QUARTERS else EXTRA_MINUTES))


def period_name(period: int) -> str:
    if period > QUARTERS:
        return "extra time"
    return f"the {('first', 'second', 'third', 'last')[period - 1]} quarter"


class PlanOutcome(Struct):
    """What became of a line of the plan. It is for the club's own report."""

    line: PlanLine
    fired: list[tuple[int, int]] = []
    """Each (period, minute) at which it took effect; minute 0 is before the first bounce."""
    obstacle: str = "its condition never held"

    @property
    def text(self) -> str:
        """Such as "fired 12 minutes into the last quarter", or why it did not."""
        if not self.fired:
            return f"did not fire: {self.obstacle}"
        period, minute = self.fired[0]
        when = f"{plural(minute, 'minute')} into" if minute else "at the start of"
        more = len(self.fired) - 1
        again = f", and {'once' if more == 1 else f'{more} times'} more" if more else ""
        return f"fired {when} {period_name(period)}{again}"


class SideResult(Struct):
    club: str
    name: str
    periods: list[tuple[int, int]]
    """Goals and behinds so far, at the end of each period."""
    players: list[PlayerLine]
    """In the order of POSITIONS, then those who came on."""
    plan: list[PlanOutcome]
    """One for each line, in order."""
    tags: list[TagOutcome] = []

    @property
    def goals(self) -> int:
        return self.periods[-1][0]

    @property
    def behinds(self) -> int:
        """Rushed ones too, which are in no player's line."""
        return self.periods[-1][1]

    @property
    def score(self) -> int:
        return 6 * self.goals + self.behinds

    @property
    def score_text(self) -> str:
        return f"{self.goals}.{self.behinds} ({self.score})"

    @property
    def stretchered(self) -> list[int]:
        return [line.id for line in self.players if line.stretchered]


class MatchResult(Struct):
    home: SideResult
    away: SideResult
    events: list[Event]
    winner: str | None
    """None for a draw. A final always has one: the home side, if extra time cannot part them."""

    @property
    def sides(self) -> tuple[SideResult, SideResult]:
        return self.home, self.away
