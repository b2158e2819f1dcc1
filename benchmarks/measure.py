"""The yardstick that speed is measured against, and the table that every benchmark prints."""

import random
import sys
import time
from collections.abc import Callable, Sequence


def cpu_seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def _million_draws() -> float:
    draw = random.Random(1).random
    total = 0.0
    for _ in range(1_000_000):
        total += draw()
    return total


def yardstick() -> float:
    """CPU seconds for a million turns of `total += draw()`: the best of five."""
    return min(cpu_seconds(_million_draws) for _ in range(5))


class Figures:
    """Prints each figure beside its target. `finish` exits 1 if any was missed."""

    def __init__(self) -> None:
        self.missed: list[str] = []

    def add(
        self, name: str, value: float, low: float | None = None, high: float | None = None
    ) -> None:
        met = (low is None or value >= low) and (high is None or value <= high)
        bounds = [
            f"{sign} {bound:g}" for sign, bound in ((">=", low), ("<=", high)) if bound is not None
        ]
        print(
            f"{name:<56}{value:>10.4g}  {', '.join(bounds):<20}{'' if met else 'MISSED'}",
            flush=True,
        )
        if not met:
            self.missed.append(name)

    def finish(self) -> None:
        sys.exit(f"Missed: {'; '.join(self.missed)}" if self.missed else 0)


Part = Callable[[Figures], None]


def run_parts(*usual: Part, on_request: Sequence[Part] = ()) -> None:
    """Run the parts that the command line names, or else the `usual` ones."""
    parts = {part.__name__: part for part in (*usual, *on_request)}
    if unknown := [name for name in sys.argv[1:] if name not in parts]:
        sys.exit(f"There is no part {unknown[0]}. Use any of {', '.join(parts)}.")
    figures = Figures()
    for part in [parts[name] for name in sys.argv[1:]] or usual:
        part(figures)
    figures.finish()
