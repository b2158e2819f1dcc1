"""A footballer, and Table 1: the brackets that are all a rival may know of his skills."""

from msgspec import Struct

SKILLS = ("mark", "scramble", "defense", "kick")
MAX_SKILL = 100

BRACKETS = {
    "supreme": 100,
    "superb": 90,
    "great": 80,
    "exceptional": 70,
    "outstanding": 60,
    "terrific": 50,
    "very good": 40,
    "good": 30,
    "average": 25,
    "mediocre": 20,
    "poor": 15,
    "lousy": 10,
    "pathetic": 5,
}
"""Table 1: the highest skill in each bracket, best first."""

Skills = tuple[int, int, int, int]
"""A figure for each of SKILLS, in that order."""
Brackets = tuple[str, str, str, str]

_BY_SKILL = tuple(
    next(name for name in reversed(BRACKETS) if skill <= BRACKETS[name])
    for skill in range(MAX_SKILL + 1)
)
_RANGES = {
    name: (max(1, _BY_SKILL.index(name)), MAX_SKILL - _BY_SKILL[::-1].index(name))
    for name in BRACKETS
}
_MIDDLES = {name: (low + high) // 2 for name, (low, high) in _RANGES.items()}


def bracket(skill: int) -> str:
    """The lowest row of Table 1 that the skill does not pass: 25 is average, and 26 good."""
    return _BY_SKILL[skill] if skill > 0 else "pathetic"


def bracket_range(name: str) -> tuple[int, int]:
    """The lowest and highest positive skill in a bracket, both included."""
    return _RANGES[name]


def estimate(name: str) -> int:
    """A scout's best guess at a skill of which he knows only the bracket."""
    return _MIDDLES[name]


def estimated_skill(brackets: Brackets) -> float:
    """The same for the average of a player's four skills."""
    return sum(map(estimate, brackets)) / len(SKILLS)


class Talent(Struct, frozen=True, array_like=True, gc=False):
    """What the scouts tell everyone of a player, in a league with talent."""

    strength: int
    """The skill that comes naturally to him, by its place in SKILLS."""
    potential: int
    """Their estimate of his ceiling: the highest average skill that training can give him."""


class Player(Struct, array_like=True, gc=False):
    id: int
    name: str
    age: int
    """Seasons played."""
    fatigue: int
    mark: int
    scramble: int
    defense: int
    kick: int
    no_training: int = 0
    """The coming weeks in which an injury keeps him from training."""
    no_playing: int = 0
    """The coming weeks in which it keeps him from playing, those without training included."""
    easy_matches: int = 0
    """Matches running against an opponent far below him."""
    lessons: Skills = (0, 0, 0, 0)
    """Close contests in each skill since they last taught him a point of it."""

    @property
    def skills(self) -> Skills:
        return (self.mark, self.scramble, self.defense, self.kick)

    @property
    def total(self) -> int:
        return self.mark + self.scramble + self.defense + self.kick

    @property
    def brackets(self) -> Brackets:
        return (
            bracket(self.mark),
            bracket(self.scramble),
            bracket(self.defense),
            bracket(self.kick),
        )

    @property
    def can_train(self) -> bool:
        return not self.no_training

    @property
    def can_play(self) -> bool:
        return not self.no_playing

    def change(self, by: Skills) -> None:
        """Add to his skills, which never pass 100 but can fall to zero and below."""
        self.mark += by[0]
        self.scramble += by[1]
        self.defense += by[2]
        self.kick += by[3]
        if max(self.mark, self.scramble, self.defense, self.kick) > MAX_SKILL:
            capped = (min(skill, MAX_SKILL) for skill in self.skills)
            self.mark, self.scramble, self.defense, self.kick = capped
