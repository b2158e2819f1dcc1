"""Summed-up seasons, kept in the archive so that nothing is added up twice.

A season's file has a line for each of: its summary, which every run reads; its players; and its
details. Of an old season's players and details, a run decodes only those that a page asks for.
"""

import os
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from functools import cached_property, partial
from itertools import islice
from pathlib import Path
from typing import TypeVar, cast

import msgspec
from msgspec import Raw
from msgspec.json import Decoder, Encoder, decode
from msgspec.structs import replace

from gm.league.views import PlayerCard
from gm.reports.archive.output_dir import DRAFT, write_atomically
from gm.reports.archive.stats.season import MatchLine, Player, Season, SeasonDetails

T = TypeVar("T")
_PLAYERS_LINE, _DETAILS_LINE = 1, 2
_LAST_LINE = b'"end"\n'
_PLAYER, _CARD, _LINES = Decoder(Player), Decoder(PlayerCard), Decoder(list[MatchLine])


class _StoredPlayers(Mapping[int, Player]):
    """A season's players, each decoded when he is first asked for."""

    def __init__(self, read: Callable[[], bytes]) -> None:
        self._read = read
        self._decoded: dict[int, Player] = {}

    @cached_property
    def _stored(self) -> dict[int, Raw]:
        return decode(self._read(), type=dict[int, Raw])

    def __getitem__(self, number: int) -> Player:
        if number not in self._decoded:
            self._decoded[number] = _PLAYER.decode(self._stored[number])
        return self._decoded[number]

    def __iter__(self) -> Iterator[int]:
        return iter(self._stored)

    def __len__(self) -> int:
        return len(self._stored)


class _StoredDetails(msgspec.Struct):
    cards: dict[int, Raw]
    lines: dict[int, Raw]


class SeasonCache:
    def __init__(self, index: Path, version: str) -> None:
        self.version = version
        self._index, self._draft = index, index / DRAFT
        self._at_hand: dict[int, SeasonDetails] = {}
        """Those of one season: the last that were read whole or saved."""
        self._stored: dict[int, _StoredDetails] = {}

    def _file(self, number: int) -> Path:
        return self._index / f"season-{number}.jsonl"

    def _line(self, number: int, place: int) -> bytes:
        with self._file(number).open("rb", buffering=1 << 18) as file:
            return next(islice(file, place, None))

    def season(self, number: int) -> Season | None:
        """A season to read, or None if it is missing, cut short or from another version."""
        try:
            with self._file(number).open("rb") as file:
                season = decode(file.readline(), type=Season)
                file.seek(-len(_LAST_LINE), os.SEEK_END)
                if season.version != self.version or file.read() != _LAST_LINE:
                    return None
        except (FileNotFoundError, msgspec.DecodeError):
            return None
        players = _StoredPlayers(partial(self._line, number, _PLAYERS_LINE))
        return replace(season, players=cast(dict[int, Player], players))

    def reopen(self, season: Season) -> SeasonDetails:
        """Read the rest of a season, so that weeks can be added to it."""
        season.players = decode(self._line(season.number, _PLAYERS_LINE), type=dict[int, Player])
        return self.details(season.number)

    def details(self, number: int) -> SeasonDetails:
        if number not in self._at_hand:
            self._at_hand = {number: decode(self._line(number, _DETAILS_LINE), type=SeasonDetails)}
        return self._at_hand[number]

    def _stored_details(self, number: int) -> _StoredDetails:
        if number not in self._stored:
            self._stored[number] = decode(self._line(number, _DETAILS_LINE), type=_StoredDetails)
        return self._stored[number]

    def card(self, number: int, player: int) -> PlayerCard | None:
        """The last that he had in that season."""
        if number in self._at_hand:
            return self._at_hand[number].cards.get(player)
        card = self._stored_details(number).cards.get(player)
        return _CARD.decode(card) if card else None

    def lines(self, number: int, player: int) -> list[MatchLine]:
        """His matches in a season in which he played."""
        if number in self._at_hand:
            return self._at_hand[number].lines[player]
        return _LINES.decode(self._stored_details(number).lines[player])

    def save(self, season: Season, details: SeasonDetails) -> None:
        lines = Encoder().encode_lines([replace(season, players={}), season.players, details])
        write_atomically(self._draft, self._file(season.number), lines + _LAST_LINE, durable=True)
        self._at_hand = {season.number: details}

    def discard_after(self, number: int) -> None:
        while self._file(number := number + 1).exists():
            self._file(number).unlink()

    def past(self, stamp: str, kind: type[T], make: Callable[[], T]) -> T:
        """What is made of all the seasons but the latest. It is made again if the stamp is new."""
        file = self._index / "past.msgpack"
        with suppress(FileNotFoundError, msgspec.DecodeError):
            stored, content = msgspec.msgpack.decode(file.read_bytes(), type=tuple[str, Raw])
            if stored == stamp:
                return msgspec.msgpack.decode(content, type=kind)
        made = make()
        write_atomically(self._draft, file, msgspec.msgpack.encode((stamp, made)), durable=True)
        return made
