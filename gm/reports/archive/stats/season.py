"""A season summed up from its weeks."""

from collections.abc import Iterable, Iterator
from operator import add

from msgspec import Struct
from msgspec.structs import replace

from gm.league.bulletin import Bulletin
from gm.league.competition.finals import GRAND_FINAL
from gm.league.competition.fixtures import Fixture
from gm.league.stats import ArchiveHints, Totals
from gm.league.views import Board, Box, Cell, MatchView, PlayerCard, PublicView, Standings

LAST_SEEN = "Last seen"
MOST_HOLDERS = 5
"""How many of those who share a record are named."""


class Score(Struct, frozen=True, array_like=True, gc=False):
    """One match's result."""

    season: int
    week: int
    label: str
    fixture: Fixture
    game: int
    home_score: int
    away_score: int
    home_text: str
    away_text: str
    winner: str | None

    @classmethod
    def of(cls, match: MatchView, standings: Standings) -> "Score":
        home, away = match.home, match.away
        when = (standings.season, standings.week, standings.label)
        texts = (home.score_text, away.score_text)
        return cls(*when, match.fixture, match.game, home.score, away.score, *texts, match.winner)

    @property
    def clubs(self) -> tuple[str, str]:
        return self.fixture.home, self.fixture.away

    @property
    def in_order(self) -> tuple[str, str]:
        """The winner first, or else the home side."""
        first = self.winner or self.fixture.home
        return first, self.fixture.opponent(first)

    @property
    def verb(self) -> str:
        return "beat" if self.winner else "drew with"

    @property
    def occasion(self) -> str:
        return (self.fixture.final or self.label) + (f", game {self.game}" if self.game else "")

    @property
    def margin(self) -> int:
        return abs(self.home_score - self.away_score)

    def points(self, club: str) -> int:
        return self.home_score if club == self.fixture.home else self.away_score

    def text(self, club: str) -> str:
        return self.home_text if club == self.fixture.home else self.away_text

    def outcome(self, club: str) -> str:
        return "D" if self.winner is None else "W" if self.winner == club else "L"


class Week(Struct):
    number: int
    digest: str
    label: str
    bulletin: Bulletin
    places: dict[str, int]
    """Each club's place on its ladder, after a home-and-away round."""
    leaders: list[Board] = []
    """Counted here, once the finals have begun, if the game's own leave the finals out."""


class BoxHeader(Struct):
    """The columns that a season's boxes of one title have had. Counts are kept in this order."""

    columns: list[str] = []
    legend: dict[str, str] = {}

    def recast(self, values: list[int], header: "BoxHeader") -> list[int]:
        """Counts that are in another header's order, in this one's."""
        if header.columns == self.columns:
            return self.padded(values)
        return self.pick(dict(zip(header.columns, values, strict=False)))

    def column(self, name: str, rows: Iterable[list[int]]) -> list[int]:
        place = [*self.columns, name].index(name)
        return [values[place] if place < len(values) else 0 for values in rows]

    def pick(self, counts: dict[str, int]) -> list[int]:
        return [counts.get(column, 0) for column in self.columns]

    def meaning(self, column: str) -> str:
        words = self.legend.get(column, column)
        return words[:1].upper() + words[1:]

    def padded(self, values: list[int]) -> list[int]:
        """With noughts for any columns that came after it was counted."""
        return values + [0] * (len(self.columns) - len(values))


class ClubTotals(Struct, array_like=True, gc=False):
    """A player's totals for one club, in one box."""

    club: str
    box: str
    matches: int
    values: list[int]


class MatchLine(Struct, array_like=True, gc=False):
    """A player's line in one match, which is an index into the season's scores."""

    match: int
    club: str
    box: str
    role: str
    values: list[int]


class MatchBest(Struct, array_like=True, gc=False):
    value: int
    times: int
    holders: list[tuple[int, int]]
    """The first few to reach it, each as a player and a match."""


