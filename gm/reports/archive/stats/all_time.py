"""All the seasons together: careers and club histories."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from operator import add
from typing import NamedTuple

from gm.league.competition.finals import GRAND_FINAL
from gm.league.competition.ladder import Standing
from gm.league.stats import ArchiveHints
from gm.league.views import Cell, Placing, PlayerCard, PublicView
from gm.reports.archive.stats.season import (
    LAST_SEEN,
    BoxHeader,
    ClubTotals,
    Score,
    Season,
    SeasonDetails,
)

RECORD_PLACES = 5


class CareerTotals:
    """A player's career totals in one box, in the all-time order of columns."""

    def __init__(self, header: BoxHeader) -> None:
        self._header = header
        self.matches = 0
        self.values: list[int] = []

    def add(self, at_club: ClubTotals, header: BoxHeader) -> None:
        self.matches += at_club.matches
        values = self._header.recast(at_club.values, header)
        self.values = list(map(add, self.values, values)) if self.values else values

    @property
    def counts(self) -> dict[str, int]:
        return dict(zip(self._header.columns, self.values, strict=True))


class Honour(NamedTuple):
    season: int
    title: str
    placing: Placing


@dataclass
class Career:
    id: int
    name: str = ""
    club: str | None = None
    """His latest."""
    matches: int = 0
    seasons: list[Season] = field(default_factory=list)
    """Those that named him."""
    totals: dict[str, CareerTotals] = field(default_factory=dict)
    """By box."""

    def spells(self, box: str) -> Iterator[tuple[Season, ClubTotals]]:
        for season in self.seasons:
            for at_club in season.players[self.id].spells:
                if at_club.box == box:
                    yield season, at_club

    @property
    def span(self) -> str:
        first, last = self.seasons[0].number, self.seasons[-1].number
        return f"season {first}" if first == last else f"seasons {first}–{last}"


class Finish(NamedTuple):
    """A club's season."""

    season: Season
    division: int
    place: int
    standing: Standing
    premiers: bool
    finals: str
    """How far it went, in words."""


class WinLossRecord(NamedTuple):
    won: int
    lost: int
    drawn: int


def headers_of(seasons: Iterable[Season]) -> dict[str, BoxHeader]:
    """Every box and column that these seasons have had."""
    headers: dict[str, BoxHeader] = {}
    for season in seasons:
        for title, header in season.sheets.items():
            whole = headers.setdefault(title, BoxHeader())
            whole.columns = list(dict.fromkeys(whole.columns + header.columns))
            whole.legend |= header.legend
    return headers


def finishes(season: Season) -> dict[str, Finish]:
    standings = season.standings
    premiers = {won.club for won in standings.premiers}
    reached: dict[str | None, str] = {}
    for final in standings.finals:
        for club in (final.home, final.away):
            lost_it = final.name == GRAND_FINAL and final.winner not in (None, club)
            reached[club] = "Runners-up" if lost_it else final.name
    reached |= dict.fromkeys(premiers, "Premiers")
    return {
        row.club: Finish(
            season, ladder.division, place, row, row.club in premiers, reached.get(row.club, "")
        )
        for ladder in standings.shown_ladders
        for place, row in enumerate(ladder.rows, 1)
    }


