"""Where players come from: generated squads, newcomers, and rosters from a spreadsheet."""

from collections.abc import Sequence

from gm.games.sparf.options import MAX_ROSTER
from gm.games.sparf.players.player import MAX_SKILL, SKILLS, Player, Skills
from gm.games.sparf.state import SparfState
from gm.league import CsvRow, Stream, Upload, name_key, player_name, read_csv

AVERAGE_SKILL = 25
MAX_AGE, MAX_FATIGUE, MIN_SKILL = 30, 99, -20
"""The bounds on what a game master may type."""
_MAX_NAME = 40
_LEAST_GENERATED = 6

_ROLES: tuple[Skills, ...] = (
    (8, -3, -9, 4),  # key forward
    (4, -4, 8, -8),  # key back
    (-8, 9, -3, 2),  # rover
    (11, -2, -3, -6),  # ruckman
    (-3, 2, -6, 7),  # small forward
    (-3, 0, 8, -5),  # small back
    (-5, 4, -1, 2),  # wingman
    (-4, -6, 6, 4),  # rebounding back
)
"""How each kind of specialist leans from his own average, at skill 25."""

_COLUMNS = {
    "name": ("player", "player name", "full name"),
    "age": ("seasons",),
    "mark": ("marking",),
    "scramble": ("scrambling",),
    "defense": ("defence",),
    "kick": ("kicking",),
    "fatigue": (),
}
_SUMMARIES = ("total", "totals", "grand total", "sum", "average", "averages", "avg", "mean")
"""Rows that a spreadsheet's owner adds below his players."""


def _number(state: SparfState) -> int:
    state.next_player += 1
    return state.next_player - 1


def _generated(state: SparfState, total: int, age: int, role: Skills, luck: Stream) -> Player:
    """A specialist whose skills add up to exactly `total`, if any legal skills can."""
    number = _number(state)
    name = player_name(number, state.salt)
    while state.imported_names and name_key(name) in state.imported_names:
        number = _number(state)
        name = player_name(number, state.salt)
    total = min(max(total, 4 * _LEAST_GENERATED), 4 * MAX_SKILL)
    leaning = min(total / (4 * AVERAGE_SKILL), 1.3)
    skills = [round(total / 4 + leaning * luck.bell(lean, 2)) for lean in role]
    skills = [min(max(skill, _LEAST_GENERATED), MAX_SKILL) for skill in skills]
    while gap := total - sum(skills):
        skill = luck.below(4)
        skills[skill] += 1 if gap > 0 else -1
        skills[skill] = min(max(skills[skill], _LEAST_GENERATED), MAX_SKILL)
    mark, scramble, defense, kick = skills
    return Player(number, name, age, 0, mark, scramble, defense, kick)


def newcomer(state: SparfState, skill: float, age: int, luck: Stream) -> Player:
    return _generated(state, round(4 * skill), age, luck.choice(_ROLES), luck)


def squad_of(state: SparfState, shape: Sequence[tuple[int, int]], luck: Stream) -> list[Player]:
    """A squad with these total skills and ages, in which every kind of specialist is found."""
    roles = luck.shuffled(_ROLES)
    cast = [(total, age, roles[n % len(roles)]) for n, (total, age) in enumerate(shape)]
    return [_generated(state, total, age, role, luck) for total, age, role in luck.shuffled(cast)]


def opening_shape(size: int) -> list[tuple[int, int]]:
    """A new club's total skills and ages: the same for every club, so that none starts ahead."""
    spread = [round(24 * (1 - 2 * place / (size - 1))) for place in range(size)]
    return [(4 * AVERAGE_SKILL + edge, (2, 1, 3, 0)[n % 4]) for n, edge in enumerate(spread)]


def name_problem(name: str) -> str | None:
    """Why orders and reports could not use this as a player's name."""
    if len(name) > _MAX_NAME:
        return f"the name is over {_MAX_NAME} characters. Shorten it."
    if not any(letter.isalpha() for letter in name):
        return f'the name "{name}" has no letters, and would be read as a number. Give a name.'
    return None


def import_roster(state: SparfState, upload: Upload) -> list[Player]:
    rows = read_csv(upload, _COLUMNS, optional=("fatigue",))
    rows = [row for row in rows if name_key(row.text("name")).rstrip(":") not in _SUMMARIES] or rows
    if len(rows) > MAX_ROSTER:
        raise rows[MAX_ROSTER].refusal(f"a club holds at most {MAX_ROSTER} players. Remove some.")
    seen: dict[str, int] = {}
    for row in rows:
        name = row.text("name")
        if problem := name_problem(name):
            raise row.refusal(problem)
        if seen.setdefault(name_key(name), row.number) != row.number:
            raise row.refusal(
                f"{name} is also in row {seen[name_key(name)]}. Remove or rename one."
            )
    state.imported_names += seen
    return [_player(state, row) for row in rows]


def _player(state: SparfState, row: CsvRow) -> Player:
    age, fatigue = row.whole("age", 0, MAX_AGE), row.whole("fatigue", 0, MAX_FATIGUE, default=0)
    mark, scramble, defense, kick = (row.whole(skill, MIN_SKILL, MAX_SKILL) for skill in SKILLS)
    return Player(_number(state), row.text("name"), age, fatigue, mark, scramble, defense, kick)
