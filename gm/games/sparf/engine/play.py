"""The play itself, contest by contest, each decided by the skills that Table 2 names.

Two strengths meet as `draw() * (own + other) < own`, so that each wins in proportion to its size.
A constant beside a strength tilts the contest. Each method returns whoever next has the ball,
having set `area` and `how` for him, or None when a score or a stretcher stops the play.
"""

from math import floor

from gm.games.sparf.engine.ground import (
    ANGLE,
    CENTRE,
    CLOSED_DOWN,
    CRUMBERS,
    FULL_BACK,
    GOAL_SQUARE,
    GOOD_KICKS,
    GOOD_PASSES,
    HANDBALLS,
    HURRIED_KICKS,
    HURRIED_PASSES,
    LAST,
    OPEN_SHOT,
    OUT_OF_BOUNDS,
    RANGE,
    ROOM,
    RUCK,
    SET_SHOT,
)
from gm.games.sparf.engine.positions import POSITIONS
from gm.games.sparf.engine.record import Event, How, Kind
from gm.games.sparf.engine.team import FieldPlayer, Team
from gm.league import Stream

# Tilts: how many times a strength counts in that contest.
CHEST_MARK = 7.0
CATCHING_A_HANDBALL = 9.0
HURRIED_KICK = 0.6
HURRIED_PASS = 0.45
KNOCK_TO_ADVANTAGE = 2.0
SPOILING = 2.6
HIT_TO_ADVANTAGE = 3.0
BREAKING_A_TACKLE = 1.6

# Chances.
PLAYS_ON = 0.13
SMOTHERED = 0.06
CLEAN_HIT_OUT = 0.43
RUCK_FREE = 0.06
MARKING_FREE = 0.09
LOCKED_UP = 0.06
RUSHED = 0.13
HIGH_TACKLE = 0.22
HOLDING_THE_BALL = 0.26
TIED_UP = 0.25

# Shots: what his kick is set against.
ANY_SHOT = 52.5
PER_METRE = 1.2
WEATHER_SPREAD = 0.1
"""Wind and rain make every shot of the day harder or easier, for both sides."""
PRESSURE = 0.25
FALLS_SHORT = 0.006
"""For each metre, the chance that a miss falls short, to a pack in the goal square."""

UNOPPOSED_PLAYS = 7
_STANDS = frozenset(("lead", "pack", "free"))
_OUT_OF_RANGE = len(RANGE)
_BACK_LINE_STARTS = FULL_BACK - 1


