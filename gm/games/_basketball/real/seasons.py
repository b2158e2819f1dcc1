"""Picking one season of one league out of a file that holds several."""

import re
from collections import Counter

from gm.league import CsvRow, LeagueSetup, Refusal, listing

SEASON_COLUMNS = {
    "Season": (),
    "Year": (),
    "Season year": (),
    "Season ID": (),
    "Lg": ("League",),
}
_SEASON = re.compile(r"(\d{4})(?:\.0|( ?[-/\u2013] ?\d{2,4}))?", re.ASCII)


def _year(row: CsvRow) -> int | str:
    """The year in which the row's season ended, or else whatever the row calls it."""
    texts = (row.cells.get(column) for column in ("Season", "Year", "Season year", "Season ID"))
    text = next(filter(None, texts), "")
    found = _SEASON.fullmatch(text)
    if not found:
        return text
    return int(found[1]) + 1 if found[2] else int(found[1])


def one_season(rows: list[CsvRow], setup: LeagueSetup) -> list[CsvRow]:
    """The rows of the season and the league that the options `year` and `league` choose."""
    faulty = [row for row in rows if row.fault]  # Their cells may be in the wrong columns.
    rows = [row for row in rows if not row.fault]
    years = [_year(row) for row in rows]
    held = sorted(set(years) - {""}, key=str)
    wanted = setup.options.year
    if held and (wanted not in held if wanted else len(held) > 1):
        span = f"{held[0]} to {held[-1]}" if len(held) > 1 else str(held[0])
        cause = f"has no season {wanted}: it holds" if wanted else "holds the seasons"
        raise Refusal(
            f"{rows[0].file} {cause} {span}. Under [options], set year to the one that you want, "
            f"such as year = {held[-1]}. A season goes by the year in which it ended."
        )
    if held and wanted:
        rows = [row for row, year in zip(rows, years, strict=True) if year == wanted]
    return _one_league(rows, setup) + faulty


def _one_league(rows: list[CsvRow], setup: LeagueSetup) -> list[CsvRow]:
    sizes = Counter(row.cells["Lg"].upper() for row in rows if row.cells.get("Lg"))
    if not sizes:
        return rows
    leagues = [league for league, _ in sizes.most_common()]
    asked = setup.options.league.strip().upper()
    if asked and asked not in leagues:
        raise Refusal(
            f"{rows[0].file} has no {asked} rows for that season. "
            f"Set league to {listing(leagues, 'or')}."
        )
    chosen = asked or ("NBA" if "NBA" in leagues else leagues[0])
    if not asked and len(leagues) > 1:
        others = [league for league in leagues if league != chosen]
        setup.note(
            "left out",
            f"{rows[0].file}: only the {chosen} is used. For the {listing(others, 'or')}, "
            f'set league = "{others[0]}" under [options].',
        )
    return [row for row in rows if row.cells.get("Lg", "").upper() in (chosen, "")]
