"""The rows of the longest tables and lists. A week has too many of them for a template's loop."""

from collections.abc import Mapping
from functools import lru_cache
from html import escape

import msgspec
from markupsafe import Markup

from gm.league.views import PlayerCard
from gm.reports.archive.links import Links, match_path, player_path
from gm.reports.archive.stats.careers import Career
from gm.reports.archive.stats.score import Score
from gm.reports.archive.stats.season import MatchLine, Season

CareerRow = tuple[int, str, int, list[int]]
"""A season, a club, the matches that he played for it, and his counts."""


def _counts(values: list[int]) -> str:
    """A cell for each. JSON is much the quickest way to make text of many numbers."""
    numbers = msgspec.json.encode(values).decode()[1:-1]
    return f"<td>{numbers.replace(',', '</td><td>')}</td>" if values else ""


def _joined(rows: list[str]) -> Markup:
    return Markup("\n".join(rows))


def of_matches(season: Season, box: str, lines: list[MatchLine]) -> Markup:
    """A player's matches in one season."""
    scores, header = season.scores, season.sheets[box]
    return _joined(
        [
            f"<tr>{_match_cells(scores[line.match], line.club)}{_role_cell(line.role)}"
            f"{_counts(header.padded(line.values))}</tr>"
            for line in lines
        ]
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
    return _joined(
        [
            f'<tr><th scope="row"><a href="{link.club_page(club, year)}#results">Season {year}</a>'
            f"</th>{_club_cell(link, club)}{_counts([matches, *values])}</tr>"
            for year, club, matches, values in spells
        ]
    )


def _club_cell(link: Links, club: str) -> str:
    return f'<td class="text">{link.club(club, short=True)}</td>'


def of_totals(link: Links, season: Season, box: str, club: str | None) -> Markup:
    """A season's totals for the players of one club; or for everyone, each with his club."""
    header = season.sheets[box]
    return _joined(
        [
            f'<tr><th scope="row">{link.player(number, name)}</th>'
            f"{'' if club else _club_cell(link, spell.club)}"
            f"{_counts([spell.matches, *header.padded(spell.values)])}</tr>"
            for number, name, spell in season.spells(box, club)
        ]
    )


def of_directory(link: Links, careers: list[Career], cards: Mapping[int, PlayerCard]) -> Markup:
    """Players, each with his club, or with his seasons if he has left the league."""
    items = []
    for career in careers:
        card = cards.get(career.id)
        note = escape(card.club or "no club") if card else career.span
        page, name = link.root + player_path(career.id), escape(career.name)
        items.append(f'<li><a href="{page}">{name}</a> <small class="soft">{note}</small></li>')
    return _joined(items)
