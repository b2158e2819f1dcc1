"""The tables of one year, from files of the Lahman database or of Baseball-Reference.

Rows come out under Lahman's column names, and each has a playerID.
"""

import re
from collections.abc import Callable, Sequence

from gm.league import CsvRow, NoteKind, Refusal, Upload, listing, name_key, read_csv

Tables = dict[str, list[CsvRow]]
Note = Callable[[NoteKind, str], None]

_WHO = "playerID name Age yearID stint lgID"
COLUMNS = {
    # kind: the columns that it must have, and those that it may
    "Batting": (
        "teamID AB H 2B 3B HR BB SO SB CS",
        f"{_WHO} POS HBP SF SH steal run catcher_arm catcher_rating T PB outfield_arm",
    ),
    "Pitching": ("teamID G GS H HR BB SO", f"{_WHO} IPouts IP BFP HBP R ER CG hold"),
    "People": ("playerID nameFirst nameLast", ""),
    "Fielding": ("G", f"{_WHO} teamID POS InnOuts Inn A E PB SB CS"),
    "Appearances": ("playerID G_c G_1b G_2b G_3b G_ss G_lf G_cf G_rf", "yearID G_dh"),
    "Teams": ("teamID name", "yearID lgID E"),
}
PLAYED = ("Batting", "Pitching")
_SPELLINGS = {
    "playerID": ("Name-additional", "Player-additional", "-9999"),
    "name": ("Player",),
    "teamID": ("Tm", "Team"),
    "yearID": ("Year", "Season"),
    "lgID": ("Lg",),
    "2B": ("X2B",),
    "3B": ("X3B",),
    "BFP": ("BF",),
    "T": ("T-factor",),
    "POS": ("Position", "Pos Summary"),
}
_OF_TEAMS = {"franchid", "rank", "park"}
_BLANKS = ("", "-", "--", "na", "n/a", "null", "\\n")
_SNIFFED = 60_000
_REMARK = re.compile(r"(team )?totals?|lgavg.*|(league|mlb) average", re.IGNORECASE)
_ALL_HIS_TEAMS = re.compile(r"TOT|\dTM", re.IGNORECASE)
_MARKS = "*#+? "
"""What Baseball-Reference puts after the name of a left-hander or a switch hitter."""


def _kind(upload: Upload) -> str:
    """Which table a file is, told from its header so that its name and order do not matter."""
    text = upload.text[:_SNIFFED]
    for line in (text.split("</tr>") if "</tr>" in text else text.splitlines())[:30]:
        words = set(re.split(r"[,;\t|<>]", re.sub(r"""[ \xa0\r\n"'_.-]""", "", line.casefold())))
        if {"teamid", "name"} <= words and "playerid" not in words and words & _OF_TEAMS:
            return "Teams"
        for kind, signs in (
            ("Pitching", {"ipouts", "ip", "bfp", "era"}),
            ("Batting", {"ab"}),
            ("Appearances", {"gss"}),
            ("Fielding", {"pos", "position", "possummary", "po"}),
            ("People", {"namelast"}),
        ):
            if words & signs and len(words) > 2:
                return kind
    return next((kind for kind in COLUMNS if kind.lower() in upload.name.lower()), "Batting")


def _rows(upload: Upload, kind: str) -> list[CsvRow]:
    needed, optional = (columns.split() for columns in COLUMNS[kind])
    columns = {column: _SPELLINGS.get(column, ()) for column in needed + optional}
    rows = read_csv(upload, columns, optional, repeated=["POS"], lenient=kind in PLAYED)
    found = {column for row in rows for column in row.cells}
    for either in (("playerID", "name"), ("IPouts", "IP")):
        if either[0] in optional and found.isdisjoint(either):
            raise Refusal(
                f"{upload.name} has no column for {listing(either, 'or')}. Add one. "
                "Nothing was imported."
            )
    return [row for row in rows if not _is_remark(row)]


def _is_remark(row: CsvRow) -> bool:
    """A note under the table, or a row of totals or averages."""
    who = row.cells.get("playerID"), row.cells.get("name")
    filled = sum(map(bool, row.cells.values()))
    return filled < 2 or any(_REMARK.fullmatch(cell) for cell in who if cell)


