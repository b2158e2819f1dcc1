"""Replay and Showdown against real seasons, from files that the project cannot ship.

    python -m benchmarks.real_basketball PLAYERS STANDINGS YEAR[=GAME_LOG]...

PLAYERS is any players file that a league can be founded from, with those years in it. STANDINGS has
season, abbreviation, w and l. A GAME_LOG is nba_api's LeagueGameLog for the year, with GAME_ID
and PTS; it gives the real points and margins. Leagues are founded from PLAYERS alone.
"""

import argparse
import csv
import time
from collections import Counter, defaultdict
from pathlib import Path
from statistics import correlation, fmean

import msgspec

from benchmarks.measure import Figures
from gm.games import game_named
from gm.league import Dice, LeagueSetup, NextSeason, Upload, Views, week
from gm.resources import PRESETS
from gm.service.config.toml import read_toml

TARGETS = {"replay": (3, 0.75, 15), "showdown": (6, 0.6, None)}
"""Points off in percent, the correlation of win shares, and the mean margin off in percent."""


def rows_of(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def real_records(standings: Path, year: int) -> dict[str, tuple[int, int]]:
    rows = [row for row in rows_of(standings) if row["season"] == str(year) and row["w"].isdigit()]
    return {row["abbreviation"]: (int(row["w"]), int(row["l"])) for row in rows}


def real_scores(log: Path) -> list[list[int]]:
    games = defaultdict(list)
    for row in rows_of(log):
        games[row["GAME_ID"]].append(int(row["PTS"]))
    return [scores for scores in games.values() if len(scores) == 2]


def season(game, founded, seed: int) -> tuple[list[list[int]], dict[str, float]]:
    """The scores and win shares of a regular season, played week by week by computer managers."""

    class Unreported(game.week_type):
        def views(self, public):
            return Views(
                public, {}
            )  # Every player's page, every week, would take most of the time.

    state, scores, wins, games = week.load(game, founded.snapshot), [], Counter(), Counter()
    while state.competition.phase != "finals":
        dice = Dice.from_seed(seed).part("week", state.competition.week)
        book = game.book_type(state, dict.fromkeys(state.clubs, "computer"), dice)
        for match in Unreported(book).play(NextSeason()).public.matches:
            scores.append([match.home.score, match.away.score])
            games.update([match.home.club, match.away.club])
            wins[match.winner] += 1
    return scores, {club: wins[club] / count for club, count in games.items()}


def measure(figures: Figures, name: str, year: int, log: str, arguments) -> None:
    game, records = game_named(name), real_records(arguments.standings, year)
    rounds = max(map(sum, records.values()))
    preset = read_toml(PRESETS / f"{name}.toml")["options"] if arguments.preset else {}
    options = msgspec.convert(preset | {"year": year, "rounds": rounds}, game.options_type)
    players = Upload(arguments.players.name, arguments.players.read_bytes())
    started = time.process_time()
    founded = week.setup(game, LeagueSetup(options, [], players=[players]), b"real season")
    title = f"{game.title} {year}"
    figures.add(f"{title}: founding, CPU seconds", time.process_time() - started)
    seasons = [season(game, founded, seed) for seed in range(1, arguments.seeds + 1)]
    scores = [pair for own, _ in seasons for pair in own]
    clubs = list(seasons[0][1])
    real = [records[club][0] / sum(records[club]) for club in clubs]
    shares = [[own[club] for club in clubs] for _, own in seasons]
    points_off, least, margin_off = TARGETS[name]
    averaged = [fmean(column) for column in zip(*shares, strict=True)]
    figures.add(f"{title}: r of win shares averaged over seeds", correlation(real, averaged), least)
    single = fmean(correlation(real, own) for own in shares)
    figures.add(f"{title}: r of one season, on average", single)
    figures.add(f"{title}: home wins, %", 100 * fmean(home > away for home, away in scores))
    if not log:
        figures.add(f"{title}: points", fmean(map(fmean, scores)))
        return
    for what, figure, within in (
        ("points", fmean, points_off),
        ("margin", lambda pair: abs(pair[0] - pair[1]), margin_off),
    ):
        ours, theirs = fmean(map(figure, scores)), fmean(map(figure, real_scores(Path(log))))
        label = f"{title}: {what} {ours:.1f} ({theirs:.1f}), % off"
        figures.add(label, 100 * (ours / theirs - 1), within and -within, within)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("players", type=Path)
    parser.add_argument("standings", type=Path)
    parser.add_argument("years", nargs="+", metavar="YEAR[=GAME_LOG]")
    parser.add_argument("--seeds", type=int, default=5)
    parser.add_argument("--game", choices=TARGETS)
    parser.add_argument("--preset", action="store_true", help="turn on the preset's options too")
    given, table = parser.parse_args(), Figures()
    for text in given.years:
        year, _, game_log = text.partition("=")
        for title in [given.game] if given.game else TARGETS:
            measure(table, title, int(year), game_log, given)
    table.finish()
