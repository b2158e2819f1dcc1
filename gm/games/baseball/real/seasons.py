"""Each player's batting and pitching for a year. An odd row costs only itself."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from gm.games.baseball.real.tables import COLUMNS, Note, Tables, is_total
from gm.league import LONGEST_NAME, CsvRow, Refusal, cause_of, is_name, listing, plural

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
MOST = 5000
_COUNTS = {
    "Batting": ("AB", "H", "2B", "3B", "HR", "BB", "SO", "SB", "CS", "HBP", "SF", "SH"),
    "Pitching": ("G", "GS", "IPouts", "H", "HR", "BB", "SO", "BFP", "HBP", "R", "ER", "CG"),
}
_NEVER_BLANK = ("AB", "H", "G", "IPouts")
_CAUGHT_FOR_EACH_STEAL = 0.5
_MOST_ODD = 0.25
"""With a greater share of odd rows than this, it is the file that is wrong."""
_INNINGS = re.compile(r"(\d{0,4})(?:[.,](0*|10*|20*|33*|6+7|7))?", re.ASCII)


@dataclass
class Season:
    """One player's batting, or his pitching, added up over his stints."""

    counts: Counter[str] = field(default_factory=Counter)
    by_team: dict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    rows: list[CsvRow] = field(default_factory=list)

    @property
    def appearances(self) -> int:
        return self.counts["PA"]

    @property
    def team(self) -> str:
        """The team that he did most for."""
        return max(sorted(self.by_team), key=lambda team: self.by_team[team]["PA"])

    def row_with(self, column: str) -> CsvRow | None:
        """The last of his rows that gives this."""
        return next((row for row in reversed(self.rows) if row.cells.get(column)), None)

    def rating(self, column: str, default: int) -> int:
        row = self.row_with(column)
        return row.whole(column, *RATINGS[column]) if row else default


def outs_in(row: CsvRow, column: str) -> int:
    """Innings as outs. The digit after the point counts thirds: 150.1 is 451, as is 150.33."""
    innings = _INNINGS.fullmatch(row.text(column))
    if not innings:
        raise row.refusal(f'{column} is "{row.text(column)}". Write innings like 150.1.')
    thirds = {"1": 1, "3": 1, "2": 2, "6": 2, "7": 2}.get((innings[2] or "0")[0], 0)
    return 3 * int(innings[1] or 0) + thirds


def _counts(row: CsvRow, kind: str, note: Note) -> Counter[str]:
    """A row's counts. Those that early years leave blank are none, or follow from the rest."""
    if row.fault:
        raise row.refusal(row.fault)
    if missing := [column for column in COLUMNS[kind][0].split() if column not in row.cells]:
        raise row.refusal(f"it ends before the {missing[0]} column. Fill in the rest of the row.")
    if not (row.cells["playerID"] and row.cells["teamID"]):
        raise row.refusal("it lacks its player or his team. Fill that in.")
    if row.cells.get("IP") and not row.cells.get("IPouts"):
        row.cells["IPouts"] = str(outs_in(row, "IP"))
    counts = Counter(
        {c: row.whole(c, 0, MOST, None if c in _NEVER_BLANK else 0) for c in _COUNTS[kind]}
    )
    hits, walks = counts["H"], counts["BB"] + counts["HBP"]
    if counts["2B"] + counts["3B"] + counts["HR"] > hits:
        raise row.refusal("it has more extra-base hits than H. Correct one of them.")
    if kind == "Pitching":
        least = hits + walks + counts["SO"]
        faced = counts["BFP"] if counts["BFP"] >= least else 0
        counts["PA"] = faced or counts["IPouts"] + hits + walks
        if least > counts["PA"]:
            raise row.refusal("H, BB and SO come to more than the batters faced. Correct them.")
        return counts
    if hits > counts["AB"]:
        raise row.refusal("H is more than AB. Correct one of them.")
    if hits + counts["SO"] > counts["AB"]:
        counts["SO"] = counts["AB"] - hits
        where = f"{row.file}, row {row.number}"
        note("warning", f"{where}: H and SO come to more than AB, so SO is cut to {counts['SO']}.")
    if not row.cells["CS"]:
        counts["CS"] = int(counts["SB"] * _CAUGHT_FOR_EACH_STEAL)
    counts["PA"] = counts["AB"] + walks + counts["SF"] + counts["SH"]
    return counts


