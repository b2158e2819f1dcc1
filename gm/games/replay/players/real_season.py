"""Cards for a real season, adjusted in trial games until each club plays as its team did."""

from collections import Counter
from collections.abc import Iterator, Mapping
from functools import lru_cache
from statistics import fmean

from msgspec.structs import replace

from gm.games._basketball.real.trials import TRIAL_DICE, trial_pairings
from gm.games._basketball.squads import Squads
from gm.games._basketball.stat_lines import SeasonLine
from gm.games.replay.engine.court import Court
from gm.games.replay.engine.match import play_match
from gm.games.replay.engine.rules import Rules
from gm.games.replay.engine.side import Side
from gm.games.replay.orders.plan import Plan
from gm.games.replay.players.ratings import rates_of
from gm.games.replay.players.squads import Correction, Squad, make_squads
from gm.games.replay.state import Franchise

_SAMPLE_CLUBS, _SAMPLE_ROUNDS = 8, 20
_FULL_ROUNDS, _FEWEST_ROUNDS = 90, 24
_POINTS_A_CHANCE = 0.24
"""What one chance in 216 of a team's OFF or DEF is worth in a game, for 100 points scored."""
_TRUST = 0.95
"""How much of a club's error in the trials is put right. The rest is likely to be luck."""
_COASTING_KEEPS = 0.72
"""The share of a team's average margin that is left when leaders coast."""
_MOST_CHANCES = 54
_HOME_EDGE_STEP = 0.08
"""A home record so much above or below the league's usual one is worth a step."""
_CELL_WORTH = (
    dict.fromkeys(("2", "A", "2F1?"), 1.0)
    | dict.fromkeys(("-", "+", "2H", "2$"), -0.75)
    | dict.fromkeys(("2?", "C2?", "B?", "PB?", "SB?", "P+"), 0.3)
    | {"2F1": 1.7, "F2": 0.5, "TO": -1.05, "TOF": -1.05, "S?": -0.6, "P-": -0.2}
)
"""Roughly what a cell adds to a side's margin. It only helps to tell luck from strength."""


def real_squads(squads: Squads, rules: Rules, real_use: bool) -> dict[str, Squad]:
    """Every club's cards. Three short seasons set the pace, each team, and the scores."""
    lines = {code: list(map(squads.stretched, own)) for code, own in squads.lines.items()}
    real = list(squads.seasons)
    trial = replace(rules, coasting=False)
    if len(real) < 2:
        return make_squads(lines, correction=Correction())
    sample = make_squads(lines, real[:_SAMPLE_CLUBS], Correction())
    games = _trial_games(sample, lines, _SAMPLE_ROUNDS, trial, real_use)
    made = make_squads(lines, correction=_correction(games, lines))
    rounds = min(max(6 * len(real), _FEWEST_ROUNDS), _FULL_ROUNDS)
    teams = {code: made[code] for code in real}
    games = _trial_games(teams, lines, rounds, trial, real_use)
    _rate_teams(made, squads, games, _COASTING_KEEPS if rules.coasting else 1.0)
    _set_level(teams, squads, _trial_games(teams, lines, _SAMPLE_ROUNDS, rules, real_use))
    _rate_home_courts(made, squads)
    return made


def _trial_games(
    squads: Mapping[str, Squad],
    lines: Mapping[str, list[SeasonLine]],
    rounds: int,
    rules: Rules,
    real_use: bool,
) -> Iterator[Court]:
    clubs = {code: Franchise(lines[code], one.team, one.cards) for code, one in squads.items()}
    luck = TRIAL_DICE.stream("replay")
    for pair in trial_pairings(list(clubs), rounds):
        home, away = (clubs[code].team(code, Plan()) for code in pair)
        court = play_match(home, away, luck, 0, rules)
        if real_use:
            for side in (court.home, court.away):
                clubs[side.code].count_minutes(side)
        yield court


@lru_cache(maxsize=1024)
def _roll_luck(grid: tuple[str, ...]) -> list[float]:
    """What each roll is worth on a grid, above the grid's average."""
    cells = (cell.partition("^") for cell in grid)
    worths = [_CELL_WORTH.get(result, 0) * int(raised or 6) / 6 for result, _, raised in cells]
    usual = fmean(worths)
    return [worth - usual for worth in worths]


