"""Who plays whom in the home-and-away rounds."""

from collections.abc import Sequence
from functools import lru_cache

from msgspec import Struct

from gm.league.competition.finals import in_a_sentence


class Fixture(Struct, frozen=True, omit_defaults=True):
    home: str
    away: str
    division: int = 1
    final: str = ""
    """The name of the final, such as "Grand final"; empty in a home-and-away round."""
    neutral: bool = False

    @property
    def key(self) -> str:
        """Names the fixture within its week, for dice and links."""
        return f"{self.home}-{self.away}"

    @property
    def final_in_a_sentence(self) -> str:
        return in_a_sentence(self.final)

    def opponent(self, club: str) -> str:
        return self.away if club == self.home else self.home


def rounds_once_round(clubs: int) -> int:
    return clubs if clubs % 2 else clubs - 1


def pairings(clubs: Sequence[str], round_number: int) -> list[tuple[str, str]]:
    """The (home, away) pairs of a round, counted from 1, by the circle method.

    Each time round swaps the grounds of the time before. With an odd number, one club has a bye.
    """
    size = rounds_once_round(len(clubs))
    lap, turn = divmod(round_number - 1, size)
    pairs = []
    if len(clubs) > size:
        pair = (clubs[turn], clubs[size])
        pairs.append(pair[::-1] if turn % 2 else pair)
    for step in range(1, size // 2 + 1):
        pair = (clubs[(turn + step) % size], clubs[(turn - step) % size])
        pairs.append(pair if step % 2 else pair[::-1])
    return [pair[::-1] for pair in pairs] if lap % 2 else pairs


@lru_cache(maxsize=256)
def division_fixtures(
    clubs: tuple[str, ...], round_number: int, division: int
) -> tuple[Fixture, ...]:
    """One division's matches in a round. A week asks for them hundreds of times."""
    return tuple(Fixture(home, away, division) for home, away in pairings(clubs, round_number))
