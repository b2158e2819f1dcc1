"""A SPARF league between two weeks. It holds running totals, and never past seasons."""

from collections.abc import Collection
from typing import Any

from msgspec import Struct, field, structs

from gm.games.sparf.engine.record import Tag
from gm.games.sparf.options import SparfOptions
from gm.games.sparf.orders.plan import PlanLine
from gm.games.sparf.players.player import Player, Skills, Talent
from gm.games.sparf.views.details import Payment, Scouted
from gm.league import Offer, TradingState

EVEN: Skills = (0, 0, 0, 0)
WAIT_TO_RETURN = 4
"""Cut or traded in week 2, he may come back in week 6's dealings."""
_DEPARTURES_REMEMBERED = 20


class Drill(Struct, frozen=True, array_like=True):
    """How hard a group works, and how its points are shared among the skills."""

    effort: int | None
    """None for a cycle: hard weeks while the group is fresh, and rest when it is not."""
    split: Skills = EVEN


class Routine(Struct, omit_defaults=True):
    """The orders that last until they are changed. What is empty is left to the assistant."""

    lineup: dict[str, int] = {}
    reserves: list[int] = []
    groups: dict[int, list[int]] = {}
    """By coach."""
    others: int = 0
    """The coach who takes everyone in no group, or 0."""
    drills: dict[int, Drill] = {}
    plan: list[PlanLine] = []
    rests: dict[int, int] = {}
    """By player: the weeks for which he is rested, the open one included."""
    tags: list[Tag] = []
    """For the open week's match alone."""
    draft: list[int] = []
    """The players wanted in this season's draft, the most wanted first."""

    def a_week_on(self, *, season_over: bool) -> "Routine":
        """These orders, less those that have run their time. The off-season ends every rest."""
        rests = {number: weeks - 1 for number, weeks in self.rests.items() if weeks > 1}
        if season_over:
            return structs.replace(self, rests={}, tags=[], draft=[])
        return structs.replace(self, rests=rests, tags=[])

    def within(self, players: Collection[int], coaches: int, options: SparfOptions) -> "Routine":
        """These orders without the players and coaches that the club no longer has."""
        groups = {
            coach: [number for number in group if number in players]
            for coach, group in self.groups.items()
        }
        plan = self.plan if options.match_plans else []
        return Routine(
            lineup={place: number for place, number in self.lineup.items() if number in players},
            reserves=[n for n in self.reserves if n in players][: options.reserves],
            groups={coach: group for coach, group in groups.items() if group and coach <= coaches},
            others=self.others if self.others <= coaches else 0,
            drills={coach: drill for coach, drill in self.drills.items() if coach <= coaches},
            plan=[line for line in plan if all(number in players for number in line.players)],
            rests={number: weeks for number, weeks in self.rests.items() if number in players},
            draft=self.draft,
        )


class Feat(Struct, frozen=True, array_like=True):
    """An entry in the record book."""

    value: int
    name: str
    club: str
    player: int | None = None
    when: str = ""


class Defeat(Struct, frozen=True, array_like=True):
    """A club's last meeting with another, which it lost."""

    margin: int
    season: int
    round: int
    final: str
    """Its name, as a sentence has it; empty for a home-and-away match."""
    running: int
    """How many meetings in a row it is known to have lost."""


class Team(Struct, kw_only=True):
    code: str
    players: list[Player]
    """Those who are the club's in the open week."""
    arrivals: list[Player] = []
    """Won at last week's auctions. They join when the open week is over."""
    departed: dict[int, str] = {}
    """The latest to leave, so that an old form which lists one loses only him."""
    balance: int = 0
    ledger: list[Payment] = []
    """Entries since the last report."""
    popularity: int = 50
    farm: list[Player] = []
    farm_strength: int = 100
    routine: Routine = field(default_factory=Routine)
    scouted: list[Scouted] = []
    """Its last published lineup."""
    character: int = 0
    """Which of the computer managers runs it when no person does."""
    winning_run: int = 0
    run_began: str = ""
    records: dict[str, Feat] = {}
    losing_run: int | None = None
    """None while it is unknown, in a league that release 1.0 founded."""
    beaten_by: dict[str, Defeat] = {}
    """By club: those that won its last meeting with them."""
    facilities: dict[str, int] = {}
    """The level of each that it has built."""

    def level(self, facility: str) -> int:
        return self.facilities.get(facility, 0)

    @property
    def size(self) -> int:
        """What the roster limits count."""
        return len(self.players) + len(self.arrivals)

    def player(self, number: int) -> Player | None:
        return next((player for player in self.players if player.id == number), None)

    def release(self, player: Player) -> None:
        self.players = [other for other in self.players if other.id != player.id]
        self.departed[player.id] = player.name
        if len(self.departed) > _DEPARTURES_REMEMBERED:
            del self.departed[next(iter(self.departed))]


