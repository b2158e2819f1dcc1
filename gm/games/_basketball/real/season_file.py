"""A season's players, from a file as statistics sites export it."""

from msgspec import Struct

from gm.games._basketball.real.estimates import estimate_gaps
from gm.games._basketball.real.rows import Row, read_rows
from gm.games._basketball.real.stints import players_in
from gm.games._basketball.stat_lines import SeasonLine
from gm.league import LeagueSetup, Refusal, Upload


class Listed(Struct, frozen=True):
    team: str
    """As the file writes it; empty for a traded player of whom there is only the total row."""
    line: SeasonLine


class Season(Struct):
    players: list[Listed]
    stints: list[Row]
    """What each player did for each team, from which a team's own season is added up."""
    estimated: set[str]
    """The counts that the whole file lacked."""


def read_season(
    upload: Upload, first_id: int, setup: LeagueSetup, *, one_club: bool = False
) -> Season:
    """The file's players, numbered from `first_id`. The file of `one_club` needs no team column.

    A traded player has his whole season's figures, and is with the last team listed for him.
    """
    rows = read_rows(upload, setup, one_club=one_club)
    if not rows:
        raise Refusal(f"{upload.name} lists no players. Add a row for each player.")
    estimated = estimate_gaps(rows, setup)
    players = players_in(rows, setup)
    return Season(
        [Listed(one.team, _line(one.season, n)) for n, one in enumerate(players, first_id)],
        [stint for player in players for stint in player.stints],
        estimated,
    )


def _line(row: Row, number: int) -> SeasonLine:
    counts = {count: total for count, total in row.counts.items() if count != "trb"}
    return SeasonLine(number, row.name, row.positions, row.games, defence=row.defence, **counts)
