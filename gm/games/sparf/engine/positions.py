"""The 18 positions: what they are called, who faces whom, and what each asks of a player."""

from gm.games.sparf.players.player import Player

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

_LEFT_AND_MIDDLE: dict[str, Weights] = {
    "LFP": (0.025, 0.030, 0.015, 0.050),
    "FF": (0.110, 0.055, 0.015, 0.100),
    "LHF": (0.055, 0.075, 0.040, 0.075),
    "CHF": (0.135, 0.100, 0.065, 0.080),
    "LW": (0.080, 0.110, 0.075, 0.025),
    "C": (0.050, 0.160, 0.070, 0.035),
    "LHB": (0.070, 0.055, 0.065, 0.030),
    "CHB": (0.110, 0.070, 0.105, 0.025),
    "LBP": (0.030, 0.030, 0.035, 0.020),
    "FB": (0.080, 0.040, 0.050, 0.020),
    "RUCK": (0.165, 0.090, 0.065, 0.055),
    "ROVER": (0.055, 0.130, 0.070, 0.050),
    "RUCKROVER": (0.040, 0.120, 0.070, 0.050),
}
WEIGHTS = {key: _LEFT_AND_MIDDLE.get(key) or _LEFT_AND_MIDDLE[f"L{key[1:]}"] for key in POSITIONS}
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
