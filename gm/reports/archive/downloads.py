"""Results and statistics as CSV and JSON, and the index that the search box reads."""

import csv
import io
import json
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain, starmap
from operator import attrgetter
from typing import NamedTuple

import msgspec

from gm.league.orders.arguments import name_key
from gm.league.text import the
from gm.league.views import Cell
from gm.reports.archive import links
from gm.reports.archive.output_dir import File
from gm.reports.archive.stats.all_time import AllTime
from gm.reports.archive.stats.season import Season, SeasonDetails

_FORMULA_STARTS = ("=", "+", "-", "@", "＝", "＋", "－", "＠")
Row = Sequence[Cell | None]


class Download(NamedTuple):
    name: str
    """Of its files, without `.csv` or `.json`."""
    about: str
    columns: list[str]
    rows: list[Row]
    kinds: tuple[str, ...] = ("csv", "json")

    def files(self, folder: str) -> Iterator[File]:
        text = io.StringIO()
        csv.writer(text).writerows(_escape_formulas([self.columns, *self.rows]))
        # Without the byte-order mark, Excel misreads accents.
        yield f"{folder}{self.name}.csv", text.getvalue().encode("utf-8-sig")
        if "json" in self.kinds:
            records = list(starmap(_record_type(tuple(self.columns)), self.rows))
            yield f"{folder}{self.name}.json", msgspec.json.encode(records)


@lru_cache(maxsize=64)
def _record_type(columns: tuple[str, ...]) -> type[msgspec.Struct]:
    """It is encoded as an object with these keys, and is much quicker to make than a dict."""
    keys = {f"column_{place}": column for place, column in enumerate(columns)}
    return msgspec.defstruct("Record", list(keys), rename=keys, gc=False)


def _escape_formulas(rows: list[Row]) -> list[Row]:
    """Put an apostrophe before each cell that a spreadsheet would otherwise run as a formula."""
    texts = (cell for cell in set(chain.from_iterable(rows)) if isinstance(cell, str))
    risky: set[object] = {text for text in texts if text.lstrip().startswith(_FORMULA_STARTS)}
    if not risky:
        return rows
    return [[f"'{cell}" if cell in risky else cell for cell in row] for row in rows]


def _file_word(box: str) -> str:
    return "-".join(map(links.safe, name_key(box).split())) or "players"


def results(seasons: list[Season]) -> Download:
    columns = "season week round division final game home home_name away away_name"
    columns += " home_score away_score home_text away_text winner"
    rows: list[Row] = []
    for season in seasons:
        names = season.names
        for score in season.scores:
            fixture = score.fixture
            rows.append(
                [
                    *(score.season, score.week, score.label, fixture.division),
                    *(fixture.final or None, score.game or 1),
                    *(fixture.home, names[fixture.home], fixture.away, names[fixture.away]),
                    *(score.home_score, score.away_score, score.home_text, score.away_text),
                    score.winner,
                ]
            )
    return Download("results", "Results", columns.split(), rows)


def ladders(seasons: list[Season]) -> Download:
    columns = "season division place club name played won lost drawn for against points percentage"
    grouped = any(season.standings.conferences for season in seasons)
    rows: list[Row] = [
        [
            *(season.number, ladder.division, place, row.club, season.names[row.club]),
            *(row.played, row.won, row.lost, row.drawn, row.scored, row.conceded, row.points),
            round(row.percentage, 1),
            *([ladder.conference] if grouped else []),
        ]
        for season in seasons
        for ladder in season.standings.shown_ladders
        for place, row in enumerate(ladder.rows, 1)
    ]
    return Download(
        "ladders", "Ladders", columns.split() + (["conference"] if grouped else []), rows
    )


def of_season(season: Season, details: SeasonDetails) -> Iterator[Download]:
    yield results([season])
    yield ladders([season])
    for box, header in season.sheets.items():
        columns, word = header.columns, _file_word(box)
        yield Download(
            f"totals-{word}",
            f"{box}: season totals",
            ["season", "player", "name", "club", "matches", *columns],
            [
                [
                    season.number,
                    number,
                    name,
                    at_club.club,
                    at_club.matches,
                    *header.padded(at_club.values),
                ]
                for number, name, at_club in season.spells(box)
            ],
        )
        yield Download(
            f"lines-{word}",
            f"{box}: every line of every box score",
            ["season", "week", "game", "player", "name", "club", "opponent", "role", *columns],
            [
                [
                    *(season.number, score.week, score.game or 1),
                    *(number, season.players[number].name, line.club),
                    *(score.fixture.opponent(line.club), line.role),
                    *header.padded(line.values),
                ]
                for number, lines in details.lines.items()
                for line in lines
                if line.box == box and (score := season.scores[line.match])
            ],
            kinds=("csv",),
        )


def of_all_time(all_time: AllTime) -> Iterator[Download]:
    yield results(all_time.seasons)
    yield ladders(all_time.seasons)
    for box, header in all_time.sheets.items():
        yield Download(
            f"careers-{_file_word(box)}",
            f"{box}: career totals",
            ["player", "name", "matches", *header.columns],
            [
                [number, all_time.careers[number].name, totals.matches, *totals.values]
                for number, totals in all_time.career_totals(box).items()
            ],
        )


def search_index(all_time: AllTime) -> str:
    """The names that the search box knows, the best known first.

    It is a script, because a page opened from a folder may not fetch. Each entry is a name, a line
    about it, its page, and anything else that it answers to.
    """
    entries = [
        (name, f"Club · {code}", links.club_path(code), code)
        for code, name in all_time.names.items()
    ]
    for season in all_time.seasons:
        entries += [
            (name, f"Now {the(all_time.names[code])}", links.club_path(code), "")
            for code, name in season.names.items()
            if name != all_time.names[code]
        ]
        title = f"Season {season.number}"
        entries.append((title, "Ladder, finals and results", links.season_path(season.number), ""))
    careers = sorted(all_time.careers.values(), key=attrgetter("matches"), reverse=True)
    careers.sort(key=lambda career: career.id not in all_time.cards)
    clubs: dict[str | None, str] = {code: f"{name} · " for code, name in all_time.names.items()}
    players = [
        (c.name, clubs.get(c.club, "") + c.span, links.player_path(c.id), str(c.id))
        for c in careers
    ]
    listed = json.dumps([*dict.fromkeys(entries), *players], separators=(",", ":"))
    return f"window.ARCHIVE_NAMES = {listed};\n"
