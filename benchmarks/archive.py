"""How long a week takes to add to an archive of many seasons, all really played.

python -m benchmarks.archive [--game sparf] [--clubs 18] [--seasons 20] [--folder DIR]
"""

import argparse
import tempfile
import time
from functools import partial
from pathlib import Path

from benchmarks.measure import Figures, cpu_seconds, yardstick
from gm.games import game_named
from gm.league.rosters.fictional_names import with_generated
from gm.reports.archive import write_site
from tests.reports.archive.leagues import Chronicle, chronicle, played

TARGET_SECONDS = 3
WEEKS_ADDED = 5
"""The last season's last weeks, when its players' pages are at their longest."""


def measure(history: Chronicle, folder: Path, figures: Figures) -> None:
    weeks = len(history.weeks)

    def update(count: int) -> float:
        return cpu_seconds(partial(write_site, folder, history.until(count)))

    figures.add(f"Writing {weeks - WEEKS_ADDED} weeks afresh, CPU s", update(weeks - WEEKS_ADDED))
    cpu, wall = [], []
    for count in range(weeks - WEEKS_ADDED + 1, weeks + 1):
        start = time.perf_counter()
        cpu.append(update(count))
        wall.append(time.perf_counter() - start)
    figures.add(f"Adding a week, slowest of {WEEKS_ADDED}, CPU s", max(cpu), high=TARGET_SECONDS)
    figures.add("The same by the clock, s", max(wall), high=TARGET_SECONDS)
    figures.add("A run with nothing new, CPU s", update(weeks))
    files = {file: file.stat().st_size for file in folder.rglob("*") if file.is_file()}
    figures.add("Pages", sum(file.suffix == ".html" for file in files))
    figures.add("The folder, MB", sum(files.values()) / 1e6)
    index = sum(size for file, size in files.items() if ".index" in file.parts)
    figures.add("Of which its index, MB", index / 1e6)
    figures.add("Taking a week back, CPU s", update(weeks - 1))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", default="sparf")
    parser.add_argument("--clubs", type=int, default=18)
    parser.add_argument("--seasons", type=int, default=20)
    parser.add_argument("--folder", type=Path, help="a new folder in which to leave the site")
    asked = parser.parse_args()
    game = game_named(asked.game)
    figures = Figures()
    figures.add("Yardstick, CPU s", yardstick())
    seasons = played(game, with_generated([], asked.clubs), asked.seasons)
    history = chronicle(seasons, game=game.name, game_title=game.title, credit=game.credit)
    with tempfile.TemporaryDirectory() as scratch:
        measure(history, asked.folder or Path(scratch), figures)
    figures.finish()


if __name__ == "__main__":
    main()
