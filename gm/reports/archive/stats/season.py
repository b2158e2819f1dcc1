"""A season summed up from its weeks."""

from collections.abc import Iterable, Iterator
from itertools import compress, islice
from operator import add

from msgspec import Struct
from msgspec.structs import replace

from gm.league.bulletin import Bulletin
from gm.league.competition.finals import GRAND_FINAL
from gm.league.stats import ArchiveHints, Totals
from gm.league.views import Board, Box, Cell, MatchView, Placing, PlayerCard, PublicView, Standings
from gm.reports.archive.stats.score import Score

LAST_SEEN = "Last seen"
MOST_HOLDERS = 5
"""How many of those who share a record are named."""


class Week(Struct):
    number: int
    digest: str
    label: str
    bulletin: Bulletin
    places: dict[str, int]
    """Each club's place on its ladder, after a home-and-away round."""
    leaders: list[Board] = []
    """Counted here, once the finals have begun, if the game's own leave the finals out."""


class Best(Struct, array_like=True, gc=False):
    """The most that any player has in one column."""

    value: int
    times: int
    holders: list[tuple[int, int | None]]
    """The first few to reach it, each as a player and, if it is one match's, that match."""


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

    def bests(self, totals: dict[int, list[int]]) -> dict[str, Best]:
        """The best in each column of these totals, which are by player."""
        players, bests = list(totals), {}
        for column, values in zip(self.columns, zip(*totals.values(), strict=True), strict=False):
            value = max(values)
            level = compress(players, map(value.__eq__, values))
            times = values.count(value)
            first = islice(level, min(times, MOST_HOLDERS))
            bests[column] = Best(value, times, [(player, None) for player in first])
        return bests

    def pick(self, counts: dict[str, int]) -> list[int]:
        return [counts.get(column, 0) for column in self.columns]

    def meaning(self, column: str) -> str:
        words = self.legend.get(column, column)
        return words[:1].upper() + words[1:]

    def padded(self, values: list[int]) -> list[int]:
        """With noughts for any columns that came after it was counted."""
        lacking = len(self.columns) - len(values)
        return values + [0] * lacking if lacking else values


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


class Feat(Struct, array_like=True, gc=False):
    """A figure for one of the records that a game's hints name."""

    placing: Placing
    match: int | None = None
    """An index into the season's scores, or None for the figure of a whole season."""

    @property
    def figure(self) -> float:
        return float(self.placing.value)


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
    number: int
    standings: Standings
    names: dict[str, str] = {}
    """Its clubs', by code."""
    weeks: list[Week] = []
    scores: list[Score] = []
    sheets: dict[str, BoxHeader] = {}
    players: dict[int, Player] = {}
    feats: dict[str, dict[str, Best]] = {}
    """The best in one match, by box and column."""
    best_totals: dict[str, dict[str, Best]] = {}
    """The best over the whole season, likewise."""
    hinted_feats: dict[str, list[Feat]] = {}
    """The best and its equals, by the title of their record."""
    leaders: list[Board] = []
    honours: list[Board] = []
    records: list[Board] = []
    records_after: str = ""
    """The week that gave them: a game need not give them every week."""
    moves: dict[str, int] = {}
    """Once the season is over, the new division of each club that changes."""

    def named_by(self, week: int) -> set[int]:
        return {number for number, player in self.players.items() if player.since <= week}

    def spells(self, box: str, club: str | None = None) -> list[tuple[int, str, ClubTotals]]:
        """With each player's number and name. Those who played most come first."""
        found = [
            (number, player.name, at_club)
            for number, player in self.players.items()
            for at_club in player.spells
            if at_club.box == box and (club is None or club == at_club.club)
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

    def score(self, match: int | None) -> Score | None:
        return None if match is None else self.scores[match]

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
        self.names = {club.code: club.name for club in standings.clubs}
        places = {
            row.club: place
            for ladder in standings.shown_ladders
            for place, row in enumerate(ladder.rows, 1)
            if standings.phase == "regular" and standings.week
        }
        self.weeks.append(Week(standings.week, digest, standings.label, bulletin, places))
        for match in public.matches:
            self._add_match(match, details)
        self.best_totals = {box: head.bests(self.totals(box)) for box, head in self.sheets.items()}
        for title, feat in _hinted_feats(public, hints, len(self.scores) - len(public.matches)):
            self._note_feat(title, feat)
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

    def _note_feat(self, title: str, feat: Feat) -> None:
        best = self.hinted_feats.get(title)
        if not best or feat.figure > best[0].figure:
            self.hinted_feats[title] = [feat]
        elif feat.figure == best[0].figure:
            best.append(feat)

    def _note_match_bests(self, player: int, line: MatchLine) -> None:
        bests = self.feats.setdefault(line.box, {})
        for column, value in zip(self.sheets[line.box].columns, line.values, strict=True):
            best = bests.get(column)
            if value > (best.value if best else 0):
                bests[column] = Best(value, 1, [(player, line.match)])
            elif best and value == best.value:
                best.times += 1
                if len(best.holders) < MOST_HOLDERS:
                    best.holders.append((player, line.match))


def _hinted_feats(
    public: PublicView, hints: ArchiveHints, first_match: int
) -> Iterator[tuple[str, Feat]]:
    if hints.match_feats:
        for index, match in enumerate(public.matches, first_match):
            for title, placing in hints.match_feats(match):
                yield title, Feat(placing, index)
    if public.standings.season_over:
        for board in public.leaders:
            if board.title in hints.season_feats:
                for placing in board.placings:
                    yield hints.season_feats[board.title], Feat(placing)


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
