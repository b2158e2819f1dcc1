"""Real baseball seasons, founded and replayed: `python -m benchmarks.baseball_seasons FOLDER`.

FOLDER holds the CSV files of the Baseball Databank (Sean Lahman and the Chadwick Bureau,
CC BY-SA 3.0), which are not part of this project. Years may follow it, and `--seeds N`.
With `--found`, every year in the files is founded and plays one round instead.
"""

import argparse
import csv
from collections import Counter, defaultdict
from pathlib import Path
from statistics import correlation, fmean

from benchmarks.measure import Figures
from gm.games.baseball import GAME
from gm.games.baseball.engine.match import play_match
from gm.games.baseball.options import BaseballOptions
from gm.games.baseball.orders.parse import plan_of
from gm.league import Dice, LeagueSetup, Upload

YEARLY = ("Batting", "Pitching", "Fielding", "Appearances", "Teams")
YEARS = (1927, 2019, 1977)
"""The last was not used in tuning."""


class Databank:
    """The files, cut by year so that each founding reads only its own rows."""

    def __init__(self, folder: Path) -> None:
        people = (folder / "People.csv").read_text("utf-8").splitlines()
        self.people = {line.partition(",")[0]: line for line in people}
        self.lines: dict[int, dict[str, list[str]]] = defaultdict(dict)
        for table in YEARLY:
            header, *lines = (folder / f"{table}.csv").read_text("utf-8").splitlines()
            column = header.split(",").index("yearID")
            for line in lines:
                self.lines[int(line.split(",")[column])].setdefault(table, [header]).append(line)

    def setup(self, year: int, rounds: int = 0) -> LeagueSetup:
        files = [Upload(f"{t}.csv", "\n".join(self.lines[year][t]).encode()) for t in YEARLY]
        lines = self.lines[year]["Batting"] + self.lines[year]["Pitching"]
        keys = dict.fromkeys(line.partition(",")[0] for line in lines)
        people = "\n".join(self.people[key] for key in keys if key in self.people)
        files.append(Upload("People.csv", people.encode()))
        return LeagueSetup(BaseballOptions(rounds=rounds), [], players=files)

    def rows(self, year: int, table: str) -> list[dict[str, str]]:
        return list(csv.DictReader(self.lines[year][table]))

    def leader(self, year: int, table: str, column: str) -> int:
        totals: Counter[str] = Counter()
        for row in self.rows(year, table):
            totals[row["playerID"]] += int(row[column])
        return max(totals.values())


def found_every_year(figures: Figures, bank: Databank) -> None:
    for year in sorted(bank.lines):
        league = GAME.new_state(bank.setup(year, rounds=1), Dice.from_seed(1))
        games = season(league, 1)["games"].total() // 2
        figures.add(f"{year}: {len(league.clubs)} clubs founded; games in a round", games, 3)


def season(league, seed: int) -> dict[str, Counter]:
    """The home-and-away rounds under computer managers, without the cost of their reports."""
    dice, competition = Dice.from_seed(seed), league.competition
    competition.start_season(league.options, dice, competition.codes)
    book = GAME.book_type(league, dict.fromkeys(competition.codes, "computer"), dice)
    totals: dict[str, Counter] = defaultdict(Counter)
    for _ in range(competition.rounds):
        for fixture in competition.fixtures():
            codes = (fixture.home, fixture.away)
            teams = [league.clubs[code].team(code, plan_of(book.advice(code))) for code in codes]
            for number in (1, 2, 3):
                luck = dice.stream(competition.week, fixture.key, number)
                game = play_match(*teams, league.norm, luck, number)
                for side in (game.home, game.away):
                    totals["games"][side.code] += 1
                    totals["won"][side.code] += game.lead_of(side) > 0
                    totals["runs"][side.code] += side.runs
                    totals["HR"].update({man.card.id: man.counts["HR"] for man in side.men})
                    totals["W"].update({man.card.id: man.counts["W"] for man in side.staff})
            for team in teams:
                club = league.clubs[team.code]
                club.recent, club.load = team.recent, team.load
        competition.advance()
    return totals


def replay(figures: Figures, bank: Databank, year: int, seeds: int) -> None:
    teams = {row["teamID"]: row for row in bank.rows(year, "Teams")}
    games = [int(row["G"]) for row in teams.values()]
    decided = {code: int(row["W"]) + int(row["L"]) for code, row in teams.items()}
    league = GAME.new_state(bank.setup(year, round(fmean(decided.values()) / 3)), Dice.from_seed(1))
    played = [season(league.copy(), seed) for seed in range(1, seeds + 1)]
    runs = fmean(one["runs"].total() / one["games"].total() for one in played)
    real_runs = sum(int(row["R"]) for row in teams.values()) / sum(games)
    name = f"{year}: runs a team {runs:.2f}, % from {real_runs:.2f}"
    figures.add(name, 100 * (runs / real_runs - 1), -5, 5)
    real = [int(teams[code]["W"]) / decided[code] for code in league.clubs]
    shares = [[one["won"][code] / one["games"][code] for code in league.clubs] for one in played]
    means = [fmean(club) for club in zip(*shares, strict=True)]
    figures.add(f"{year}: win shares over the seeds, r", correlation(means, real), 0.75)
    figures.add(f"{year}: the same in one season", fmean(correlation(s, real) for s in shares))
    for table, column in (("Batting", "HR"), ("Pitching", "W")):
        most, top = (
            fmean(max(one[column].values()) for one in played),
            bank.leader(year, table, column),
        )
        name = f"{year}: leader's {column} {most:.1f}, % from {top}"
        figures.add(name, 100 * (most / top - 1), -25, 25)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("years", type=int, nargs="*", default=YEARS)
    parser.add_argument("--seeds", type=int, default=5)
    parser.add_argument("--found", action="store_true")
    asked = parser.parse_args()
    bank, figures = Databank(asked.folder), Figures()
    if asked.found:
        found_every_year(figures, bank)
    else:
        for year in asked.years:
            replay(figures, bank, year, asked.seeds)
    figures.finish()


if __name__ == "__main__":
    main()