class Play:
    """The ball and the clock, which counts down the possessions left in the period."""

    __slots__ = (
        *("draw", "home", "away", "events", "period", "length", "clock", "weather"),
        *("area", "how", "passer", "restart", "kicking_in", "hurt"),
    )

    def __init__(self, home: Team, away: Team, luck: Stream) -> None:
        self.draw = luck.random
        self.weather = luck.bell(1, WEATHER_SPREAD)
        self.home, self.away = home, away
        self.events: list[Event] = []
        self.period = self.length = self.clock = 0
        self.area = CENTRE
        self.how: How = "snap"
        self.passer: FieldPlayer | None = None
        self.restart = home
        """The side that kicks in, or by whose numbering `area` is bounced."""
        self.kicking_in = False
        self.hurt: FieldPlayer | None = None

    def begin_period(self, length: int) -> None:
        self.period += 1
        self.length = self.clock = length
        self.area, self.kicking_in = CENTRE, False

    @property
    def through(self) -> float:
        played = self.length - self.clock - 1
        return played / self.length if played > 0 else 0.0

    def passage(self) -> None:
        """Play from a restart until a score, a stretcher or the siren."""
        if not (self.home.present and self.away.present):
            self.unopposed()
            return
        draw = self.draw
        if self.kicking_in:
            self.kicking_in = False
            self.clock -= 1
            self.how = "free"
            man = self.kick(self.restart.men[_BACK_LINE_STARTS + floor(draw() * 3)], FULL_BACK)
        else:
            man = self.ball_up(self.restart, self.area)
        while man is not None and self.clock > 0:
            self.clock -= 1
            area = self.area
            if self.how in _STANDS:
                if area < _OUT_OF_RANGE and draw() < SET_SHOT[area]:
                    man = self.shot(man, area, 0.0)
                elif draw() < PLAYS_ON:
                    man = self.handball(man, area)
                else:
                    man = self.kick(man, area)
            else:
                man = self.open_play(man, area)

    def open_play(self, man: FieldPlayer, area: int) -> FieldPlayer | None:
        """Play on with no mark or free to protect him: he must dispose before he is caught."""
        draw = self.draw
        if draw() < CLOSED_DOWN[area]:
            man.dodges += 1
            defense = man.foe.defense
            if draw() * (BREAKING_A_TACKLE * man.scramble + defense) < defense:
                return self.tackle(man, area)
        if area < _OUT_OF_RANGE and draw() < OPEN_SHOT[area]:
            return self.shot(man, area, PRESSURE * man.foe.defense)
        if draw() < man.team.style.handball:
            return self.handball(man, area)
        return self.kick(man, area)

    def ball_up(self, team: Team, area: int) -> FieldPlayer | None:
        """A bounce or a throw-in: three parts mark and one part scramble."""
        draw = self.draw
        ruck = team.men[RUCK]
        foe = ruck.foe
        ruck.flies += 1
        ruck.knocks += 1
        if draw() < ruck.risk + foe.risk:
            return self.injury(ruck, area, "pack")
        leap = 3.0 * ruck.mark + ruck.scramble
        if draw() * (leap + 3.0 * foe.mark + foe.scramble) >= leap:
            ruck, area = foe, LAST - area
        tap = draw()
        if tap < CLEAN_HIT_OUT:
            ruck.line.hitouts += 1
            return self.loose_ball(ruck.team, area, HIT_TO_ADVANTAGE)
        if tap < CLEAN_HIT_OUT + RUCK_FREE:
            return self.free(ruck, area)
        return self.loose_ball(ruck.team, area, 1.0)

    def loose_ball(self, team: Team, area: int, tilt: float) -> FieldPlayer | None:
        """Two players go for it, unless it is locked up under a pile of them."""
        draw, crumbers = self.draw, CRUMBERS[area]
        if draw() < LOCKED_UP:
            return self.ball_up(team, area)
        man = team.men[crumbers[floor(draw() * len(crumbers))]]
        foe = man.foe
        man.scraps += 1
        if draw() < man.risk + foe.risk:
            return self.injury(man, area, "pack")
        pace = tilt * man.scramble
        if draw() * (pace + foe.scramble) >= pace:
            man, area = foe, LAST - area
        if area >= _BACK_LINE_STARTS and draw() < RUSHED:
            self.score(man.team.other, "rushed", man, "", LAST - area, 0)
            return None
        self.area, self.how = area, "snap"
        return man

    def tackle(self, man: FieldPlayer, area: int) -> FieldPlayer | None:
        draw, foe = self.draw, man.foe
        if draw() < HIGH_TACKLE:
            return self.free(man, area)
        foe.line.tackles += 1
        man.knocks += 1
        if draw() < man.risk + foe.risk:
            return self.injury(man, area, "tackle")
        call = draw()
        if call < HOLDING_THE_BALL:
            return self.free(foe, LAST - area)
        if call < HOLDING_THE_BALL + TIED_UP:
            return self.ball_up(man.team, area)
        return self.loose_ball(man.team, area, 1.0)

    def free(self, man: FieldPlayer, area: int) -> FieldPlayer:
        man.line.frees += 1
        man.foe.line.frees_against += 1
        self.area, self.how = area, "free"
        return man

    def handball(self, man: FieldPlayer, area: int) -> FieldPlayer | None:
        draw, options = self.draw, HANDBALLS[area]
        man.line.handballs += 1
        place = man.place
        while place == man.place:
            place, area = options[floor(draw() * len(options))]
        mate = man.team.men[place]
        hands = CATCHING_A_HANDBALL * mate.mark
        if draw() * (hands + mate.foe.defense) >= hands:
            return self.loose_ball(man.team, area, 1.0)
        self.area, self.how, self.passer = area, "run", man
        return mate

    def kick(self, man: FieldPlayer, area: int) -> FieldPlayer | None:
        """His kick against his foe's pressure makes a good pass, a hurried one, or a smother."""
        draw, team = self.draw, man.team
        man.line.kicks += 1
        man.boots += 1
        skill, pressure = man.kick, man.foe.defense / ROOM[area]
        aim = draw() * (skill + pressure)
        if aim > skill + (1.0 - SMOTHERED) * pressure and self.how not in _STANDS:
            return self.loose_ball(team, area, 1.0)
        style, good = team.style, aim < skill
        to_lead = draw() < style.lead
        if to_lead:
            options = GOOD_PASSES[area] if good else HURRIED_PASSES[area]
        else:
            options = GOOD_KICKS[area] if good else HURRIED_KICKS[area]
        place, area = options[floor(draw() * len(options))]
        if place == man.place:  # He has run out of his own area, or is following the ball.
            place = area if place != area else RUCK
        self.passer = man
        if to_lead:
            return self.lead(team.men[place], area, style.space if good else HURRIED_PASS)
        return self.pack(team.men[place], area, style.pack if good else HURRIED_KICK)

    def lead(self, man: FieldPlayer, area: int, tilt: float) -> FieldPlayer | None:
        """Play a lead: he must get open, and then hold the mark."""
        draw, foe = self.draw, man.foe
        man.dodges += 1
        pace, defense = tilt * ROOM[area] * man.scramble, foe.defense
        if draw() * (pace + defense) >= pace:
            return self.spoil(foe, LAST - area)
        hands = CHEST_MARK * man.mark
        if draw() * (hands + defense) >= hands:
            return self.loose_ball(man.team, area, 1.0)
        man.line.marks += 1
        self.area, self.how = area, "lead"
        return man

    def pack(self, man: FieldPlayer, area: int, tilt: float) -> FieldPlayer | None:
        """The better leap gets his hands to it. Here a small advantage tells, so it is squared.

        A defender who is beaten tries to punch it clear. An attacker still goes for the mark.
        """
        draw, foe = self.draw, man.foe
        man.flies += 1
        leap, rival = tilt * man.mark * man.mark, foe.mark * foe.mark
        fist = foe.defense
        if draw() * (leap + rival) >= leap:
            man, area, fist = foe, LAST - area, man.mark
        if draw() * (man.mark + SPOILING * fist) >= man.mark:
            return self.spoil(man, area)
        man.line.marks += 1
        self.area, self.how = area, "pack"
        return man

    def spoil(self, man: FieldPlayer, area: int) -> FieldPlayer | None:
        """No mark. `man` was in front, so he may draw a free, or knock it his side's way."""
        spill = self.draw()
        if spill < MARKING_FREE:
            return self.free(man, area)
        if spill < MARKING_FREE + OUT_OF_BOUNDS[area]:
            return self.ball_up(man.team, area)
        return self.loose_ball(man.team, area, KNOCK_TO_ADVANTAGE)

    def shot(self, man: FieldPlayer, area: int, pressure: float) -> FieldPlayer | None:
        """His kick against the distance, the angle and, in open play, his foe."""
        draw, team = self.draw, man.team
        man.line.kicks += 1
        man.boots += 1
        nearest, farthest = RANGE[area]
        metres = nearest + floor(draw() * (farthest - nearest + 1))
        difficulty = self.weather * (ANY_SHOT + PER_METRE * (metres + ANGLE[area]) + pressure)
        boot = man.kick * man.kick
        if draw() * (boot + difficulty * difficulty) < boot:
            man.line.goals += 1
            self.score(team, "goal", man, self.how, area, metres)
        elif draw() < FALLS_SHORT * metres:
            self.passer = None
            under_it = team.men[RUCK if man.place == GOAL_SQUARE else GOAL_SQUARE]
            return self.pack(under_it, GOAL_SQUARE, 1.0)
        else:
            man.line.behinds += 1
            self.score(team, "behind", man, self.how, area, metres)
        return None

    def score(
        self, team: Team, kind: Kind, man: FieldPlayer, how: How, area: int, metres: int
    ) -> None:
        if kind == "goal":
            team.goals += 1
            self.area = CENTRE
        else:
            team.behinds += 1
            self.restart, self.kicking_in = team.other, True
        passer, assist = self.passer, None
        if passer and passer.team is team and how in ("lead", "pack", "run"):
            assist = passer.line.id if passer.line is not man.line else None
        self.note(team, kind, man.line.id, how, area, metres, assist)

    def note(
        self, team: Team, kind: Kind, who: int, how: How, area: int, metres: int, other: int | None
    ) -> None:
        home, away = self.home, self.away
        self.events.append(
            Event(
                self.period,
                self.through,
                team.index,
                kind,
                who,
                how,
                POSITIONS[area],
                metres,
                other,
                6 * home.goals + home.behinds,
                6 * away.goals + away.behinds,
            )
        )

    def injury(self, man: FieldPlayer, area: int, how: How) -> FieldPlayer | None:
        """One of the two stays down, the frailer more often. Play will restart with a ball-up."""
        if self.draw() * (man.risk + man.foe.risk) >= man.risk:
            man, area = man.foe, LAST - area
        self.hurt, self.restart, self.area, self.how = man, man.team, area, how
        return None

    def unopposed(self) -> None:
        """With nobody to stop it, a side runs the ball into the goal square and has a shot."""
        self.clock -= UNOPPOSED_PLAYS
        self.kicking_in = False
        team = self.home if self.home.present else self.away
        if team.present and self.clock >= 0:
            man = team.men[floor(self.draw() * _OUT_OF_RANGE)]
            man.line.kicks += 1
            self.passer = None
            metres = RANGE[GOAL_SQUARE][0]
            goal = self.draw() * (man.kick + PER_METRE * metres) < man.kick
            man.line.goals += goal
            man.line.behinds += not goal
            self.score(team, "goal" if goal else "behind", man, "run", GOAL_SQUARE, metres)
        self.clock = max(self.clock, 0)
