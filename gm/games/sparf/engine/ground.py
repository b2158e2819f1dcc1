"""The 15 areas of the ground: where the ball goes from each, and how the four styles differ.

An area is numbered as the side with the ball sees it, by the position of that side which stands
there: 0 to 2 at the goal that it attacks, 12 to 14 at its own. Its opponents call the same area
`LAST - area`. A place is any of the 18 positions, by its index in POSITIONS.

Each table lists a choice as many times as it is likely, so that one draw picks from it.
"""

from msgspec import Struct, structs

from gm.games.sparf.engine.positions import POSITIONS

AREAS = range(15)
PLACES = range(len(POSITIONS))
LAST = 14
GOAL_SQUARE, CENTRE, FULL_BACK, RUCK, ROVER, RUCKROVER = map(
    POSITIONS.index, ("FF", "C", "FB", "RUCK", "ROVER", "RUCKROVER")
)
FORWARD_LINE, HALF_FORWARD_LINE, CENTRE_LINE, HALF_BACK_LINE, BACK_LINE = range(5)
CORRIDOR = 1
LINE = tuple(area // 3 for area in AREAS)
LANE = tuple(area % 3 for area in AREAS)

Options = tuple[tuple[int, int], ...]
"""Each a place, and the area in which its player would take the ball."""


def _beside(area: int) -> list[int]:
    """The areas next to it across the ground, always two: a flank has the corridor twice."""
    return [area - 1, area + 1] if LANE[area] == CORRIDOR else [3 * LINE[area] + CORRIDOR] * 2


def _targets(area: int, gain: int) -> list[int]:
    """Six areas to kick to. Defenders keep wide, and forwards look inside."""
    line = max(LINE[area] - gain, FORWARD_LINE)
    if line == LINE[area]:
        return _beside(area) * 3
    lanes = (0, 1, 1, 2) if line < CENTRE_LINE else (0, 0, 2, 2)
    return [3 * line + lane for lane in (*lanes, LANE[area], LANE[area])]


def _kick_options(area: int, *gains: int) -> Options:
    """Kicks that gain these numbers of lines. Now and then a follower is there instead."""
    options = []
    for target in (target for gain in gains for target in _targets(area, gain)):
        helpers = (RUCK, RUCK, RUCKROVER, ROVER)
        options += [(place, target) for place in (*[target] * (24 - len(helpers)), *helpers)]
    return tuple(options)


def _handball_options(area: int) -> Options:
    """A neighbour, a player running up from behind, one further on, or a follower."""
    options = [(place, area) for place in (ROVER, RUCKROVER, area, area)]
    options += [(other, other) for other in _beside(area)] * (3 if LANE[area] == CORRIDOR else 1)
    if LINE[area] < BACK_LINE:
        options += [(area + 3, area)] * 2 + [(area + 3, area + 3)] * 2
    if LINE[area] > HALF_FORWARD_LINE:
        options += [(area - 3, area - 3), (area, area - 3)]
    return tuple(options)


def _crumbers(area: int) -> tuple[int, ...]:
    """Who is first to a loose ball: the pair who stand there, a neighbour, or the followers."""
    neighbours = _beside(area) * (4 if LANE[area] == CORRIDOR else 1)
    if LINE[area] != CENTRE_LINE:
        neighbours += [other for other in (area - 3, area + 3) if other in AREAS] * 3
    return (*[area] * 10, *neighbours, *[ROVER] * 3, *[RUCKROVER] * 2, RUCK)


def _kicks(*gains: int) -> tuple[Options, ...]:
    return tuple(_kick_options(area, *gains) for area in AREAS)


GOOD_PASSES, HURRIED_PASSES = _kicks(0, 1, 1, 1), _kicks(0, 1)
"""Where a pass to a lead may go, by the area that it comes from."""
GOOD_KICKS, HURRIED_KICKS = _kicks(1, 1, 2), _kicks(0, 1, 1)
"""The same for a long kick to a pack."""
HANDBALLS = tuple(_handball_options(area) for area in AREAS)
CRUMBERS = tuple(_crumbers(area) for area in AREAS)

ROOM = tuple((1.0, 1.0, 1.2, 2.0, 3.0)[line] for line in LINE)
"""The room to get open, or to kick, there: backs guard their men, and forwards seldom do."""
CLOSED_DOWN = tuple((0.62, 0.58, 0.42, 0.17, 0.12)[line] for line in LINE)
"""The chance that a player in open play there has a tackler to beat."""
OUT_OF_BOUNDS = tuple(0.03 if lane == CORRIDOR else 0.22 for lane in LANE)
"""The chance that a spoiled kick crosses the boundary."""
SET_SHOT = (0.72, 1.0, 0.72, 0.33, 0.33, 0.33, *[0.0] * 9)
"""The chance that a player with a mark or a free there goes for goal."""
OPEN_SHOT = (0.3, 0.28, 0.3, 0.25, 0.2, 0.25, *[0.0] * 9)
"""The same in open play."""
RANGE = ((12, 38), (8, 38), (12, 38), (38, 54), (38, 57), (38, 54))
"""The nearest and the farthest shot from each area, in metres."""
ANGLE = (26, 0, 26, 12, 0, 12)
"""How much harder the angle makes a shot, as further metres would."""


def _nearest(place: int) -> list[int]:
    lines = (*LINE, CENTRE_LINE, CENTRE_LINE, CENTRE_LINE)
    return sorted(PLACES, key=lambda other: (abs(lines[other] - lines[place]), abs(other - place)))


NEAREST = tuple(_nearest(place) for place in PLACES)
"""For each place, who would cover it if it were empty, nearest first."""


class Style(Struct, frozen=True):
    handball: float
    """How often a player in open play handballs."""
    lead: float
    """How often a kick is a pass to a leading team-mate, and not a long one to a pack."""
    pack: float
    """How many times his mark counts under a good long kick. Defenders learn to expect them."""
    space: float
    """How many times his scramble counts in getting open for a good pass."""
    lines: tuple[float, ...] = (1.0,) * 6
    """What the numbers around the ball add to each line, forwards first and followers last."""


_BALANCED = Style(handball=0.51, lead=0.5, pack=1.7, space=2.0)
TACTICS = {
    "balanced": _BALANCED,
    "long": Style(handball=0.43, lead=0.05, pack=1.68, space=1.9),
    "short": Style(handball=0.57, lead=0.95, pack=1.5, space=1.58),
    "flood": structs.replace(_BALANCED, lines=(0.75, 0.8, 1.0, 1.27, 1.35, 1.0)),
}
