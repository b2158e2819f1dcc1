"""What a game shows of itself. Reports, the archive and computer managers see nothing else.

Views are stored with each turn, so a field may be added with a default but never removed or
changed. A `detail` is the game's own: typed when made, and plain JSON when read back by the
game's templates.
"""

from typing import Any, NamedTuple

from msgspec import Struct, structs

from gm.league.competition import finals as systems
from gm.league.competition.conferences import conferences_of
from gm.league.competition.finals import Final
from gm.league.competition.fixtures import Fixture, pairings
from gm.league.competition.ladder import Standing
from gm.league.competition.season import Club, Competition, Phase, Premiership, Result

Cell = str | int | float


class Table(Struct):
    title: str
    columns: list[str]
    rows: list[list[Cell]]


class StatLine(Struct, array_like=True):
    player: int
    name: str
    role: str
    """His position in this match."""
    values: list[int]
    """Counts, one for each column of the box, so that seasons and careers are their sums."""


class Box(Struct):
    """A side's box score, or one part of it, such as "Batting"."""

    title: str
    columns: list[str]
    lines: list[StatLine]
    legend: dict[str, str] = {}
    """What each column stands for: {"HO": "hit-outs"}."""
    note: str = ""
    """Whatever part of the score is in no player's line."""


class SideView(Struct):
    club: str
    score: int
    score_text: str
    """As the sport writes it: "14.12 (96)"."""
    periods: list[str]
    """The score by quarter or inning, as the sport writes it."""
    boxes: list[Box] = []


class Moment(Struct, array_like=True):
    """A key event. Every change of score is one, so that they draw the score worm."""

    period: int
    at: float
    """How far through the match, from 0 to 1; past 1 in extra time."""
    club: str
    kind: str
    text: str
    """A line of commentary, or nothing for an event that only moves the worm."""
    home_score: int
    away_score: int


class MatchView(Struct):
    fixture: Fixture
    home: SideView
    away: SideView
    winner: str | None
    period_names: list[str]
    story: list[str] = []
    """Paragraphs, written from the events."""
    moments: list[Moment] = []
    game: int = 0
    """Its number in a series, from 1; 0 when the fixture is one match."""
    detail: Any = None
    leads_with_news: bool = False
    """The story's first paragraph tells more than the result, so no letter leaves it out."""

    @property
    def result(self) -> Result:
        return Result(self.fixture, self.home.score, self.away.score, self.winner)


class PlayerCard(Struct, omit_defaults=True):
    """What anyone may know of a player this week."""

    id: int
    name: str
    club: str | None
    facts: dict[str, Cell] = {}
    tables: list[Table] = []


class Placing(Struct, omit_defaults=True):
    """A line of a leader board, an honour or a record."""

    name: str
    club: str | None
    value: Cell = ""
    player: int | None = None


class Board(Struct):
    title: str
    placings: list[Placing]


class News(Struct, omit_defaults=True):
    section: str
    """The heading that it is printed under: "Injuries", "Signings", "Retirements"."""
    text: str
    club: str | None = None
    player: int | None = None
    for_review: bool = False
    """The game master may have to act on it, so it is in his digest too."""


class Ladder(Struct):
    division: int
    rows: list[Standing]


class ShownLadder(NamedTuple):
    """A ladder as readers see it: a conference's, a division's, or the league's only one."""

    title: str
    """Empty for a league's only ladder."""
    division: int
    conference: str
    rows: list[Standing]
    finals_places: int
    """How many of its clubs are sure of the finals, wild cards aside."""


