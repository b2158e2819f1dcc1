"""Games outside any league, between fictional squads, for `gm lab`."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from gm.games._basketball.fictional import SQUAD_SIZE, fictional_squad
from gm.games._basketball.stat_lines import POSITIONS, SeasonLine
from gm.games.replay.engine import match
from gm.games.replay.engine.court import Court
from gm.games.replay.engine.deck import MODES
from gm.games.replay.engine.side import Side, Team, starting_five
from gm.games.replay.orders.plan import BEST, Plan, call
from gm.games.replay.players.squads import make_squads
from gm.games.replay.views.boxscore import players_used, role, totals
from gm.league import ALWAYS, Dice, name_salt, read_side

LAB_SQUADS = 8
_EXAMPLE = "squad=2,stall=yes"
_SWITCHES = ("fastbreak", "fullcourt", "stall", "hurry", "call3", "timeout")
_SPEC = {
    "squad": [str(n) for n in range(1, LAB_SQUADS + 1)],
    "pace": ["0", "1", "2"],
    "rebound": [mode.lower() for mode in MODES],
    "guard": [position.lower() for position in POSITIONS],
    "safe": ["any", "none"],
} | {switch: ["yes", "no"] for switch in _SWITCHES}


def _as_specified(teams: list[Team], spec: dict[str, str], usual: int) -> Team:
    team = teams[int(spec["squad"]) - 1 if "squad" in spec else usual]
    tactics = {
        key.upper(): [call(value.upper(), ALWAYS)]
        for key, value in spec.items()
        if key not in ("squad", "pace", "guard")
    }
    card = replace(team.card, pace=int(spec["pace"])) if "pace" in spec else team.card
    five = [starter.id for starter in starting_five(team.cards, Plan())]
    plan = Plan(lineup=dict(enumerate(five)), tactics=tactics)
    if "guard" in spec:
        plan.guards = [(five[_SPEC["guard"].index(spec["guard"])], BEST)]
    return Team(team.code, card, team.cards, plan)


def lab_league(dice: Dice) -> tuple[list[Team], dict[int, SeasonLine]]:
    """Fictional teams with no orders, and the stat lines that their cards were cut from."""
    salt = name_salt(dice)
    lines = {
        str(n): fictional_squad(dice.stream("squad", n), 100 + n * SQUAD_SIZE, salt)
        for n in range(1, LAB_SQUADS + 1)
    }
    teams = [Team(code, one.team, one.cards, Plan()) for code, one in make_squads(lines).items()]
    return teams, {line.id: line for squad in lines.values() for line in squad}


def _lab_side(side: Side, lines: dict[int, SeasonLine]) -> dict[str, Any]:
    players = [
        {
            "id": man.card.id,
            "position": role(side, man),
            "minutes": round(man.seconds / 60, 2),
            "points": man.points,
            "line": {"games": line.games, "minutes": line.minutes, "points": line.pts},
        }
        for man in players_used(side)
        for line in [lines[man.card.id]]
    ]
    box = {column.lower(): count for column, count in totals(side).items()}
    return {"score": side.score, **box, "quarters": side.periods, "players": players}


def lab_games(teams: list[Team], matches: int, home: str, away: str, dice: Dice) -> Iterator[Court]:
    """Unless a squad is named, the teams take turns to meet each other."""
    hosts, guests = (
        [_as_specified(teams, spec, n) for n in range(LAB_SQUADS)]
        for spec in (read_side(home, _SPEC, _EXAMPLE), read_side(away, _SPEC, _EXAMPLE))
    )
    for number in range(matches):
        lap, host = divmod(number, LAB_SQUADS)
        guest = (host + 1 + lap % (LAB_SQUADS - 1)) % LAB_SQUADS
        yield match.play_match(hosts[host], guests[guest], dice.stream("game", number))


def lab_result(court: Court, lines: dict[int, SeasonLine]) -> dict[str, Any]:
    return {"home": _lab_side(court.home, lines), "away": _lab_side(court.away, lines)}


def simulate(matches: int, home: str, away: str, dice: Dice) -> Iterator[dict[str, Any]]:
    for side in (home, away):  # Refuse a bad side before the cards are cut.
        read_side(side, _SPEC, _EXAMPLE)
    teams, lines = lab_league(dice)
    return (lab_result(court, lines) for court in lab_games(teams, matches, home, away, dice))
