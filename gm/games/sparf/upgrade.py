"""Bringing a snapshot that release 1.0 stored up to date."""

from typing import Any

import msgspec

from gm.games.sparf.players.player import BRACKETS, MAX_SKILL, SKILLS, Player, bracket


def restate_scouting(snapshot: dict[str, Any]) -> dict[str, Any]:
    """Put each club's last lineup into today's brackets.

    Release 1.0 took Table 1's figure for the bottom of a bracket, so its "average" was 25 to 29.
    A player's present skill counts only within what was published, which gives nothing away.
    """
    for team in snapshot["teams"].values():
        players = {p.id: p for p in msgspec.convert(team["players"], list[Player])}
        for seen in team["scouted"]:
            for skill in SKILLS:
                low, high = _range_in_1_0(seen[skill])
                level = getattr(players[seen["id"]], skill) if seen["id"] in players else high
                seen[skill] = bracket(min(max(level, low), high))
    return snapshot


def _range_in_1_0(name: str) -> tuple[int, int]:
    figure = BRACKETS[name]
    above = min((other for other in BRACKETS.values() if other > figure), default=MAX_SKILL + 1)
    return (1 if name == "pathetic" else figure), above - 1
