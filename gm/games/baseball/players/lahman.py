"""Reading CSV files that have the column names of the Lahman baseball database."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from gm.games.baseball.players.cards import POSITIONS
from gm.league import LONGEST_NAME, CsvRow, Refusal, Upload, is_name, listing, read_csv

RATINGS = {
    "catcher_arm": (-4, 3),
    "catcher_rating": (1, 5),
    "T": (0, 20),
    "PB": (0, 16),
    "outfield_arm": (-6, 5),
    "run": (1, 20),
    "hold": (-6, 9),
}
"""The optional columns that hold a whole number, and the bounds of each."""
_APPEARANCES = {f"G_{position.lower()}": position for position in POSITIONS}
_COLUMNS = {
    # kind: the columns that it must have, and those that it may
    "Batting": (
        "playerID teamID AB H 2B 3B HR BB SO SB CS",
        "yearID stint name POS HBP SF SH steal run catcher_arm catcher_rating T PB outfield_arm",
    ),
    "Pitching": ("playerID teamID G GS IPouts H HR BB SO", "yearID stint name BFP HBP hold"),
    "People": ("playerID nameFirst nameLast", ""),
    "Fielding": ("playerID POS G", "yearID"),
    "Appearances": ("playerID G_c G_1b G_2b G_3b G_ss G_lf G_cf G_rf", "yearID G_dh"),
    "Teams": ("teamID name", "yearID"),
}
_SPELLINGS = {"2B": ("X2B",), "3B": ("X3B",), "T": ("T-factor",), "POS": ("Position",)}
_COUNTS = {
    "Batting": ("AB", "H", "2B", "3B", "HR", "BB", "SO", "SB", "CS", "HBP", "SF", "SH"),
    "Pitching": ("G", "GS", "IPouts", "H", "HR", "BB", "SO", "BFP", "HBP"),
}
_OF_TEAMS = {"franchid", "rank", "park"}
_NEVER_BLANK = ("AB", "H", "G", "IPouts")
_BLANKS = ("", "-", "na", "n/a", "null", "\\n")
_CAUGHT_FOR_EACH_STEAL = 0.5
_MOST, _LONGEST_CLUB_NAME, _SNIFFED = 5000, 24, 16_000
_REGULAR_SHARE = 0.1
"""Of his games, the share that he must have played at a position for it to be one of his."""


@dataclass
class Season:
    """One player's batting, or his pitching, added up over his stints."""

    counts: Counter[str] = field(default_factory=Counter)
    teams: Counter[str] = field(default_factory=Counter)
    """The plate appearances that he had for each."""
    rows: list[CsvRow] = field(default_factory=list)

    @property
    def appearances(self) -> int:
        return self.teams.total()

    def row_with(self, column: str) -> CsvRow | None:
        """The last of his rows that gives this."""
        return next((row for row in reversed(self.rows) if row.cells.get(column)), None)

    def rating(self, column: str, default: int) -> int:
        row = self.row_with(column)
        return row.whole(column, *RATINGS[column]) if row else default


@dataclass
class Year:
    """All that the files say of one year. Players are keyed by playerID."""

    batting: dict[str, Season]
    pitching: dict[str, Season]
    names: dict[str, str]
    positions: dict[str, tuple[str, ...]]
    team_names: dict[str, str]


def _kind(upload: Upload) -> str:
    """Which table a file is, told from its header so that its name and order do not matter."""
    for line in upload.text[:_SNIFFED].splitlines()[:30]:
        words = set(re.split(r"[,;\t|]", re.sub(r"""[ "'_.-]""", "", line.casefold())))
        if {"teamid", "name"} <= words and "playerid" not in words and words & _OF_TEAMS:
            return "Teams"
        for kind, signs in (
            ("Pitching", {"ipouts", "bfp", "era"}),
            ("Batting", {"ab"}),
            ("Appearances", {"gss"}),
            ("Fielding", {"pos", "position"}),
            ("People", {"namelast"}),
        ):
            if words & signs and len(words) > 2:
                return kind
    return next((kind for kind in _COLUMNS if kind.lower() in upload.name.lower()), "Batting")


