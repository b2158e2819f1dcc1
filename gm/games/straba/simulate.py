"""Games between computer players, outside any league."""

from collections.abc import Iterator, Sequence
from typing import Any, Literal, cast, get_args

import msgspec

from gm.games.straba.ai import Strength, choose_move
from gm.games.straba.engine.board import AWAY, HOME
from gm.games.straba.engine.formations import Formations
from gm.games.straba.engine.match import Match
from gm.games.straba.engine.moves import Move, legal_moves
from gm.games.straba.options import MAX_TARGET, StrabaOptions
from gm.games.straba.views.boxscore import totals
from gm.league import Dice, Refusal, read_side

Player = Strength | Literal["random"]
PLAYERS: tuple[Player, ...] = (*get_args(Strength), "random")


def choice(match: Match, player: Player) -> Move:
    if player == "random":
        return match.dice.stream("random", match.number).choice(legal_moves(match.position))
    return choose_move(match, player)[0]


def played_out(players: Sequence[Player], target: int, dice: Dice) -> Match:
    match = Match(target, [Formations(), Formations()], dice)
    while not match.over:
        match.play(choice(match, players[match.turn]), "computer")
    return match


def _side(spec: str) -> tuple[Player, int | None]:
    """A side's player, and the target if it names one."""
    choices: dict[str, range | Sequence[str]] = {
        "strength": PLAYERS,
        "target": range(1, MAX_TARGET + 1),
    }
    settings = read_side(spec, choices, "strength=expert,target=30")
    player = cast(Player, settings.get("strength", StrabaOptions().computer))
    return player, int(settings["target"]) if "target" in settings else None


def simulate(matches: int, home: str, away: str, dice: Dice) -> Iterator[dict[str, Any]]:
    specs = [_side(home), _side(away)]
    players = [player for player, _ in specs]
    named = sorted({target for _, target in specs if target})
    if len(named) > 1:
        raise Refusal("Both sides play to one target. Give it for just one of them.")
    target = named[0] if named else StrabaOptions().target
    for number in range(matches):
        match = played_out(players, target, dice.part("lab", number))
        sides = [msgspec.structs.asdict(totals(match, side)) for side in (HOME, AWAY)]
        for side in sides:
            del side["games"], side["wins"], side["stand_in_moves"]
        yield {"home": sides[HOME], "away": sides[AWAY]}