class Player(Struct, array_like=True, gc=False):
    name: str
    since: int
    """The first week of the season that named him."""
    changed: int
    """The latest that told anything new of him."""
    club: str | None = None
    appearances: dict[str, int] = {}
    """Matches, by club."""
    spells: list[ClubTotals] = []
    news: list[tuple[int, str]] = []


class Sighting(Struct, array_like=True, gc=False):
    """The scouted facts of a player's card, as the last week that gave them had them."""

    when: str
    facts: dict[str, Cell]


class SeasonDetails(Struct):
    """The bulk of a season, which only its own pages and its players' need."""

    cards: dict[int, PlayerCard] = {}
    lines: dict[int, list[MatchLine]] = {}
    sightings: dict[int, Sighting] = {}
    """Those of the season before are carried over."""


class Season(Struct):
    """A season's results and totals so far."""

    version: str
    standings: Standings
    weeks: list[Week] = []
    scores: list[Score] = []
    sheets: dict[str, BoxHeader] = {}
    players: dict[int, Player] = {}
    feats: dict[str, dict[str, MatchBest]] = {}
    """The best in one match, by box and column."""
    leaders: list[Board] = []
    honours: list[Board] = []
    records: list[Board] = []
    records_after: str = ""
    """The week that gave them: a game need not give them every week."""
    moves: dict[str, int] = {}
    """Once the season is over, the new division of each club that changes."""

    @property
    def number(self) -> int:
        return self.standings.season

    @property
    def names(self) -> dict[str, str]:
        return {club.code: club.name for club in self.standings.clubs}

    def named_by(self, week: int) -> set[int]:
        return {number for number, player in self.players.items() if player.since <= week}

    def spells(self, box: str, club: str | None = None) -> list[tuple[int, str, ClubTotals]]:
        """With each player's number and name. Those who played most come first."""
        found = [
            (number, player.name, at_club)
            for number, player in self.players.items()
            for at_club in player.spells
            if at_club.box == box and club in (None, at_club.club)
        ]
        return sorted(found, key=lambda row: (-row[2].matches, row[0]))

    def totals(self, box: str) -> dict[int, list[int]]:
        """By player, over all his clubs."""
        totals: dict[int, list[int]] = {}
        for number, player in self.players.items():
            for at_club in player.spells:
                if at_club.box == box:
                    values, before = self.sheets[box].padded(at_club.values), totals.get(number)
                    totals[number] = list(map(add, before, values)) if before else values
        return totals

    def grand_final(self, division: int) -> list[Score]:
        wanted = (GRAND_FINAL, division)
        return [s for s in self.scores if (s.fixture.final, s.fixture.division) == wanted]

    def add(
        self,
        digest: str,
        public: PublicView,
        bulletin: Bulletin,
        details: SeasonDetails,
        hints: ArchiveHints,
    ) -> None:
        standings = self.standings = public.standings
        places = {
            row.club: place
            for ladder in standings.shown_ladders
            for place, row in enumerate(ladder.rows, 1)
            if standings.phase == "regular" and standings.week
        }
        self.weeks.append(Week(standings.week, digest, standings.label, bulletin, places))
        for match in public.matches:
            self._add_match(match, details)
        if hints.leaders and self.sheets and standings.phase == "finals":
            self.weeks[-1].leaders = hints.leaders(self._box_totals())
        self.moves = division_moves(public)
        for card in self._with_last_known(public.players, details, hints.scouted):
            if details.cards.get(card.id) != card:
                details.cards[card.id] = card
                player = self._player(card.id, card.name)
                player.club = card.club or player.club
        for board in public.leaders + public.honours:
            for placing in board.placings:
                if placing.player is not None and placing.player not in self.players:
                    self._player(placing.player, placing.name).club = placing.club
        for item in public.news:
            if item.player in self.players:
                player = self._player(item.player, self.players[item.player].name)
                player.news.append((standings.week, item.text))
        self.leaders = self.weeks[-1].leaders or public.leaders or self.leaders
        self.honours = public.honours or self.honours
        if public.records:
            self.records, self.records_after = public.records, standings.label

    def _box_totals(self) -> dict[str, dict[int, Totals]]:
        boxes: dict[str, dict[int, Totals]] = {}
        for box, header in self.sheets.items():
            boxes[box] = {}
            for number, values in self.totals(box).items():
                player = self.players[number]
                boxes[box][number] = Totals(
                    player.name,
                    player.club or "",
                    games=sum(at_club.matches for at_club in player.spells if at_club.box == box),
                    counts=dict(zip(header.columns, values, strict=True)),
                )
        return boxes

    def _with_last_known(
        self, cards: list[PlayerCard], details: SeasonDetails, scouted: tuple[str, ...]
    ) -> Iterator[PlayerCard]:
        """The week's cards, with the dated last known facts of anyone who was not seen."""
        now = f"{self.standings.label}, season {self.number}"
        earlier, details.sightings = details.sightings, {}
        for card in cards:
            if seen := {fact: card.facts[fact] for fact in scouted if fact in card.facts}:
                details.sightings[card.id] = Sighting(now, seen)
            elif last := earlier.get(card.id):
                details.sightings[card.id] = last
                card = replace(card, facts=card.facts | last.facts | {LAST_SEEN: last.when})
            elif scouted:
                card = replace(card, facts=card.facts | {LAST_SEEN: "Not yet"})
            yield card

    def _player(self, number: int, name: str) -> Player:
        if number not in self.players:
            self.players[number] = Player(name, self.standings.week, 0)
        player = self.players[number]
        player.name, player.changed = name, self.standings.week
        return player

    def _add_match(self, match: MatchView, details: SeasonDetails) -> None:
        index = len(self.scores)
        self.scores.append(Score.of(match, self.standings))
        for side in (match.home, match.away):
            for box in side.boxes:
                title = box.title or "Players"
                for number, name, role, values in self._lines(title, box):
                    player = self._player(number, name)
                    lines = details.lines.setdefault(number, [])
                    player.club = side.club
                    if not lines or lines[-1].match != index:
                        player.appearances[side.club] = player.appearances.get(side.club, 0) + 1
                    lines.append(MatchLine(index, side.club, title, role, values))
                    _add_to_club_totals(player, lines[-1])
                    self._note_match_bests(number, lines[-1])

    def _lines(self, title: str, box: Box) -> Iterator[tuple[int, str, str, list[int]]]:
        header = self.sheets.setdefault(title, BoxHeader())
        header.columns += [column for column in box.columns if column not in header.columns]
        header.legend |= box.legend
        for line in box.lines:
            given = dict(zip(box.columns, line.values, strict=True))
            yield line.player, line.name, line.role, header.pick(given)

    def _note_match_bests(self, player: int, line: MatchLine) -> None:
        bests = self.feats.setdefault(line.box, {})
        for column, value in zip(self.sheets[line.box].columns, line.values, strict=True):
            best = bests.get(column)
            if value > (best.value if best else 0):
                bests[column] = MatchBest(value, 1, [(player, line.match)])
            elif best and value == best.value:
                best.times += 1
                if len(best.holders) < MOST_HOLDERS:
                    best.holders.append((player, line.match))


def division_moves(public: PublicView) -> dict[str, int]:
    """The new division of each club that this week's end of the season moved."""
    was = {club.code: club.division for club in public.standings.clubs}
    return {
        club.code: club.division
        for club in public.coming.clubs
        if was.get(club.code, club.division) != club.division
    }


def _add_to_club_totals(player: Player, line: MatchLine) -> None:
    for at_club in player.spells:
        if (at_club.club, at_club.box) == (line.club, line.box):
            before = at_club.values + [0] * (len(line.values) - len(at_club.values))
            at_club.values = [was + more for was, more in zip(before, line.values, strict=True)]
            at_club.matches += 1
            return
    player.spells.append(ClubTotals(line.club, line.box, 1, line.values))
