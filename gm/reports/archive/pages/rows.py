"""The rows of the longest tables and lists. A week has too many of them for a template's loop."""

from collections.abc import Mapping
from functools import lru_cache
from html import escape

from markupsafe import Markup

from gm.league.views import PlayerCard
from gm.reports.archive.links import Links, match_path, player_path
from gm.reports.archive.stats.careers import Career
from gm.reports.archive.stats.score import Score
from gm.reports.archive.stats.season import MatchLine, Season

CareerRow = tuple[int, str, int, list[int]]
"""A season, a club, the matches that he played for it, and his counts."""


def _with_counts(starts: list[str], counts: list[list[int]]) -> Markup:
    """Rows that begin with these cells."""
    rows = [
        f"<tr>{start}{'<td>%d</td>' * len(numbers) % tuple(numbers)}</tr>"
        for start, numbers in zip(starts, counts, strict=True)
    ]
    return Markup("\n".join(rows))


def of_matches(season: Season, box: str, lines: list[MatchLine]) -> Markup:
    """A player's matches in one season."""
    scores, header = season.scores, season.sheets[box]
    return _with_counts(
        [_match_cells(scores[line.match], line.club) + _role_cell(line.role) for line in lines],
        [header.padded(line.values) for line in lines],
    )


@lru_cache(maxsize=4096)
def _match_cells(score: Score, club: str) -> str:
    outcome, rival = score.outcome(club), score.fixture.opponent(club)
    return (
        f'<th scope="row"><a href="../{match_path(score)}">{escape(score.occasion)}</a></th>'
        f'<td class="text form"><b class="{outcome}">{outcome}</b> {escape(rival)}</td>'
    )


@lru_cache(maxsize=256)
def _role_cell(role: str) -> str:
    return f'<td class="text soft">{escape(role)}</td>'


def of_career(link: Links, spells: list[CareerRow]) -> Markup:
    return _with_counts(
        [
            f'<th scope="row"><a href="{link.club_page(club, year)}#results">Season {year}</a></th>'
            + _club_cell(link, club)
            for year, club, _, _ in spells
        ],
        [[matches, *values] for _, _, matches, values in spells],
    )


def _club_cell(link: Links, club: str) -> str:
    return f'<td class="text">{link.club(club, short=True)}</td>'


def of_totals(link: Links, season: Season, box: str, club: str | None) -> Markup:
    """A season's totals for the players of one club; or for everyone, each with his club."""
    header, spells = season.sheets[box], season.spells(box, club)
    return _with_counts(
        [
            f'<th scope="row">{link.player(number, name)}</th>'
            + ("" if club else _club_cell(link, spell.club))
            for number, name, spell in spells
        ],
        [[spell.matches, *header.padded(spell.values)] for _, _, spell in spells],
    )


def of_directory(link: Links, careers: list[Career], cards: Mapping[int, PlayerCard]) -> Markup:
    """Players, each with his club, or with his seasons if he has left the league."""
    items = []
    for career in careers:
        card = cards.get(career.id)
        note = escape(card.club or "no club") if card else career.span
        page, name = link.root + player_path(career.id), escape(career.name)
        items.append(f'<li><a href="{page}">{name}</a> <small class="soft">{note}</small></li>')
    return Markup("\n".join(items))
