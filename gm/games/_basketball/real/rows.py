"""A players file's rows as numbers, whether it holds totals or averages a game."""

import re

from msgspec import Struct

from gm.games._basketball.real.seasons import SEASON_COLUMNS, one_season
from gm.games._basketball.stat_lines import positions_of
from gm.league import (
    LONGEST_NAME,
    CsvRow,
    LeagueSetup,
    Refusal,
    Upload,
    cause_of,
    is_name,
    read_csv,
)

_COUNTS = {
    "MP": ("minutes", "MIN", "Minutes", "Minutes played"),
    "FG": ("fg", "FGM"),
    "FGA": ("fga",),
    "3P": ("fg3", "3PM", "FG3", "FG3M", "X3P"),
    "3PA": ("fg3a", "FG3A", "X3PA"),
    "FT": ("ft", "FTM"),
    "FTA": ("fta",),
    "ORB": ("orb", "OREB"),
    "DRB": ("drb", "DREB"),
    "TRB": ("trb", "REB", "Rebounds"),
    "AST": ("ast", "Assists"),
    "STL": ("stl", "Steals"),
    "BLK": ("blk", "Blocks"),
    "TOV": ("tov", "TO", "Turnovers"),
    "PF": ("pf", "Fouls"),
    "PTS": ("pts", "Points"),
}
"""Each column's name in a stat line, then its other spellings."""
_COLUMNS = {
    "Player": ("Name", "Player name"),
    "Team": ("Tm", "Club", "Team abbreviation"),
    "Pos": ("Position",),
    "G": ("GP", "Games", "Games played"),
    **{
        column: (*others, *(f"{name} per game" for name in (column, *others)))
        for column, (_, *others) in _COUNTS.items()
    },
    "MP.1": (),
    "Age": ("Player age",),
    "Player ID": (),
    "Player-additional": (),
    "Plus-minus": ("+/-",),
    "Defence": ("Defense",),
    "Team name": (),
    "Conference": ("Conf",),
    **SEASON_COLUMNS,
}
_NEEDED = ("Player", "G", "FG", "FGA", "FT", "FTA", "AST")
_PARTS = (("FG", "FGA"), ("3P", "3PA"), ("FT", "FTA"), ("3P", "FG"), ("3PA", "FGA"))
_TOTAL_ROW = re.compile(r"TOT|\dTM", re.IGNORECASE)
_FRACTION = re.compile(r"\d*[.,](?:\d{1,2}|\d{4,})|\d{3,}\.\d+", re.ASCII)
_OVER_A_GAME = re.compile(r"[1-9][, ']\d{3}|(?:6[1-9]|[7-9]\d|[1-9]\d{2,})(?:[.,]\d*)?", re.ASCII)
_NO_PLAYER = ("player", "league average", "team totals", "total", "totals")
_BLANKS = ("", "-", "na", "n/a", "nan")
_LONGEST_GAME = 60
_MOST_GAMES = 200
_MOST = 20_000
_MOST_ODD = 0.2
"""With more than this share of odd rows, it is the file that is wrong."""


class Row(Struct, eq=False):
    """A player's season, or the part of it that he spent with one team."""

    source: CsvRow
    name: str
    team: str
    key: str
    """The site's own key for him, if the file has it."""
    age: str
    positions: tuple[str, ...]
    games: int
    counts: dict[str, int]
    """Totals, by their names in a stat line. What the file lacks is 0."""
    defence: int | None
    plus_minus: float | None

    @property
    def is_total(self) -> bool:
        """Whether it adds up a traded player's stints."""
        return bool(_TOTAL_ROW.fullmatch(self.team))


def given(row: CsvRow, column: str) -> str:
    """A cell's text, or nothing for any of the ways in which sites write a blank."""
    text = row.cells.get(column, "")
    return "" if text.casefold() in _BLANKS else text


def leave_out(row: CsvRow, refusal: Refusal, setup: LeagueSetup) -> None:
    """Note that a row is passed over, and why."""
    who = row.cells.get("Player", "")[:LONGEST_NAME]
    setup.note("left out", f"{cause_of(refusal)} That row ({who or 'no name'}) is not used.")


def read_rows(upload: Upload, setup: LeagueSetup, *, one_club: bool) -> list[Row]:
    """The chosen season's rows. An odd one is noted and left out; many refuse the file."""
    needed = _NEEDED if one_club else (*_NEEDED, "Team")
    optional = [column for column in _COLUMNS if column not in needed]
    cells = read_csv(upload, _COLUMNS, optional, repeated=("G", "MP"), lenient=True)
    columns = {column for row in cells for column in row.cells}
    cells = one_season([row for row in cells if not _is_remark(row)], setup)
    for row in cells:
        if "MP.1" in row.cells:  # The WNBA's averages have total minutes first, then these.
            row.cells["MP"] = row.cells["MP.1"]
    averages = _holds_averages(cells)
    rows, odd = [], []
    for row in cells:
        try:
            rows.append(_row(row, columns, averages, one_club))
        except Refusal as refusal:
            odd.append((row, refusal))
    if len(odd) > _MOST_ODD * len(cells):
        raise odd[0][1]
    for row, why in odd:
        leave_out(row, why, setup)
    return rows


