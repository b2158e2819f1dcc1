"""The 18 positions: what they are called, who faces whom, and what each asks of a player."""

from gm.games.sparf.players import Player

POSITIONS = (
    *("LFP", "FF", "RFP"),
    *("LHF", "CHF", "RHF"),
    *("LW", "C", "RW"),
    *("LHB", "CHB", "RHB"),
    *("LBP", "FB", "RBP"),
    *("RUCK", "ROVER", "RUCKROVER"),
)
"""The five lines from the forwards back, each from left to right, then the three followers."""
FIXED, MOBILE = POSITIONS[:15], POSITIONS[15:]

FACES = dict(zip(POSITIONS, (*FIXED[::-1], *MOBILE), strict=True))
"""The opponent who stands in the same area, or who follows the ball in the same role."""

NAMES = {
    "LFP": "left forward pocket",
    "FF": "full forward",
    "RFP": "right forward pocket",
    "LHF": "left half forward",
    "CHF": "centre half forward",
    "RHF": "right half forward",
    "LW": "left wing",
    "C": "centre",
    "RW": "right wing",
    "LHB": "left half back",
    "CHB": "centre half back",
    "RHB": "right half back",
    "LBP": "left back pocket",
    "FB": "full back",
    "RBP": "right back pocket",
    "RUCK": "ruck",
    "ROVER": "rover",
    "RUCKROVER": "ruck rover",
}

SPELLINGS = {
    **{position: position for position in POSITIONS},
    **{name: position for position, name in NAMES.items()},
    **{name.replace("centre", "center"): position for position, name in NAMES.items()},
    **{f"{NAMES[position]} flank": position for position in ("LHF", "RHF", "LHB", "RHB")},
    **{f"{NAMES[position]} man": position for position in ("LW", "RW", "C", "RUCK")},
    "center man": "C",
    "RR": "RUCKROVER",
}
"""What managers type, for `Keywords`, which takes any case, and a hyphen or nothing for a space."""

Weights = tuple[float, float, float, float]

_POCKET: Weights = (0.05, 0.05, 0.02, 0.05)
_FLANK: Weights = (0.05, 0.06, 0.02, 0.06)
_WING: Weights = (0.05, 0.07, 0.05, 0.05)
_BACK_FLANK: Weights = (0.04, 0.04, 0.08, 0.03)
_BACK_POCKET: Weights = (0.04, 0.03, 0.07, 0.02)
WEIGHTS: dict[str, Weights] = {
    "LFP": _POCKET,
    "FF": (0.13, 0.07, 0.02, 0.11),
    "RFP": _POCKET,
    "LHF": _FLANK,
    "CHF": (0.11, 0.06, 0.02, 0.08),
    "RHF": _FLANK,
    "LW": _WING,
    "C": (0.06, 0.09, 0.06, 0.07),
    "RW": _WING,
    "LHB": _BACK_FLANK,
    "CHB": (0.08, 0.04, 0.10, 0.03),
    "RHB": _BACK_FLANK,
    "LBP": _BACK_POCKET,
    "FB": (0.08, 0.03, 0.12, 0.03),
    "RBP": _BACK_POCKET,
    "RUCK": (0.15, 0.07, 0.03, 0.03),
    "ROVER": (0.03, 0.17, 0.07, 0.08),
    "RUCKROVER": (0.06, 0.12, 0.07, 0.07),
}
"""Points of margin that a point of each of SKILLS is worth there, among players of skill 25.

They are measured from the play: `python -m benchmarks.sparf_engine weights` fits them afresh.
"""

BY_IMPORTANCE = tuple(sorted(POSITIONS, key=lambda position: -sum(WEIGHTS[position])))
"""The order in which to fill them, when players are scarce."""

_SHARES = {position: [weight / sum(row) for weight in row] for position, row in WEIGHTS.items()}

ATHLETE = 90
"""What any footballer brings to a contest, in points of skill. His skill is added to it."""
FATIGUE_COST = 0.005


def freshness(fatigue: int) -> float:
    """The share of his strength that a player keeps in a match."""
    return 1 / (1 + FATIGUE_COST * fatigue)


def rating(player: Player, position: str) -> float:
    """How well he would play there today, as a skill: fatigue 8 turns 25 into about 21."""
    mark, scramble, defense, kick = _SHARES[position]
    skill = (
        mark * player.mark
        + scramble * player.scramble
        + defense * player.defense
        + kick * player.kick
    )
    return (ATHLETE + skill) * freshness(player.fatigue) - ATHLETE
