"""What a player's page shows."""

from collections.abc import Iterator, Sequence
from itertools import islice

from gm.reports.archive.almanac import Almanac, Career, sheets_of
from gm.reports.archive.seasons import Line, Shelf

CHARTED_COLUMNS = 2
Chart = tuple[str, list[tuple[str, str, int]]]
"""A title, and each bar's label, club and height."""


class Profile:
    def __init__(self, career: Career, almanac: Almanac, shelf: Shelf) -> None:
        number = career.id
        self.career = career
        self.active = number in almanac.cards
        self.honours = almanac.honours.get(number, [])
        self.news = [
            (season.number, week, text)
            for season in career.seasons
            for week, text in season.players[number].news
        ]
        cards = (shelf.details(s.number).cards.get(number) for s in reversed(career.seasons))
        self.card = next(filter(None, cards), None)
        """The last that he had."""
        played = [season for season in career.seasons if season.players[number].spells]
        self.sheets = {
            box: sheet for box, sheet in sheets_of(played).items() if any(career.spells(box))
        }
        self.last_played = played[-1] if played else None
        self.lines: dict[str, list[Line]] = {}
        """Of the last season that he played in, by box."""
        for line in shelf.details(played[-1].number).lines[number] if played else ():
            self.lines.setdefault(line.box, []).append(line)

    def charts(self, columns: Sequence[str]) -> Iterator[Chart]:
        """For the first few of these columns that he has scored in."""
        totals = {box: self.career.totals(box).counts for box in self.sheets}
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
        seasons = [
            (str(season.number), spell.club, season.sheets[box].named(spell.values).get(column, 0))
            for season, spell in self.career.spells(box)
        ]
        if seasons[0][0] != seasons[-1][0]:
            yield f"{what}, season by season", seasons
        if self.last_played and box in self.lines:
            sheet = self.last_played.sheets[box]
            matches = [
                (str(count), line.club, sheet.named(line.values).get(column, 0))
                for count, line in enumerate(self.lines[box], 1)
            ]
            yield f"{what} in each match of season {self.last_played.number}", matches
