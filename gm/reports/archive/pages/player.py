"""What a player's page shows."""

from collections.abc import Iterator, Sequence
from itertools import islice

from markupsafe import Markup

from gm.reports.archive.links import Links
from gm.reports.archive.pages import rows
from gm.reports.archive.pages.charts import BarChart, bars
from gm.reports.archive.stats.all_time import AllTime, headers_of
from gm.reports.archive.stats.cache import SeasonCache
from gm.reports.archive.stats.careers import Career
from gm.reports.archive.stats.season import MatchLine

CHARTED_COLUMNS = 2
Chart = tuple[str, str, BarChart]
"""A title, the values in words for those who cannot see it, and the picture."""


class PlayerPage:
    def __init__(self, career: Career, all_time: AllTime, cache: SeasonCache) -> None:
        number = career.id
        self.career = career
        self.active = number in all_time.cards
        self.honours = all_time.honours.get(number, [])
        years = [(season, season.players[number]) for season in career.seasons]
        self.news = [(season.number, *item) for season, player in years for item in player.news]
        cards = (cache.card(year, number) for year in reversed(career.years))
        self.card = next(filter(None, cards), None)
        """The last that he had."""
        played = [season for season, player in years if player.spells]
        self.sheets = {box: s for box, s in headers_of(played).items() if box in career.totals}
        """The columns of his own seasons: the league's may have grown since he left."""
        self._spells: dict[str, list[rows.CareerRow]] = {box: [] for box in self.sheets}
        for season, player in years:
            for spell in player.spells:
                values = self.sheets[spell.box].recast(spell.values, season.sheets[spell.box])
                self._spells[spell.box].append((season.number, spell.club, spell.matches, values))
        self.last_played = played[-1] if played else None
        self.lines: dict[str, list[MatchLine]] = {}
        """Of the last season that he played in, by box."""
        for line in cache.lines(played[-1].number, number) if played else ():
            self.lines.setdefault(line.box, []).append(line)

    def charts(self, columns: Sequence[str]) -> Iterator[Chart]:
        """Charts of the first few of these columns that he has scored in."""
        scored = (
            (box, column)
            for column in dict.fromkeys(columns)
            for box, totals in self.career.totals.items()
            if totals.counts.get(column)
        )
        for box, column in islice(scored, CHARTED_COLUMNS):
            yield from self._charts(box, column)

    def _charts(self, box: str, column: str) -> Iterator[Chart]:
        header = self.sheets[box]
        what = header.meaning(column)
        years, clubs, _, values = zip(*self._spells[box], strict=True)
        if years[0] != years[-1]:
            yield _chart(f"{what}, season by season", years, clubs, header.column(column, values))
        if self.last_played and (lines := self.lines.get(box)):
            header = self.last_played.sheets[box]
            yield _chart(
                f"{what} in each match of season {self.last_played.number}",
                range(1, len(lines) + 1),
                [line.club for line in lines],
                header.column(column, [line.values for line in lines]),
            )

    def career_rows(self, box: str, link: Links) -> Markup:
        return rows.of_career(link, self._spells[box])

    def rows(self, box: str) -> Markup:
        """His matches in the last season that he played in."""
        assert self.last_played is not None
        return rows.of_matches(self.last_played, box, self.lines[box])


def _chart(title: str, labels: Sequence[int], clubs: Sequence[str], values: list[int]) -> Chart:
    return title, str(values).strip("[]"), bars(labels, clubs, values)
