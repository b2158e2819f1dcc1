"""Finding and rendering templates. A broken override gives way to the shipped one, and says why."""

import codecs
import threading
import traceback
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import lru_cache, partial
from pathlib import Path
from typing import Any

import jinja2
from jinja2.bccache import Bucket

from gm.errors import Refusal
from gm.reports.filters import FILTERS
from gm.reports.layout import ui
from gm.resources import TEMPLATES

Inspection = Callable[[str], None]
"""Raises if a template's output will not do."""


class _Missing(jinja2.Undefined):
    """False and empty, as a field absent from an older view should be, but an error to print."""

    __slots__ = ()
    __str__ = jinja2.Undefined._fail_with_undefined_error


class _Environment(jinja2.Environment):
    def getattr(self, obj: Any, attribute: str) -> Any:
        """A key comes before a method, so that JSON may have keys such as "items" and "values"."""
        if type(obj) is dict and attribute in obj:
            return obj[attribute]
        return super().getattr(obj, attribute)


class _Compiled(jinja2.FileSystemBytecodeCache):
    """Spares each command the compiling. A cache that cannot be used is done without."""

    def load_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError, EOFError):
            super().load_bytecode(bucket)

    def dump_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError):
            super().dump_bytecode(bucket)


def _stamp(path: Path) -> tuple[int, int] | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size


class _Loader(jinja2.BaseLoader):
    """Notices an override that is added, edited or removed while the daemon runs."""

    def __init__(self, overrides: Path | None, broken: frozenset[Path]) -> None:
        self._overrides = overrides
        self._broken = broken

    def get_source(
        self, environment: jinja2.Environment, template: str
    ) -> tuple[str, str, Callable[[], bool]]:
        path, override = TEMPLATES / template, self._overrides and self._overrides / template
        stamp = _stamp(override) if override else None
        if override and stamp and override not in self._broken:
            path = override
        elif not path.is_file():
            raise jinja2.TemplateNotFound(template)
        try:
            saved = path.read_bytes()
            wide = saved.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
            source = saved.decode("utf-16" if wide else "utf-8-sig")
        except (OSError, UnicodeError) as error:
            cause = error.strerror if isinstance(error, OSError) else "it is not saved as UTF-8"
            raise jinja2.TemplateSyntaxError(str(cause), 1, template, str(path)) from None
        return source, str(path), lambda: not override or _stamp(override) == stamp


@lru_cache(maxsize=32)
def environment(
    overrides: Path | None, broken: frozenset[Path] = frozenset()
) -> jinja2.Environment:
    """Nothing is escaped here: templates make blocks, whose text is escaped as it is set."""
    made = _Environment(
        loader=_Loader(overrides, broken),
        undefined=_Missing,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        extensions=["jinja2.ext.do", "jinja2.ext.loopcontrols"],
    )
    with suppress(OSError, RuntimeError):
        made.bytecode_cache = _Compiled(pattern=f"sparf-gm-1-{jinja2.__version__}-%s.cache")
    made.filters.update(FILTERS)
    made.globals["ui"] = ui
    return made


def _complaint(path: Path, line: int | None, error: Exception) -> str:
    cause = error.message if isinstance(error, jinja2.TemplateSyntaxError) else str(error)
    if isinstance(error, jinja2.TemplateNotFound):
        cause = f"there is no template {error.name}"
    cause = " ".join((cause or type(error).__name__).split()).rstrip(".")
    place = f"{path}, line {line}" if line else str(path)
    return f"{place}: {cause}. Correct or remove this override; until then it is passed over."


def _in_traceback(error: Exception, suspects: list[Path]) -> tuple[Path, int | None] | None:
    for frame in reversed(traceback.extract_tb(error.__traceback__)):
        if Path(frame.filename) in suspects:
            return Path(frame.filename), frame.lineno
    return None


def _by_trial(
    attempt: Callable[[frozenset[Path]], str], broken: frozenset[Path], suspects: list[Path]
) -> tuple[Path | None, None]:
    """Set overrides aside until the letter can be written; the last one was at fault.

    This finds one that fails at a distance, as by dropping a macro that a shipped template calls.
    """
    for path in suspects:
        broken |= {path}
        with suppress(Exception):
            attempt(broken)
            return path, None
    return None, None


class Templates:
    """The shipped templates, under a home's overrides. Safe to share between threads."""

    def __init__(self, overrides: Path | None) -> None:
        self._overrides = overrides.absolute() if overrides else None
        self._problems: dict[str, None] = {}
        self._lock = threading.Lock()

    def render(
        self,
        name: str,
        context: Mapping[str, Any],
        *,
        optional: bool = False,
        inspect: Inspection | None = None,
    ) -> str:
        """An `optional` template that does not exist gives nothing."""
        attempt = partial(self._attempt, name, context, optional, inspect)
        blamed: dict[Path, str] = {}
        while True:
            broken = frozenset(blamed)
            try:
                output = attempt(broken)
                break
            except Exception as error:
                suspects = [path for path in self._files() if path not in broken]
                path, line = _in_traceback(error, suspects) or _by_trial(attempt, broken, suspects)
                if path is None:
                    raise
                blamed[path] = _complaint(path, line, error)
        for path in list(blamed)[:-1]:  # It may only have called a later one that was at fault.
            with suppress(Exception):
                output = attempt(frozenset(blamed) - {path})
                del blamed[path]
        with self._lock:
            self._problems |= dict.fromkeys(blamed.values())
        return output

    def _attempt(
        self,
        name: str,
        context: Mapping[str, Any],
        optional: bool,
        inspect: Inspection | None,
        broken: frozenset[Path],
    ) -> str:
        try:
            template = environment(self._overrides, broken).get_template(name)
        except jinja2.TemplateNotFound:
            if optional:
                return ""
            raise Refusal(f"The template {name} is missing. Install sparf-gm again.") from None
        output = template.render(context)
        if inspect:
            inspect(output)
        return output

    def _files(self) -> list[Path]:
        return sorted(self._overrides.rglob("*.j2")) if self._overrides else []

    def take_problems(self) -> list[str]:
        with self._lock:
            problems, self._problems = list(self._problems), {}
        return problems

    def check(self) -> list[str]:
        """Compile every override, and describe each that fails."""
        problems = []
        for path in self._files():
            name = path.relative_to(str(self._overrides)).as_posix()
            try:
                environment(self._overrides).get_template(name)
            except jinja2.TemplateError as error:
                problems.append(_complaint(path, getattr(error, "lineno", None), error))
        return problems
