"""Twenty seasons of `sparf-dynasty`: is it balanced, whatever way a club is run?

    python -m benchmarks.sparf_dynasty [balance|spending|tanking] [--seasons N] [--seeds N]

A draw is half a win. A standard error is that of the mean over the seeds' leagues.
"""

import argparse
import sys
import tomllib
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from statistics import mean, median, stdev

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


def report(
    figures: Figures,
    name: str,
    by_seed: Sequence[float],
    low: float | None = None,
    high: float | None = None,
) -> None:
    error = stdev(by_seed) / len(by_seed) ** 0.5
    figures.add(f"{name} (s.e. {error:.1f})", mean(by_seed), low, high)


def best_eighteen(team: Team) -> float:
    return sum(sorted(player.total for player in team.players)[-FULL_SIDE:]) / (4 * FULL_SIDE)


def balance(figures: Figures, seeds: range, seasons: int) -> None:
    """Leagues of computer clubs. Each target must hold in every week of every league."""
    skills: dict[int, list[float]] = defaultdict(list)
    balances: dict[int, list[float]] = defaultdict(list)
    premiers, levels = [], []
    for seed in seeds:
        for league, _, _ in weeks(seed, seasons):
            teams = league.teams.values()
            skills[seed].append(mean(map(best_eighteen, teams)))
            balances[seed].append(median(team.balance for team in teams) / 1000)
        print(f"Seed {seed}: median balance at most ${max(balances[seed]):.0f}k", file=sys.stderr)
        premiers.append(len({won.club for won in league.competition.premiers}))
        levels.append(mean(sum(team.facilities.values()) for team in teams))
    report(figures, "Best 18, mean", [*map(mean, skills.values())], 22, 60)
    figures.add("The same in the weakest week", min(map(min, skills.values())), 22)
    figures.add("The same in the strongest week", max(map(max, skills.values())), high=60)
    report(figures, "Median balance, $k", [*map(mean, balances.values())], high=400)
    figures.add("The same at its highest", max(map(max, balances.values())), high=399.9)
    report(figures, "Clubs with a premiership", premiers, 6)
    figures.add("The same in the worst league", min(premiers), 6)
    report(figures, "Levels that a club ends with, of 12", levels)


def result(match: MatchView, club: str) -> float:
    return 50 if match.winner is None else 100 * (match.winner == club)


def meetings(plans: Mapping[str, str], public: PublicView) -> Iterator[tuple[str, str, float]]:
    """For each side of each match between different plans: its plan, the other, and its result."""
    for match in public.matches:
        home, away = match.fixture.home, match.fixture.away
        if plans[home] != plans[away]:
            yield plans[home], plans[away], result(match, home)
            yield plans[away], plans[home], result(match, away)


def spending(figures: Figures, seeds: range, seasons: int) -> None:
    """Two clubs follow each way, and two hoard. Only matches against another way count."""
    shares: dict[str, list[float]] = defaultdict(list)
    for seed in seeds:
        results: dict[str, list[float]] = defaultdict(list)
        for _, plans, public in weeks(seed, seasons, 2 * [*WAYS, HOARDER]):
            for plan, other, won in meetings(plans, public):
                if other != HOARDER:
                    results[plan].append(won)
        for plan, wins in results.items():
            shares[plan].append(mean(wins))
    for way in WAYS:
        report(figures, f"% won by spending on {way}", shares[way], 45, 55)
    report(figures, "% won by hoarding", shares[HOARDER], high=45)


def tanking(figures: Figures, seeds: range, seasons: int) -> None:
    """Four clubs field their worst side whenever they are out of it, and four always try."""
    overall, trying, flags = [], [], []
    for seed in seeds:
        results: list[tuple[bool, float]] = []
        for league, plans, public in weeks(seed, seasons, 4 * [TANKER, HONEST]):
            competition = league.competition
            early = (
                0 < public.standings.week - competition.preseason_weeks <= competition.rounds // 2
            )
            results += [(early, won) for plan, _, won in meetings(plans, public) if plan == TANKER]
        overall.append(mean(won for _, won in results))
        trying.append(mean(won for early, won in results if early))
        flags.append(100 * mean(plans[won.club] == TANKER for won in competition.premiers))
    report(figures, "% won by clubs that lose on purpose", overall, high=50)
    report(figures, "The same in first halves, when they try", trying)
    report(figures, "% of premierships that they win", flags, high=50)


PARTS: dict[str, Callable[[Figures, range, int], None]] = {
    "balance": balance,
    "spending": spending,
    "tanking": tanking,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", nargs="?", choices=PARTS)
    parser.add_argument("--seasons", type=int, default=20)
    parser.add_argument("--seeds", type=int, default=5, help="two or more")
    arguments, figures = parser.parse_args(), Figures()
    for part in [arguments.part] if arguments.part else PARTS:
        PARTS[part](figures, range(1, arguments.seeds + 1), arguments.seasons)
    figures.finish()


if __name__ == "__main__":
    main()
