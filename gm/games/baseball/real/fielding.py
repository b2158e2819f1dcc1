"""Positions, and the ratings that come of fielding figures, each against that year's league."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping

from gm.games.baseball.players.cards import OUTFIELD, POSITIONS, Catching
from gm.games.baseball.real.seasons import MOST, RATINGS, outs_in
from gm.games.baseball.real.tables import Note, Tables, is_total
from gm.league import CsvRow, Refusal, cause_of

_APPEARANCES = {f"G_{position.lower()}": position for position in POSITIONS}
_NUMBERED = dict(zip("123456789DO", ("P", *POSITIONS, "CF"), strict=True))
_SUMMARY = re.compile(r"[*/1-9DHO]+")
_GROUPS = {"OF": ["CF"], "IF": ["2B", "3B", "SS"], "MI": ["2B", "SS"], "CI": ["1B", "3B"]}
_GROUPS |= {"UT": ["2B", "3B", "LF"], "SP": ["P"], "RP": ["P"], "CL": ["P"], "PH": [], "PR": []}
_REGULAR_SHARE = 0.1
"""Of his games, the share that he must have played at a position for it to be one of his."""
_OUTS_A_GAME = 24
"""A fielder's, where the files count only his games."""
_PADDING_OUTS, _PADDING_STEALS = 700, 30
"""Average fielding added to every line, so that a short one says little."""
_USUAL_PASSED_BALLS, _HIGHEST_USUAL_PB = 0.07, 10
"""The passed balls a game that a PB of 3 stands for, and the most that a whole era may average."""


def _places(row: CsvRow) -> list[str]:
    """From words like 2B/SS, or from Baseball-Reference's *46/5H, whose tail is a few games."""
    text = row.text("POS").upper()
    if _SUMMARY.fullmatch(text) and "DH" not in text.split("/")[:1]:
        usual, _, rare = text.replace("H", "").replace("*", "").partition("/")
        return [_NUMBERED[mark] for mark in usual or rare[:1]]
    places = [at for word in re.split(r"[-/, ]+", text) for at in _GROUPS.get(word, [word])]
    if set(places) - {*POSITIONS, "P"}:
        raise row.refusal(
            f'POS is "{row.text("POS")}". Use {", ".join(POSITIONS)}, OF or P, or several: 2B/SS.'
        )
    return places


def _bounded(rating: float, column: str) -> int:
    low, high = RATINGS[column]
    return min(max(round(rating), low), high)


