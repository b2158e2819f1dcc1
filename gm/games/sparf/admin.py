"""What a game master may change from outside the rules."""

import re

from gm.games.sparf.economy.finance import pay
from gm.games.sparf.orders.parse import RosterIndex
from gm.games.sparf.players import squads
from gm.games.sparf.players.player import MAX_SKILL, SKILLS
from gm.games.sparf.season.journal import label
from gm.games.sparf.state import Routine, SparfState
from gm.league import (
    Adjustment,
    OrderError,
    Refusal,
    The,
    listing,
    money,
    name_key,
    plain_text,
    the,
)

_MOST_WEEKS = 20
_FIGURES = {
    **dict.fromkeys(SKILLS, (squads.MIN_SKILL, MAX_SKILL)),
    "age": (0, squads.MAX_AGE),
    "fatigue": (0, squads.MAX_FATIGUE),
    "no_training": (0, _MOST_WEEKS),
    "no_playing": (0, _MOST_WEEKS),
}
_IN_WORDS = {"no_training": "injury", "no_playing": "injury"}


def fine_club(state: SparfState, fine: Adjustment) -> str:
    if not fine.amount:
        raise Refusal("A fine needs an amount. Give a negative one to pay the club.")
    kind, verb = ("Fine", "fined") if fine.amount > 0 else ("Grant", "granted")
    pay(state, state.teams[fine.club], -fine.amount, f"{kind}: {fine.reason}".rstrip(": "))
    return f"{The(state.name(fine.club))} are {verb} {money(abs(fine.amount))}."


def _value(key: str, text: str) -> int | str:
    if key == "name":
        if problem := squads.name_problem(plain_text(text)):
            raise Refusal(problem[0].upper() + problem[1:])
        return plain_text(text)
    if key not in _FIGURES:
        raise Refusal(f'A player has no "{key}". Change {listing(["name", *_FIGURES], "or")}.')
    low, high = _FIGURES[key]
    if not re.fullmatch(r"-?\d{1,3}", text.strip(), re.ASCII) or not low <= int(text) <= high:
        raise Refusal(f'{key} cannot be "{text}". Give a whole number from {low} to {high}.')
    return int(text)


def change_player(state: SparfState, adjustment: Adjustment) -> str:
    """Change a player. The public is told what was corrected, and never to what."""
    try:
        number = RosterIndex(state, adjustment.club).find(adjustment.subject)
    except OrderError as error:
        raise Refusal(f"Cannot correct that player: {error}") from None
    typed = {k.lower().replace("defence", "defense"): v for k, v in adjustment.changes.items()}
    changes = {key: _value(key, text) for key, text in typed.items()}
    if not changes:
        raise Refusal("Say what to change, as in kick=40.")
    player = next(p for p in state.teams[adjustment.club].players if p.id == number)
    was = label(player)
    for key, value in changes.items():
        setattr(player, key, value)
    player.no_playing = max(player.no_playing, player.no_training)
    if "name" in changes:
        state.imported_names.append(name_key(player.name))
    what = listing(list(dict.fromkeys(_IN_WORDS.get(key, key) for key in changes)))
    return f"The game master corrected the {what} of {was}, of {the(state.name(adjustment.club))}."


def vacate(state: SparfState, club: str) -> None:
    """Clear a club's orders and promises, so that the next manager inherits none."""
    state.teams[club].routine = Routine()
    for lot in state.market:
        lot.run_off = [code for code in lot.run_off if code != club]
