"""Renders the archive's HTML templates, and holds the helpers that they may call."""

import html
import re
from collections.abc import Callable, Container, Hashable, Iterable, Mapping
from datetime import datetime
from pathlib import Path
from urllib.parse import quote
from zoneinfo import ZoneInfo

import jinja2
from markupsafe import Markup

from gm.league.stats import ArchiveHints, TeamLine
from gm.league.views import Board, Box, Cell
from gm.reports.archive.links import Links
from gm.reports.archive.output_dir import File
from gm.reports.archive.pages import charts
from gm.reports.archive.source import PublicLeagueInfo
from gm.reports.archive.stats.season import Score
from gm.reports.environment import fingerprint, new_environment
from gm.reports.overrides import Templates
from gm.resources import TEMPLATES

_NOTED = re.compile(r"(.{1,14}) \((.*[A-Za-z].*)\)")
_LONGEST_FIGURE = 14


def figure_and_note(value: Cell) -> tuple[str, str]:
    """Split "189 (season 1, round 9)". Words too long for the figures' column are all note."""
    text = str(value)
    if noted := _NOTED.fullmatch(text):
        return noted[1], noted[2]
    return (text, "") if len(text) <= _LONGEST_FIGURE else ("", text)


def places(board: Board) -> list[int]:
    """Each line's place on a leader board; those level share one."""
    figures = [figure_and_note(line.value)[0] or line.value for line in board.placings]
    return [figures.index(figure) + 1 for figure in figures]


def cells(values: Iterable[object]) -> Markup:
    """A run of table cells. An archive has millions, so this is not left to a template's loop."""
    texts = [str(value) if type(value) is int else html.escape(str(value)) for value in values]
    return Markup(f"<td>{'</td><td>'.join(texts)}</td>" if texts else "")


def averages(counts: Iterable[int], matches: int) -> Markup:
    return Markup("".join(f"<td>{count / matches:.1f}</td>" for count in counts))


def ready_mail(address: str, line: str) -> str:
    """A link that opens a mail to the league with this line in it."""
    return f"mailto:{quote(address, safe='@')}?subject={quote(line)}&body={quote(line)}"


class RenderOnce:
    """`{% call once(key) %}` renders its body once a run for each key, and then repeats it."""

    def __init__(self) -> None:
        self._made: dict[tuple[Hashable, ...], str] = {}

    def __call__(self, *key: Hashable, caller: Callable[[], str]) -> str:
        if key not in self._made:
            self._made[key] = caller()
        return self._made[key]


def column_sums(box: Box, team_line: TeamLine | None = None) -> list[int]:
    sums = [sum(column) for column in zip(*(line.values for line in box.lines), strict=True)]
    if team_line:
        sums[box.columns.index(team_line.column)] += team_line.count
    return sums


def by_fixture(scores: Iterable[Score]) -> list[list[Score]]:
    series: dict[frozenset[str], list[Score]] = {}
    for score in scores:
        series.setdefault(frozenset(score.clubs), []).append(score)
    return list(series.values())


class PageRenderer:
    """Renders one run's pages. A broken override gives way to the shipped template."""

    def __init__(
        self,
        league: PublicLeagueInfo,
        hints: ArchiveHints,
        overrides: Path | None,
        *,
        has_players: bool,
    ) -> None:
        self._league = league
        self._overrides = overrides.absolute() if overrides else None
        self._roots = [self._overrides, TEMPLATES] if self._overrides else [TEMPLATES]
        self._environments: dict[frozenset[Path], jinja2.Environment] = {}
        self._globals = {
            "league": league,
            "has_players": has_players,
            "hints": hints,
            "ranks": {word: -place for place, word in enumerate(hints.ranks)},
            "ready_mail": ready_mail,
            "pictures": charts,
            "places": places,
            "figure_and_note": figure_and_note,
            "by_fixture": by_fixture,
            "cells": cells,
            "averages": averages,
            "column_sums": column_sums,
            "dated": self._dated,
        }
        self.templates = Templates(overrides, self._environment)
        # Only these shape the archive, so that editing a letter does not rewrite every page.
        patterns = ("archive/**/*", f"{league.game}/archive*")
        self.compile_errors = self.templates.compile_errors(patterns)
        """Found once, rather than again for each of ten thousand pages."""
        files = [
            fingerprint(file for pattern in patterns for file in root.glob(pattern))
            for root in self._roots
        ]
        self.version = repr((files, league, has_players))
        """Changes when any template does, or anything that every page shows."""

    def _dated(self, moment: datetime) -> str:
        local = moment.astimezone(ZoneInfo(self._league.timezone))
        return f"{local:%A} {local.day} {local:%B %Y, %H:%M %Z}"

    def _environment(self, skipped: frozenset[Path]) -> jinja2.Environment:
        if skipped not in self._environments:
            unusable = skipped.union(self.compile_errors)
            environment = new_environment(self._overrides, unusable, html=True)
            environment.globals |= self._globals | {"once": RenderOnce()}
            self._environments[skipped] = environment
        return self._environments[skipped]

    def page(
        self,
        path: str,
        template: str,
        names: Mapping[str, str],
        players: Container[int],
        /,
        **context: object,
    ) -> File:
        """Render one page, which may link to the clubs in `names` and to these `players`."""
        link = Links(path, names, players)
        return path, self.templates.render(f"archive/{template}.j2", {"link": link, **context})

    def asset(self, name: str, games_own: str = "") -> File:
        """A file that is copied as it is, followed by the game's addition to it."""
        parts = [f"archive/{name}"]
        if games_own:
            parts.append(f"{self._league.game}/{games_own}")
        return f"assets/{name}", b"\n".join(map(self._read, parts))

    def _read(self, name: str) -> bytes:
        for root in self._roots:
            try:
                return (root / name).read_bytes().removeprefix(b"\xef\xbb\xbf")
            except FileNotFoundError:
                continue
            except OSError as error:
                problem = f"{root / name}: {error.strerror}. It is passed over."
                self.templates.add_problems([problem])
        return b""
