"""The 15 areas of the ground: where the ball goes from each, and how the four styles differ.

An area is numbered as the side with the ball sees it, by the position of that side which stands
there: 0 to 2 at the goal that it attacks, 12 to 14 at its own. Its opponents call the same area
`LAST - area`. A place is any of the 18 positions, by its index in POSITIONS.

Each table lists a choice as many times as it is likely, so that one draw picks from it.
"""

from typing import NamedTuple

from gm.games.sparf.match.positions import POSITIONS

AREAS = range(15)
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


def _kick_options(area: int, *gains: int) -> Options:
    """Kicks that gain these numbers of lines. Defenders keep wide, and forwards look inside."""
    options = []
    for gain in gains:
        line = max(LINE[area] - gain, FORWARD_LINE)
        if line == FORWARD_LINE:
            lanes = [0, 1, 1, 2, LANE[area]]
        else:
            lanes = [0, 1, 1, 2, LANE[area]] if line < CENTRE_LINE else [0, 1, 2, 0, 2, LANE[area]]
        for target in (3 * line + lane for lane in lanes):
            helpers = () if line == FORWARD_LINE else (RUCK, RUCKROVER, ROVER)
            options += [(place, target) for place in (*[target] * (36 - len(helpers)), *helpers)]
    return tuple(options)


def _handball_options(area: int) -> Options:
    """A neighbour, a player running up from behind, or a follower."""
    options = [(place, area) for place in (ROVER, RUCKROVER, area)]
    options += [(other, other) for other in _beside(area)] * (2 if LANE[area] == CORRIDOR else 1)
    if LINE[area] < BACK_LINE:
        options += [(area + 3, area)] * 3 + [(area + 3, area + 3)] * 2
    if LINE[area] > HALF_FORWARD_LINE:
        options += [(area - 3, area - 3)]
    return tuple(options)


def _crumbers(area: int) -> tuple[int, ...]:
    """Who is first to a loose ball: the pair who stand there, a neighbour, or the followers."""
    neighbours = _beside(area) * (4 if LANE[area] == CORRIDOR else 1)
    if LINE[area] in (HALF_FORWARD_LINE, HALF_BACK_LINE):
        neighbours += [area + (3 if LINE[area] == HALF_BACK_LINE else -3)] * 3
    return (*[area] * 10, *neighbours, *[ROVER] * 3, *[RUCKROVER] * 2, RUCK)


HURRIED_KICKS = tuple(_kick_options(area, 0, 0, 1) for area in AREAS)
PASSES = tuple(_kick_options(area, 0, 1, 1) for area in AREAS)
LONG_KICKS = tuple(_kick_options(area, 1, 1, 1, 2) for area in AREAS)
HANDBALLS = tuple(_handball_options(area) for area in AREAS)
CRUMBERS = tuple(_crumbers(area) for area in AREAS)

OUT_OF_BOUNDS = tuple(0.03 if lane == CORRIDOR else 0.22 for lane in LANE)
"""The chance that a spoiled kick crosses the boundary."""
SET_SHOT = (0.75, 1.0, 0.75, 0.25, 0.42, 0.25, *[0.0] * 9)
"""The chance that a player with a mark or a free there goes for goal."""
OPEN_SHOT = (0.42, 0.55, 0.42, 0.14, 0.2, 0.14, *[0.0] * 9)
"""The same in open play."""
RANGE = ((12, 38), (8, 38), (12, 38), (38, 54), (38, 57), (38, 54))
"""The nearest and the farthest shot from each area, in metres."""
ANGLE = (26, 0, 26, 12, 0, 12)
"""How much harder the angle makes a shot, as further metres would."""

NEAREST = tuple(
    sorted(
        range(len(POSITIONS)),
        key=lambda other: (
            abs(
                LINE[other if other <= LAST else CENTRE] - LINE[place if place <= LAST else CENTRE]
            ),
            abs(other - place),
        ),
    )
    for place in range(len(POSITIONS))
)
"""For each place, who would cover it if it were empty, nearest first."""


class Style(NamedTuple):
    handball: float
    """How often a player in open play handballs."""
    lead: float
    """How often a good kick is a pass to a leading team-mate, and not a long one to a pack."""
    lines: tuple[float, ...] = (1.0,) * 6
    """What the numbers around the ball add to each line, forwards first and followers last."""


TACTICS = {
    "balanced": Style(handball=0.53, lead=0.6),
    "long": Style(handball=0.25, lead=0.15),
    "short": Style(handball=0.62, lead=0.95),
    "flood": Style(handball=0.53, lead=0.6, lines=(0.62, 0.72, 1.0, 1.35, 1.5, 1.0)),
}
