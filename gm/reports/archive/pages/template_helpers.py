"""The functions that the archive's templates may call."""

import html
import re
from collections.abc import Callable, Hashable, Iterable
from urllib.parse import quote

from markupsafe import Markup

from gm.league.stats import TeamLine
from gm.league.views import Board, Box, Cell
from gm.reports.archive.stats.score import Score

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
    return Markup("".join([f"<td>{count / matches:.1f}</td>" for count in counts]))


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


HELPERS = {
    "averages": averages,
    "by_fixture": by_fixture,
    "cells": cells,
    "column_sums": column_sums,
    "figure_and_note": figure_and_note,
    "places": places,
    "ready_mail": ready_mail,
}
