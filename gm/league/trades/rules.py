"""What a game tells the shared trading code: its rosters, their limits, and what players are worth.

Worth is in points of strength. A game scales them so that one point is the least that a club would
notice, and ten are a good starter in place of a reserve.
"""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from typing import Annotated, Any, Generic, Self

from msgspec import Meta

from gm.league.competition.season import Competition
from gm.league.orders.arguments import PlayerIndex
from gm.league.text import The, listing, money, the
from gm.league.trades.offers import WEEKS_OPEN, Leg, Offer, Parcel, T
from gm.league.views import Table

TradesOption = Annotated[bool, Meta(description="Clubs may trade players, until mid-season")]
ReviewOption = Annotated[
    bool, Meta(description="Hold agreed trades for a week, open to the game master's veto")
]


def trade_weeks(competition: Competition, *, review: bool) -> int:
    """Weeks left in which to agree a trade, the open one included.

    The last trades complete in the round that ends the first half of the season, so those
    that are held for review must be agreed a week sooner.
    """
    return max(competition.rounds // 2 - review - competition.round + 1, 0)


class TradeRules(ABC, Generic[T]):
    """One game's side of trading, for a state as it stands. Make another after any move."""

    has_money = False
    fee = 0
    """What a trade costs each club."""
    open_cards = True
    """Everyone knows every player exactly. A game with secrets overrides `known` and `guessing`."""

    def __init__(
        self,
        state: T,
        *,
        allowed: bool,
        review: bool,
        live: bool = True,
        fair: bool = True,
        restless: bool = True,
    ) -> None:
        self.state = state
        self.allowed = allowed
        self.review = review
        """Every agreed trade is held for a week."""
        self.live = allowed and live
        """Players can be listed, and computer clubs answer at once."""
        self.fair = fair
        """A lopsided trade waits for approval."""
        settled = state.now > state.options.preseason_weeks
        self.restless = self.live and restless and settled
        """Computer clubs propose trades unasked: not before a new league's first round is played,
        while people are still choosing clubs."""

    @abstractmethod
    def roster(self, club: str) -> Mapping[int, str]:
        """The club's players' names, by number."""

    @abstractmethod
    def fault(self, leg: Leg) -> str | None:
        """Why the club cannot make its side of a trade, as a clause. It draws on nothing secret."""

    @abstractmethod
    def strength(self, players: Sequence[int], judge: str | None) -> float:
        """A squad's points, as that club's computer manager sees them, or a referee if None."""

    @abstractmethod
    def price(self, player: int) -> int:
        """What anyone would say that he is worth: in dollars, or without money in any unit."""

    @abstractmethod
    def move(self, offer: Offer) -> None:
        """Hand everything over, and mend the standing orders that name a player who has moved."""

    @abstractmethod
    def table(self, players: Sequence[int]) -> Table:
        """These players as the public sees them. The first columns are the number and the name."""

    def on_show(self, offer: Offer) -> Any:
        """The players of an offer, for the game's templates to print beside it."""
        return self.table(offer.give + offer.get)

    def index(self, club: str) -> PlayerIndex:
        return PlayerIndex(self.roster(club), f"{the(self.state.name(club))} have no")

    def label(self, club: str, player: int) -> str:
        return f"{self.roster(club).get(player, 'player')} ({player})"

    def distaste(self, leg: Leg) -> str | None:
        """Why a computer club would refuse this side of a legal trade at any price."""
        return None

    def known(self, club: str) -> Collection[int]:
        """The club's players of whom others know enough to make an offer unasked."""
        return self.roster(club)

    def guessing(self, club: str, *, cautious: bool) -> Self:
        """These rules, with the club's players as others guess them: at worst, if cautious."""
        return self

    def balance(self, club: str) -> int:
        return 0

    def dollars_a_point(self, judge: str | None) -> int:
        """What a point of strength is worth to that computer club, or to a referee if None."""
        return 1

    def could_be_player(self, number: int) -> bool:
        """Whether a bare number in a TRADE line may be a player's. If not, it is money."""
        return True

    def picks(self, club: str) -> Sequence[str]:
        """The draft picks that the club could trade."""
        return ()

    def read_picks(self, club: str, text: str) -> tuple[tuple[str, ...], str]:
        """The club's picks that one side of a TRADE line names, and the text without them."""
        return (), text

    def pick_name(self, pick: str) -> str:
        return pick.lower()

    def pick_worth(self, pick: str) -> float:
        """In points of strength."""
        return 0

    def pick_price(self, pick: str) -> int:
        """In the unit of `price`."""
        return 0

    @property
    def weeks_open(self) -> int:
        """Weeks left in which to agree a trade, the open one included."""
        return trade_weeks(self.state.competition, review=self.review) if self.allowed else 0

    @property
    def closed(self) -> str | None:
        """Why no offer can be made this week, if that is so."""
        if not self.allowed:
            return "this league has no trades. Its game master can turn them on for next season."
        if not self.weeks_open:
            when = "in the pre-season" if self.state.options.preseason_weeks else "next season"
            return f"the trade deadline has passed. Trades reopen {when}."
        return None

    def weeks_left(self, offer: Offer) -> int:
        """The deadlines that an unanswered offer will still see."""
        life = 1 if offer.by_computer else WEEKS_OPEN
        return min(offer.made + life - self.state.now, self.weeks_open)

    def obstacle(self, offer: Offer) -> str | None:
        """Why these players cannot change clubs. It draws on nothing secret."""
        for leg in offer.legs:
            for number in leg.out.players:
                if number not in self.roster(leg.club):
                    name = self.state.name(leg.club)
                    return f"{self.label(leg.club, number)} is no longer with {the(name)}"
            if fault := self.fault(leg):
                return fault
        return None

    def can_pay(self, leg: Leg) -> bool:
        """Whether a club can afford a trade. None may overdraw it, but the overdrawn may sell."""
        return leg.pays + self.fee <= max(self.balance(leg.club), 0)

    def parcel_price(self, parcel: Parcel) -> int:
        """What its players and picks come to, without its money."""
        return sum(map(self.price, parcel.players)) + sum(map(self.pick_price, parcel.picks))

    def parcel_words(self, club: str, parcel: Parcel) -> str:
        items = [self.label(club, number) for number in parcel.players]
        items += map(self.pick_name, parcel.picks)
        return listing([*items, money(parcel.cash)] if parcel.cash else items) or "nothing"

    def in_words(self, offer: Offer) -> str:
        gives, gets = (self.parcel_words(leg.club, leg.out) for leg in offer.legs)
        proposer, answerer = self.state.name(offer.club), self.state.name(offer.to)
        return f"{The(proposer)} give {gives} to {the(answerer)} for {gets}."

    def gain(self, leg: Leg, judge: str | None) -> float:
        """The points by which a trade's players and picks leave the club stronger."""
        before = list(self.roster(leg.club))
        after = [number for number in before if number not in leg.out.players]
        picks = sum(map(self.pick_worth, leg.back.picks)) - sum(map(self.pick_worth, leg.out.picks))
        change = self.strength([*after, *leg.back.players], judge) - self.strength(before, judge)
        return change + picks

    def benefit(self, leg: Leg) -> float:
        """The points by which a referee would say that a club is better off, money included."""
        return self.gain(leg, None) - leg.pays / self.dollars_a_point(None)


AnyRules = TradeRules[Any]
