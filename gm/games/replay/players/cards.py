"""Player and team cards, and the base-6 arithmetic that they are read with."""

from functools import cache

from msgspec import Struct

PG, SG, SF, PF, C = range(5)
"""Places in a five, in the order of `POSITIONS`."""

TEN = 6
"""What "plus 10" means on a shooting rating: one on the red die, so six steps."""


def d66(red: int, white: int) -> int:
    """Two dice as one roll, counted from 0 (11) to 35 (66). It is also a place on the grid."""
    return (red - 1) * 6 + white - 1


def roll_text(roll: int) -> str:
    return f"{roll // 6 + 1}{roll % 6 + 1}"


def shooting_text(rating: int) -> str:
    """A shooting rating, which is kept as chances in 216, as a card writes it: 56^3."""
    roll, blue = divmod(rating - 1, 6)
    return roll_text(roll) + (f"^{blue + 1}" if blue < 5 else "")


def modify_rating(rating: int, steps: int) -> int:
    """Move a shooting rating's base number, within 11 to 66. Its raised number stays."""
    moved = rating + 6 * steps
    if 1 <= moved <= 216:
        return moved
    return (rating - 1) % 6 + (1 if moved < 1 else 211)


class Grade(Struct, frozen=True, array_like=True):
    """A defence grade. It wins if blue beats `number`, or equals it and gray beats `raised`."""

    number: int
    raised: int = 0

    def __str__(self) -> str:
        return f"{self.number}^{self.raised}" if self.raised else str(self.number)

    @property
    def stops(self) -> float:
        """How often the defender wins."""
        return (6 - self.number) / 6 + ((6 - self.raised) / 36 if self.raised else 0)

    @property
    def tired(self) -> "Grade":
        """His B grade."""
        return Grade(min(self.number + 2, 6))


SHADED = (d66(4, 5), d66(4, 6))
SPLIT = d66(5, 6)
COLUMN_2 = d66(2, 1)


class Card(Struct, frozen=True, kw_only=True):
    id: int
    name: str
    positions: tuple[int, ...]
    """The one that he plays most comes first."""
    minutes: float
    """A game, on his stat line. The computer shares out bench time by it."""
    go_to: int
    grid: tuple[str, ...]
    """Thirty-six cells, column by column: the red die picks the column and the white the row."""
    split: str = ""
    """What the split cell holds when he plays his second position."""
    two: int
    three: int
    free_throw: int
    fastbreak: int
    three_fouls: int = 0
    """Stars on his 3PT rating: how many rolls at each end of the dice draw a foul."""
    call_three: int
    handling: int
    """BH, as a roll."""
    assist: int
    offensive_boards: int
    defensive_boards: int
    fouled_above: int = 0
    """The raised number on his offensive rebounding, if he has one."""
    defence: tuple[Grade, ...]
    run: int
    chase: int
    """`run` and `chase` are his offensive and defensive fastbreak ratings."""
    rest: int
    technical: int = 5
    ejectable: bool = False
    """The star on his TF rating."""
    flagrant: int = 5
    games_missed: int = 0


class TeamCard(Struct, frozen=True, kw_only=True):
    prevent: int = 3
    three_defence: int = 0
    pace: int = 0
    run: int = 3
    chase: int = 3
    coach_technical: int = 4
    offence: int = 0
    defence: int = 0
    """A real team's OFF and DEF: chances in 216 that a two-point shot goes its way after all."""
    home: int | None = None
    """Steps added to the league's home court, if the files gave its home record."""


BLUE_SECTIONS = tuple(
    (*others, *others[:2])
    for others in ([other for other in range(5) if other != own] for own in range(5))
)
"""For a passer at each position, who receives on each face of the blue die."""


@cache
def misfits(positions: tuple[int, ...]) -> tuple[int, ...]:
    """For each position, how far it is from the nearest of a player's own."""
    return tuple(min(abs(position - own) for own in positions) for position in range(5))


def tired_boards(rating: int) -> int:
    return round(rating * 2 / 3)
