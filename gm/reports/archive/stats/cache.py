"""Summed-up seasons, kept in the archive so that no week is read twice."""

import os
from pathlib import Path

import msgspec

from gm.league.views import PlayerCard
from gm.reports.archive.output_dir import write_atomically
from gm.reports.archive.stats.season import MatchLine, Season, SeasonDetails


class _ByPlayer(msgspec.Struct):
    """A season's details, with each player's part left as JSON until his page needs it."""

    cards: dict[int, msgspec.Raw]
    lines: dict[int, msgspec.Raw]


_CARD = msgspec.json.Decoder(PlayerCard)
_LINES = msgspec.json.Decoder(list[MatchLine])


class SeasonCache:
    """A file a season, of two lines: the summary, which every run reads, and then the details."""

    def __init__(self, index: Path, version: str) -> None:
        self.version = version
        self._index = index
        self._at_hand: dict[int, SeasonDetails] = {}
        """Those of one season: the last that was read or saved."""
        self._by_player: dict[int, _ByPlayer] = {}

    def _file(self, number: int) -> Path:
        return self._index / f"season-{number}.jsonl"

    def season(self, number: int) -> Season | None:
        """A season's summary, or None if it is missing, cut short or from another version."""
        try:
            with self._file(number).open("rb") as file:
                season = msgspec.json.decode(file.readline(), type=Season)
                has_details = file.read(1)
                file.seek(-1, os.SEEK_END)
                whole = has_details and file.read() == b"\n"
        except (FileNotFoundError, msgspec.DecodeError):
            return None
        return season if whole and season.version == self.version else None

    def _second_line(self, number: int) -> bytes:
        return self._file(number).read_bytes().partition(b"\n")[2]

    def details(self, number: int) -> SeasonDetails:
        if number not in self._at_hand:
            details = msgspec.json.decode(self._second_line(number), type=SeasonDetails)
            self._at_hand = {number: details}
        return self._at_hand[number]

    def _undecoded(self, number: int) -> _ByPlayer:
        if number not in self._by_player:
            self._by_player[number] = msgspec.json.decode(self._second_line(number), type=_ByPlayer)
        return self._by_player[number]

    def card(self, number: int, player: int) -> PlayerCard | None:
        """The last that he had in that season."""
        if number in self._at_hand:
            return self._at_hand[number].cards.get(player)
        card = self._undecoded(number).cards.get(player)
        return _CARD.decode(card) if card else None

    def lines(self, number: int, player: int) -> list[MatchLine]:
        """His matches in a season in which he played."""
        if number in self._at_hand:
            return self._at_hand[number].lines[player]
        return _LINES.decode(self._undecoded(number).lines[player])

    def save(self, season: Season, details: SeasonDetails) -> None:
        lines = msgspec.json.Encoder().encode_lines([season, details])
        write_atomically(self._index, self._file(season.number), lines, durable=True)
        self._at_hand = {season.number: details}

    def discard_after(self, number: int) -> None:
        while self._file(number := number + 1).exists():
            self._file(number).unlink()
