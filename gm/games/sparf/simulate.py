"""Matches outside any league, between sides described in a line: `skill=25,kick=40,age=2`."""

from collections.abc import Iterator
from typing import Any

from gm.games.sparf.engine.match import play_match
from gm.games.sparf.engine.positions import POSITIONS
from gm.games.sparf.engine.record import Side, SideResult
from gm.games.sparf.orders.plan import STYLES, PlanLine
from gm.games.sparf.players.player import MAX_SKILL, SKILLS, Player
from gm.league import Dice, player_name, read_side

SQUAD = 22
_CHOICES: dict[str, range | list[str]] = {
    **dict.fromkeys(("skill", *SKILLS), range(MAX_SKILL + 1)),
    "age": range(31),
    "fatigue": range(101),
    "players": range(SQUAD + 1),
    "style": list(STYLES),
}
_TOTALS = ("kicks", "handballs", "marks", "tackles", "hitouts", "frees")


def simulate(matches: int, home: str, away: str, dice: Dice) -> Iterator[dict[str, Any]]:
    """One dict a match. A bad description is refused at once, before any is played."""
    sides = side_from(home, "HOM", "Hosts", 101), side_from(away, "VIS", "Visitors", 201)
    results = (play_match(*sides, dice.stream("lab", number)) for number in range(matches))
    return ({"home": _figures(match.home), "away": _figures(match.away)} for match in results)


def side_from(spec: str, club: str, name: str, first_number: int) -> Side:
    """22 players alike: by default of skill 25, age 0, rested and playing a balanced style."""
    settings = read_side(spec, _CHOICES, "skill=25,kick=40,age=2,fatigue=4")
    style = settings.pop("style", "")
    figures = {key: int(text) for key, text in settings.items()}
    mark, scramble, defense, kick = (figures.get(key, figures.get("skill", 25)) for key in SKILLS)
    age, fatigue = figures.get("age", 0), figures.get("fatigue", 0)
    players = [
        Player(number, player_name(number, 0), age, fatigue, mark, scramble, defense, kick)
        for number in range(first_number, first_number + figures.get("players", SQUAD))
    ]
    plan = [PlanLine("STYLE", style=style)] if style else []
    lineup = dict(zip(POSITIONS, players, strict=False))
    return Side(club, name, lineup, players[len(POSITIONS) :], plan)


def _figures(side: SideResult) -> dict[str, Any]:
    points = [0, *(6 * goals + behinds for goals, behinds in side.periods)]
    return {
        "score": side.score,
        "goals": side.goals,
        "behinds": side.behinds,
        **{key: sum(getattr(line, key) for line in side.players) for key in _TOTALS},
        "injuries": len(side.stretchered),
        "quarters": [points[n + 1] - points[n] for n in range(len(side.periods))],
        "players": [
            {
                "position": line.position if line.started else "RESERVE",
                "goals": line.goals,
                "disposals": line.disposals,
                "fatigue_gain": line.fatigue_gain,
            }
            for line in side.players
        ],
    }
