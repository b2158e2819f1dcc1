"""The rulebook's tables, from the figures that the engine uses."""

from gm.games.straba.engine import board
from gm.games.straba.engine.board import AWAY, HOME, NAMES, SIDES, SQUARES
from gm.games.straba.engine.match import PENALTY_SCORES_UP_TO, PENALTY_SHOTS
from gm.games.straba.engine.moves import DRIBBLE_STEPS
from gm.games.straba.views.diagram import GROUND_MARKS, ROWS, ground
from gm.league import Table


def rule_tables() -> dict[str, Table]:
    def squares(points: int) -> list[str]:
        return [
            " ".join(NAMES[at] for at in SQUARES if board.SHOT_POINTS[side][at] == points)
            for side in SIDES
        ]

    penalty = f"{PENALTY_SHOTS} rolls of a die, each scoring on 1 to {PENALTY_SCORES_UP_TO}"
    defender = board.DEFENDER_STEPS
    return {
        "court": Table(
            "The court",
            ["", *board.FILES],
            [[board.rank(row[0]), *(GROUND_MARKS[ground(at)] for at in row)] for row in ROWS],
        ),
        "distances": Table(
            "How far a piece may go",
            ["Piece", "Squares, at most"],
            [
                ["An attacker without the ball", "any number"],
                ["The carrier", DRIBBLE_STEPS],
                ["A defender who starts outside the circles", defender[board.CENTRE]],
                ["A defender who starts inside either circle", defender[board.RED_MARKS[HOME]]],
            ],
        ),
        "shots": Table(
            "Where shots come from",
            ["Shot", "Points", "Home's squares", "Away's squares"],
            [
                ["Outside the circle", board.OUTSIDE_POINTS, *squares(board.OUTSIDE_POINTS)],
                ["In the yellow area", board.YELLOW_POINTS, *squares(board.YELLOW_POINTS)],
                [f"Penalty: {penalty}", 1, *(NAMES[board.RED_MARKS[s]] for s in (AWAY, HOME))],
            ],
        ),
    }
