"""Jinja, as this project sets it up: where templates are found, and what they are all given."""

import hashlib
from collections.abc import Callable, Iterable, MutableMapping
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any

import jinja2
from jinja2.bccache import Bucket
from jinja2.environment import TemplateModule

from gm.errors import Refusal
from gm.reports import filters
from gm.reports.layout import ui
from gm.resources import TEMPLATES
from gm.text_files import file_text


class _Missing(jinja2.Undefined):
    """A missing value, such as a field of an older view: false and empty, but an error to print."""

    __slots__ = ()
    __str__ = jinja2.Undefined._fail_with_undefined_error


class _Environment(jinja2.Environment):
    def getattr(self, obj: Any, attribute: str) -> Any:
        """Look up `a.b`. A key comes before a method, so JSON may have keys such as "items"."""
        if type(obj) is dict and attribute in obj:
            return obj[attribute]
        try:
            return getattr(obj, attribute)
        except AttributeError:
            if isinstance(obj, TemplateModule):  # Named as Jinja names it for `from ... import`.
                return self.undefined(f"the template {obj.__name__!r} has no macro {attribute!r}")
            return super().getattr(obj, attribute)

    def make_globals(self, d: MutableMapping[str, Any] | None) -> dict[str, Any]:
        """A plain dict, since Jinja copies its own ChainMap slowly, at each import and include."""
        return {**self.globals, **(d or {})}


class _BytecodeCache(jinja2.FileSystemBytecodeCache):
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
    """Reads a template's override, or else the shipped file, and notices when that changes."""

    def __init__(self, overrides: Path | None, skipped: frozenset[Path]) -> None:
        self._overrides = overrides
        self._skipped = skipped
        self._absent: set[str] = set()

    def get_source(
        self, environment: jinja2.Environment, template: str
    ) -> tuple[str, str, Callable[[], bool]]:
        if template in self._absent and not environment.auto_reload:
            raise jinja2.TemplateNotFound(template)
        path, override = TEMPLATES / template, self._overrides and self._overrides / template
        stamp = _stamp(override) if override else None
        if override and stamp and override not in self._skipped:
            path = override
        elif not path.is_file():
            self._absent.add(template)
            raise jinja2.TemplateNotFound(template)
        try:
            content = path.read_bytes()
            source = file_text(content, "it") if path == override else content.decode()
        except (OSError, Refusal) as error:
            cause = error.strerror if isinstance(error, OSError) else error
            raise jinja2.TemplateSyntaxError(str(cause), 1, template, str(path)) from None
        return source, str(path), lambda: not override or _stamp(override) == stamp


def fingerprint(files: Iterable[Path]) -> str:
    """A hash that changes when any of these files does."""
    digest = hashlib.sha256()
    for file in sorted(files):
        with suppress(OSError):  # A folder, or a file that rendering will complain of.
            digest.update(hashlib.sha256(file.read_bytes()).digest() + file.name.encode())
    return digest.hexdigest()


def new_environment(
    overrides: Path | None, skipped: frozenset[Path], *, html: bool
) -> jinja2.Environment:
    """The shipped templates under a home's overrides, less those that are `skipped`.

    The archive's are `html`: they escape every value, and are not read again during a run.
    """
    environment = _Environment(
        loader=_Loader(overrides, skipped),
        autoescape=html,
        auto_reload=overrides is not None and not html,
        undefined=_Missing,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        extensions=["jinja2.ext.do", "jinja2.ext.loopcontrols"],
    )
    environment.filters.update(filters.FILTERS)
    environment.globals["ui"] = ui
    # Jinja notices a changed template, but not a change in the settings and filters it compiled in.
    code = fingerprint([Path(__file__), Path(filters.__file__)])[:12]
    pattern = f"sparf-gm-{jinja2.__version__}-{code}-{'html' if html else 'letters'}-%s.cache"
    with suppress(OSError, RuntimeError):
        environment.bytecode_cache = _BytecodeCache(pattern=pattern)
    return environment


@lru_cache(maxsize=32)
def letter_environment(
    overrides: Path | None, skipped: frozenset[Path] = frozenset()
) -> jinja2.Environment:
    """The one that letters share. They are made of blocks, which are escaped when laid out."""
    return new_environment(overrides, skipped, html=False)
