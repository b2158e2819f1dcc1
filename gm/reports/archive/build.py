"""Bringing the site up to date: reading the weeks that are new, and writing what they change."""

import gc
import hashlib
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from gm.errors import Refusal
from gm.reports.archive import downloads
from gm.reports.archive.output_dir import File, OutputDir, Owner, claim_folder
from gm.reports.archive.pages import batches
from gm.reports.archive.pages.render import PageRenderer
from gm.reports.archive.pages.sheet import sheet_files
from gm.reports.archive.source import History, PublicLeagueInfo, WeekRef, without_addresses
from gm.reports.archive.stats.all_time import AllTime, headers_of
from gm.reports.archive.stats.cache import SeasonCache
from gm.reports.archive.stats.careers import Career, CareerBook
from gm.reports.archive.stats.records import Almanac
from gm.reports.archive.stats.season import BoxHeader, Season, SeasonDetails
from gm.reports.environment import fingerprint

Progress = Callable[[int, int], None]
"""Told how many steps are done, and of how many."""


def write_site(
    folder: Path,
    history: History,
    overrides: Path | None = None,
    progress: Progress | None = None,
) -> list[str]:
    """Write the league's archive, or bring it up to date. The front page is `index.html`.

    Returns what is wrong with the templates in `overrides`; the shipped ones were used instead.
    Refuses a folder that holds anything but this league's archive.
    """
    if not history.weeks:
        raise Refusal(f"The league {history.league.slug} has no history to archive yet.")
    owner = Owner(history.league.slug, history.weeks[0].digest)
    with _fewer_collections(), claim_folder(folder, owner) as claim:
        return _Update(claim, history, overrides, progress).run()


@contextmanager
def _fewer_collections() -> Iterator[None]:
    """Hold the garbage collector back, since a run calls it after each batch."""
    usual = gc.get_threshold()
    gc.set_threshold(max(usual[0], 200_000), *usual[1:])
    try:
        yield
    finally:
        gc.set_threshold(*usual)


def _stamp(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:20]


class _Past(NamedTuple):
    """What the seasons before the latest come to, which is the same from week to week."""

    careers: CareerBook
    results: downloads.EncodedRows

    @classmethod
    def of(cls, seasons: list[Season], headers: dict[str, BoxHeader]) -> "_Past":
        book = CareerBook()
        for season in seasons:
            book.add(season, headers)
        return cls(book, downloads.results(seasons).encoded())


