"""Showdown's scoring, how true its cards are to their stat lines, and its speed."""

from collections import Counter, defaultdict
from statistics import correlation, mean

from benchmarks.measure import Figures, cpu_seconds, yardstick
from gm.games.showdown import GAME
from gm.games.showdown.engine.match import play_match
from gm.games.showdown.engine.side import Team
from gm.games.showdown.options import ShowdownOptions
from gm.games.showdown.orders.plan import Plan
from gm.games.showdown.simulate import lab_matches
from gm.games.showdown.views.boxscore import match_view, totals
from gm.league import week
from gm.league.competition.fixtures import Fixture
from gm.league.dice import Dice, season_key
from gm.league.game import LeagueSetup
from gm.league.rosters.fictional_names import with_generated

LOW, HIGH = 92, 122
GAMES = 2000


def founded(clubs, **options):
    return week.setup(
        GAME, LeagueSetup(ShowdownOptions(**options), with_generated([], clubs)), b"benchmark"
    )


def lab_scoring(figures):
    for rules in ("advanced", "basic"):
        games = list(GAME.simulate(GAMES, f"rules={rules}", "", Dice.from_seed(1)))
        scores = [game[side]["score"] for game in games for side in ("home", "away")]
        figures.add(f"Points a team, {rules} game", mean(scores), LOW, HIGH)
        overtimes = mean(game["home"]["overtimes"] > 0 for game in games)
        figures.add(f"Share that go to overtime, {rules} game", overtimes)


def league_scoring(figures, seasons=10):
    """The draft gathers the best cards, so a league must be measured as well as the lab."""
    played, scores = founded(8), defaultdict(list)
    while (season := played.views.public.coming.season) <= seasons:
        played = week.play(GAME, played.snapshot, week.Inputs({}), season_key(b"league", season))
        for match in played.views.public.matches:
            scores[season] += (match.home.score, match.away.score)
    averages = [mean(season) for season in scores.values()]
    figures.add(f"Points a team, lowest of {seasons} league seasons", min(averages), LOW, HIGH)
    figures.add(f"Points a team, highest of {seasons} league seasons", max(averages), LOW, HIGH)


def fidelity(figures):
    """Twelve clubs with their own squads, each playing 88 games."""
    state = week.load(GAME, founded(12, draft="off").snapshot)
    teams = [Team(club, state.roster(club), Plan(), state.options) for club in state.clubs]
    luck = Dice.from_seed(1).stream("fidelity")
    sums = defaultdict(Counter)
    for home, away in 4 * [(one, two) for one in teams for two in teams if one is not two]:
        match = play_match(home, away, luck)
        for side in (match.home, match.away):
            for number, counts in totals(match, side).items():
                sums[number].update(counts)
    lines = [state.cards[n].line for n in sums if state.cards[n].line.minutes_a_game >= 20]
    for column, stat, low in (("PTS", "pts", 0.9), ("REB", "rebounds", None), ("AST", "ast", None)):
        real = [line.per(1, getattr(line, stat)) for line in lines]
        played = [sums[line.id][column] / sums[line.id]["MIN"] for line in lines]
        name = f"{column} a minute, correlation over {len(lines)} regulars"
        figures.add(name, correlation(real, played), low)


def speed(figures, games=300):
    """As a league plays a game: the rotations planned afresh, and the whole report written."""
    dice = Dice.from_seed(1)
    luck, names = dice.stream("speed"), {"HOME": "Emus", "AWAY": "Koalas"}
    teams = [(match.home.team, match.away.team) for match in lab_matches(games, "", "", dice)]

    def play(reported):
        for pair in teams:
            sides = (
                Team(one.club, list(one.cards.values()), one.plan, one.options) for one in pair
            )
            match = play_match(*sides, luck)
            if reported:
                match_view(Fixture("HOME", "AWAY"), match, names, luck)

    unit = yardstick()
    for name, reported in (("A game", False), ("A game with its box score and story", True)):
        seconds = min(cpu_seconds(lambda reported=reported: play(reported)) for _ in range(3))
        figures.add(f"{name}, in yardsticks", seconds / games / unit, high=1 / 13)


def main():
    figures = Figures()
    for measure in (lab_scoring, league_scoring, fidelity, speed):
        measure(figures)
    figures.finish()


if __name__ == "__main__":
    main()