class AllTime:
    """The league's whole history."""

    def __init__(
        self, seasons: list[Season], latest: PublicView, details: SeasonDetails, hints: ArchiveHints
    ) -> None:
        """`details` are the latest season's."""
        self.hints = hints
        self.seasons = seasons
        self.latest = latest
        self.cards = {card.id: details.cards[card.id] for card in latest.players}
        self.members = {club.code: club.name for club in latest.coming.clubs}
        self.names = {code: name for s in seasons for code, name in s.names.items()} | self.members
        """Every club that there has been, by its latest name, in the order of joining."""
        self.scores = [score for season in seasons for score in season.scores]
        self.sheets = headers_of(seasons)
        self.finishes = [finishes(season) for season in seasons]

    @cached_property
    def careers(self) -> dict[int, Career]:
        careers: dict[int, Career] = {}
        for season in self.seasons:
            for number, player in season.players.items():
                career = careers.get(number) or careers.setdefault(number, Career(number))
                career.name, career.club = player.name, player.club or career.club
                career.matches += sum(player.appearances.values())
                career.seasons.append(season)
                for at_club in player.spells:
                    if at_club.box not in career.totals:
                        career.totals[at_club.box] = CareerTotals(self.sheets[at_club.box])
                    career.totals[at_club.box].add(at_club, season.sheets[at_club.box])
        return careers

    def career_totals(self, box: str) -> dict[int, CareerTotals]:
        return {c.id: c.totals[box] for c in self.careers.values() if box in c.totals}

    @cached_property
    def honours(self) -> dict[int, list[Honour]]:
        honours = defaultdict(list)
        for season in self.seasons:
            for board in season.honours:
                for placing in board.placings:
                    if placing.player is not None:
                        honours[placing.player].append(Honour(season.number, board.title, placing))
        return dict(honours)

    @cached_property
    def awards(self) -> dict[str, list[tuple[int, list[Placing]]]]:
        """Each award's winners, latest season first."""
        awards = defaultdict(list)
        for season in reversed(self.seasons):
            for board in season.honours:
                if board.placings:
                    awards[board.title].append((season.number, board.placings))
        return dict(awards)

    @cached_property
    def servants(self) -> dict[str, list[tuple[int, int]]]:
        """For each club, those who played most for it, and how often."""
        matches: dict[str, Counter[int]] = {code: Counter() for code in self.names}
        for season in self.seasons:
            for number, player in season.players.items():
                for club, count in player.appearances.items():
                    matches[club][number] += count
        return {club: counts.most_common(2 * RECORD_PLACES) for club, counts in matches.items()}

    @cached_property
    def club_scores(self) -> dict[str, list[Score]]:
        scores: dict[str, list[Score]] = {code: [] for code in self.names}
        for score in self.scores:
            for club in score.clubs:
                scores[club].append(score)
        return scores

    @cached_property
    def tallies(self) -> dict[str, WinLossRecord]:
        return {club: _win_loss(club, scores) for club, scores in self.club_scores.items()}

    def squad(self, club: str) -> tuple[list[str], list[tuple[PlayerCard, list[Cell]]]]:
        """The facts that any of its cards gives, and each card with its own."""
        cards = [card for card in self.cards.values() if card.club == club]
        seen_first = sorted(cards, key=lambda card: LAST_SEEN in card.facts)
        given = dict.fromkeys(fact for card in seen_first for fact in card.facts)
        facts = [fact for fact in given if fact not in (*self.hints.absences, LAST_SEEN)]
        return facts, [(card, [card.facts.get(fact, "–") for fact in facts]) for card in cards]

    def absence(self, card: PlayerCard) -> str:
        """Why he cannot play, and for how long: "Injured: 2 weeks"."""
        reasons = [fact for fact in self.hints.absences if fact in card.facts]
        return ", ".join(f"{fact}: {card.facts[fact]}" for fact in reasons)

    def history(self, club: str) -> list[Finish]:
        return [season[club] for season in self.finishes if club in season]

    def premierships(self, club: str) -> list[Finish]:
        return [finish for finish in self.history(club) if finish.premiers]

    def meetings(self, club: str) -> dict[str, list[Score]]:
        """Its matches against each rival, oldest first."""
        meetings = defaultdict(list)
        for score in self.club_scores[club]:
            meetings[score.fixture.opponent(club)].append(score)
        return meetings

    def head_to_head(self, club: str) -> dict[str, WinLossRecord]:
        meetings = self.meetings(club)
        rivals = sorted(meetings, key=self.names.__getitem__)
        return {rival: _win_loss(club, meetings[rival]) for rival in rivals}


def _win_loss(club: str, scores: list[Score]) -> WinLossRecord:
    outcomes = Counter(score.outcome(club) for score in scores)
    return WinLossRecord(outcomes["W"], outcomes["L"], outcomes["D"])
