"""Summed-up seasons, kept in the archive so that no week is read twice."""

from pathlib import Path

import msgspec

from gm.reports.archive.output_dir import write_atomically
from gm.reports.archive.stats.season import Season, SeasonDetails


class SeasonCache:
    """A file a season, of two lines: the summary, which every run reads, and then the details."""

    def __init__(self, index: Path, version: str) -> None:
        self.version = version
        self._index = index
        self._open: dict[int, SeasonDetails] = {}

    def _file(self, number: int) -> Path:
        return self._index / f"season-{number}.jsonl"

    def season(self, number: int) -> Season | None:
        """A season's summary, or None if it is missing, cut short or from another version."""
        try:
            summary, details, _ = self._file(number).read_bytes().split(b"\n")
            season = msgspec.json.decode(summary, type=Season)
        except (FileNotFoundError, ValueError, msgspec.DecodeError):
            return None
        return season if details and season.version == self.version else None

    def details(self, number: int) -> SeasonDetails:
        if number not in self._open:
            line = self._file(number).read_bytes().split(b"\n")[1]
            self._hold(number, msgspec.json.decode(line, type=SeasonDetails))
        return self._open[number]

    def _hold(self, number: int, details: SeasonDetails) -> None:
        """Keep a season's details in memory, with only its neighbours', as pages go in order."""
        self._open = {n: kept for n, kept in self._open.items() if abs(n - number) <= 1}
        self._open[number] = details

    def save(self, season: Season, details: SeasonDetails) -> None:
        lines = msgspec.json.Encoder().encode_lines([season, details])
        write_atomically(self._index, self._file(season.number), lines, durable=True)
        self._hold(season.number, details)

    def discard_after(self, number: int) -> None:
        while self._file(number := number + 1).exists():
            self._file(number).unlink()
