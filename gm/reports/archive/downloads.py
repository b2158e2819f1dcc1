"""Results and statistics as CSV and JSON."""

import csv
import io
from codecs import BOM_UTF8
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

import msgspec

from gm.league.orders.arguments import name_key
from gm.league.views import Cell
from gm.reports.archive import links
from gm.reports.archive.output_dir import File
from gm.reports.archive.stats.all_time import AllTime
from gm.reports.archive.stats.season import Season, SeasonDetails

_FORMULA_STARTS = ("=", "+", "-", "@", "＝", "＋", "－", "＠")
Row = Sequence[Cell | None]


class EncodedRows(msgspec.Struct, frozen=True):
    """Rows as they stand in a download's files: lines of CSV, and JSON objects between commas."""

    csv: bytes = b""
    json: bytes = b""


class Download(NamedTuple):
    name: str
    """Of its files, without `.csv` or `.json`."""
    about: str
    columns: list[str]
    rows: list[Row]
    kinds: tuple[str, ...] = ("csv", "json")
    earlier: EncodedRows = EncodedRows()
    """They go before `rows`."""

    def encoded(self) -> EncodedRows:
        objects = self._objects() if "json" in self.kinds else b""
        return EncodedRows(
            self.earlier.csv + _as_csv(self.rows),
            b",".join(filter(None, (self.earlier.json, objects))),
        )

    def _objects(self) -> bytes:
        records = [dict(zip(self.columns, row, strict=True)) for row in self.rows]
        return msgspec.json.encode(records)[1:-1]

    def files(self, folder: str) -> Iterator[File]:
        rows = self.encoded()
        # Without the byte-order mark, Excel misreads accents.
        yield f"{folder}{self.name}.csv", BOM_UTF8 + _as_csv([self.columns]) + rows.csv
        if "json" in self.kinds:
            yield f"{folder}{self.name}.json", b"[%s]" % rows.json


def _as_csv(rows: list[Row]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(_escape_formulas(rows))
    return text.getvalue().encode()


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
        columns, word, spells = header.columns, _file_word(box), season.spells(box)
        yield Download(
            f"totals-{word}",
            f"{box}: season totals",
            ["season", "player", "name", "club", "matches", *columns],
            [
                (season.number, n, name, spell.club, spell.matches, *header.padded(spell.values))
                for n, name, spell in spells
            ],
        )
        yield Download(
            f"lines-{word}",
            f"{box}: every line of every box score",
            ["season", "week", "game", "player", "name", "club", "opponent", "role", *columns],
            list(_lines(season, details, box)),
            kinds=("csv",),
        )


def _lines(season: Season, details: SeasonDetails, box: str) -> Iterator[Row]:
    header, year = season.sheets[box], season.number
    for number, lines in details.lines.items():
        name = season.players[number].name
        for line in lines:
            if line.box == box:
                score, club = season.scores[line.match], line.club
                rival, counts = score.fixture.opponent(club), header.padded(line.values)
                week, game = score.week, score.game or 1
                yield year, week, game, number, name, club, rival, line.role, *counts


def of_all_time(all_time: AllTime, past_results: EncodedRows) -> Iterator[Download]:
    yield results(all_time.seasons[-1:])._replace(earlier=past_results)
    yield ladders(all_time.seasons)
    for box, header in all_time.sheets.items():
        totals = all_time.career_totals(box)
        yield Download(
            f"careers-{_file_word(box)}",
            f"{box}: career totals",
            ["player", "name", "matches", *header.columns],
            [(n, all_time.careers[n].name, one.matches, *one.values) for n, one in totals.items()],
        )