class _Update:
    """One run, which writes each batch of files whose stamp has changed.

    Each week's stamp covers the weeks before it, and a season's is that of its latest week.
    """

    def __init__(
        self, folder: OutputDir, history: History, overrides: Path | None, progress: Progress | None
    ) -> None:
        self.folder = folder
        self.history = history
        self.weeks = history.weeks
        self.latest = history.week_context(*self.weeks[-1][:2])
        self.cache = SeasonCache(folder.index, fingerprint(Path(__file__).parent.rglob("*.py")))
        league = PublicLeagueInfo.of(history.league)
        self.renderer = PageRenderer(
            league, history.hints, overrides, has_players=bool(self.latest.public.players)
        )
        self.stamps: dict[tuple[int, int], str] = {}
        """By season and week."""
        stamp = _stamp(self.cache.version, self.renderer.version)
        for ref in self.weeks:
            stamp = self.stamps[ref.season, ref.week] = _stamp(stamp, ref)
        self.previous = dict(zip(self.weeks[1:], self.weeks, strict=False))
        self.season_stamps = {season: stamp for (season, _), stamp in self.stamps.items()}
        self.progress = progress
        self.done = 0

    def run(self) -> list[str]:
        by_season = groupby(self.weeks, lambda ref: ref.season)
        seasons = [self._season(list(refs)) for _, refs in by_season]
        self.cache.discard_after(seasons[-1].number)
        all_time, past_results = self._all_time(seasons)
        self._players(all_time)
        self._meetings(all_time)
        self._honours(all_time)
        now, history, league = (
            self.season_stamps[seasons[-1].number],
            self.history,
            self.history.league,
        )
        self._update("all time", now, batches.of_all_time(self.renderer, all_time, past_results))
        today = (league.deadline, league.schedule, league.archive_url, history.deadlines)
        stamp = _stamp(now, today, history.rulebook, history.door, history.rounds_ahead)
        self._update(
            "today", stamp, batches.of_today(self.renderer, all_time, history, self.folder.root)
        )
        sheet = list(sheet_files(self.renderer, league, self.latest.public.coming))
        self._update("sheet", _stamp(sheet), sheet)
        problems = self.folder.finish()
        self._step()
        return [*self.renderer.compile_errors.values(), *problems]

    def _update(self, name: str, stamp: str, files: Iterable[File]) -> None:
        """`files` is read only if the batch is out of date."""
        if not self.folder.keeps(name, stamp):
            self._write(name, stamp, files)

    def _write(self, name: str, stamp: str, files: Iterable[File]) -> None:
        """Write a batch, and keep its problems so that each run reports them until mended."""
        batch = self.folder.write(name, stamp, files)
        batch.problems = tuple(self.renderer.templates.take_problems())
        # Jinja leaves cycles behind each page. They cost far less to clear now than at the end.
        gc.collect(0)

    def _step(self) -> None:
        self.done += 1
        if self.progress:
            self.progress(self.done, len(self.weeks) + len(self.season_stamps) + 1)

    def _season(self, refs: list[WeekRef]) -> Season:
        number = refs[0].season
        season = self.cache.season(number)
        held = (
            [WeekRef(number, week.number, week.digest) for week in season.weeks] if season else []
        )
        if held != refs[: len(held)]:  # A week was taken back, and totals cannot be unpicked.
            season, held = None, []
        new = refs[len(held) :]
        details = self.cache.reopen(season) if season and new else SeasonDetails()
        if not held and refs[0] in self.previous:
            details.sightings = self.cache.details(number - 1).sightings
        for ref in refs:
            season = self._week(ref, season, details if ref in new else None)
            self._step()
        assert season is not None
        if new:
            self.cache.save(season, details)
        latest = refs[-1] == self.weeks[-1]
        name, stamp = f"season {number}", _stamp(self.season_stamps[number], latest)
        if not self.folder.keeps(name, stamp):
            details = self.cache.details(number)
            self._write(name, stamp, batches.of_season(self.renderer, season, details, latest))
        return season

    def _week(self, ref: WeekRef, season: Season | None, details: SeasonDetails | None) -> Season:
        """Write the week's pages if need be. Given `details`, add it to its season too."""
        name, stamp = f"week {ref.season}.{ref.week}", self.stamps[ref.season, ref.week]
        written = self.folder.keeps(name, stamp)
        if written and season and not details:
            return season
        context = self.latest if ref == self.weeks[-1] else self.history.week_context(*ref[:2])
        public, bulletin = context.public, without_addresses(context.bulletin, self.history.league)
        season = season or Season(self.cache.version, ref.season, public.standings)
        if details:
            season.add(ref.digest, public, bulletin, details, self.history.hints)
        if not written:
            files = batches.of_week(self.renderer, public, bulletin, season, self.previous.get(ref))
            self._write(name, stamp, files)
        return season

    def _all_time(self, seasons: list[Season]) -> tuple[Almanac, downloads.EncodedRows]:
        """The whole history, and the results of all its seasons but the latest."""
        *earlier, latest = seasons
        headers = headers_of(seasons)
        stamp = _stamp(self.season_stamps.get(latest.number - 1), headers, self.cache.version)
        book, results = self.cache.past(stamp, _Past, partial(_Past.of, earlier, headers))
        book.add(latest, headers)
        book.link(seasons)
        details = self.cache.details(latest.number)
        return Almanac(seasons, book, self.latest.public, details, self.history.hints), results

    def _meetings(self, all_time: AllTime) -> None:
        """Write the head-to-head page of each two clubs that have met again."""
        for club, name in all_time.names.items():
            for rival, scores in all_time.meetings[club].items():
                if club < rival:
                    last = scores[-1]
                    stamp = _stamp(self.stamps[last.season, last.week], name, all_time.names[rival])
                    files = batches.of_meetings(self.renderer, all_time, club, rival, scores)
                    self._update(f"meetings {club} {rival}", stamp, files)

    def _honours(self, all_time: AllTime) -> None:
        """The shipped page changes only with an award or a name. An override may show anything."""
        shown = [
            self.season_stamps[season.number]
            for season in all_time.seasons
            if season.honours or season.standings.premiers or self.renderer.overridden
        ]
        stamp = _stamp(self.cache.version, self.renderer.version, shown, all_time.names)
        self._update("honours", stamp, batches.of_honours(self.renderer, all_time))

    def _players(self, all_time: AllTime) -> None:
        """Those last named in a past season are one batch. Each of the latest's is his own."""

        def update(name: str, stamp: str, careers: list[Career]) -> None:
            files = batches.of_players(self.renderer, careers, all_time, self.cache)
            self._update(name, stamp, files)

        by_last_season = defaultdict(list)
        for career in all_time.careers.values():
            by_last_season[career.years[-1]].append(career)
        *earlier, latest = all_time.seasons
        for season in earlier:
            gone = by_last_season[season.number]
            stamp = _stamp(self.season_stamps[season.number], [career.id for career in gone])
            update(f"players {season.number}", stamp, gone)
            self._step()
        setting, membership = _stamp(latest.names, latest.sheets), _stamp(all_time.members)
        for career in by_last_season[latest.number]:
            stamp = self.stamps[latest.number, latest.players[career.id].changed] + setting
            if career.id in all_time.cards:
                stamp += membership
            if honours := all_time.honours.get(career.id):
                stamp += self.season_stamps[honours[-1].season]
            update(f"player {career.id}", stamp, [career])
        self._step()
