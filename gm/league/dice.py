"""Dice that replay exactly: every stream is derived by HMAC, and built on `random()` alone."""

import hashlib
import hmac
import random
from bisect import bisect
from collections.abc import Callable, Iterable, Sequence
from itertools import accumulate
from typing import TypeVar

T = TypeVar("T")


def _derive(key: bytes, path: Iterable[str | int]) -> bytes:
    return hmac.digest(key, "\x1f".join(map(str, path)).encode(), "sha256")


def secret_from_seed(seed: int) -> bytes:
    return hashlib.sha256(f"sparf-gm seed {seed}".encode()).digest()


def season_key(secret: bytes, season: int) -> bytes:
    return _derive(secret, ("season", season))


def commitment(key: bytes) -> str:
    """What is published before a season, to show afterwards that its key never changed."""
    return hashlib.sha256(key).hexdigest()


class Stream:
    """One run of luck. Hot loops may bind `random` itself."""

    __slots__ = ("random",)

    def __init__(self, key: bytes) -> None:
        self.random: Callable[[], float] = random.Random(int.from_bytes(key)).random

    def chance(self, probability: float) -> bool:
        return self.random() < probability

    def below(self, bound: int) -> int:
        return int(self.random() * bound)

    def between(self, low: int, high: int) -> int:
        """A whole number from `low` to `high`, both included."""
        return low + int(self.random() * (high - low + 1))

    def die(self, sides: int = 6) -> int:
        return 1 + int(self.random() * sides)

    def bell(self, mean: float = 0.0, spread: float = 1.0) -> float:
        """Nearly normal, within 3.5 spreads. It uses no libm, which differs between machines."""
        draw = self.random
        return mean + spread * (draw() + draw() + draw() + draw() - 2) * 1.7320508075688772

    def choice(self, items: Sequence[T]) -> T:
        return items[int(self.random() * len(items))]

    def weighted(self, items: Sequence[T], weights: Iterable[float]) -> T:
        totals = list(accumulate(weights))
        return items[bisect(totals, self.random() * totals[-1], 0, len(items) - 1)]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        draw = self.random
        return sorted(items, key=lambda _: draw())


class Dice:
    """A source of independent streams, each named by its purpose."""

    def __init__(self, key: bytes) -> None:
        self._key = key

    @classmethod
    def from_seed(cls, seed: int) -> "Dice":
        return cls(secret_from_seed(seed))

    def part(self, *purpose: str | int) -> "Dice":
        """Dice that reveal nothing of these, or of any other part."""
        return Dice(_derive(self._key, ("part", *purpose)))

    def stream(self, *purpose: str | int) -> Stream:
        return Stream(_derive(self._key, purpose))
