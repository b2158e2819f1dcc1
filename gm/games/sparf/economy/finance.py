"""Money: the ledger, popularity and gates."""

from collections.abc import Sequence
from itertools import combinations

from gm.games.sparf.players.player import estimate
from gm.games.sparf.players.squads import AVERAGE_SKILL
from gm.games.sparf.state import SparfState, Team
from gm.games.sparf.views.details import Gate, Payment, Scouted
from gm.league import Fixture, the

FEE = 1000
"""For every signing, farm draw and cut, and for each side of a trade."""


def pay(state: SparfState, team: Team, amount: int, reason: str) -> None:
    """Move money from the league's account to a club's, or back if it is negative."""
    if amount:
        state.fund -= amount
        team.balance += amount
        team.ledger.append(Payment(reason, amount))


def reputation(scouted: Sequence[Scouted]) -> float:
    """A side's average skill, as the public believes it to be."""
    if not scouted:
        return AVERAGE_SKILL
    total = sum(
        estimate(p.mark) + estimate(p.scramble) + estimate(p.defense) + estimate(p.kick)
        for p in scouted
    )
    return total / (4 * len(scouted))


def appeal(home: float, away: float, usual: float) -> float:
    """How good and how close a contest looks, from the two sides' reputations."""
    quality = min(max((home + away) / (2 * usual), 0.75), 1.25)
    closeness = max(1 - 2 * abs(home - away) / (home + away), 0.7)
    return quality * closeness


def expected_gates(state: SparfState, fixtures: Sequence[Fixture]) -> list[Gate]:
    """Each match's takings. Call it before the matches, as fans pay before the result is known.

    A contest is judged beside all the others that its division could stage, which keeps the
    average gate where the league's options put it.
    """
    gates = []
    for division in dict.fromkeys(match.division for match in fixtures):
        clubs = state.competition.draws[division - 1]
        known = {code: reputation(state.teams[code].scouted) for code in clubs}
        usual = sum(known.values()) / len(known)
        contests = [appeal(one, other, usual) for one, other in combinations(known.values(), 2)]
        scale = state.options.gate_in(division) * len(contests) / sum(contests)
        for match in fixtures:
            if match.division == division:
                following = 0.7 + 0.6 * state.teams[match.home].popularity / 100
                takings = scale * following * appeal(known[match.home], known[match.away], usual)
                gates.append(Gate(match.home, match.away, round(takings / 100) * 100))
    return gates


def share_gate(state: SparfState, gate: Gate) -> None:
    home, away = state.teams[gate.home], state.teams[gate.away]
    quarter = gate.takings // 4
    state.fans -= gate.takings
    state.fund += gate.takings
    pay(state, home, gate.takings, f"Gate against {the(state.name(gate.away))}")
    pay(state, home, -quarter, "Visitors' share of the gate")
    pay(state, away, quarter, f"Share of the gate at {the(state.name(gate.home))}")
    pay(state, home, -quarter, "Commissioner's share of the gate")
    overhead = state.options.overhead_in(state.competition.club(gate.home).division)
    pay(state, home, -overhead, "Overhead")


def sway_fans(team: Team, winner: str | None) -> None:
    """Popularity moves a fifth of the way to 100 after a win, to 0 after a loss, to 50 if drawn."""
    mood = 50 if winner is None else 100 if winner == team.code else 0
    team.popularity += round((mood - team.popularity) / 5)
