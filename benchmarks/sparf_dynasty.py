"""Twenty seasons of `sparf-dynasty`: is it balanced, whatever way a club is run?

    python -m benchmarks.sparf_dynasty [balance|spending|tanking] [--seasons N] [--seeds N]

A draw is half a win. A standard error is that of the mean over the seeds' leagues. Each
league's own figures are printed as it ends.
"""

import argparse
import sys
import tomllib
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from statistics import mean, median, stdev
from typing import NamedTuple

import msgspec
from msgspec import structs

from benchmarks.measure import Figures
from gm.games.sparf import GAME
from gm.games.sparf.ai import bids, manager, stand_ins
from gm.games.sparf.ai.characters import Character
from gm.games.sparf.engine.positions import POSITIONS
from gm.games.sparf.options import SparfOptions
from gm.games.sparf.orders.lineup import FULL_SIDE
from gm.games.sparf.season.week import SparfWeek
from gm.games.sparf.state import SparfState, Team
from gm.league import Dice, MatchView, NextSeason, PublicView, Views, week
from gm.league.dice import season_key, secret_from_seed
from gm.league.game import LeagueSetup
from gm.league.rosters.fictional_names import with_generated

PRESET = tomllib.loads((Path(__file__).parents[1] / "leagues/sparf-dynasty.toml").read_text())
OPTIONS = msgspec.convert(PRESET["options"], SparfOptions)
CLUBS = with_generated([], PRESET["size"])
FINALISTS = 4

SOUND = Character("Sound", "Differs only in what it spends on", 25, 17, 2, 1.8, 0.7, False)
SOUND_BUILDS = ("coaching", "ground", "medical", "academy")
WAYS = {
    "coaching": ("coaching", "ground", "coaching", "medical", "coaching"),
    "academy and medical care": ("academy", "ground", "medical", "academy", "medical"),
    "ground and players": ("ground", "ground", "ground"),
}
"""What each way builds. All of them spend what is left on the market."""
HOARDER, TANKER, HONEST = "hoarder", "tanker", "honest"


def is_out_of_it(league: SparfState, club: str) -> bool:
    """Outside the finals places, in the second half of the home-and-away season."""
    competition = league.competition
    late = competition.rounds // 2 < competition.round <= competition.rounds
    return late and club not in competition.ranking()[:FINALISTS]


class TrialWeek(SparfWeek):
    """A week in which some clubs follow a plan, and which writes no reports."""

    plans: Mapping[str, str]

    def stand_in(self, club: str) -> None:
        plan = self.plans.get(club)
        if plan is None:
            super().stand_in(club)
            return
        briefing = stand_ins.brief(self.book, club, self._lots)
        character = SOUND._replace(builds=WAYS.get(plan, SOUND_BUILDS), builds_on=plan not in WAYS)
        briefing = structs.replace(briefing, character=character)
        lineup = manager.pick_lineup(briefing)
        lines = list(manager.training_lines(briefing, lineup, str))
        if plan == TANKER and is_out_of_it(self.state, club):
            worst = sorted((p for p in briefing.players if p.can_play), key=lambda p: p.total)
            lines += manager.lineup_lines(dict(zip(POSITIONS, worst, strict=False)), str)
        elif briefing.opponent is not None:
            lines += manager.lineup_lines(lineup, str)
            lines += manager.plan_lines(briefing, list(lineup.values()))
            lines += manager.tag_lines(briefing, lineup, str)
        if plan == HOARDER:
            lines += [f"FARM {p.id}" for p in bids.farm_needs(briefing, SOUND.squad - 1)]
        else:
            lines += stand_ins.deal_lines(briefing, str, self.dice.stream("manager", club))
        self.book.give(club, lines)

    def after_matches(self) -> None:
        self.stories.matches.clear()
        super().after_matches()

    def views(self, public: PublicView) -> Views:
        for team in self.state.teams.values():
            team.ledger = []
        return Views(public, {})


def weeks(
    seed: int, seasons: int, plans: Sequence[str] = ()
) -> Iterator[tuple[SparfState, dict[str, str], PublicView]]:
    """Each week as it ends. The plans are dealt to other clubs for each seed."""
    secret, codes = secret_from_seed(seed), [club.code for club in CLUBS]
    dealt = {codes[(place + seed) % len(codes)]: plan for place, plan in enumerate(plans)}
    # A caretaker makes no trades, which would spend a hoarder's money.
    control = {code: "caretaker" if dealt.get(code) == HOARDER else "computer" for code in codes}
    founded = week.setup(GAME, LeagueSetup(OPTIONS, CLUBS), season_key(secret, 1))
    league = week.load(GAME, founded.snapshot)
    while (season := league.competition.season) <= seasons:
        dice = Dice(season_key(secret, season)).part("week", league.competition.week)
        played = TrialWeek(GAME.book_type(league, control, dice))
        played.plans = dealt
        yield league, dealt, played.play(NextSeason()).public


