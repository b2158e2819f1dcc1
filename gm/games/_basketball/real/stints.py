"""Which rows are one player: joining a traded man's stints, and telling namesakes apart."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from gm.games._basketball.real.rows import Row, leave_out
from gm.league import LONGEST_NAME, LeagueSetup, listing, name_key

_LONGEST_SEASON = 88
"""The most games that a traded player has had."""
_NUMERALS = ("II", "III", "IV", "V")


class Player(Struct):
    season: Row
    """His whole season."""
    stints: list[Row]
    """His time with each team, in the file's order. Empty if it gives only his total."""

    @property
    def team(self) -> str:
        return self.stints[-1].team if self.stints else ""


def players_in(rows: Sequence[Row], setup: LeagueSetup) -> list[Player]:
    """The file's players, each once. One is known by the site's key, or else by name and age."""
    alike: defaultdict[tuple[str, str], list[Row]] = defaultdict(list)
    for row in rows:
        own = alike[name_key(row.name), row.key or row.age]
        if any(_is_copy(row, other) for other in own):
            leave_out(row.source, row.source.refusal(f"{row.name} is listed twice."), setup)
        else:
            own.append(row)
    players = [player for own in alike.values() for player in _players(own, setup)]
    if traded := [p for p in players if p.season.is_total and p.stints]:
        setup.note(
            "joined",
            "Each traded player has his whole season, and plays for his last team: "
            f"{listing([f'{player.season.name} ({player.team})' for player in traded])}.",
        )
    _tell_apart(players, setup)
    return players


def _is_copy(row: Row, other: Row) -> bool:
    return (row.team, row.games, row.counts) == (other.team, other.games, other.counts)


def _players(rows: list[Row], setup: LeagueSetup) -> Iterator[Player]:
    """The players among rows that agree in name, and in key or age."""
    rest = [row for row in rows if not row.is_total]
    for total in (row for row in rows if row.is_total):
        stints = _stints_of(total, rest)
        rest = [row for row in rest if row not in stints]
        yield Player(total, stints)
    if len(rest) > 1 and _one_man(rest):
        teams = listing([row.team or "his club" for row in rest])
        setup.note(
            "joined",
            f"{rest[0].name}'s rows for {teams} are added up, and he plays for the last of them.",
        )
        yield Player(_added_up(rest), rest)
        return
    for place, row in enumerate(rest):
        if any(_inseparable(row, other) for other in rest[:place]):
            raise row.source.refusal(
                f"{row.name} is listed twice for the same team, and nothing shows whether these "
                "are two players. Remove a row, or change a name."
            )
        yield Player(row, [row])


def _inseparable(row: Row, other: Row) -> bool:
    return name_key(row.team) == name_key(other.team) and row.positions == other.positions


def _stints_of(total: Row, rows: list[Row]) -> list[Row]:
    """The run of rows whose games make up a total's. Any others are a namesake's."""
    for first in range(len(rows)):
        for last in range(first + 2, len(rows) + 1):
            if sum(row.games for row in rows[first:last]) == total.games:
                return rows[first:last]
    return rows


def _one_man(rows: list[Row]) -> bool:
    """Whether rows with no total are stints: by his key, or by age, position and games."""
    if rows[0].key:
        return True
    teams = {name_key(row.team) for row in rows}
    shared = set(rows[0].positions).intersection(*(row.positions for row in rows))
    possible = sum(row.games for row in rows) <= _LONGEST_SEASON
    return bool(rows[0].age and shared) and possible and len(teams) == len(rows)


def _added_up(rows: list[Row]) -> Row:
    return replace(
        rows[-1],
        games=sum(row.games for row in rows),
        counts={count: sum(row.counts[count] for row in rows) for count in rows[0].counts},
    )


def _tell_apart(players: list[Player], setup: LeagueSetup) -> None:
    """Note the namesakes, and number those in one team so that orders can name each."""
    by_name: defaultdict[str, list[Player]] = defaultdict(list)
    for player in players:
        by_name[name_key(player.season.name)].append(player)
    for namesakes in by_name.values():
        if len(namesakes) == 1:
            continue
        name, before, told = namesakes[0].season.name, Counter[str](), []
        for player in namesakes:
            row = player.season
            facts = [player.team, f"aged {row.age}" if row.age else "", row.positions[0]]
            if count := before[player.team]:
                numeral = _NUMERALS[count - 1] if count <= len(_NUMERALS) else str(count + 1)
                row.name = f"{name[: LONGEST_NAME - len(numeral) - 1]} {numeral}"
                facts.append(f"now called {row.name}")
            before[player.team] += 1
            told.append(f"row {row.source.number} ({', '.join(filter(None, facts))})")
        setup.note("warning", f"{name} is taken to be {len(told)} players: {listing(told)}.")
