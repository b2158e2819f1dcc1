"""Printing: JSON, and tables that are ruled in a terminal and plain in a pipe."""

import json
import sys
import textwrap
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import datetime
from typing import Any

Row = Mapping[str, Any]


def show_json(value: Any) -> None:
    import msgspec

    print(json.dumps(msgspec.to_builtins(value), indent=2))


def when(moment: datetime | str | None) -> str:
    if isinstance(moment, str):
        moment = datetime.fromisoformat(moment)
    return f"{moment:%a %d %b %Y %H:%M %Z}" if moment else "none"


def cell(value: Any) -> str:
    """As text that cannot steer a terminal."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list | tuple):
        return ", ".join(map(cell, value))
    if isinstance(value, dict):
        return ", ".join(f"{key} {cell(item)}" for key, item in value.items())
    return "".join(c if c.isprintable() else " " for c in ("" if value is None else str(value)))


def show_table(rows: Sequence[Row], columns: Sequence[str] = (), title: str = "") -> None:
    """By default every key of the first row is a column. Figures go to the right."""
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    if not rows:
        return
    terminal = sys.stdout.isatty()
    rule, padding = (box.SIMPLE_HEAD, 0) if terminal else (None, 1)
    table = Table(box=rule, padding=(0, padding), pad_edge=False, show_edge=False)
    columns = columns or list(rows[0])
    for key in columns:
        figure = type(rows[0].get(key)) in (int, float)
        heading = key.replace("_", " ").capitalize()
        words = " ".join([heading, *(cell(row.get(key)) for row in rows)]).split()
        table.add_column(
            heading, justify="right" if figure else "left", min_width=max(map(len, words))
        )
    for row in rows:
        table.add_row(*(Text(cell(row.get(key))) for key in columns))
    console = Console(width=None if terminal else 10_000, force_terminal=terminal)
    with console.capture() as captured:
        console.print(table, crop=False)
    print(f"\n{title}" if title else "")
    print("\n".join(line.rstrip() for line in captured.get().splitlines()))


def show_ladder(ladder: Sequence[Row], names: Mapping[str, str], title: str = "Ladder") -> None:
    divisions = sorted({row["division"] for row in ladder})
    ladders: dict[str, list[Row]] = {}
    for row in ladder:
        part = f"division {row['division']}" if len(divisions) > 1 else row.get("conference")
        heading = f"{title}, {part}" if part else title
        ladders.setdefault(heading, []).append({**row, "name": names[row["club"]]})
    for heading, rows in sorted(ladders.items()):
        columns: tuple[str, ...] = (
            "club",
            "name",
            "played",
            "won",
            "lost",
            "drawn",
            "for",
            "against",
            "points",
        )
        if "percentage" in rows[0]:
            columns += ("percentage",)
        show_table(rows, columns, heading)


def print_settings(league: Row) -> None:
    """A league's holidays, settings and options, and every change that is yet to take effect."""
    from gm.service.admin.show import as_pairs

    settings, coming = dict(league["settings"]), league["next_season"]
    print(f"Holidays: {cell(settings.pop('holidays', [])) or 'none'}.")
    for shown in ("name", "deadline", "timezone"):
        settings.pop(shown, None)
    _print_pairs("Settings", as_pairs(settings))
    _print_pairs("Options", as_pairs(league["options"]))
    options = (coming.get("options") or {}).items()
    changes = as_pairs({key: one for key, one in options if one != league["options"].get(key)})
    changes += [f"{club['name']} ({club['code']}) join" for club in coming.get("joining", [])]
    changes += [f"{code} leave" for code in coming.get("leaving", [])]
    if league["last_season"]:
        print("The league ends after this season.")
    pending = [] if league["clock"] == "ended" else league["pending_changes"]
    for title, lines in (("From next season", changes), ("In the next report", pending)):
        if lines:
            print(f"\n{title}", *(f"  {cell(line)}" for line in lines), sep="\n")


def _print_pairs(title: str, pairs: Sequence[str]) -> None:
    text = f"{title}: {' '.join(pairs)}"
    print(textwrap.fill(text, 100, subsequent_indent="  ", break_on_hyphens=False))


@contextmanager
def progress(doing: str) -> Iterator[Callable[[int, int], None]]:
    """A bar on standard error, when that is a terminal."""
    from rich.console import Console
    from rich.progress import Progress

    console = Console(stderr=True)
    with Progress(
        console=console,
        transient=True,
        disable=not sys.stderr.isatty(),
        redirect_stdout=sys.stdout.isatty(),
    ) as bar:
        task = bar.add_task(doing, total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)