def best_eighteen(team: Team) -> float:
    return sum(sorted(player.total for player in team.players)[-FULL_SIDE:]) / (4 * FULL_SIDE)


class Figure(NamedTuple):
    """One league's figure, and the target for the seeds taken together."""

    name: str
    value: float
    low: float | None = None
    high: float | None = None
    extreme: Callable[[list[float]], float] | None = None
    """`min` or `max`, where the target must hold in every league, and not only on average."""


def balance(seed: int, seasons: int) -> Iterator[Figure]:
    """A league of computer clubs."""
    skills, balances = [], []
    for league, _, _ in weeks(seed, seasons):
        teams = league.teams.values()
        skills.append(mean(map(best_eighteen, teams)))
        balances.append(median(team.balance for team in teams) / 1000)
    premiers = len({won.club for won in league.competition.premiers})
    yield Figure("Best 18, mean", mean(skills), 22, 60)
    yield Figure("Best 18 in the weakest week", min(skills), low=22, extreme=min)
    yield Figure("Best 18 in the strongest week", max(skills), high=60, extreme=max)
    yield Figure("Median balance, $k", mean(balances), high=399.9)
    yield Figure("Median balance at its highest, $k", max(balances), high=399.9, extreme=max)
    yield Figure("Clubs with a premiership", premiers, low=6)
    yield Figure("Clubs with a premiership, fewest", premiers, low=6, extreme=min)
    yield Figure("Levels at the end, of 12", mean(sum(t.facilities.values()) for t in teams))


def result(match: MatchView, club: str) -> float:
    return 50 if match.winner is None else 100 * (match.winner == club)


def meetings(plans: Mapping[str, str], public: PublicView) -> Iterator[tuple[str, str, float]]:
    """For each side of each match between different plans: its plan, the other, and its result."""
    for match in public.matches:
        home, away = match.fixture.home, match.fixture.away
        if plans[home] != plans[away]:
            yield plans[home], plans[away], result(match, home)
            yield plans[away], plans[home], result(match, away)


def spending(seed: int, seasons: int) -> Iterator[Figure]:
    """Two clubs follow each way, and two hoard. A way is scored only against the other ways."""
    results: dict[str, list[float]] = defaultdict(list)
    for _, plans, public in weeks(seed, seasons, 2 * [*WAYS, HOARDER]):
        for plan, other, won in meetings(plans, public):
            if other != HOARDER:
                results[plan].append(won)
    for way in WAYS:
        yield Figure(f"% won by spending on {way}", mean(results[way]), 45, 55)
    yield Figure("% won by hoarding", mean(results[HOARDER]), high=45)


def tanking(seed: int, seasons: int) -> Iterator[Figure]:
    """Four clubs field their worst side whenever they are out of it, and four always try."""
    overall, trying = [], []
    for league, plans, public in weeks(seed, seasons, 4 * [TANKER, HONEST]):
        competition = league.competition
        results = [won for plan, _, won in meetings(plans, public) if plan == TANKER]
        overall += results
        if public.standings.week - competition.preseason_weeks <= competition.rounds // 2:
            trying += results
    flags = 100 * mean(plans[won.club] == TANKER for won in competition.premiers)
    yield Figure("% won by clubs that lose on purpose", mean(overall), high=50)
    yield Figure("% won by them in first halves, when they try", mean(trying))
    yield Figure("% of premierships won by them", flags, high=50)


PARTS = {"balance": balance, "spending": spending, "tanking": tanking}


def report(figures: Figures, by_seed: Sequence[Figure]) -> None:
    name, _, low, high, extreme = by_seed[0]
    values = [figure.value for figure in by_seed]
    if extreme:
        figures.add(name, extreme(values), low, high)
    else:
        error = stdev(values) / len(values) ** 0.5
        figures.add(f"{name} (s.e. {error:.1f})", mean(values), low, high)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", nargs="?", choices=PARTS)
    parser.add_argument("--seasons", type=int, default=20)
    parser.add_argument("--seeds", type=int, default=5, help="two or more")
    arguments = parser.parse_args()
    measured: dict[str, list[Figure]] = defaultdict(list)
    for seed in range(1, arguments.seeds + 1):
        for part in [arguments.part] if arguments.part else PARTS:
            for figure in PARTS[part](seed, arguments.seasons):
                print(f"Seed {seed}: {figure.name}: {figure.value:.1f}", file=sys.stderr)
                measured[figure.name].append(figure)
    figures = Figures()
    for by_seed in measured.values():
        report(figures, by_seed)
    figures.finish()


if __name__ == "__main__":
    main()
