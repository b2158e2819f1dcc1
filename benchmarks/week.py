"""What a whole stored week costs, through the service: with computer managers, and with people."""

import statistics
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.measure import Figures, cpu_seconds, yardstick
from gm.service.admin.create_league import create_league
from gm.service.config.league_file import read_plan
from gm.service.config.starter_file import starter
from gm.service.home import Home, create_home
from gm.service.turns.play import open_week_of, run_turn

CLUBS = 18
SEASONS = 20


def play(home: Home, slug: str) -> float:
    place = open_week_of(home, slug)
    return cpu_seconds(lambda: run_turn(home, slug, place))


def play_to(home: Home, slug: str, season: int, week: int) -> None:
    while open_week_of(home, slug) < (season, week):
        play(home, slug)


def computers(home: Home, figures: Figures) -> None:
    """Twin leagues, one in season 2 and one in its last, take turns, so that noise hits both."""
    for slug, season in (("young", 2), ("old", SEASONS)):
        create_league(home, slug, read_plan("sparf", CLUBS), seed=1)
        play_to(home, slug, season, 4)
    young, old = [], []
    for _ in range(30):
        unit = yardstick()
        young.append(play(home, "young") / unit)
        old.append(play(home, "old") / unit)
    figures.add("A week in season 2, in yardsticks", statistics.median(young), high=1.4)
    figures.add(f"A week in season {SEASONS}, in yardsticks", statistics.median(old), high=1.4)
    figures.add("The later over the earlier", statistics.median(old) / statistics.median(young))


def people(home: Home, figures: Figures) -> None:
    plan = read_plan("sparf", CLUBS)
    plan.managers = {club.code: [f"{club.code}@example.org"] for club in plan.setup.clubs}
    plan.settings.silent_weeks = 0
    create_league(home, "people", plan, seed=1)
    play_to(home, "people", 1, 6)
    seconds = []
    for _ in range(8):
        start = time.perf_counter()
        play(home, "people")
        seconds.append(time.perf_counter() - start)
    figures.add("An 18-manager turn with its mail, wall seconds (worst of 8)", max(seconds), high=2)


def main() -> None:
    figures = Figures()
    with TemporaryDirectory() as folder:
        home = create_home(Path(folder), starter())
        for part in (computers, people):
            if part.__name__ in sys.argv[1:] or not sys.argv[1:]:
                part(home, figures)
        home.close()
    figures.finish()


if __name__ == "__main__":
    main()
