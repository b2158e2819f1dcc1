"""The yardstick that speed is measured against, and the table that every benchmark prints."""

import os
import random
import re
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path


def cpu_seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def cpu_so_far(pid: int) -> float:
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return sum(map(int, fields[11:13])) / os.sysconf("SC_CLK_TCK")


def peak_megabytes(pid: int) -> float:
    status = Path(f"/proc/{pid}/status").read_text()
    return int(re.search(r"VmHWM:\s*(\d+)", status)[1]) * 1024 / 1e6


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