class Listing(Struct):
    """A player on the market."""

    player: Player
    asking: int
    weeks_left: int
    cut_by: str | None = None
    run_off: list[str] = []
    tied_at: int = 0
    """The bid on which the clubs of a run-off tied."""

    @property
    def floor(self) -> int:
        """The least that buys him."""
        return self.tied_at if self.run_off else self.asking


class Bar(Struct, frozen=True, array_like=True):
    """A player may not return to a club before this week's dealings."""

    player: int
    club: str
    until: int


class Tally(Struct, array_like=True):
    """What a player has done in public: this season, then in his career."""

    name: str
    club: str
    goals: int = 0
    votes: int = 0
    disposals: int = 0
    marks: int = 0
    tackles: int = 0
    influence: dict[str, int] = {}
    """By the position that he started in."""
    career_games: int = 0
    career_goals: int = 0
    career_votes: int = 0


class Drafted(Struct, frozen=True):
    """A pick that has been made."""

    season: int
    pick: int
    club: str
    earned_by: str
    """The club whose place on the ladder gave the pick. It differs if the pick was traded."""
    id: int
    name: str


class SparfState(TradingState, kw_only=True):
    options: SparfOptions
    salt: int
    """Makes this league's names its own."""
    teams: dict[str, Team] = field(default_factory=dict)
    next_player: int = 101
    imported_names: list[str] = field(default_factory=list)
    """Names that people chose, folded, which no generated player may share."""
    market: list[Listing] = field(default_factory=list)
    bars: list[Bar] = field(default_factory=list)
    fund: int = 0
    """The league's own account. With the fans' and the clubs' it always sums to nothing."""
    fans: int = 0
    tallies: dict[int, Tally] = field(default_factory=dict)
    records: dict[str, list[Feat]] = field(default_factory=dict)
    former_clubs: dict[int, str] = field(default_factory=dict)
    """By player: the club that he last left, until he has played against it."""
    talents: dict[int, Talent] = field(default_factory=dict)
    """By player, and public."""
    ceilings: dict[int, int] = field(default_factory=dict)
    """By player, and secret even from his own club."""
    draft_class: list[Player] = field(default_factory=list)
    traded_picks: dict[str, str] = field(default_factory=dict)
    """By the club that earns a pick in this season's draft: the club that now holds it."""
    drafted: list[Drafted] = field(default_factory=list)
    """The latest draft."""

    def coaches(self, club: str) -> int:
        return self.options.coaches_in(self.competition.club(club).division)

    def pick_holder(self, club: str) -> str:
        return self.traded_picks.get(club, club)

    def bar(self, player: int, club: str) -> None:
        self.bars.append(Bar(player, club, self.now + WAIT_TO_RETURN))

    def weeks_barred(self, player: int, club: str) -> int:
        """How many more weeks must pass before the club may deal for him again."""
        waits = (b.until - self.now for b in self.bars if b.player == player and b.club == club)
        return max(0, max(waits, default=0))


class Instructions(Struct):
    """All of a club's orders for the open week."""

    routine: Routine = field(default_factory=Routine)
    insisted: list[int] = []
    """Coaches whose TRAIN line was sent this week, and so is followed however tired the group."""
    bids: dict[int, int] = {}
    farm: list[int] = []
    cuts: list[int] = []
    offers: list[Offer] = []
    builds: list[str] = []
    demolitions: list[str] = []

    def add_deal(self, keyword: str, value: Any) -> None:
        if keyword == "BID":
            self.bids[value[0]] = value[1]
        elif keyword == "FARM":
            self.farm.append(value)
        elif keyword == "BUILD":
            self.builds.append(value)
        elif keyword == "DEMOLISH":
            self.demolitions.append(value)
        elif keyword == "CUT":
            self.cuts.append(value)
        elif keyword == "TRADE":
            self.offers.append(value)
