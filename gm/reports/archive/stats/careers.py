"""Every player's career, added up a season at a time."""

from collections.abc import Iterator, Mapping

from msgspec import Struct

from gm.league.orders.arguments import name_key
from gm.league.text import surname
from gm.reports.archive.stats.season import BoxHeader, ClubTotals, Player, Season


class CareerTotals(Struct, array_like=True, gc=False):
    """A player's career totals in one box."""

    matches: int
    counts: dict[str, int]
    """In the all-time order of columns."""

    @property
    def values(self) -> list[int]:
        return list(self.counts.values())


class Career(Struct, array_like=True, gc=False):
    id: int
    name: str = ""
    sort_key: str = ""
    """His place in a list by surname."""
    club: str | None = None
    """His latest."""
    matches: int = 0
    years: tuple[int, ...] = ()
    """The numbers of the seasons that named him."""
    span: str = ""
    """The first and last of them, in words."""
    totals: dict[str, CareerTotals] = {}
    """By box."""
    history: dict[int, Season] | None = None
    """All the league's seasons, by number. It is not stored: see `CareerBook.link`."""

    @property
    def seasons(self) -> list[Season]:
        """Those that named him."""
        assert self.history is not None
        return [self.history[year] for year in self.years]

    def spells(self, box: str) -> Iterator[tuple[Season, ClubTotals]]:
        for season in self.seasons:
            for at_club in season.players[self.id].spells:
                if at_club.box == box:
                    yield season, at_club

    def add(self, player: Player, season: Season, headers: Mapping[str, BoxHeader]) -> None:
        if player.name != self.name:
            self.name = player.name
            self.sort_key = name_key(f"{surname(player.name)} {player.name}")
        self.club = player.club or self.club
        self.matches += sum(player.appearances.values())
        self.years += (season.number,)
        first, last = self.years[0], season.number
        self.span = f"season {first}" if first == last else f"seasons {first}–{last}"
        for spell in player.spells:
            if spell.box not in self.totals:
                noughts = dict.fromkeys(headers[spell.box].columns, 0)
                self.totals[spell.box] = CareerTotals(0, noughts)
            totals = self.totals[spell.box]
            totals.matches += spell.matches
            for column, count in zip(season.sheets[spell.box].columns, spell.values, strict=False):
                totals.counts[column] += count


class CareerBook(Struct):
    """The careers, as far as the seasons that have been added."""

    careers: dict[int, Career] = {}
    appearances: dict[str, dict[int, int]] = {}
    """By club and player."""

    def add(self, season: Season, headers: Mapping[str, BoxHeader]) -> None:
        """`headers` are those of all time."""
        for number, player in season.players.items():
            if number not in self.careers:
                self.careers[number] = Career(number)
            self.careers[number].add(player, season, headers)
            for club, matches in player.appearances.items():
                at_club = self.appearances.setdefault(club, {})
                at_club[number] = at_club.get(number, 0) + matches

    def link(self, seasons: list[Season]) -> None:
        """Let each career find its seasons."""
        history = {season.number: season for season in seasons}
        for career in self.careers.values():
            career.history = history
