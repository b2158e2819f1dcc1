"""The computer managers' characters. Each is a sound way to run a club, and no two are alike."""

from typing import NamedTuple


class Character(NamedTuple):
    name: str
    habit: str
    squad: int
    """The roster that it aims for."""
    favoured: int
    """How many players get the best of its coaching."""
    fresh: int
    """The most fatigue at which it orders a hard week."""
    ageism: float
    """Points of skill that it takes off a player's worth for each season of age."""
    boldness: float
    """The share of its money that it will bid for a player it badly wants."""
    protects_lead: bool
    builds: tuple[str, ...] = ()
    """The facilities that it wants, a level at a time, in a league that has them."""
    builds_on: bool = True
    """It builds beyond those when it has money to spare."""


_YOUTH = ("academy", "ground", "academy", "coaching", "medical")
_CROWDS = ("ground", "coaching", "ground", "medical")
_DRILLS = ("coaching", "ground", "coaching", "medical", "academy")
_CARE = ("medical", "ground", "medical", "coaching", "academy")
_VALUE = ("ground", "coaching", "medical", "academy", "ground")

CHARACTERS = (
    Character(
        "Builder", "Prizes youth, and coaches a deep squad", 26, 18, 2, 2.5, 0.6, False, _YOUTH
    ),
    Character("Spender", "Bids hard for ready-made stars", 25, 17, 2, 1.0, 0.9, False, _CROWDS),
    Character("Drillmaster", "Works a small squad hard", 24, 16, 3, 1.8, 0.6, False, _DRILLS),
    Character("Nurse", "Rests players early, and sits on a lead", 25, 17, 1, 1.5, 0.7, True, _CARE),
    Character("Haggler", "Hunts bargains, and bids with care", 25, 16, 2, 1.8, 0.45, False, _VALUE),
)
