"""Who takes the field: the manager's choices, and the assistant's wherever those fall short."""

from collections.abc import Mapping, Sequence

from msgspec import Struct

from gm.games.sparf.engine.positions import (
    ATHLETE,
    BY_IMPORTANCE,
    POSITIONS,
    WEIGHTS,
    Weights,
    freshness,
)
from gm.games.sparf.options import SparfOptions
from gm.games.sparf.players.player import Player
from gm.games.sparf.state import Routine
from gm.league import PlayerIndex, surname

FULL_SIDE = len(POSITIONS)


class Selection(Struct):
    lineup: dict[str, Player]
    """In the order of the positions. A club that is short lacks some."""
    reserves: list[Player]
    fill_ins: dict[str, str]
    """Positions of a manager's lineup that the assistant had to fill, and why."""
    resting: list[Player]


def fitness(players: Sequence[Player], weights: Mapping[str, Weights]) -> dict[str, list[float]]:
    """For each position, what each player would be worth there today."""
    rows = [(p.mark, p.scramble, p.defense, p.kick, freshness(p.fatigue)) for p in players]
    worth = {}
    for demands in dict.fromkeys(weights.values()):
        mark, scramble, defense, kick = demands
        athlete = ATHLETE * sum(demands)
        worth[demands] = [
            (athlete + mark * m + scramble * s + defense * d + kick * k) * fresh
            for m, s, d, k, fresh in rows
        ]
    return {position: worth[demands] for position, demands in weights.items()}


def best_fits(worth: Mapping[str, Sequence[float]], players: int) -> dict[str, int]:
    """Give each position, the weightiest first, the best player left: his place in the list."""
    free = list(range(players))
    chosen = {}
    for position in BY_IMPORTANCE:
        if free and position in worth:
            chosen[position] = max(free, key=worth[position].__getitem__)
            free.remove(chosen[position])
    return chosen


def fill_gaps(lineup: Mapping[str, Player], players: Sequence[Player]) -> dict[str, Player]:
    """The lineup, with the best fit player in each of its gaps."""
    whole = dict(lineup)
    if gaps := {place: WEIGHTS[place] for place in POSITIONS if place not in lineup}:
        placed = {player.id for player in lineup.values()}
        spare = [p for p in players if not p.no_playing and p.id not in placed]
        for position, place in best_fits(fitness(spare, gaps), len(spare)).items():
            whole[position] = spare[place]
    return {position: whole[position] for position in POSITIONS if position in whole}


def select(players: Sequence[Player], routine: Routine, options: SparfOptions) -> Selection:
    fit = {p.id: p for p in players if not p.no_playing and p.id not in routine.rests}
    named = {place: fit[number] for place, number in routine.lineup.items() if number in fit}
    placed = dict(named)
    for tag in routine.tags:
        if tag.place and tag.ours in fit and fit[tag.ours] not in placed.values():
            placed.setdefault(tag.place, fit[tag.ours])
    lineup = fill_gaps(placed, list(fit.values()))
    for player in lineup.values():
        del fit[player.id]
    subs = [line.players[0] for line in routine.plan if line.verb == "SUB"]
    best = sorted(fit, key=lambda number: fit[number].fatigue * 2 - fit[number].total)
    reserves = [fit[n] for n in dict.fromkeys((*routine.reserves, *subs, *best)) if n in fit]
    gaps = [place for place in POSITIONS if place not in named] if routine.lineup else []
    if options.pins:
        gaps = [place for place in gaps if place in routine.lineup]
    fill_ins = {place: _why_empty(players, routine.lineup.get(place)) for place in gaps}
    resting = [player for player in players if player.id in routine.rests]
    return Selection(lineup, reserves[: options.reserves], fill_ins, resting)


def _why_empty(players: Sequence[Player], number: int | None) -> str:
    if number is None:
        return "left empty"
    absent = next((player for player in players if player.id == number), None)
    if absent is None:
        return f"for {number}, who has left"
    return f"for {surname(absent.name)}, {'resting' if absent.can_play else 'injured'}"


def close_up(
    before: Mapping[str, int], ordered: Mapping[str, int], players: Sequence[Player]
) -> dict[str, int]:
    """Who takes the places of `before` that a manager's changes have not filled.

    Those whom he left alone stay. A man whom he displaced takes the place of the one who moved.
    """
    by_number = {player.id: player for player in players}
    lineup = dict(ordered)
    for place, number in before.items():
        if number not in ordered.values():
            lineup.setdefault(place, number)
    now_at = {number: place for place, number in ordered.items()}
    for place, number in before.items():
        displaced = before.get(now_at.get(number, ""))
        if displaced and displaced not in lineup.values() and by_number[displaced].can_play:
            lineup.setdefault(place, displaced)
    whole = fill_gaps({place: by_number[number] for place, number in lineup.items()}, players)
    return {p: whole[p].id for p in before if p in whole and p not in ordered}


def knock_ons(
    before: Mapping[str, int],
    after: Mapping[str, int],
    fills: Mapping[str, int],
    index: PlayerIndex,
) -> list[str]:
    """What a change of lineup did to the players whom it did not name."""
    moves = []
    for place, number in fills.items():
        if before.get(place) != number:
            verb = "moves to" if number in before.values() else "comes in at"
            moves.append(f"{surname(index.names[number])} {verb} {place}")
    dropped = [surname(index.names[n]) for n in before.values() if n not in after.values()]
    return moves + [f"{name} is out of the side" for name in dropped]


def ins_and_outs(before: Mapping[str, Player], after: Mapping[str, Player]) -> list[str]:
    """Who has joined the side, and who has left it. The assistant's reshuffles go unsaid."""
    were, are = ({player.id for player in side.values()} for side in (before, after))
    ins = [f"{surname(p.name)} comes in at {at}" for at, p in after.items() if p.id not in were]
    return ins + [
        f"{surname(p.name)} is out of the side" for p in before.values() if p.id not in are
    ]