def _of_year(tables: Tables, year: int, note: Note) -> tuple[Tables, int]:
    """The rows of one year, and that year if it is known. An undated file is taken to be of it."""
    spelt = {row.cells.get("yearID", "") for kind in PLAYED for row in tables[kind]}
    years = sorted(int(text) for text in spelt if re.fullmatch("[0-9]{4}", text))
    if len(years) > 1 and not year:
        raise Refusal(
            f"The players files hold the years {years[0]} to {years[-1]}. Choose one with "
            f'"year = {years[-1]}" under [options] in the league file.'
        )
    wanted = year or (years[0] if years else 0)
    chosen = {}
    for kind, rows in tables.items():
        found = {}
        for text, row in {r.cells["yearID"]: r for r in rows if r.cells.get("yearID")}.items():
            found[text] = row.whole("yearID", 1, 9999)
        if not wanted and len(set(found.values())) > 1:
            raise Refusal(f'{rows[0].file} holds several years. Set "year" under [options].')
        undated = wanted if len(set(found.values())) < 2 else 0
        chosen[kind] = [
            row
            for row in rows
            if not wanted or found.get(row.cells.get("yearID", ""), undated) == wanted
        ]
        if rows and not chosen[kind]:
            raise Refusal(
                f"{rows[0].file} has no rows for {wanted}: it covers {min(found.values())} to "
                f'{max(found.values())}. Set "year" under [options], or give another file.'
            )
        for row in rows:
            if not undated and row.cells.get("yearID") == "":
                note("warning", f"{row.file}, row {row.number} has no year, and is left out.")
    return chosen, wanted


def _tidy(row: CsvRow) -> None:
    """Blank what stands for nothing, and take the marks and any `\\id` off a name."""
    cells = row.cells
    for column, cell in cells.items():
        if cell.casefold() in _BLANKS and column != "lgID":
            cells[column] = ""
    if cells.get("name"):
        name, _, key = cells["name"].partition("\\")
        cells["name"], cells["playerID"] = name.rstrip(_MARKS), cells.get("playerID") or key
    if cells.get("teamID"):
        cells["teamID"] = cells["teamID"].upper()
    cells["playerID"] = cells.get("playerID", "").casefold()


def is_total(row: CsvRow) -> bool:
    """Whether the row adds up a traded player's stints."""
    return bool(_ALL_HIS_TEAMS.fullmatch(row.cells.get("teamID", "")))


def _identify(rows: list[CsvRow]) -> None:
    """Give a playerID to rows that have only a name. Age, or else team, tells namesakes apart."""
    named = [row for row in rows if row.cells.get("name")]
    ageless = {name_key(row.text("name")) for row in named if not row.cells.get("Age")}
    traded = {name_key(row.text("name")) for row in named if is_total(row) or "stint" in row.cells}

    def key(row: CsvRow) -> str:
        name = name_key(row.text("name"))
        if name not in ageless:
            return f"{name} {row.text('Age')}"
        return name if name in traded else f"{name} {row.text('teamID', '')}"

    known = {key(row): row.cells["playerID"] for row in named if row.cells["playerID"]}
    for row in named:
        row.cells["playerID"] = row.cells["playerID"] or known.get(key(row), key(row))


def read_tables(uploads: Sequence[Upload], year: int, note: Note) -> tuple[Tables, int]:
    """Each kind of table, for `year`, which may be 0 if the files hold only one; and the year."""
    tables: Tables = {kind: [] for kind in COLUMNS}
    for upload in uploads:
        kind = _kind(upload)
        tables[kind] += _rows(upload, kind)
    if missing := [kind.lower() for kind in PLAYED if not tables[kind]]:
        raise Refusal(
            f"Baseball needs a {listing(missing)} file too. List both in the league file: "
            'players = ["Batting.csv", "Pitching.csv"].'
        )
    tables, year = _of_year(tables, year, note)
    for rows in tables.values():
        for row in rows:
            _tidy(row)
    _identify([row for kind in (*PLAYED, "Fielding") for row in tables[kind]])
    return tables, year
