"""Results and statistics as CSV and JSON, and the index that the search box reads."""

import csv
import io
import json
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import msgspec

from gm.league.orders.arguments import name_key
from gm.league.text import the
from gm.league.views import Cell
from gm.reports.archive import links
from gm.reports.archive.all_time import Almanac
from gm.reports.archive.output_dir import File
from gm.reports.archive.season_summary import Details, Season

_FORMULA_STARTS = ("=", "+", "-", "@", "＝", "＋", "－", "＠")


class Download(NamedTuple):
    name: str
    """Of its files, without `.csv` or `.json`."""
    about: str
    columns: list[str]
    rows: list[list[Cell | None]]
    kinds: tuple[str, ...] = ("csv", "json")

    def files(self, folder: str) -> Iterator[File]:
        sheet = io.StringIO()
        writer = csv.writer(sheet)
        writer.writerow(_inert(self.columns))
        writer.writerows(zip(*map(_inert, zip(*self.rows, strict=True)), strict=True))
        # Without the byte-order mark, Excel misreads accents.
        yield f"{folder}{self.name}.csv", sheet.getvalue().encode("utf-8-sig")
        if "json" in self.kinds:
            records = [dict(zip(self.columns, row, strict=True)) for row in self.rows]
            yield f"{folder}{self.name}.json", msgspec.json.encode(records)


def _inert(cells: Sequence[Cell | None]) -> Iterable[Cell | None]:
    """A spreadsheet takes a cell that starts with an apostrophe as text."""
    texts = (cell for cell in set(cells) if isinstance(cell, str))
    risky: set[object] = {text for text in texts if text.lstrip().startswith(_FORMULA_STARTS)}
    return [f"'{cell}" if cell in risky else cell for cell in cells] if risky else cells


def _file_word(box: str) -> str:
    return "-".join(map(links.safe, name_key(box).split())) or "players"


def results(seasons: list[Season]) -> Download:
    columns = "season week round division final game home home_name away away_name"
    columns += " home_score away_score home_text away_text winner"
    rows: list[list[Cell | None]] = []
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
    rows: list[list[Cell | None]] = [
        [
            *(season.number, ladder.division, place, row.club, season.names[row.club]),
            *(row.played, row.won, row.lost, row.drawn, row.scored, row.conceded, row.points),
            round(row.percentage, 1),
        ]
        for season in seasons
        for ladder in season.standings.ladders
        for place, row in enumerate(ladder.rows, 1)
    ]
    return Download("ladders", "Ladders", columns.split(), rows)


def of_season(season: Season, details: Details) -> Iterator[Download]:
    yield results([season])
    yield ladders([season])
    for box, sheet in season.sheets.items():
        columns, word = sheet.columns, _file_word(box)
        yield Download(
            f"totals-{word}",
            f"{box}: season totals",
            ["season", "player", "name", "club", "matches", *columns],
            [
                [
                    season.number,
                    number,
                    name,
                    spell.club,
                    spell.matches,
                    *sheet.padded(spell.values),
                ]
                for number, name, spell in season.spells(box)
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
                    *sheet.padded(line.values),
                ]
                for number, lines in details.lines.items()
                for line in lines
                if line.box == box and (score := season.scores[line.match])
            ],
            kinds=("csv",),
        )


def of_all_time(almanac: Almanac) -> Iterator[Download]:
    yield results(almanac.seasons)
    yield ladders(almanac.seasons)
    for box, sheet in almanac.sheets.items():
        yield Download(
            f"careers-{_file_word(box)}",
            f"{box}: career totals",
            ["player", "name", "matches", *sheet.columns],
            [
                [number, almanac.careers[number].name, totals.matches, *totals.values]
                for number, totals in almanac.career_totals(box).items()
            ],
        )


def search_index(almanac: Almanac) -> str:
    """A script, because a page opened from a folder may not fetch. Best-known names come first.

    Each entry is a name, a line about it, its page, and anything else that it answers to.
    """
    entries = [
        (name, f"Club · {code}", links.club_path(code), code)
        for code, name in almanac.names.items()
    ]
    for season in almanac.seasons:
        entries += [
            (name, f"Now {the(almanac.names[code])}", links.club_path(code), "")
            for code, name in season.names.items()
            if name != almanac.names[code]
        ]
        title = f"Season {season.number}"
        entries.append((title, "Ladder, finals and results", links.season_path(season.number), ""))
    for career in sorted(
        almanac.careers.values(),
        key=lambda career: (career.id not in almanac.cards, -career.matches),
    ):
        about = " · ".join(filter(None, (almanac.names.get(career.club or ""), career.span)))
        entries.append((career.name, about, links.player_path(career.id), str(career.id)))
    listed = json.dumps(list(dict.fromkeys(entries)), separators=(",", ":"))
    return f"window.ARCHIVE_NAMES = {listed};\n"
