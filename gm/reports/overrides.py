"""Rendering templates so that a broken override gives way to the shipped one, and is reported."""

import re
import threading
import traceback
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

import jinja2
from jinja2.meta import find_referenced_templates

from gm.errors import Refusal
from gm.reports.environment import letter_environment

Environments = Callable[[frozenset[Path]], jinja2.Environment]
"""Gives the environment in which these overrides are skipped."""

_LACKS_A_MACRO = re.compile(r"the template '([^']+)'")


class Templates:
    """The shipped templates, under a home's overrides. Safe to share between threads."""

    def __init__(self, overrides: Path | None, environments: Environments | None = None) -> None:
        self._overrides = overrides.absolute() if overrides else None
        self._environments = environments or self._letter_environment
        self._problems: dict[str, None] = {}
        self._lock = threading.Lock()

    def _letter_environment(self, skipped: frozenset[Path]) -> jinja2.Environment:
        """With no folder of overrides, no template needs to be looked for there at each use."""
        return letter_environment(self._overrides if self._has_overrides() else None, skipped)

    def _has_overrides(self) -> bool:
        return self._overrides is not None and self._overrides.is_dir()

    def render(
        self,
        name: str,
        context: Mapping[str, Any],
        *,
        optional: bool = False,
        validate: Callable[[str], None] | None = None,
    ) -> str:
        """Render a template, skipping any override that fails or whose output `validate` refuses.

        An `optional` template that does not exist gives nothing.
        """
        skipped: dict[Path, str] = {}
        while True:
            environment = self._environments(frozenset(skipped))
            try:
                output = _render(environment, name, context, optional)
                if validate and self._has_overrides():
                    validate(output)
            except Exception as error:
                at_fault = self._blame(error, environment, name)
                if at_fault.keys() <= skipped.keys():
                    raise
                skipped |= at_fault
            else:
                self.add_problems(skipped.values())
                return output

    def _blame(
        self, error: Exception, environment: jinja2.Environment, name: str
    ) -> dict[Path, str]:
        """The overrides to skip after an error, with what to tell the game master."""
        for path, line in _places_of(error, environment):
            if self._is_override(path):
                return {path: _describe(error, f"{path}, line {line}" if line else str(path))}
        # The error points at no override, as when the form is left out, so all in use are skipped.
        in_use = list(filter(self._is_override, _files_used(environment, name)))
        return dict.fromkeys(in_use, _describe(error, " or ".join(map(str, in_use))))

    def _is_override(self, path: Path) -> bool:
        return self._overrides is not None and path.is_relative_to(self._overrides)

    def add_problems(self, problems: Iterable[str]) -> None:
        with self._lock:
            self._problems |= dict.fromkeys(problems)

    def take_problems(self) -> list[str]:
        """What was wrong with the overrides that were skipped since the last call."""
        with self._lock:
            problems, self._problems = list(self._problems), {}
        return problems

    def compile_errors(self, patterns: Iterable[str] = ("**/*",)) -> dict[Path, str]:
        """Compile the overrides that match these patterns, and describe each that fails."""
        if self._overrides is None:
            return {}
        errors = {}
        for path in sorted(file for pattern in patterns for file in self._overrides.glob(pattern)):
            if path.suffix == ".j2":
                name = path.relative_to(self._overrides).as_posix()
                try:
                    letter_environment(self._overrides).get_template(name)
                except jinja2.TemplateError as error:
                    errors[path] = _describe(error, f"{path}, line {getattr(error, 'lineno', 1)}")
        return errors


def _render(
    environment: jinja2.Environment, name: str, context: Mapping[str, Any], optional: bool
) -> str:
    try:
        template = environment.get_template(name)
    except jinja2.TemplateNotFound:
        if optional:
            return ""
        raise Refusal(f"The template {name} is missing. Install sparf-gm again.") from None
    return template.render(context)


def _places_of(error: Exception, environment: jinja2.Environment) -> list[tuple[Path, int | None]]:
    """The files and lines that an error points at, the likeliest cause first."""
    frames = reversed(traceback.extract_tb(error.__traceback__))
    places = [(Path(frame.filename), frame.lineno) for frame in frames]
    if isinstance(error, jinja2.TemplateSyntaxError):
        places.insert(0, (Path(str(error.filename)), error.lineno))
    elif isinstance(error, jinja2.UndefinedError) and (named := _LACKS_A_MACRO.match(str(error))):
        places.insert(0, (Path(str(environment.get_template(named[1]).filename)), None))
    return places


def _files_used(environment: jinja2.Environment, name: str) -> list[Path]:
    """The files of a template and of all that it imports, includes or extends by a fixed name."""
    assert environment.loader is not None
    names, files = [name], []
    for each in names:  # The list grows as it is read.
        with suppress(jinja2.TemplateError):
            source, filename, _ = environment.loader.get_source(environment, each)
            files.append(Path(str(filename)))
            for used in find_referenced_templates(environment.parse(source)):
                if used and used not in names:
                    names.append(used)
    return files


def _describe(error: Exception, place: str) -> str:
    cause = error.message if isinstance(error, jinja2.TemplateSyntaxError) else str(error)
    if isinstance(error, jinja2.TemplateNotFound):
        cause = f"there is no template {error.name}"
    cause = " ".join((cause or type(error).__name__).split()).rstrip(".")
    return f"{place}: {cause}. Correct or remove this override; until then it is passed over."
