"""What a player's page shows."""

from collections.abc import Iterator, Sequence
from itertools import islice

from markupsafe import Markup

from gm.reports.archive.pages import rows
from gm.reports.archive.pages.charts import BarChart, bars
from gm.reports.archive.stats.all_time import AllTime, Career, headers_of
from gm.reports.archive.stats.cache import SeasonCache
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
        self.news = [
            (season.number, week, text)
            for season in career.seasons
            for week, text in season.players[number].news
        ]
        cards = (cache.card(season.number, number) for season in reversed(career.seasons))
        self.card = next(filter(None, cards), None)
        """The last that he had."""
        played = [season for season in career.seasons if season.players[number].spells]
        self.sheets = {box: s for box, s in headers_of(played).items() if box in career.totals}
        """The columns of his own seasons: the league's may have grown since he left."""
        self.last_played = played[-1] if played else None
        self.lines: dict[str, list[MatchLine]] = {}
        """Of the last season that he played in, by box."""
        for line in cache.lines(played[-1].number, number) if played else ():
            self.lines.setdefault(line.box, []).append(line)

    def charts(self, columns: Sequence[str]) -> Iterator[Chart]:
        """Charts of the first few of these columns that he has scored in."""
        totals = {box: total.counts for box, total in self.career.totals.items()}
        scored = (
            (box, column)
            for column in dict.fromkeys(columns)
            for box, counts in totals.items()
            if counts.get(column)
        )
        for box, column in islice(scored, CHARTED_COLUMNS):
            yield from self._charts(box, column)

    def _charts(self, box: str, column: str) -> Iterator[Chart]:
        what = self.sheets[box].meaning(column)
        spells = list(self.career.spells(box))
        if spells[0][0] is not spells[-1][0]:
            yield _chart(
                f"{what}, season by season",
                [season.number for season, _ in spells],
                [at_club.club for _, at_club in spells],
                [
                    season.sheets[box].column(column, [at_club.values])[0]
                    for season, at_club in spells
                ],
            )
        if self.last_played and (lines := self.lines.get(box)):
            header = self.last_played.sheets[box]
            yield _chart(
                f"{what} in each match of season {self.last_played.number}",
                range(1, len(lines) + 1),
                [line.club for line in lines],
                header.column(column, [line.values for line in lines]),
            )

    def rows(self, box: str) -> Markup:
        """His matches in the last season that he played in."""
        assert self.last_played is not None
        return rows.of_matches(self.last_played, box, self.lines[box])


def _chart(title: str, labels: Sequence[int], clubs: list[str], values: list[int]) -> Chart:
    return title, ", ".join(map(str, values)), bars(labels, clubs, values)