def _rows(upload: Upload, kind: str) -> list[CsvRow]:
    needed, optional = (columns.split() for columns in _COLUMNS[kind])
    rows = read_csv(upload, {c: _SPELLINGS.get(c, ()) for c in needed + optional}, optional)
    for row in rows:
        row.cells = {c: "" if cell.casefold() in _BLANKS else cell for c, cell in row.cells.items()}
    return [row for row in rows if not _is_remark(row, needed)]


def _is_remark(row: CsvRow, needed: list[str]) -> bool:
    """A note under the table, or a row of totals."""
    first = row.cells.get(needed[0], "").casefold()
    return first in ("total", "totals") or not any(row.cells.get(c) for c in needed[1:])


def _of_year(tables: dict[str, list[CsvRow]], year: int) -> dict[str, list[CsvRow]]:
    """The rows of one year. A file without a yearID column is taken to be of that year."""
    dated = [row for kind in _COUNTS for row in tables[kind] if "yearID" in row.cells]
    spelt = {row.cells["yearID"]: row for row in dated}
    years = sorted({row.whole("yearID", 1, 9999) for row in spelt.values()})
    if len(years) > 1 and not year:
        raise Refusal(
            f"The players files hold the years {years[0]} to {years[-1]}. Choose one with "
            f'"year = {years[-1]}" under [options] in the league file.'
        )
    wanted = year or (years[0] if years else 0)
    chosen = {}
    for kind, rows in tables.items():
        spelt = {row.cells["yearID"]: row for row in rows if "yearID" in row.cells}
        found = {text: row.whole("yearID", 1, 9999) for text, row in spelt.items()}
        if not wanted and len(set(found.values())) > 1:
            raise Refusal(f'{rows[0].file} holds several years. Set "year" under [options].')
        chosen[kind] = [
            row
            for row in rows
            if not wanted or found.get(row.cells.get("yearID", ""), wanted) == wanted
        ]
        if rows and not chosen[kind]:
            raise Refusal(
                f"{rows[0].file} has no rows for {wanted}: it covers {min(found.values())} to "
                f'{max(found.values())}. Set "year" under [options], or give another file.'
            )
    return chosen


def _counts(row: CsvRow, kind: str) -> Counter[str]:
    """A row's counts. Those that early years leave blank are none, or follow from the rest."""
    needed = _COLUMNS[kind][0].split()
    if missing := [column for column in needed if column not in row.cells]:
        raise row.refusal(f"it ends before the {missing[0]} column. Fill in the rest of the row.")
    counts = Counter(
        {c: row.whole(c, 0, _MOST, None if c in _NEVER_BLANK else 0) for c in _COUNTS[kind]}
    )
    hits, walks = counts["H"], counts["BB"] + counts["HBP"]
    if counts["2B"] + counts["3B"] + counts["HR"] > hits:
        raise row.refusal("it has more extra-base hits than H. Correct one of them.")
    if kind == "Batting":
        if hits + counts["SO"] > counts["AB"]:
            raise row.refusal("H and SO come to more than AB. Correct one of them.")
        if not row.cells["CS"]:
            counts["CS"] = int(counts["SB"] * _CAUGHT_FOR_EACH_STEAL)
        counts["PA"] = counts["AB"] + walks + counts["SF"] + counts["SH"]
    else:
        counts["PA"] = counts["BFP"] or counts["IPouts"] + hits + walks
        if hits + walks + counts["SO"] > counts["PA"]:
            raise row.refusal("H, BB and SO come to more than the batters faced. Correct them.")
    return counts


