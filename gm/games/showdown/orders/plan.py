"""What a club's orders mean. Each kind of line can write itself, with numbers or with names."""

from collections.abc import Callable, Collection, Iterable

from msgspec import Struct
from msgspec.structs import replace

from gm.league import ALWAYS, Condition, Fact

PERIODS = ("Q1", "Q2", "Q3", "Q4", "OT")
SIXTH = "SIXTH"
FACTS = {
    "quarter": Fact(1, 9),
    "lead": Fact(-99, 99),
    "trail": Fact(-99, 99),
    "hot": Fact(0, 9),
    "cold": Fact(0, 9),
    "tired": Fact(flag=True),
}
"""The last three ask about the player who would be benched, guarded or doubled."""

Namer = Callable[[int], str]
Target = int | str
"""An opponent: his number, a position, BEST or HOT."""


def _target(target: Target, name: Namer) -> str:
    return target if isinstance(target, str) else name(target)


class Instruction(Struct, frozen=True):
    def words(self, name: Namer) -> str:
        raise NotImplementedError

    def among(self, own: Collection[int]) -> "Instruction | None":
        """What still stands of it next week, when the club's players are these."""
        return None


class Five(Instruction, frozen=True):
    period: str
    places: dict[str, int]
    """By position, and SIXTH. The computer fills whatever is missing."""

    def words(self, name: Namer) -> str:
        named = ", ".join(f"{place} {name(player)}" for place, player in self.places.items())
        return f"{self.period} {named or 'BEST'}"

    def among(self, own: Collection[int]) -> Instruction:
        return replace(self, places={place: n for place, n in self.places.items() if n in own})


class Players(Instruction, frozen=True):
    """A keyword and a list: ORDER, DRAFT, PROTECT or CUT."""

    keyword: str
    players: tuple[int, ...]

    def words(self, name: Namer) -> str:
        return f"{self.keyword} {', '.join(map(name, self.players))}"

    def among(self, own: Collection[int]) -> Instruction | None:
        left = tuple(player for player in self.players if player in own)
        return replace(self, players=left) if left and self.keyword == "ORDER" else None


class Guard(Instruction, frozen=True):
    defender: int
    target: Target
    when: Condition = ALWAYS

    def words(self, name: Namer) -> str:
        return f"GUARD {name(self.defender)} ON {_target(self.target, name)}{self.when.suffix}"

    def among(self, own: Collection[int]) -> Instruction | None:
        return self if self.defender in own else None


class Double(Instruction, frozen=True):
    target: Target
    helper: int | None = None
    when: Condition = ALWAYS

    def words(self, name: Namer) -> str:
        helper = f" WITH {name(self.helper)}" if self.helper else ""
        return f"DOUBLE {_target(self.target, name)}{helper}{self.when.suffix}"

    def among(self, own: Collection[int]) -> Instruction:
        return self if self.helper in own else replace(self, helper=None)


class Bench(Instruction, frozen=True):
    player: int
    when: Condition = ALWAYS

    def words(self, name: Namer) -> str:
        return f"BENCH {name(self.player)}{self.when.suffix}"

    def among(self, own: Collection[int]) -> Instruction | None:
        return self if self.player in own else None


class Buzzer(Instruction, frozen=True):
    shooter: int | None = None
    defender: int | None = None

    def words(self, name: Namer) -> str:
        jobs = (("SHOOT", self.shooter), ("DEFEND", self.defender))
        return " ".join(["BUZZER", *(f"{job} {name(player)}" for job, player in jobs if player)])

    def among(self, own: Collection[int]) -> Instruction | None:
        left = [player if player in own else None for player in (self.shooter, self.defender)]
        return Buzzer(*left) if any(left) else None


class Sign(Instruction, frozen=True):
    player: int
    cuts: tuple[int, ...] = ()
    """They go only if he comes."""

    def words(self, name: Namer) -> str:
        cuts = f" CUT {', '.join(map(name, self.cuts))}" if self.cuts else ""
        return f"SIGN {name(self.player)}{cuts}"


class Auto(Instruction, frozen=True):
    """Hands every five back to the computer."""

    def words(self, name: Namer) -> str:
        return "LINEUP AUTO"


class Plan:
    """A club's instructions, sorted by kind."""

    def __init__(self, instructions: Iterable[Instruction] = ()) -> None:
        given = list(instructions)
        self.fives = {line.period: line.places for line in given if isinstance(line, Five)}
        self.guards = [line for line in given if isinstance(line, Guard)]
        self.doubles = [line for line in given if isinstance(line, Double)]
        self.benches = [line for line in given if isinstance(line, Bench)]
        self.buzzer = next((line for line in given if isinstance(line, Buzzer)), Buzzer())
        self.signs = [line for line in given if isinstance(line, Sign)]
        lists = [line for line in given if isinstance(line, Players)]
        self.order, self.wishes, self.protected, self.cuts = (
            list(dict.fromkeys(n for line in lists if line.keyword == word for n in line.players))
            for word in ("ORDER", "DRAFT", "PROTECT", "CUT")
        )

    def five(self, period: int) -> dict[str, int]:
        """The places named for a period, counted from 1. Every overtime has the same."""
        return self.fives.get(PERIODS[min(period, len(PERIODS)) - 1], {})
