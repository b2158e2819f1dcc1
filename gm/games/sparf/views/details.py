"""SPARF's own part of each view: what its templates print and its JSON attachments hold.

A list of four figures is always mark, scramble, defense, kick. Money is in whole dollars. No key
is ever left out. Injuries, signings, trades, cuts and retirements are the public view's `news`.
"""

from typing import Literal

from msgspec import Struct

from gm.games.sparf.players.player import Brackets, Player, Skills, estimate
from gm.league import OfferView, Placing, Table


class Scouted(Struct, frozen=True, gc=False):
    """A player as rivals know him: a bracket for each skill."""

    position: str
    """Where he started, "RES" if he came on, or nothing if he is on the market."""
    id: int
    name: str
    age: int
    mark: str
    scramble: str
    defense: str
    kick: str

    @property
    def brackets(self) -> Brackets:
        return (self.mark, self.scramble, self.defense, self.kick)

    def estimated(self) -> Player:
        """Him, rested, with each skill in the middle of its bracket."""
        mark, scramble, defense, kick = map(estimate, self.brackets)
        return Player(self.id, self.name, self.age, 0, mark, scramble, defense, kick)


class MarketEntry(Struct):
    """A line of the market list, open to bids in the coming week."""

    player: Scouted
    asking: int
    weeks_left: int
    """Weeks of bidding before he leaves, the coming one included."""
    cut_by: str | None
    no_playing: int
    """Weeks until he is fit."""
    run_off: list[str]
    """The tied clubs, who alone may bid, from `asking`. Empty in an ordinary auction."""


class Casualty(Struct):
    """A line of the league's injury list."""

    club: str
    id: int
    name: str
    no_training: int
    no_playing: int
    """Weeks that he will miss, the coming one and those without training included."""


class Gate(Struct):
    home: str
    away: str
    takings: int


class TalentView(Struct, gc=False):
    """What the scouts say of a player. His real ceiling is in no view."""

    strength: str
    potential: int
    """Their estimate of the highest average skill that training can give him."""


class DraftBoard(Struct):
    players: list[Scouted]
    """The class, as the assistant ranks it."""
    order: list[str]
    """The club that holds each pick, as the ladder stands."""
    weeks_left: int
    """Deadlines until the draft, the coming one included."""


class FacilityView(Struct):
    name: str
    effect: str
    """Of each level."""
    level: int
    upkeep: int
    """For each home-and-away match."""
    price: int = 0
    """Of the next level; 0 at the highest."""
    next_upkeep: int = 0


class PublicDetail(Struct):
    """`PublicView.detail`."""

    scouting: dict[str, list[Scouted]]
    """By club: all who played this week, in the order of the positions."""
    market: list[MarketEntry]
    injured: list[Casualty]
    gates: list[Gate]
    trade_weeks: int
    """Weeks in which a trade can still be agreed, the coming one included; 0 when closed."""
    brackets: dict[str, tuple[int, int]] = {}
    """The lowest and highest skill in each bracket. Release 1.0's views lack it, and in them a
    bracket is one step higher: "average" is 25 to 29."""
    talents: dict[str, TalentView] = {}
    """By player's number, in a league with talent."""
    draft: DraftBoard | None = None
    """From mid-season, in a league with a draft."""


class SquadRow(Struct, gc=False):
    """A player as his own club knows him, going into the coming week."""

    id: int
    name: str
    age: int
    fatigue: int
    mark: int
    scramble: int
    defense: int
    kick: int
    no_training: int
    no_playing: int
    """Weeks that he will miss, those without training included; 0 when fit."""
    change: Skills = (0, 0, 0, 0)
    """In the week just played, from training, injury and learning. Not the off-season's loss."""
    fatigue_change: int = 0


class Session(Struct):
    """One group's week of training, done or planned."""

    coach: int
    """0 for those with no coach."""
    by: Literal["manager", "assistant", "uncoached", "injured", "traded", "resting"]
    """Those who are "resting" stay with their coach, in a session of their own."""
    effort: int
    """Also the change in fatigue."""
    change: Skills
    """What each player gains or loses."""
    ids: list[int]
    names: list[str]
    """Surnames."""
    note: str = ""
    """Why it differs from the order: "rested, as the group averages fatigue 8 or more"."""


class Spot(Struct, gc=False):
    """One of the 18 positions in the coming match."""

    position: str
    id: int | None
    """None when the club is short."""
    name: str
    note: str
    """Empty, or why the assistant filled it: "for Harding, injured", "left empty"."""
    against: Scouted | None
    """Who stood opposite in the opponent's last published lineup, unless he has left that club."""
    pinned: bool = False
    """The manager named him there."""


class MatchUp(Struct):
    """An opponent who matters in the coming match, and the man of ours who is to deal with him."""

    theirs: Scouted
    id: int
    name: str
    order: str = ""
    """The TAG line that the assistant would send, if it would."""
    gain: int = 0
    """The points of margin that it expects from that."""
    tagged: bool = False
    """The tag is already in force."""


class Lineup(Struct):
    auto: bool
    """The assistant picks all of it."""
    opponent: str | None
    """None in a week without a match."""
    spots: list[Spot]
    reserves: list[str]
    """Names, in the order in which they would come on."""
    pins: bool = False
    """Naming a position pins that player alone. Otherwise it makes the lineup the manager's."""
    resting: list[str] = []
    """The names of those whom REST keeps out of it."""
    match_ups: list[MatchUp] = []
    """Empty in a league without tags."""


class Payment(Struct):
    """A ledger entry."""

    reason: str
    amount: int
    """Positive when the club received it."""


class Incoming(Struct):
    """A player who is paid for and joins in the week after the coming one."""

    id: int
    name: str
    age: int


class OffSeasonChange(Struct):
    """What the off-season did to a player."""

    id: int
    name: str
    age: int
    """In the season just ended."""
    before: Skills
    after: Skills
    retired: bool


class ClubDetail(Struct):
    """`ClubView.detail`."""

    squad: list[SquadRow]
    """Those who are the club's in the coming week."""
    training: list[Session]
    """Done in the week just played."""
    notes: list[str]
    """Sentences on the week: the assistant's fill-ins, learning, who was hurt, joined or left."""
    opening_balance: int
    ledger: list[Payment]
    balance: int
    popularity: int
    """From 0 to 100; 50 is ordinary."""
    coaches: int
    farm: list[SquadRow]
    farm_price: int
    """Before the fee."""
    farm_strength: int
    """From 0 when drained to 100 when rested."""
    arrivals: list[Incoming]
    offers: list[OfferView]
    lineup: Lineup
    """For the coming week, under the orders that carried over."""
    off_season: list[OffSeasonChange]
    """Empty but in a season's last week."""
    records: dict[str, Placing]
    """The club's own, by title. Given in a season's last week."""
    talents: dict[str, TalentView] = {}
    """Those of its farm players, by number."""
    facilities: list[FacilityView] = []
    """Empty in a league without them."""


class Outlook(Struct):
    """`OrderBook.outlook`: what the orders in force will do in the open week."""

    lineup: Lineup
    training: list[Session]
    balance: int
    committed: int
    """The most that this week's bids, signings, cuts and trades could cost, fees included."""
    offers: list[OfferView]
    listed: Table | None = None
    """The players whom other clubs have put up for offers."""
