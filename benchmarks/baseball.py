"""Baseball against real seasons, and against the yardstick: `python -m benchmarks.baseball`."""

from collections import Counter
from statistics import pstdev

from benchmarks.measure import Figures, cpu_seconds, yardstick
from gm.games.baseball import GAME
from gm.games.baseball.options import BaseballOptions
from gm.league import week
from gm.league.dice import Dice, secret_from_seed
from gm.league.game import LeagueSetup
from gm.league.rosters.fictional_names import with_generated

SEEDS, GAMES_EACH = range(1, 9), 336
"""Eight sets of squads. In 336 games every squad hosts every other for two series."""
MLB_2010_19 = {"h": 8.6477, "hr": 1.0687, "bb": 3.1019, "so": 7.8185}
"""A team's averages a game, from the Teams table of the Chadwick Bureau's Baseball Databank."""
WITHIN = 8
PLANS = {"computer's plan": "", "opening plan": "plan=opening"}


def realism(figures: Figures, title: str, spec: str) -> None:
    totals: Counter[str] = Counter()
    for seed in SEEDS:
        for game in GAME.simulate(GAMES_EACH, spec, spec, Dice.from_seed(seed)):
            for side in game.values():
                totals.update({key: n for key, n in side.items() if key != "innings"}, sides=1)
    mean = {key: count / totals["sides"] for key, count in totals.items()}
    figures.add(f"{title}: runs a team", mean["score"], 4.0, 4.8)
    for key, real in MLB_2010_19.items():
        name = f"{title}: {key.upper()} {mean[key]:.2f}, % from {real:.2f}"
        figures.add(name, 100 * (mean[key] / real - 1), -WITHIN, WITHIN)
    attempts = mean["sb"] + mean["cs"]
    figures.add(f"{title}: steals a team", mean["sb"], 0.4, 0.8)
    figures.add(f"{title}: % of attempts that succeed", 100 * mean["sb"] / attempts, 66, 78)
    thrown = attempts - mean["picked_off"]
    figures.add(f"{title}: the same, without pick-offs", 100 * mean["sb"] / thrown)


def seasons(figures: Figures) -> None:
    """Whole leagues, as the service plays them."""
    shares, times = [], []
    for seed in SEEDS[:3]:
        key = secret_from_seed(seed)
        played = [week.setup(GAME, LeagueSetup(BaseballOptions(), with_generated([], 8)), key)]

        def play(played: list[week.Played] = played, key: bytes = key) -> None:
            played.append(week.play(GAME, played[-1].snapshot, week.Inputs({}), key))

        while not played[-1].views.public.standings.season_over:
            times.append(cpu_seconds(play))
        shares += [r.won / r.played for r in played[-1].views.public.standings.ladders[0].rows]
    figures.add("spread of a season's win shares (luck alone: 0.077)", pstdev(shares))
    book = week.open_book(GAME, played[0].snapshot, week.Inputs({}), key)
    unit = yardstick()
    figures.add("a week of 8 clubs, in yardsticks", sum(times) / len(times) / unit)
    preview = cpu_seconds(lambda: GAME.preview(book, "WOM", book.dice))
    figures.add("a preview, in yardsticks", preview / unit)
    figures.add("the yardstick, in seconds", unit)


def main() -> None:
    figures = Figures()
    for title, spec in PLANS.items():
        realism(figures, title, spec)
    seasons(figures)
    figures.finish()


if __name__ == "__main__":
    main()
