"""A table of teams beside the players' file: full names, conferences, defence and home records."""

import re
from collections.abc import Callable, Collection, Sequence

from gm.games._basketball.real.rows import given
from gm.games._basketball.real.seasons import SEASON_COLUMNS, one_season
from gm.league import CsvRow, LeagueSetup, Refusal, Upload, listing, name_key, read_csv

_FACTS = {
    "Abbreviation": ("Team abbreviation", "Abbr", "Tm", "Code"),
    "Conference": ("Conf",),
    "MOV": ("Margin",),
    "DRtg": ("Def rating",),
    "Home": (),
    "Road": ("Away",),
    "Opp PTS": (),
    "Opp PTS per game": ("PA/G",),
}
_COLUMNS = {
    "Team": ("Team name", "Club"),
    "Player": ("Player name",),
    "G": ("GP",),
    **_FACTS,
    **SEASON_COLUMNS,
}


def team_rows(upload: Upload, setup: LeagueSetup) -> list[CsvRow]:
    """The chosen season's rows, if this is a table of teams; otherwise none."""
    try:
        rows = read_csv(upload, _COLUMNS, [column for column in _COLUMNS if column != "Team"])
    except Refusal:
        return []
    if "Player" in rows[0].cells or not any(column in rows[0].cells for column in _FACTS):
        return []
    for row in rows:
        row.cells["Team"] = given(row, "Team").rstrip("* ")  # A star marks a play-off team.
    teams = [row for row in rows if row.cells["Team"].casefold() not in ("", "league average")]
    return one_season(teams, setup)


def _words(row: CsvRow) -> list[str]:
    return row.cells["Team"].casefold().split()


def _named(team: str, row: CsvRow) -> bool:
    return name_key(team) in (name_key(given(row, "Abbreviation")), name_key(row.cells["Team"]))


def _initials(team: str, row: CsvRow) -> bool:
    words = _words(row)
    starts = ("".join(word[0] for word in words), "".join(words))
    return not given(row, "Abbreviation") and any(s.startswith(team.casefold()) for s in starts)


def _letters_in_order(team: str, row: CsvRow) -> bool:
    pattern = ".*?".join(map(re.escape, team.casefold()[:4]))
    return not given(row, "Abbreviation") and bool(re.match(pattern, "".join(_words(row))))


_TESTS: tuple[Callable[[str, CsvRow], bool], ...] = (_named, _initials, _letters_in_order)


def match_teams(
    rows: Sequence[CsvRow], teams: Collection[str], setup: LeagueSetup
) -> dict[str, CsvRow]:
    """Each team's row. A table of full names alone is matched by their letters: GSW, BOS, BRK."""
    matched: dict[str, CsvRow] = {}
    free = list(rows)
    for fits in _TESTS:
        for team in teams:
            found = [row for row in free if fits(team, row)]
            if team not in matched and len(found) == 1:
                matched[team] = found[0]
                free.remove(found[0])
    if missing := [team for team in teams if team not in matched]:
        setup.note(
            "warning",
            f"{rows[0].file} has no one row that is clearly that of {listing(missing)}. "
            "To use it for them, give it an Abbreviation column.",
        )
    return matched