class Standings(Struct):
    """The competition as a week left it."""

    season: int
    week: int
    """The week just played; 0 in a new league."""
    phase: Phase
    label: str
    season_over: bool
    clubs: list[Club]
    ladders: list[Ladder]
    finals: list[Final]
    finals_places: int
    win_points: int
    remaining: list[tuple[str, str]]
    """The home-and-away fixtures still to play, as (home, away)."""
    premiers: list[Premiership]
    """This season's, once it is over, from the highest division down."""

    @property
    def conferences(self) -> dict[str, str]:
        """Each club's conference, by its code; empty if none are in play."""
        if not conferences_of(self.clubs):
            return {}
        return {club.code: club.conference for club in self.clubs}

    @property
    def shown_ladders(self) -> list[ShownLadder]:
        """A ladder for each conference if there are any, and else one for each division."""
        if names := conferences_of(self.clubs):
            of, rows = self.conferences, self.ladders[0].rows
            each = self.finals_places // len(names)
            return [
                ShownLadder(name, 1, name, [row for row in rows if of[row.club] == name], each)
                for name in names
            ]
        return [
            ShownLadder(
                f"Division {ladder.division}" if len(self.ladders) > 1 else "",
                ladder.division,
                "",
                ladder.rows,
                self.finals_places,
            )
            for ladder in self.ladders
        ]

    @property
    def wild_cards(self) -> int:
        """The places in the finals that conferences cannot share equally."""
        return self.finals_places % max(len(conferences_of(self.clubs)), 1)

    @property
    def finalists(self) -> str:
        """Who plays finals, to open a sentence: "The top 8 of each conference"."""
        each = self.shown_ladders[0].finals_places
        if not (each and self.conferences):
            return f"The top {self.finals_places}"
        top = f"The top {each} of each conference" if each > 1 else "The conference winners"
        return f"{top} and the next best {self.wild_cards}" if self.wild_cards else top

    def ladder_of(self, club: str) -> ShownLadder:
        return next(
            ladder for ladder in self.shown_ladders if any(row.club == club for row in ladder.rows)
        )


class Coming(Struct):
    """The week that is now open, which may be in the next season."""

    season: int
    week: int
    phase: Phase
    label: str
    last_week: int
    clubs: list[Club]
    fixtures: list[Fixture]


class PublicView(Struct):
    standings: Standings
    coming: Coming
    matches: list[MatchView] = []
    players: list[PlayerCard] = []
    """Everyone at a club or on the market."""
    leaders: list[Board] = []
    news: list[News] = []
    honours: list[Board] = []
    """Given in a season's last week."""
    records: list[Board] = []
    """All-time career and club records; given at least in a season's last week."""
    detail: Any = None


class Fate(Struct):
    """What became of an order."""

    order: str
    outcome: str
    done: bool = True


class ClubView(Struct):
    """What one club alone may know."""

    club: str
    attention: list[str] = []
    """What the manager should see to before the next deadline, most urgent first."""
    fates: list[Fate] = []
    detail: Any = None


class Views(Struct):
    public: PublicView
    clubs: dict[str, ClubView]


class Preview(Struct):
    """The coming match, played many times with the orders in force."""

    fixture: Fixture
    matches: int
    win_chance: float
    draw_chance: float
    margin: int
    """The median, from this club's side."""
    margin_range: tuple[int, int]
    """Four matches in five ended between these."""
    tables: list[Table] = []
    notes: list[str] = []


def _clubs(competition: Competition) -> list[Club]:
    return [structs.replace(club) for club in competition.clubs]


def standings_of(competition: Competition, *, new_league: bool = False) -> Standings:
    """The standings, once the week's results are recorded and before the next week opens."""
    over = not new_league and competition.week == competition.last_week
    next_round = 1 if new_league else max(competition.round + 1, 1)
    return Standings(
        season=competition.season,
        week=0 if new_league else competition.week,
        phase=competition.phase,
        label="Before the season" if new_league else competition.label,
        season_over=over,
        clubs=_clubs(competition),
        ladders=[Ladder(n, competition.ladder(n)) for n in competition.divisions],
        finals=competition.finals,
        finals_places=systems.places(competition.system),
        win_points=competition.win_points,
        remaining=[
            pair
            for draw, rounds in zip(competition.draws, competition.division_rounds, strict=True)
            for number in range(next_round, rounds + 1)
            for pair in pairings(draw, number)
        ],
        premiers=[won for won in competition.premiers if won.season == competition.season],
    )


def coming_week(competition: Competition) -> Coming:
    """The week that has just been opened."""
    return Coming(
        season=competition.season,
        week=competition.week,
        phase=competition.phase,
        label=competition.label,
        last_week=competition.last_week,
        clubs=_clubs(competition),
        fixtures=competition.fixtures(),
    )


def preview_of(
    fixture: Fixture, margins: list[int], tables: list[Table], notes: list[str]
) -> Preview:
    """Sum up trial matches from their margins, each taken from the asking club's side."""
    margins, count = sorted(margins), len(margins)
    return Preview(
        fixture=fixture,
        matches=count,
        win_chance=sum(margin > 0 for margin in margins) / count,
        draw_chance=margins.count(0) / count,
        margin=margins[count // 2],
        margin_range=(margins[count // 10], margins[-1 - count // 10]),
        tables=tables,
        notes=notes,
    )
