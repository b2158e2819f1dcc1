"""Money: the ledger, popularity and gates."""

from collections.abc import Sequence

from gm.games.sparf.details import Gate, Payment, Scouted
from gm.games.sparf.players import estimate
from gm.games.sparf.squads import AVERAGE_SKILL
from gm.games.sparf.state import League, Team
from gm.league.fixtures import Fixture

FEE = 1000
"""For every signing, farm draw and cut, and for each side of a trade."""
_ORDINARY_GAP = 0.07
"""How far apart two sides usually are, as a share of their strength. It keeps the average gate."""


def pay(league: League, team: Team, amount: int, reason: str) -> None:
    """Move money from the league's account to a club's, or back if it is negative."""
    if amount:
        league.fund -= amount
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


def takings(average: int, popularity: int, home: float, away: float, usual: float) -> int:
    """A gate, from the home side's following and how good and close the contest looks."""
    following = 0.7 + 0.6 * popularity / 100
    quality = min(max((home + away) / (2 * usual), 0.75), 1.25)
    closeness = max(1 + _ORDINARY_GAP - 2 * abs(home - away) / (home + away), 0.75)
    return round(average * following * quality * closeness / 100) * 100


def expected_gates(league: League, fixtures: Sequence[Fixture]) -> list[Gate]:
    """Take these before the matches: the fans have paid before they know the result."""
    if not fixtures:
        return []
    known = {code: reputation(team.scouted) for code, team in league.teams.items()}
    gates = []
    for match in fixtures:
        rivals = league.competition.draws[match.division - 1]
        usual = sum(known[code] for code in rivals) / len(rivals)
        average = league.options.gate_in(match.division)
        popularity = league.teams[match.home].popularity
        amount = takings(average, popularity, known[match.home], known[match.away], usual)
        gates.append(Gate(match.home, match.away, amount))
    return gates


def share_gate(league: League, gate: Gate) -> None:
    home, away = league.teams[gate.home], league.teams[gate.away]
    quarter = gate.takings // 4
    league.fans -= gate.takings
    league.fund += gate.takings
    pay(league, home, gate.takings, f"Gate against the {league.name(gate.away)}")
    pay(league, home, -quarter, "Visitors' share of the gate")
    pay(league, away, quarter, f"Share of the gate at the {league.name(gate.home)}")
    pay(league, home, -quarter, "Commissioner's share of the gate")
    overhead = league.options.overhead_in(league.competition.club(gate.home).division)
    pay(league, home, -overhead, "Overhead")


def sway_fans(team: Team, winner: str | None) -> None:
    """Popularity moves a fifth of the way to 100 after a win, to 0 after a loss, to 50 if drawn."""
    mood = 50 if winner is None else 100 if winner == team.code else 0
    team.popularity += round((mood - team.popularity) / 5)
