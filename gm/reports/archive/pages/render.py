"""Renders the archive's HTML templates."""

from collections.abc import Container, Mapping
from datetime import datetime
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo

import jinja2
from jinja2.runtime import Context

from gm.league.stats import ArchiveHints
from gm.reports.archive.links import Links
from gm.reports.archive.output_dir import File
from gm.reports.archive.pages import charts, rows
from gm.reports.archive.pages.template_helpers import HELPERS, RenderOnce
from gm.reports.archive.source import PublicLeagueInfo
from gm.reports.environment import fingerprint, new_environment
from gm.reports.overrides import Templates
from gm.resources import TEMPLATES


class _DirectCalls(Context):
    """Jinja asks of each function, at each call, whether it wants the context. None here does."""

    def call(
        self, function: Any, /, *args: Any, _block_vars: Any = 0, _loop_vars: Any = 0, **kwargs: Any
    ) -> Any:
        return function(*args, **kwargs)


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
        self._link = Links()
        self._globals = HELPERS | {
            "link": self._link,
            "league": league,
            "has_players": has_players,
            "hints": hints,
            "ranks": {word: -place for place, word in enumerate(hints.ranks)},
            "pictures": charts,
            "rows": rows,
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
        self.overridden = bool(overrides) and any(any(self._roots[0].glob(p)) for p in patterns)
        """Whether the home has any template of its own for the archive."""
        self.version = repr((files, league, has_players))
        """Changes when any template does, or anything that every page shows."""

    def _dated(self, moment: datetime) -> str:
        local = moment.astimezone(ZoneInfo(self._league.timezone))
        return f"{local:%A} {local.day} {local:%B %Y, %H:%M %Z}"

    def _environment(self, skipped: frozenset[Path]) -> jinja2.Environment:
        if skipped not in self._environments:
            unusable = skipped.union(self.compile_errors)
            environment = new_environment(self._overrides, unusable, html=True)
            environment.context_class = _DirectCalls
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
        self._link.start_page(path, names, players)
        return path, self.templates.render(f"archive/{template}.j2", context)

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
