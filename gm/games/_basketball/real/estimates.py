"""Estimates of what a file, or its era, did not count."""

from collections import defaultdict
from collections.abc import Callable, Sequence

from gm.games._basketball.real.rows import Row
from gm.games._basketball.stat_lines import POSITIONS
from gm.league import LeagueSetup, listing

# For 36 minutes, from point guard to center. Steals and blocks add up to the same for everyone.
_BY_POSITION = {
    "trb": ("rebounds", (4.0, 4.5, 7.0, 9.5, 11.5)),
    "stl": ("steals", (1.75, 1.6, 1.4, 1.05, 0.7)),
    "blk": ("blocks", (0.25, 0.4, 0.6, 0.95, 1.3)),
    "pf": ("fouls", (2.9, 3.0, 3.3, 3.9, 4.1)),
}
_OFFENSIVE_SHARE = (0.27, 0.32, 0.35, 0.33, 0.30)
_MOST_MINUTES = 44
_NAMED = 6


def estimate_gaps(rows: Sequence[Row], setup: LeagueSetup) -> set[str]:
    """Fill the rows' gaps in place, and note each estimate. Returns the counts that all lacked."""

    def tell(what: str, how: str, whose: Sequence[Row] = rows) -> None:
        names = list(dict.fromkeys(row.name for row in whose))
        who = listing(names) if len(names) <= _NAMED else f"{len(names)} players"
        setup.note("estimated", f"{rows[0].source.file} has no {what} for {who}, so {how}.")

    for row in rows:
        row.counts["trb"] = row.counts["orb"] + row.counts["drb"] or row.counts["trb"]
    lacking = {count for count in (*_BY_POSITION, "tov") if _uncounted(rows, count)}
    if timeless := [row for row in rows if not row.counts["minutes"] and _activity(row)]:
        _estimate_minutes(rows, timeless)
        tell("minutes", "they are estimated from shots, assists and fouls", timeless)
    if unplaced := [row for row in rows if not row.positions]:
        _estimate_positions(rows)
        tell("positions", "they are worked out from rebounds, assists and blocks", unplaced)
    for count, (words, rates) in _BY_POSITION.items():
        if count in lacking:
            for row in rows:
                usual = round(rates[_position(row)] * row.counts["minutes"] / 36)
                row.counts[count] = row.counts[count] or usual
            tell(words, "each is given the usual number for his position and minutes")
    if "tov" in lacking:
        for row in rows:
            row.counts["tov"] = row.counts["tov"] or _turnovers(row)
        tell("turnovers", "they are estimated from shots, assists and minutes")
    if whole := [r for r in rows if r.counts["trb"] and not r.counts["orb"] + r.counts["drb"]]:
        for row in whole:
            row.counts["orb"] = round(_OFFENSIVE_SHARE[_position(row)] * row.counts["trb"])
            row.counts["drb"] = row.counts["trb"] - row.counts["orb"]
        tell("offensive and defensive rebounds", "the total is split by position", whole)
    return lacking


def _uncounted(rows: Sequence[Row], count: str) -> bool:
    """Whether men with any played under a fifth of the games. Sites may write a lack as 0."""
    counted = sum(row.games for row in rows if row.counts[count])
    return 5 * counted < sum(row.games for row in rows)


def _position(row: Row) -> int:
    return POSITIONS.index(row.positions[0])


def _shots(row: Row) -> float:
    return row.counts["fga"] + 0.44 * row.counts["fta"]


def _turnovers(row: Row) -> int:
    return round(0.1 * _shots(row) + 0.2 * row.counts["ast"] + 0.018 * row.counts["minutes"])


def _activity(row: Row) -> float:
    return _shots(row) + row.counts["ast"] + 2 * row.counts["pf"]


def _by_team(rows: Sequence[Row]) -> list[list[Row]]:
    teams: defaultdict[str, list[Row]] = defaultdict(list)
    for row in rows:
        teams[row.team].append(row)
    return list(teams.values())


def _estimate_minutes(rows: Sequence[Row], timeless: Sequence[Row]) -> None:
    """Share out minutes by activity, at the rate that would fill every team's games."""
    stints = [row for row in rows if not row.is_total] or rows
    minutes = sum(240 * max(row.games for row in team) for team in _by_team(stints))
    rate = minutes / (sum(map(_activity, stints)) or 1)
    for row in timeless:
        row.counts["minutes"] = min(round(rate * _activity(row)), _MOST_MINUTES * row.games)


def _size_in(team: Sequence[Row]) -> Callable[[Row], float]:
    """How much like a center a player plays. A short season is padded with his team's average."""

    def inside(row: Row) -> float:
        return row.counts["trb"] + 2 * row.counts["blk"] - 0.6 * row.counts["ast"]

    usual = sum(map(inside, team)) / (sum(row.counts["minutes"] for row in team) + 1)
    return lambda row: (inside(row) + 60 * usual) / (row.counts["minutes"] + 60)


def _estimate_positions(rows: Sequence[Row]) -> None:
    """Line each team up by size, and give each position a fifth of its minutes."""
    for team in _by_team(rows):
        total, below = sum(row.counts["minutes"] + 1 for row in team), 0
        for row in sorted(team, key=_size_in(team)):
            minutes = row.counts["minutes"] + 1
            place = 5 * (below + minutes / 2) / total
            below += minutes
            nearest = sorted(range(5), key=lambda position: abs(position + 0.5 - place))
            row.positions = row.positions or tuple(POSITIONS[n] for n in nearest[:2])