def _counts(side: Side) -> dict[str, float]:
    """A side's game. Its points allow for its luck with grids, threes and free throws."""
    men = side.men.values()
    shift = 6 * side.rival.card.three_defence
    luck = sum(
        3 * (man.threes_made - man.threes * max(man.card.three + shift, 1) / 216)
        + (man.free_throws_made - man.free_throws * man.card.free_throw / 216)
        + sum(map(_roll_luck(man.card.grid).__getitem__, man.rolls))
        for man in men
    )
    return {
        "games": 1,
        "pts": side.score - luck,
        "fg2a": sum(man.shots - man.threes for man in men),
        "fg3a": sum(man.threes for man in men),
        "fta": sum(man.free_throws for man in men),
        "tov": sum(man.turnovers for man in men),
        "orb": sum(man.offensive_boards for man in men),
    }


def _correction(games: Iterator[Court], lines: Mapping[str, list[SeasonLine]]) -> Correction:
    """What the grids' targets must be multiplied by, for games to give back the stat lines."""
    real = {code: rates_of(*own)._asdict() for code, own in lines.items()}
    played: Counter[str] = Counter()
    wanted: Counter[str] = Counter()
    for court in games:
        for side in (court.home, court.away):
            played.update(_counts(side))
            wanted.update({count: 5 * rate for count, rate in real[side.code].items()})
    ratios = (wanted[count] / played[count] if played[count] else 1 for count in Correction._fields)
    return Correction(*(min(max(ratio, 0.6), 1.5) for ratio in ratios))


def _rate_teams(
    made: Mapping[str, Squad], squads: Squads, games: Iterator[Court], kept: float
) -> None:
    """Set each team's OFF to give its real points a possession, and its DEF its real margin."""
    own: dict[str, Counter[str]] = {code: Counter() for code in squads.seasons}
    rivals: dict[str, Counter[str]] = {code: Counter() for code in squads.seasons}
    for court in games:
        for side, rival in ((court.home, court.away), (court.away, court.home)):
            counts = _counts(side)
            own[side.code].update(counts)
            rivals[rival.code].update(counts)
    points = fmean(season.points for season in squads.seasons.values())
    level = points - fmean(counts["pts"] / counts["games"] for counts in own.values())
    shortfalls = {
        code: season.points / season.possessions / _efficiency(own[code])
        for code, season in squads.seasons.items()
    }
    usual, chance = fmean(shortfalls.values()), _POINTS_A_CHANCE * points / 100
    # A club's margin is measured against the others, who lose whatever it gains.
    share = _TRUST * (len(own) - 1) / len(own)
    for code, season in squads.seasons.items():
        margin = (own[code]["pts"] - rivals[code]["pts"]) / own[code]["games"]
        offence = _TRUST * points * (shortfalls[code] / usual - 1)
        defence = share * (season.margin / kept - margin) - offence
        made[code].team = replace(
            made[code].team,
            offence=_chances((level + offence) / chance),
            defence=_chances(defence / chance),
        )


def _set_level(teams: Mapping[str, Squad], squads: Squads, games: Iterator[Court]) -> None:
    """Move every OFF by as much, to take up what is left between these scores and the real."""
    points = fmean(season.points for season in squads.seasons.values())
    played = fmean(_counts(side)["pts"] for court in games for side in (court.home, court.away))
    chances = (points - played) / (_POINTS_A_CHANCE * points / 100)
    for squad in teams.values():
        squad.team = replace(squad.team, offence=_chances(squad.team.offence + chances))


def _efficiency(counts: Counter[str]) -> float:
    shots = counts["fg2a"] + counts["fg3a"] + 0.44 * counts["fta"]
    return max(counts["pts"], 1) / max(shots + counts["tov"] - counts["orb"], 1)


def _chances(figure: float) -> int:
    return min(max(round(figure), -_MOST_CHANCES), _MOST_CHANCES)


def _rate_home_courts(made: Mapping[str, Squad], squads: Squads) -> None:
    edges = {code: s.home_edge for code, s in squads.seasons.items() if s.home_edge is not None}
    for code, edge in edges.items():
        above = edge - fmean(edges.values())
        steps = (above > _HOME_EDGE_STEP) - (above < -_HOME_EDGE_STEP)
        made[code].team = replace(made[code].team, home=steps)
