"""A season's CSV, as statistics sites export it: totals or averages, a row for each player."""

import re
from collections import defaultdict

from msgspec import Struct

from gm.games._basketball.stat_lines import SeasonLine, positions_of
from gm.league import LONGEST_NAME, CsvRow, Upload, is_name, name_key, read_csv

COLUMNS = {
    "Player": ("Name", "Player name"),
    "Team": ("Tm", "Club", "Team abbreviation"),
    "Pos": ("Position",),
    "G": ("GP", "Games"),
    "MP": ("MIN", "Minutes"),
    "FG": ("FGM",),
    "FGA": (),
    "3P": ("3PM", "FG3", "FG3M", "X3P"),
    "3PA": ("FG3A", "X3PA"),
    "FT": ("FTM",),
    "FTA": (),
    "ORB": ("OREB",),
    "DRB": ("DREB",),
    "AST": (),
    "STL": (),
    "BLK": (),
    "TOV": ("TO",),
    "PF": (),
    "PTS": ("Points",),
    "Defence": ("Defense",),
    "Season": (),
    "Player ID": ("Player-additional",),
}
_OPTIONAL = ("Defence", "Season", "Player ID")
_COUNTS = {
    "MP": "minutes", "FG": "fg", "FGA": "fga", "3P": "fg3", "3PA": "fg3a", "FT": "ft", "FTA": "fta",
    "ORB": "orb", "DRB": "drb", "AST": "ast", "STL": "stl", "BLK": "blk", "TOV": "tov", "PF": "pf",
    "PTS": "pts",
}  # fmt: skip
_PARTS = (("FG", "FGA"), ("3P", "3PA"), ("FT", "FTA"), ("3P", "FG"), ("3PA", "FGA"))
_TOTAL_ROW = re.compile(r"TOT|\dTM", re.IGNORECASE)
_THOUSANDS = re.compile(r"[1-9][, ']\d{3}", re.ASCII)
_FRACTION = re.compile(r"\d*[.,](?:\d{1,2}|\d{4,})|\d{3,}\.\d+", re.ASCII)
_NO_PLAYER = ("player", "league average", "team totals", "total", "totals")
_BLANKS = ("", "-", "na", "n/a")
_LONGEST_GAME = 60
_MOST_GAMES = 200
_MOST = 20_000


class Listed(Struct, frozen=True):
    team: str
    """As the file writes it; empty for a traded player of whom there is only the total row."""
    line: SeasonLine


def read_season(upload: Upload, first_id: int, *, one_club: bool = False) -> list[Listed]:
    """The file's players, numbered from `first_id`. The file of `one_club` needs no team column.

    A traded player has his whole season's figures, and is with the last team listed for him.
    """
    rows = read_csv(upload, COLUMNS, (*_OPTIONAL, "Team") if one_club else _OPTIONAL)
    rows = [row for row in rows if not _is_remark(row)]
    _check_one_season(rows)
    averages = _holds_averages(rows)
    by_player: dict[tuple[str, str], list[CsvRow]] = defaultdict(list)
    for row in rows:
        by_player[name_key(_name(row)), row.cells.get("Player ID", "")].append(row)
    stints = [stint for own in by_player.values() for stint in _stints(own, one_club)]
    return [
        Listed(team, _line(row, number, averages))
        for number, (team, row) in enumerate(stints, first_id)
    ]


def _is_remark(row: CsvRow) -> bool:
    """A row of league averages, a header that differs from the first, or a note."""
    figures = any(row.cells.get(column) for column in ("Pos", "G", *_COUNTS))
    alone = not figures and not (row.cells.get("Player") and row.cells.get("Team"))
    return alone or row.cells.get("Player", "").casefold() in _NO_PLAYER


def _check_one_season(rows: list[CsvRow]) -> None:
    for row in rows:
        first, season = rows[0].cells.get("Season"), row.cells.get("Season")
        if season != first:
            raise row.refusal(
                f"this is season {season}, but the first row is {first}. Keep one season a file."
            )


def _holds_averages(rows: list[CsvRow]) -> bool:
    """Whether the file holds averages: nobody has more minutes than one game has."""
    for row in rows:
        text = row.text("MP")
        if _THOUSANDS.fullmatch(text) or row.decimal("MP") > _LONGEST_GAME:
            return False
    return True


def _name(row: CsvRow) -> str:
    """Without the star of a hall-of-famer, or the site's own key after a backslash."""
    name = row.text("Player").partition("\\")[0].rstrip("* ")
    if not is_name(name):
        raise row.refusal(f"Player must be a name of at most {LONGEST_NAME} letters. Correct it.")
    return name


def _stints(rows: list[CsvRow], one_club: bool) -> list[tuple[str, CsvRow]]:
    """The lines that the rows of one name give. With no total row, they are different players."""
    teams = [row.text("Team", "" if one_club else None).rstrip(".") for row in rows]
    for place, row in enumerate(rows):
        if teams[place].casefold() in (team.casefold() for team in teams[:place]):
            raise row.refusal(
                f"{_name(row)} is listed twice for the same team. Remove a row, or change a name."
            )
    stints = list(zip(teams, rows, strict=True))
    totals = [row for team, row in stints if _TOTAL_ROW.fullmatch(team)]
    if not totals:
        return stints
    real = [team for team in teams if not _TOTAL_ROW.fullmatch(team)]
    return [(real[-1] if real else "", totals[0])]


def _line(row: CsvRow, number: int, averages: bool) -> SeasonLine:
    positions = positions_of(row.text("Pos"))
    if not positions:
        raise row.refusal(
            f'Pos is "{row.text("Pos")}". Use PG, SG, SF, PF, C, G or F, or several, like PG-SG.'
        )
    games = row.whole("G", 0, _MOST_GAMES)
    counts = {column: _count(row, column, games if averages else None) for column in _COUNTS}
    for part, whole in _PARTS:
        if counts[part] > counts[whole]:
            raise row.refusal(f"{part} is more than {whole}. Correct one of them.")
    if counts["MP"] > games * _LONGEST_GAME:
        raise row.refusal(f"MP is too many minutes for {games} games. Correct MP or G.")
    # Rounded averages can leave more twos made than tried.
    counts["FGA"] = max(counts["FGA"], counts["FG"] - counts["3P"] + counts["3PA"])
    return SeasonLine(
        id=number,
        name=_name(row),
        positions=positions,
        games=games,
        defence=row.whole("Defence", 1, 30) if row.cells.get("Defence") else None,
        **{field: counts[column] for column, field in _COUNTS.items()},
    )


def _count(row: CsvRow, column: str, games: int | None) -> int:
    """A season's total, from an average if `games` is given. A blank is none."""
    if column not in row.cells:
        raise row.refusal(f"it ends before the {column} column. Fill in the rest of the row.")
    text = row.cells[column]
    if text.casefold() in _BLANKS and column not in ("MP", "PTS"):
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
