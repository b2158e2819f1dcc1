"""All the seasons together: club histories and honours."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

from gm.league.competition.finals import GRAND_FINAL
from gm.league.competition.ladder import Standing
from gm.league.stats import ArchiveHints
from gm.league.views import Cell, Placing, PlayerCard, PublicView
from gm.reports.archive.stats.careers import CareerBook, CareerTotals
from gm.reports.archive.stats.score import Score
from gm.reports.archive.stats.season import LAST_SEEN, BoxHeader, Season, SeasonDetails

RECORD_PLACES = 5


class Honour(NamedTuple):
    season: int
    title: str
    placing: Placing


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
            whole = headers.setdefault(title, header)
            if whole != header:
                columns = list(dict.fromkeys(whole.columns + header.columns))
                headers[title] = BoxHeader(columns, whole.legend | header.legend)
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
        self,
        seasons: list[Season],
        book: CareerBook,
        latest: PublicView,
        details: SeasonDetails,
        hints: ArchiveHints,
    ) -> None:
        """`details` are the latest season's."""
        self.hints = hints
        self.seasons = seasons
        self.careers, self._appearances = book.careers, book.appearances
        self.latest = latest
        self.cards = {card.id: details.cards[card.id] for card in latest.players}
        self.members = {club.code: club.name for club in latest.coming.clubs}
        self.names = {code: name for s in seasons for code, name in s.names.items()} | self.members
        """Every club that there has been, by its latest name, in the order of joining."""
        self.scores = [score for season in seasons for score in season.scores]
        self.sheets = headers_of(seasons)
        self.finishes = [finishes(season) for season in seasons]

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
        return {
            club: Counter(self._appearances.get(club)).most_common(2 * RECORD_PLACES)
            for club in self.names
        }

    @cached_property
    def club_scores(self) -> dict[str, list[Score]]:
        scores: dict[str, list[Score]] = {code: [] for code in self.names}
        for score in self.scores:
            scores[score.fixture.home].append(score)
            scores[score.fixture.away].append(score)
        return scores

    @cached_property
    def meetings(self) -> dict[str, dict[str, list[Score]]]:
        """Each club's matches against each rival, oldest first."""
        meetings: dict[str, dict[str, list[Score]]] = {c: defaultdict(list) for c in self.names}
        for score in self.scores:
            home, away = score.clubs
            meetings[home][away].append(score)
            meetings[away][home].append(score)
        return meetings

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

    def head_to_head(self, club: str) -> dict[str, WinLossRecord]:
        meetings = self.meetings[club]
        rivals = sorted(meetings, key=self.names.__getitem__)
        return {rival: _win_loss(club, meetings[rival]) for rival in rivals}


def _win_loss(club: str, scores: list[Score]) -> WinLossRecord:
    winners = [score.winner for score in scores]
    won, drawn = winners.count(club), winners.count(None)
    return WinLossRecord(won, len(scores) - won - drawn, drawn)
