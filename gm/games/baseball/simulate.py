"""Games outside any league, between fictional squads, for `gm lab`."""

from collections.abc import Iterator
from typing import Any

from gm.games.baseball import ai
from gm.games.baseball.engine.chances import HIGHEST, LOWEST
from gm.games.baseball.engine.diamond import Diamond, Side, Team
from gm.games.baseball.engine.match import play_match
from gm.games.baseball.orders.parse import Names, plan_of, read_plan
from gm.games.baseball.orders.plan import GAMES, Plan, complete_plan
from gm.games.baseball.players.cards import SQUAD_SIZE, USUAL, Squad
from gm.games.baseball.players.fictional import fictional_squad
from gm.games.baseball.views.boxscore import BATTING, batting_totals
from gm.league import Dice, PlayerIndex, name_salt, read_side

LAB_SQUADS = 8
_CHANCES = {str(n): f"MIN {n}" for n in range(LOWEST, HIGHEST + 1)} | {"never": "NEVER"}
_SPEC = {
    "squad": dict.fromkeys(map(str, range(1, LAB_SQUADS + 1)), ""),
    "plan": {"computer": "", "opening": ""},
    "steal": {value: f"STEAL any {words}" for value, words in _CHANCES.items()},
    "send": {value: f"SEND {words}" for value, words in _CHANCES.items()},
    "hold": {value: f"HOLD {value}" for value in ("starred", "all", "none")},
    "infield": {value: f"INFIELD {value}" for value in ("in", "back")},
    "concede": {value: f"CONCEDE {value}" for value in ("always", "never")},
}
"""What a simulated side may be given, and the order line that each value stands for."""


def _read_spec(text: str) -> dict[str, str]:
    choices = {key: list(values) for key, values in _SPEC.items()}
    return read_side(text, choices, "squad=2,steal=12")


def plan_from(squad: Squad, lines: list[str]) -> Plan:
    """A completed plan, for a squad that is in no league."""
    names = Names(
        squad, PlayerIndex(squad.names, "the squad has no"), PlayerIndex({}, "there is no")
    )
    return complete_plan(plan_of(read_plan(lines, names)), squad)


def _lab_team(code: str, squad: Squad, spec: dict[str, str]) -> Team:
    opening = spec.get("plan") == "opening"
    lines = ai.opening_orders(squad) if opening else ai.advice(squad, [])
    lines = [line for line in lines if line.split()[0].lower() not in spec]
    lines += filter(None, (_SPEC[key][value] for key, value in spec.items()))
    return Team(code, squad, plan_from(squad, lines))


def lab_squads(dice: Dice) -> list[Squad]:
    salt = name_salt(dice)
    return [
        fictional_squad(dice.stream("squad", n), 101 + n * SQUAD_SIZE, salt, USUAL)
        for n in range(LAB_SQUADS)
    ]


def lab_games(matches: int, home: str, away: str, dice: Dice) -> Iterator[Diamond]:
    """Series of three. Unless a squad is named, the squads take turns to meet each other."""
    squads, specs = lab_squads(dice), {"HOME": _read_spec(home), "AWAY": _read_spec(away)}
    hosts, guests = (
        [
            _lab_team(code, squads[int(spec.get("squad", n + 1)) - 1], spec)
            for n in range(LAB_SQUADS)
        ]
        for code, spec in specs.items()
    )
    for number in range(matches):
        series, game = divmod(number, GAMES)
        lap, host = divmod(series, LAB_SQUADS)
        teams = hosts[host], guests[(host + 1 + lap % (LAB_SQUADS - 1)) % LAB_SQUADS]
        if game == 0:
            for team in teams:
                team.worked.clear()
        yield play_match(*teams, USUAL, dice.stream("game", number), game + 1)


def _lab_side(game: Diamond, side: Side) -> dict[str, Any]:
    totals = batting_totals(side)
    plays = [play for play in game.plays if play.club == side.code]
    return {
        "score": side.runs,
        **{column.lower(): totals[column] for column in BATTING},
        "picked_off": sum(play.kind == "pick-off" and play.gain < 0 for play in plays),
        "e": side.errors,
        "lob": side.stranded,
        "pitchers": len(side.staff),
        "innings": side.innings,
    }


def simulate(matches: int, home: str, away: str, dice: Dice) -> Iterator[dict[str, Any]]:
    for game in lab_games(matches, home, away, dice):
        yield {"home": _lab_side(game, game.home), "away": _lab_side(game, game.away)}