def _seasons(rows: Iterable[CsvRow], kind: str) -> dict[str, Season]:
    seasons: dict[str, Season] = defaultdict(Season)
    for row in rows:
        season, team = seasons[row.text("playerID").casefold()], row.text("teamID").upper()
        for other in season.rows:
            if (other.text("teamID").upper(), other.text("stint", "")) == (
                team,
                row.text("stint", ""),
            ):
                raise row.refusal(
                    f"{row.text('playerID')} is listed twice for {team}. Remove a row, or give "
                    "each its own stint."
                )
        counts = _counts(row, kind)
        season.counts.update(counts)
        season.teams[team] += counts["PA"]
        season.rows.append(row)
    return dict(seasons)


def _places(row: CsvRow) -> list[str]:
    places = [
        {"OF": "CF"}.get(word, word) for word in re.split(r"[-/, ]+", row.text("POS").upper())
    ]
    if set(places) - {*POSITIONS, "P"}:
        raise row.refusal(
            f'POS is "{row.text("POS")}". Use {", ".join(POSITIONS)}, OF or P, or several: 2B/SS.'
        )
    return places


def _positions(tables: dict[str, list[CsvRow]]) -> dict[str, tuple[str, ...]]:
    """Each player's positions: from a POS column in Batting, else Appearances, else Fielding."""
    games: dict[str, Counter[str]] = defaultdict(Counter)
    for row in tables["Appearances"]:
        played = {at: row.whole(column, 0, _MOST, 0) for column, at in _APPEARANCES.items()}
        games[row.text("playerID").casefold()].update(played)
    for row in [] if games else tables["Fielding"]:
        played = dict.fromkeys(_places(row), row.whole("G", 0, _MOST, 0))
        games[row.text("playerID").casefold()].update(played)
    positions = {
        player: [at for at, n in counts.most_common() if n and n >= _REGULAR_SHARE * counts.total()]
        for player, counts in games.items()
    }
    given = (row for row in tables["Batting"] if row.cells.get("POS"))
    positions |= {row.text("playerID").casefold(): _places(row) for row in given}
    return {player: tuple(at for at in places if at != "P") for player, places in positions.items()}


def _names(tables: dict[str, list[CsvRow]]) -> dict[str, str]:
    """Each player's name: from a name column, else People, else the letters of his playerID."""
    people = {row.text("playerID").casefold(): row for row in tables["People"]}
    names: dict[str, str] = {}
    for row in sorted(
        tables["Batting"] + tables["Pitching"], key=lambda r: bool(r.text("name", ""))
    ):
        key = row.text("playerID")
        person = people.get(key.casefold(), row)
        given = person.text("nameFirst", "").replace(". ", ".")  # Or J. D. Bell is "D. Bell".
        known = f"{given} {person.text('nameLast', '')}".strip()
        name = row.text("name", "") or known or key.rstrip("0123456789").capitalize()
        if not is_name(name):
            raise row.refusal(f"{key} needs a name of at most {LONGEST_NAME} letters. Give one.")
        names[key.casefold()] = name
    return names


def read_year(uploads: Sequence[Upload], year: int) -> Year:
    """The players of `year`, which may be 0 if the files hold only one."""
    tables: dict[str, list[CsvRow]] = {kind: [] for kind in _COLUMNS}
    for upload in uploads:
        kind = _kind(upload)
        tables[kind] += _rows(upload, kind)
    if missing := [kind.lower() for kind in _COUNTS if not tables[kind]]:
        raise Refusal(
            f"Baseball needs a {listing(missing)} file too. List both in the league file: "
            'players = ["Batting.csv", "Pitching.csv"].'
        )
    tables = _of_year(tables, year)
    teams = {
        row.text("teamID").upper(): row.text("name").partition(" of ")[0][:_LONGEST_CLUB_NAME]
        for row in tables["Teams"]
    }
    batting, pitching = (_seasons(tables[kind], kind) for kind in _COUNTS)
    return Year(batting, pitching, _names(tables), _positions(tables), teams)