def _sound_rows(rows: list[CsvRow], kind: str, note: Note) -> list[tuple[CsvRow, Counter[str]]]:
    sound, odd = [], []
    for row in rows:
        try:
            sound.append((row, _counts(row, kind, note)))
        except Refusal as refusal:
            odd.append(refusal)
    if len(odd) > _MOST_ODD * len(rows):
        raise odd[0]
    for fault in odd:
        note("warning", f"{cause_of(fault)} That row is left out.")
    return sound


def _stint(row: CsvRow) -> tuple[str, str]:
    return row.text("teamID"), row.text("stint", "")


def read_seasons(rows: list[CsvRow], kind: str, note: Note) -> dict[str, Season]:
    """By playerID. A row that only adds up a player's other rows is passed over."""
    seasons: dict[str, Season] = defaultdict(Season)
    totals = {row.cells["playerID"]: row for row in rows if is_total(row)}
    for row, counts in _sound_rows([row for row in rows if not is_total(row)], kind, note):
        season, team = seasons[row.text("playerID")], row.text("teamID")
        same = next((other for other in season.rows if _stint(other) == _stint(row)), None)
        if same and same.cells == row.cells:
            note(
                "warning",
                f"{row.file}, row {row.number} repeats row {same.number}, and is left out.",
            )
            continue
        if same and row.text("playerID") not in totals:
            raise row.refusal(
                f"{row.text('name', row.text('playerID'))} is listed twice for {team}. Remove a "
                "row, or give each its own stint or playerID."
            )
        season.counts.update(counts)
        season.by_team[team].update(counts)
        season.rows.append(row)
    if teamless := [row.text("name", key) for key, row in totals.items() if key not in seasons]:
        note("left out", f"{kind} has only a total, and no team, for {listing(teamless)}.")
    return dict(seasons)


def added_up(seasons: Iterable[Season]) -> Counter[str]:
    totals: Counter[str] = Counter()
    for season in seasons:
        totals.update(season.counts)
    return totals


def team_totals(seasons: Iterable[Season]) -> dict[str, Counter[str]]:
    totals: dict[str, Counter[str]] = defaultdict(Counter)
    for season in seasons:
        for team, counts in season.by_team.items():
            totals[team].update(counts)
    return totals


def estimate_blanks(batting: dict[str, Season], pitched: Counter[str], note: Note) -> None:
    """Give batters whose strikeouts went uncounted the pitchers' rate, and say what was blank."""
    blank: Counter[str] = Counter()
    for season in batting.values():
        for column in ("SO", "SB", "CS"):
            blank[column] += any(not row.cells[column] for row in season.rows)
        if not season.row_with("SO"):
            usual = round(season.appearances * pitched["SO"] / max(pitched["PA"], 1))
            season.counts["SO"] = min(usual, season.counts["AB"] - season.counts["H"])
    for column, taken in (("SO", "the league's rate"), ("SB", "none"), ("CS", "half of SB")):
        if blank[column]:
            whose = plural(blank[column], "batter")
            note("estimated", f"{column} is blank for {whose}, and is taken as {taken}.")


def read_names(tables: Tables, seasons: Iterable[Season], note: Note) -> dict[str, str]:
    """Each player's name: from a name column, else People, else the letters of his playerID."""
    people = {row.cells["playerID"]: row for row in tables["People"]}
    names: dict[str, str] = {}
    rows = (row for season in seasons for row in season.rows)
    for row in sorted(rows, key=lambda row: bool(row.text("name", ""))):
        key = row.text("playerID")
        person = people.get(key, row)
        given = person.text("nameFirst", "").replace(". ", ".")  # Or J. D. Bell is "D. Bell".
        known = f"{given} {person.text('nameLast', '')}".strip()
        names[key] = row.text("name", "") or known or key.rstrip("0123456789").capitalize()
        if not is_name(names[key]):
            names[key] = f"Player Row-{row.number}"
            note(
                "warning",
                f"{row.file}, row {row.number} has no name of at most {LONGEST_NAME} letters, so "
                f"he is called {names[key]}.",
            )
    return names