def _is_remark(row: CsvRow) -> bool:
    """A row of league averages, a header that differs from the first, or a note."""
    figures = any(row.cells.get(column) for column in ("Pos", "G", *_COUNTS))
    alone = not figures and not (row.cells.get("Player") and row.cells.get("Team"))
    return alone or row.cells.get("Player", "").casefold() in _NO_PLAYER


def _holds_averages(rows: list[CsvRow]) -> bool:
    """Whether hardly anyone has more minutes or shots than one game has."""
    over = sum(
        any(_OVER_A_GAME.fullmatch(given(row, column)) for column in ("MP", "FGA")) for row in rows
    )
    return over <= _MOST_ODD * len(rows)


def _row(row: CsvRow, columns: set[str], averages: bool, one_club: bool) -> Row:
    if row.fault:
        raise row.refusal(row.fault)
    # Sites star a hall-of-famer, and may put their own key after a backslash.
    name, _, key = row.text("Player").partition("\\")
    name = name.rstrip("* ")
    if not is_name(name):
        raise row.refusal(f"Player must be a name of at most {LONGEST_NAME} letters. Correct it.")
    positions = positions_of(given(row, "Pos"))
    if given(row, "Pos") and not positions:
        raise row.refusal(
            f'Pos is "{row.text("Pos")}". Use PG, SG, SF, PF, C, G or F, or several, like PG-SG.'
        )
    games = row.whole("G", 0, _MOST_GAMES)
    counts = _counts(row, columns, games, averages)
    plus_minus = None
    if given(row, "Plus-minus"):
        plus_minus = row.decimal("Plus-minus") * (games if averages else 1)
    return Row(
        source=row,
        name=name,
        team=row.text("Team", "" if one_club else None).rstrip("."),
        key=key or given(row, "Player ID") or given(row, "Player-additional"),
        age=given(row, "Age").removesuffix(".0"),
        positions=positions,
        games=games,
        counts=counts,
        defence=row.whole("Defence", 1, 30) if given(row, "Defence") else None,
        plus_minus=plus_minus,
    )


def _counts(row: CsvRow, columns: set[str], games: int, averages: bool) -> dict[str, int]:
    """The row's totals, with those that follow from the others filled in."""
    for column in _COUNTS:
        if column in columns and column not in row.cells:
            raise row.refusal(f"it ends before the {column} column. Fill in the rest of the row.")
    counts = {column: _count(row, column, games if averages else None) for column in _COUNTS}
    for part, whole in _PARTS:
        if counts[part] > counts[whole]:
            raise row.refusal(f"{part} is more than {whole}. Correct one of them.")
    if counts["MP"] > games * _LONGEST_GAME:
        raise row.refusal(f"MP is too many minutes for {games} games. Correct MP or G.")
    # Rounded averages can leave more twos made than tried.
    counts["FGA"] = max(counts["FGA"], counts["FG"] - counts["3P"] + counts["3PA"])
    if not given(row, "PTS"):
        counts["PTS"] = 2 * counts["FG"] + counts["3P"] + counts["FT"]
    for lacking, other in (("DRB", "ORB"), ("ORB", "DRB")):
        if given(row, other) and not given(row, lacking):
            counts[lacking] = max(counts["TRB"] - counts[other], 0)
    return {_COUNTS[column][0]: count for column, count in counts.items()}


def _count(row: CsvRow, column: str, games: int | None) -> int:
    """A season's total, from an average if `games` is given. A blank is none."""
    text = given(row, column)
    if not text:
        return 0
    if games is not None:
        average = row.decimal(column)
        if not 0 <= average <= 100:
            raise row.refusal(
                f'{column} is "{text}", but the minutes show that this file holds averages a game. '
                "Give totals throughout, or averages throughout."
            )
        return int(average * games + 0.5)
    if column == "MP" and _FRACTION.fullmatch(text):
        return int(row.decimal(column) + 0.5)
    if _FRACTION.fullmatch(text) and row.decimal(column) % 1:
        raise row.refusal(
            f'{column} is "{text}", but the minutes show that this file holds totals. '
            "Give totals throughout, or averages a game throughout."
        )
    return row.whole(column, 0, _MOST)
