"""What a league stores of its trades: offers, listed players, and those held or completed."""

from collections.abc import Iterable
from typing import NamedTuple, TypeVar

from msgspec import Struct, field

from gm.league.state import State

WEEKS_OPEN = 2
"""The deadlines that a manager's offer stays open for. A computer club's sees only one."""


class Parcel(NamedTuple):
    """What one club hands over."""

    players: tuple[int, ...] = ()
    cash: int = 0
    picks: tuple[str, ...] = ()
    """Draft picks, or any other asset of the game's own, each as an order line writes it."""


class Leg(NamedTuple):
    """One club's side of a trade."""

    club: str
    other: str
    out: Parcel
    back: Parcel

    @property
    def pays(self) -> int:
        """Negative when it is paid."""
        return self.out.cash - self.back.cash


class Offer(Struct, frozen=True):
    """A trade, as the club that proposed it sees it."""

    club: str
    to: str
    give: tuple[int, ...]
    get: tuple[int, ...]
    cash: int
    """What the proposer pays; negative when it is paid."""
    number: int = 0
    made: int = 0
    """The week, counted from the league's start."""
    give_picks: tuple[str, ...] = ()
    get_picks: tuple[str, ...] = ()
    by_computer: bool = False

    @property
    def legs(self) -> tuple[Leg, Leg]:
        """The proposer's side, then the other's."""
        given = Parcel(self.give, max(self.cash, 0), self.give_picks)
        asked = Parcel(self.get, max(-self.cash, 0), self.get_picks)
        return Leg(self.club, self.to, given, asked), Leg(self.to, self.club, asked, given)

    def leg(self, club: str) -> Leg:
        return self.legs[0 if club == self.club else 1]


def offer_of(leg: Leg, made: int) -> Offer:
    """The offer in which a club proposes this side of a trade. It has no number yet."""
    give, get = tuple(sorted(leg.out.players)), tuple(sorted(leg.back.players))
    picks = {"give_picks": leg.out.picks, "get_picks": leg.back.picks}
    return Offer(leg.club, leg.other, give, get, leg.pays, 0, made, by_computer=False, **picks)


def players_in(offers: Iterable[Offer]) -> set[int]:
    return {number for offer in offers for number in offer.give + offer.get}


class Listed(Struct, frozen=True):
    """A player whom his club has put up for offers."""

    club: str
    player: int
    price: int = 0
    """What the club hopes for, if it has said."""


class Doubt(Struct, frozen=True):
    """Why a held trade needs the game master's approval."""

    favours: str
    """The club that gains by it."""
    until: int
    """It lapses at this week's deadline, counted from the league's start."""


class Completed(Struct, frozen=True):
    offer: Offer
    week: int
    terms: str


class TradingState(State, kw_only=True):
    """The base of the state of a game with trades."""

    offers: list[Offer] = field(default_factory=list)
    """Made before the open week, and still unanswered."""
    held: list[Offer] = field(default_factory=list)
    """Agreed before the open week, and open to veto."""
    vetoed: list[Offer] = field(default_factory=list)
    """Stopped by the game master this week, and still to be reported to their clubs."""
    next_offer: int = 1
    doubts: dict[int, Doubt] = field(default_factory=dict)
    """By number: the held trades that are lopsided, and not yet approved."""
    listed: list[Listed] = field(default_factory=list)
    favours: dict[str, float] = field(default_factory=dict)
    """By club: the points of strength that trades with other managers have lately handed it."""
    traded: list[Completed] = field(default_factory=list)
    """This season's."""

    @property
    def now(self) -> int:
        """The open week, counted from the league's start, so that waits run across seasons."""
        return self.competition.weeks_played

    def name(self, club: str) -> str:
        return self.competition.club(club).name


T = TypeVar("T", bound=TradingState)
