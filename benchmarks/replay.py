"""Replay against a real season, and against the yardstick: `python -m benchmarks.replay`."""

from collections import Counter
from collections.abc import Callable
from functools import partial
from statistics import correlation, median, stdev

from benchmarks.measure import Figures, cpu_seconds, yardstick
from gm.games.replay import GAME
from gm.games.replay.engine.court import Court
from gm.games.replay.options import ReplayOptions
from gm.games.replay.simulate import lab_games, lab_league, lab_result
from gm.games.replay.views.boxscore import match_view
from gm.league.competition.fixtures import Fixture
from gm.league.dice import Dice
from gm.league.game import LeagueSetup
from gm.league.rosters.fictional_names import with_generated
from gm.league.views import MatchView

SEEDS, GAMES_EACH = (1, 2, 3), 1120
NBA_2014_15 = {
    "pts": 100.01, "fg": 37.52, "fga": 83.57, "3p": 7.85, "3pa": 22.41, "ft": 17.14, "fta": 22.84,
    "orb": 10.89, "drb": 32.41, "ast": 22.03, "stl": 7.74, "blk": 4.80, "tov": 14.35, "pf": 20.21,
}  # fmt: skip
"""A team's averages a game, from Basketball-Reference's team totals."""
SHOTS = (("fg", "fga"), ("3p", "3pa"), ("ft", "fta"))
WITHIN = 8
BATCH = 28

CHECKLIST = (
    *("jump ball", "substitution", "matchup request", "timeout", "overtime", "Team Pace"),
    *("shot clock shot", "shot clock violation", "Go-To", "Go-To fallback", "no Go-To"),
    *("Coach's Choice", "raised defence", "P+", "P-", "set-up", "incidental assist"),
    *("built-in three", "3A", "3A?", "3A? prevented", "team 3PT defence", "Column 2 shot"),
    *("move", "putback", "block", "steal", "turnover", "rebound battle", "rebound bonus"),
    *("rebound tip", "fouled rebounder", "free throw rebound", "shooting foul", "and one"),
    *("common foul", "offensive foul", "loose-ball foul", "foul on a three", "three and one"),
    *("technical", "coach technical", "flagrant", "penalty", "fouled out", "ejected", "injured"),
    *("lasting injury", "rare play", "intentional foul", "last shot from a timeout", "heave"),
    *("deliberate miss", "fastbreak", "FB shot", "contested break", "break off a steal"),
    *("fastbreak declined", "press", "stall", "hot", "hot basket", "cold", "clutch basket"),
    *("hurry-up", "playing safe", "forced rest", "late forced rest", "fatigued"),
    *("fatigued attacker", "rest deadline missed", "Sag rebounding", "Crash rebounding"),
    *("Safe rebounding", "Call 3"),
)
"""Every rule that the engine counts as it comes into play."""


def _scoring_correlation(games: list[dict]) -> float:
    points, minutes, lines = Counter(), Counter(), {}
    for player in (p for game in games for end in ("home", "away") for p in game[end]["players"]):
        points[player["id"]] += player["points"]
        minutes[player["id"]] += player["minutes"]
        lines[player["id"]] = player["line"]
    regulars = [n for n, line in lines.items() if line["minutes"] >= 20 * line["games"]]
    real = [lines[n]["points"] / lines[n]["minutes"] for n in regulars]
    return correlation(real, [points[n] / minutes[n] for n in regulars])


def realism(figures: Figures) -> None:
    seen, leagues = Counter(), []
    for dice in map(Dice.from_seed, SEEDS):
        teams, lines = lab_league(dice)
        leagues.append([])
        for court in lab_games(teams, GAMES_EACH, "", "", dice):
            leagues[-1].append(lab_result(court, lines))
            seen.update(list(court.seen))
    games = [game for league in leagues for game in league]
    sides = [game[end] for game in games for end in ("home", "away")]
    ours = {stat: sum(side[stat] for side in sides) / len(sides) for stat in NBA_2014_15}
    real = dict(NBA_2014_15)
    for made, tried in SHOTS:
        for season in (ours, real):
            season[f"{made}%"] = 100 * season[made] / season[tried]
    for stat, figure in ours.items():
        name = f"{stat.upper()} {figure:.1f} against {real[stat]:.1f}, % off"
        figures.add(name, 100 * (figure / real[stat] - 1), -WITHIN, WITHIN)
    margins = [game["home"]["score"] - game["away"]["score"] for game in games]
    figures.add("Home wins, %", 100 * sum(margin > 0 for margin in margins) / len(games), 52, 62)
    figures.add("Mean winning margin (real: 11.1)", sum(map(abs, margins)) / len(games))
    figures.add("Spread of scores (real: 11.8)", stdev(side["score"] for side in sides))
    figures.add("Overtime games, % (real: 6.2)", 100 * seen["overtime"] / len(games))
    worst = min(map(_scoring_correlation, leagues))
    figures.add("Points a minute against stat lines, worst league", worst, 0.9)
    # Left to itself the lab asks for no matchups, and keeps a time-out for the last shot.
    for court in lab_games(teams, 300, "guard=sf,timeout=yes", "timeout=yes", dice):
        seen.update(list(court.seen))
    unseen = [play for play in CHECKLIST if not seen[play]]
    figures.add(f"Rules never in play {unseen or ''}", len(unseen), high=0)


def speed(figures: Figures) -> None:
    """Each batch is timed beside its own yardstick, as a shared machine's speed drifts."""
    dice = Dice.from_seed(1)
    teams, lines = lab_league(dice)
    names = {team.code: team.code for team in teams}

    def rate(show: Callable[[Court], object]) -> float:
        def batch() -> None:
            for court in lab_games(teams, BATCH, "", "", dice):
                show(court)

        return median(yardstick() * BATCH / cpu_seconds(batch) for _ in range(9))

    def reported(court: Court) -> MatchView:
        fixture = Fixture(court.home.code, court.away.code)
        return match_view(fixture, court, names, dice.stream("story"), 0)

    figures.add(
        "Games, with box totals, in a yardstick", rate(partial(lab_result, lines=lines)), 13
    )
    figures.add("The same, with commentary and a story", rate(reported))
    founding = LeagueSetup(ReplayOptions(), with_generated([], 8))
    figures.add(
        "Founding 8 clubs, seconds", cpu_seconds(lambda: GAME.new_state(founding, dice)), high=1
    )


if __name__ == "__main__":
    table = Figures()
    realism(table)
    speed(table)
    table.finish()
