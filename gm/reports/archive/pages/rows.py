"""The rows of the longest tables and lists. A week has too many of them for a template's loop."""

import html
from collections.abc import Iterable, Mapping
from functools import cache, lru_cache

from markupsafe import Markup, escape

from gm.league.views import PlayerCard
from gm.reports.archive.links import Links, match_path
from gm.reports.archive.stats.all_time import Career
from gm.reports.archive.stats.score import Score
from gm.reports.archive.stats.season import BoxHeader, MatchLine, Season


@cache
def _blank_cells(count: int) -> str:
    return "<td>%d</td>" * count


def _counts(*values: int) -> str:
    return _blank_cells(len(values)) % values


def _joined(rows: Iterable[str]) -> Markup:
    return Markup("\n".join(rows))


def of_matches(season: Season, box: str, lines: list[MatchLine]) -> Markup:
    """A player's matches in one season."""
    scores, padded = season.scores, season.sheets[box].padded
    return _joined(
        f"<tr>{_match_cells(scores[line.match], line.club)}{_role_cell(line.role)}"
        f"{_counts(*padded(line.values))}</tr>"
        for line in lines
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


def of_career(link: Links, career: Career, box: str, header: BoxHeader) -> Markup:
    """A player's totals for each season and club, in the columns of `header`."""
    return _joined(
        f'<tr><th scope="row"><a href="{link.club_page(spell.club, season.number)}#results">'
        f'Season {season.number}</a></th><td class="text">{link.club(spell.club, short=True)}</td>'
        f"{_counts(spell.matches, *header.recast(spell.values, season.sheets[box]))}</tr>"
        for season, spell in career.spells(box)
    )


def of_totals(link: Links, season: Season, box: str, club: str | None) -> Markup:
    """A season's totals for the players of one club; or for everyone, each with his club."""
    padded = season.sheets[box].padded
    return _joined(
        f'<tr><th scope="row">{link.player(number, name)}</th>'
        + ("" if club else f'<td class="text">{link.club(spell.club, short=True)}</td>')
        + f"{_counts(spell.matches, *padded(spell.values))}</tr>"
        for number, name, spell in season.spells(box, club)
    )


def of_directory(link: Links, careers: list[Career], cards: Mapping[int, PlayerCard]) -> Markup:
    """Players, each with his club, or with his seasons if he has left the league."""

    def note(career: Career) -> str:
        card = cards.get(career.id)
        return html.escape(card.club or "no club") if card else career.span

    return _joined(
        f'<li>{link.player(career.id, career.name)} <small class="soft">{note(career)}</small></li>'
        for career in careers
    )
