"""A week's trades: answered, perhaps held for review, and completed whole or not at all."""

from collections import defaultdict
from collections.abc import Collection
from typing import Any

from msgspec import structs

from gm.league.orders.book import SubmitResult
from gm.league.text import the
from gm.league.trades import bargaining, review
from gm.league.trades.book import BUSY, TradingBook
from gm.league.trades.lines import answer_order
from gm.league.trades.offers import Completed, Doubt, Offer, TradingState, players_in
from gm.league.trades.views import OfferView, held_views, offer_view
from gm.league.views import Fate, News

_TALKS = 4
"""The most pairs of computer clubs that look for a swap in a week."""
_APPROACH = 0.5
"""The chance in a week that a computer club looks over a manager's squad for a swap."""
_BUYERS_ASKED = 3


def _order(offer: Offer) -> str:
    return f"TRADE {offer.to} (offer {offer.number})"


class TradeWeek:
    """A game's week calls `agree` before its matches, `complete` after, and then `carry_over`."""

    def __init__(self, book: TradingBook[Any], news: list[News]) -> None:
        self.book, self.news = book, news
        self.fates: defaultdict[str, list[Fate]] = defaultdict(list)
        self.state: TradingState = book.state
        self.rules = book.trade_rules
        self.agreed: list[Offer] = []
        """The trades that stand as the week begins, oldest first."""
        self._favoured: dict[int, str | None] = {}
        self._arrived: defaultdict[str, list[str]] = defaultdict(list)
        """For each club that accepted a trade. The news of it goes under the proposer's name."""

    def answer_for(self, computer: str) -> None:
        """Answer the offers that a computer club has not answered yet. A caretaker answers none."""
        if self.book.control[computer] != "computer":
            return
        for offer in self.book.offers_to(computer):
            if self.book.answer_to(offer) is None:
                self.book.answer_as_computer(offer, SubmitResult())

    def agree(self, cuts: Collection[int] = ()) -> None:
        """Find the trades that stand. None may hold a player who is being cut."""
        state = self.state
        if not self.rules.allowed:
            return
        self._deal_among_computers(cuts)
        state.next_offer = self.book.next_offer
        state.listed = [one for club in self.book.control for one in self.book.listed_by(club)]
        for offer in state.vetoed:
            self._tell(offer, "vetoed by the game master", done=False)
        state.vetoed = []
        spoken_for: dict[int | str, str] = dict.fromkeys(cuts, "cut")
        for offer in (*state.held, *self._answered()):
            assets: tuple[int | str, ...] = (
                *offer.give,
                *offer.get,
                *offer.give_picks,
                *offer.get_picks,
            )
            clashes = [
                f"{self._asset(one)} is being {spoken_for[one]}"
                for one in assets
                if one in spoken_for
            ]
            if obstacle := clashes[0] if clashes else self._obstacle(offer):
                self._tell(offer, f"fell through: {obstacle}", done=False)
            else:
                self.agreed.append(offer)
                spoken_for |= dict.fromkeys(assets, f"traded under offer {offer.number}")
        self._favoured = {offer.number: self._judge(offer) for offer in self.agreed}

    def _asset(self, asset: int | str) -> str:
        return f"player {asset}" if isinstance(asset, int) else self.rules.pick_name(asset)

    def _judge(self, offer: Offer) -> str | None:
        """The club that a new trade plainly favours, judged as the receipts judged it."""
        if offer in self.state.held or not self.book.between_managers(offer):
            return None
        club = review.favoured(self.rules, offer)
        if club is None:
            review.count_favours(self.rules, offer)
        return club

    def _deal_among_computers(self, cuts: Collection[int]) -> None:
        book = self.book
        if self.rules.closed or not self.rules.restless:
            return
        luck = book.dice.stream("trade talks")
        clubs = luck.shuffled(club for club in book.free_computers() if not book.offers_by(club))
        pairs = list(zip(clubs[::2], clubs[1::2], strict=False))
        for club, other in pairs[:_TALKS]:
            if offer := bargaining.swap_between(self.rules, club, other, cuts):
                unlogged = SubmitResult()  # The week's own dice repeat these talks.
                book.act(other, answer_order("ACCEPT", book.propose(offer, unlogged)), unlogged)

    def _answered(self) -> list[Offer]:
        """Those accepted. The rejected end here, and the unanswered wait or lapse."""
        book, state = self.book, self.state
        accepted, state.offers = [], []
        offers = [offer for club in book.control for offer in book.offers_by(club)]
        for offer in sorted(offers, key=lambda offer: offer.number):
            answer = book.answer_to(offer)
            if answer:
                accepted.append(offer)
                continue
            if answer is not None:
                outcome = f"{the(state.name(offer.to))} rejected it{self._reason(offer)}"
                self.fates[offer.to].append(Fate(f"REJECT {offer.number}", "the offer is closed"))
            elif self.rules.weeks_left(offer) > 1:
                state.offers.append(offer)
                outcome = "not answered yet; it is open for one more week"
            else:
                outcome = "lapsed without an answer"
            self.fates[offer.club].append(Fate(_order(offer), outcome, done=False))
        return accepted

    def _reason(self, offer: Offer) -> str:
        if offer.number not in self.book.computer_answers:
            return ""
        return f", as {bargaining.objection(self.rules, offer.leg(offer.to)) or BUSY}"

    def _obstacle(self, offer: Offer) -> str | None:
        poor = [leg.club for leg in offer.legs if not self.rules.can_pay(leg)]
        unpaid = f"{the(self.state.name(poor[0]))} could not pay" if poor else None
        return self.rules.obstacle(offer) or unpaid

    def _tell(self, offer: Offer, outcome: str, *, done: bool) -> None:
        self.fates[offer.club].append(Fate(_order(offer), outcome, done))
        self.fates[offer.to].append(Fate(f"ACCEPT {offer.number}", outcome, done))
        if not done and offer in self.state.held:
            cause = outcome.removeprefix("fell through: ")
            text = f"Agreed trade {offer.number} fell through: {cause}."
            self.news.append(News("Trades", text, offer.club))

    def complete(self) -> None:
        """Carry out the agreed trades, checking each again, as the week may have changed things."""
        state, held = self.state, []
        for offer in self.agreed:
            self.rules = self.book.rules_of_trade()
            if club := self._favoured[offer.number]:
                wait = min(review.WEEKS_TO_APPROVE, self.rules.weeks_open)
                state.doubts[offer.number] = Doubt(club, state.now + wait)
            doubt = state.doubts.get(offer.number)
            if obstacle := self._obstacle(offer):
                self._tell(offer, f"fell through: {obstacle}", done=False)
            elif doubt and doubt.until <= state.now:
                self._tell(offer, "fell through: the game master did not approve it", done=False)
            elif doubt:
                held.append(offer)
                favoured = the(state.name(doubt.favours))
                self._hold(
                    offer, f"plainly favours {favoured}, so it waits for the game master's approval"
                )
            elif self.rules.review and offer not in state.held:
                held.append(offer)
                self._hold(offer, "completes next week unless the game master vetoes it")
            else:
                terms = self.rules.in_words(offer)
                self.rules.move(offer)
                state.traded.append(Completed(offer, state.competition.week, terms))
                self._tell(offer, f"completed. {terms.removesuffix('.')}", done=True)
                self.news.append(News("Trades", terms, offer.club))
                self._arrived[offer.to].append(f"Trade {offer.number} is complete. {terms}")
        state.held = held
        state.doubts = {o.number: state.doubts[o.number] for o in held if o.number in state.doubts}

    def _hold(self, offer: Offer, why: str) -> None:
        self._tell(offer, f"agreed; it {why}", done=True)
        text = f"Agreed trade {offer.number} {why}. {self.rules.in_words(offer)}"
        self.news.append(News("Trades", text, offer.club, for_review=True))

    def carry_over(self) -> None:
        """Open the next week: end what has become impossible, and bring the computers' offers."""
        state = self.state
        rules = self.rules = self.book.rules_of_trade()
        if state.competition.week == 1:
            state.traded, state.listed = [], []
            codes = state.competition.codes
            state.favours = {c: round(n / 2, 2) for c, n in state.favours.items() if c in codes}
        for offer in list(state.offers):
            if obstacle := rules.obstacle(offer):
                state.offers.remove(offer)
                fates = self.fates[offer.club]
                fates[:] = [fate for fate in fates if fate.order != _order(offer)]
                fates.append(Fate(_order(offer), f"lapsed without an answer: {obstacle}", False))
        held = players_in(state.held)
        state.listed = [
            one
            for one in state.listed
            if rules.weeks_open and one.player in rules.roster(one.club) and one.player not in held
        ]
        if rules.live and not rules.closed:
            self._approach_managers()

    def _approach_managers(self) -> None:
        """Give each manager one offer at most: for a player whom he has listed, or else unasked."""
        state, rules, control = self.state, self.rules, self.book.control
        luck = self.book.dice.stream("trade offers")
        busy = {club for offer in (*state.held, *state.offers) for club in (offer.club, offer.to)}
        codes = state.competition.codes
        free = [club for club in codes if control.get(club) == "computer" and club not in busy]
        for club in luck.shuffled(club for club in codes if control.get(club) == "manager"):
            buyers = luck.shuffled(free)[:_BUYERS_ASKED]
            listed = [one for one in state.listed if one.club == club]
            offer = bargaining.offer_for(rules, luck.choice(listed), buyers) if listed else None
            if not offer and buyers and rules.restless and luck.random() < _APPROACH:
                offer = bargaining.swap_for_manager(rules, buyers[0], club)
            if offer:
                free.remove(offer.club)
                state.offers.append(
                    structs.replace(offer, number=state.next_offer, by_computer=True)
                )
                state.next_offer += 1

    def report(
        self, fates: defaultdict[str, list[Fate]], attention: defaultdict[str, list[str]]
    ) -> None:
        """Add the week's trading to what each club is told."""
        for club in self.book.control:
            fates[club] += self.fates[club]
            attention[club] += self.attention(club)

    def attention(self, club: str) -> list[str]:
        """What a manager should see to in the week now open."""
        said = self._arrived[club] + [
            f"Answer trade offer {offer.number}, from {the(self.state.name(offer.club))}, before "
            "it lapses."
            for offer in self.state.offers
            if offer.to == club
        ]
        if self.rules.weeks_open == 1:
            said.append("This is the last week in which to agree a trade.")
        return said

    def offer_views(self, club: str) -> list[OfferView]:
        """The club's held trades and open offers, as the next week opens."""
        own = [offer for offer in self.state.offers if club in (offer.club, offer.to)]
        rules = self.rules
        return held_views(rules, club) + [offer_view(rules, o, club, "unanswered") for o in own]
