"""Twenty seasons of computer clubs: does the league stay worth playing, and stay quick?

python -m benchmarks.sparf_seasons [balance|speed]
"""

from collections.abc import Iterator
from statistics import mean, median

import msgspec

from benchmarks.measure import Figures, cpu_seconds, run_parts, yardstick
from gm.games.sparf import GAME
from gm.games.sparf.options import SparfOptions
from gm.games.sparf.orders.lineup import FULL_SIDE
from gm.games.sparf.views.details import ClubDetail
from gm.league import week
from gm.league.dice import season_key, secret_from_seed
from gm.league.game import LeagueSetup
from gm.league.rosters.fictional_names import with_generated
from gm.league.views import Views

SEASONS = 20
SEEDS = (1, 2, 3, 4, 5)


def weeks(clubs: int, seed: int) -> Iterator[tuple[week.Snapshot, bytes, Views]]:
    """Each week of twenty seasons: what it started from, and what it showed."""
    secret = secret_from_seed(seed)
    founding = LeagueSetup(SparfOptions(pins=True, tags=2), with_generated([], clubs))
    played = week.setup(GAME, founding, season_key(secret, 1))
    while (season := played.views.public.coming.season) <= SEASONS:
        before, key = played.snapshot, season_key(secret, season)
        played = week.play(GAME, before, week.Inputs({}), key)
        yield before, key, played.views


def best_eighteen(club: ClubDetail) -> float:
    totals = sorted(row.mark + row.scramble + row.defense + row.kick for row in club.squad)
    return sum(totals[-FULL_SIDE:]) / (4 * FULL_SIDE)


def balance(figures: Figures) -> None:
    for seed in SEEDS:
        skills, balances, short, premiers = [], [], [], set()
        for _, _, views in weeks(8, seed):
            public, clubs = views.public, [view.detail for view in views.clubs.values()]
            if public.standings.season > SEASONS - 5:
                skills.append(mean(map(best_eighteen, clubs)))
            balances.append(median(club.balance for club in clubs))
            for side in public.detail.scouting.values():
                short.append(sum(player.position != "RES" for player in side) < FULL_SIDE)
            premiers |= {won.club for won in public.standings.premiers}
        name = f"Seed {seed}:"
        figures.add(f"{name} best 18 in the last five seasons, mean", mean(skills), 22, 55)
        figures.add(f"{name} the same, in the weakest week", min(skills), 22)
        figures.add(f"{name} the same, in the strongest week", max(skills))
        figures.add(f"{name} matches started short, %", 100 * mean(short), high=1.99)
        figures.add(f"{name} median balance at its highest, $m", max(balances) / 1e6, high=2.99)
        figures.add(f"{name} clubs with a premiership", len(premiers), low=4)


def _week_cost(snapshot: week.Snapshot, key: bytes) -> float:
    """The best of five, as the yardstick is."""

    def play() -> None:
        msgspec.json.encode(week.play(GAME, snapshot, week.Inputs({}), key).views)

    return min(cpu_seconds(play) for _ in range(5))


def speed(figures: Figures) -> None:
    """The two seasons' weeks are timed by turns, so that a busy machine slows both alike."""
    rounds: dict[int, list[tuple[week.Snapshot, bytes]]] = {2: [], SEASONS: []}
    for snapshot, key, views in weeks(18, seed=1):
        if views.public.standings.season in rounds and views.public.standings.phase == "regular":
            rounds[views.public.standings.season].append((snapshot, key))
    early, late = [], []
    for second, last in list(zip(rounds[2], rounds[SEASONS], strict=True))[::3]:
        unit = yardstick()
        early.append(_week_cost(*second) / unit)
        late.append(_week_cost(*last) / unit)
    figures.add("An 18-club week in season 2, yardsticks", median(early), high=1.0)
    figures.add("An 18-club week in season 20, yardsticks", median(late), high=1.0)
    ratio = median(last / second for second, last in zip(early, late, strict=True))
    figures.add("Season 20 over season 2, allowing 5% for noise", ratio, high=1.05)


if __name__ == "__main__":
    run_parts(balance, speed)
