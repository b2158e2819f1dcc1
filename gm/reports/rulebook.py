"""A game's rulebook, in Markdown, with the figures of one league's own options."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import msgspec

from gm.league.game import AnyGame, Usage
from gm.league.views import Table
from gm.reports.overrides import Templates


def rules_of(
    game: AnyGame, options: Any, overrides: Path | None = None, problems: list[str] | None = None
) -> str:
    """The game's rulebook, with these options."""
    tables = game.rule_tables(options)
    plain = msgspec.to_builtins(options)
    return rulebook(game.name, plain, tables, game.usage, game.credit, overrides, problems)


def rulebook(
    game: str,
    options: dict[str, Any],
    tables: dict[str, Table],
    usage: Sequence[Usage],
    credit: str,
    overrides: Path | None = None,
    problems: list[str] | None = None,
) -> str:
    """Render the rulebook. An override that fails is skipped, and described in `problems`."""
    templates = Templates(overrides)
    context = {"options": options, "tables": tables, "usage": usage, "credit": credit}
    text = templates.render(f"{game}/rules.md.j2", context)
    if problems is not None:
        problems += templates.take_problems()
    return text.strip() + "\n"