class Fielding:
    """What the files say of the year's fielding. Players are keyed by playerID."""

    def __init__(self, tables: Tables, note: Note) -> None:
        self._games: dict[str, Counter[str]] = defaultdict(Counter)
        self._appearances: dict[str, Counter[str]] = defaultdict(Counter)
        self._given: dict[str, list[str]] = defaultdict(list)
        self._lines: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
        """By player and craft: C, P or OF."""
        self._league: dict[str, Counter[str]] = defaultdict(Counter)
        self._catching: dict[str, Counter[str]] = defaultdict(Counter)
        """By team."""
        self._fielders_errors: Counter[str] = Counter()
        self._teams_errors: Counter[str] = Counter()
        for kind, enter in (
            ("Appearances", self._enter_appearances),
            ("Fielding", self._enter_fielding),
            ("Batting", self._enter_position),
            ("Teams", self._enter_team),
        ):
            for row in tables[kind]:
                try:
                    enter(row)
                except Refusal as refusal:
                    note("warning", f"{cause_of(refusal)} Its fielding is left out.")

    def _enter_appearances(self, row: CsvRow) -> None:
        played = {at: row.whole(column, 0, MOST, 0) for column, at in _APPEARANCES.items()}
        self._appearances[row.text("playerID")].update(played)

    def _enter_position(self, row: CsvRow) -> None:
        if row.cells.get("POS"):
            self._given[row.text("playerID")] += _places(row)

    def _enter_team(self, row: CsvRow) -> None:
        self._teams_errors[row.text("teamID")] = row.whole("E", 0, MOST, 0)

    def _enter_fielding(self, row: CsvRow) -> None:
        if is_total(row):
            return
        key, team = row.text("playerID"), row.text("teamID", "")
        places = _places(row) if "POS" in row.cells else ["C"] if "PB" in row.cells else []
        line = Counter({c: row.whole(c, 0, MOST, 0) for c in ("G", "A", "E", "PB", "SB", "CS")})
        outs = outs_in(row, "Inn") if row.cells.get("Inn") else row.whole("InnOuts", 0, 9999, 0)
        line["outs"] = outs or line["G"] * _OUTS_A_GAME
        line["tried"] = line["SB"] + line["CS"] if line["SB"] else 0
        self._games[key].update(dict.fromkeys(places, line["G"]))
        self._fielders_errors[team] += line["E"] if "POS" in row.cells else 0
        if places:
            craft = "OF" if places[0] in OUTFIELD else places[0]
            self._lines[key, craft].update(line)
            self._league[craft].update(line)
            if craft == "C":
                self._catching[team].update(line)

    @property
    def has_positions(self) -> bool:
        return bool(self._given or self._appearances or len(self._league) > 2)

    def positions(self, key: str) -> tuple[str, ...]:
        """From a POS column in Batting, else Appearances, else Fielding. P is among them."""
        games = self._appearances.get(key) or self._games[key]
        usual = [at for at, n in games.most_common() if n and n >= _REGULAR_SHARE * games.total()]
        return tuple(dict.fromkeys(self._given.get(key) or usual))

    def errors(self, team: str) -> int:
        return self._teams_errors[team] or self._fielders_errors[team]

    def _ratio(self, line: Mapping[str, int], craft: str, column: str) -> float:
        """How often he did this, where 1 is as often as the league's fielders of his craft."""
        league = self._league[craft]
        if not (league[column] and league["outs"]):
            return 1
        usual = league[column] / league["outs"]
        return (line[column] / usual + _PADDING_OUTS) / (line["outs"] + _PADDING_OUTS)

    def _steals_allowed(self, line: Mapping[str, int], craft: str) -> float | None:
        """How many more of 20 stealers were safe against him than against the league."""
        league = self._league[craft]
        if not league["tried"]:
            return None
        extra = line["SB"] - line["tried"] * league["SB"] / league["tried"]
        return 20 * extra / (line["tried"] + _PADDING_STEALS)

    def catching(self, key: str) -> Catching:
        """The arm from runners caught, or else assists; T from errors; PB from passed balls."""
        line, league, usual = self._lines[key, "C"], self._league["C"], Catching()
        if not line["outs"]:
            return usual
        arm = self._steals_allowed(line, "C")
        if arm is None:
            arm = 8 * (1 - self._ratio(line, "C", "A"))
        era = 27 * league["PB"] / league["outs"] / _USUAL_PASSED_BALLS or 1
        passed = min(usual.passed_ball * era, _HIGHEST_USUAL_PB) * self._ratio(line, "C", "PB")
        throwing = usual.throwing * self._ratio(line, "C", "E")
        return Catching(
            _bounded(arm, "catcher_arm"),
            usual.rating,
            _bounded(throwing, "T"),
            _bounded(passed, "PB"),
        )

    def hold(self, key: str, team: str) -> int:
        """From steals against him; or else from tries against his team, and his own assists."""
        line = self._lines[key, "P"]
        allowed = self._steals_allowed(line, "P")
        if allowed is not None:
            return _bounded(allowed + 3 * (self._ratio(line, "P", "tried") - 1), "hold")
        run_on = self._ratio(self._catching[team], "C", "tried")
        return _bounded(4 * (run_on - 1) + 4 * (1 - self._ratio(line, "P", "A")), "hold")

    def outfield_arm(self, key: str) -> int:
        return _bounded(5 * (1 - self._ratio(self._lines[key, "OF"], "OF", "A")), "outfield_arm")

    def estimates(self) -> list[str]:
        """What the ratings rest on, where the files lack the figures that would settle them."""
        catchers, pitchers = self._league["C"], self._league["P"]
        told = []
        if not (catchers["A"] or catchers["tried"]):
            told.append("With no catchers' fielding figures, their ratings are all average.")
        elif not catchers["tried"]:
            told.append("Steals against catchers were not counted, so arms come from assists.")
        if not (pitchers["A"] or pitchers["tried"] or catchers["tried"]):
            told.append("With no pitchers' fielding figures, their holds are all average.")
        elif not pitchers["tried"]:
            told.append(
                "Steals against pitchers were not counted, so holds come from their assists and "
                "from any count of steals tried against their teams."
            )
        return told
