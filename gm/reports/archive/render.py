"""Templates to pages. Unlike a letter's, these templates are HTML, so every value is escaped."""

import hashlib
import html
import re
from collections.abc import Callable, Container, Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo

import jinja2
from markupsafe import Markup

from gm.league.views import Board, Box, Cell
from gm.reports.archive import charts
from gm.reports.archive.links import Links
from gm.reports.archive.output_dir import File
from gm.reports.archive.season_summary import Score
from gm.reports.archive.source import Masthead
from gm.reports.environment import Inspection, Templates, environment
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


class Fragments:
    """`{% call once(key) %}` renders its body once a run for each key, and then repeats it."""

    def __init__(self) -> None:
        self._made: dict[tuple[Hashable, ...], str] = {}

    def __call__(self, *key: Hashable, caller: Callable[[], str]) -> str:
        if key not in self._made:
            self._made[key] = caller()
        return self._made[key]


def column_sums(box: Box) -> list[int]:
    return [sum(column) for column in zip(*(line.values for line in box.lines), strict=True)]


def by_fixture(scores: Iterable[Score]) -> list[list[Score]]:
    series: dict[frozenset[str], list[Score]] = {}
    for score in scores:
        series.setdefault(frozenset(score.clubs), []).append(score)
    return list(series.values())


def fingerprint(files: Iterable[Path]) -> str:
    digest = hashlib.sha256()
    for file in sorted(files):
        with suppress(OSError):  # A folder, or a file that rendering will complain of.
            digest.update(hashlib.sha256(file.read_bytes()).digest() + file.name.encode())
    return digest.hexdigest()


def _quick(look_up: Callable[[Any, str], Any]) -> Callable[[Any, str], Any]:
    """A short cut for a template's commonest step: taking an attribute that is there."""

    def attribute(owner: Any, name: str) -> Any:
        try:
            return look_up(owner, name) if type(owner) is dict else getattr(owner, name)
        except AttributeError:
            return look_up(owner, name)

    return attribute


def _set_apart(cache: jinja2.BytecodeCache | None) -> jinja2.BytecodeCache | None:
    """Escaping is compiled into a template, so ours must never be taken from the letters' cache."""
    if not isinstance(cache, jinja2.FileSystemBytecodeCache):
        return None
    return type(cache)(cache.directory, f"escaped-{cache.pattern}")


class PageRenderer(Templates):
    """Renders one run's pages. A broken override gives way to the shipped template."""

    def __init__(self, league: Masthead, overrides: Path | None, *, has_players: bool) -> None:
        super().__init__(overrides)
        self._league = league
        self._environments: dict[frozenset[Path], jinja2.Environment] = {}
        self._globals = {
            "league": league,
            "has_players": has_players,
            "pictures": charts,
            "places": places,
            "figure_and_note": figure_and_note,
            "by_fixture": by_fixture,
            "cells": cells,
            "averages": averages,
            "column_sums": column_sums,
            "dated": self._dated,
        }
        self._unusable = frozenset(self._uncompilable())

    def _dated(self, moment: datetime) -> str:
        local = moment.astimezone(ZoneInfo(self._league.timezone))
        return f"{local:%A} {local.day} {local:%B %Y, %H:%M %Z}"

    def _own_files(self, root: Path | None) -> list[Path]:
        """Those that shape the archive, so that editing a letter does not rewrite every page."""
        patterns = ("archive/**/*", f"{self._league.game}/archive*")
        return sorted(file for pattern in patterns for file in root.glob(pattern)) if root else []

    @property
    def look(self) -> str:
        """Changes when any template does, or anything that every page shows."""
        files = (fingerprint(self._own_files(root)) for root in (TEMPLATES, self._overrides))
        return repr((*files, self._league, self._globals["has_players"]))

    def _files(self) -> list[Path]:
        return [file for file in self._own_files(self._overrides) if file.suffix == ".j2"]

    def _uncompilable(self) -> Iterator[Path]:
        """Found once, rather than again for each of ten thousand pages."""
        for file in self._files():
            name = file.relative_to(str(self._overrides)).as_posix()
            try:
                environment(self._overrides).get_template(name)
            except jinja2.TemplateSyntaxError:
                yield file

    def _environment(self, broken: frozenset[Path]) -> jinja2.Environment:
        if broken not in self._environments:
            letters = environment(self._overrides, broken | self._unusable)
            made = letters.overlay(autoescape=True, auto_reload=False, cache_size=400)
            vars(made)["getattr"] = _quick(made.getattr)
            made.bytecode_cache = _set_apart(letters.bytecode_cache)
            made.globals = letters.globals | self._globals | {"once": Fragments()}
            self._environments[broken] = made
        return self._environments[broken]

    def _attempt(
        self,
        name: str,
        context: Mapping[str, Any],
        optional: bool,
        inspect: Inspection | None,
        broken: frozenset[Path],
    ) -> str:
        return self._environment(broken).get_template(name).render(context)

    def page(
        self,
        path: str,
        template: str,
        names: Mapping[str, str],
        players: Container[int],
        /,
        **context: object,
    ) -> File:
        """`names` and `players` are the clubs and players that the page may link to."""
        link = Links(path, names, players)
        return path, self.render(f"archive/{template}.j2", {"link": link, **context})

    def asset(self, name: str, games_own: str = "") -> File:
        """A file that is copied as it is, followed by the game's addition to it."""
        parts = [f"archive/{name}", *([f"{self._league.game}/{games_own}"] if games_own else [])]
        return f"assets/{name}", b"\n".join(map(self._read, parts))

    def _read(self, name: str) -> bytes:
        roots: Sequence[Path] = [self._overrides, TEMPLATES] if self._overrides else [TEMPLATES]
        for root in roots:
            try:
                return (root / name).read_bytes().removeprefix(b"\xef\xbb\xbf")
            except FileNotFoundError:
                continue
            except OSError as error:
                self._problems[f"{root / name}: {error.strerror}. It is passed over."] = None
        return b""
