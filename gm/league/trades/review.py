"""No gifts between friends: which trades are lopsided, and the game master's say in held ones."""

from gm.errors import Refusal
from gm.league.game import Adjustment, HeldTrade
from gm.league.text import listing, the
from gm.league.trades.offers import Leg, Offer
from gm.league.trades.rules import AnyRules

ALLOWANCE = 10
"""The points of strength that a club may have gained from other managers, with no approval."""
WEEKS_TO_APPROVE = 2
_DOUBLE = 2
_PLAIN_GAP = 2
"""Points. By less than this, a trade of cheap players is not plainly lopsided at any ratio."""


def _edges(rules: AnyRules, offer: Offer) -> dict[str, float]:
    """What each club gains or loses. Half of the other's gain is let off, as both may gain."""
    one, other = (rules.benefit(leg) for leg in offer.legs)
    return {
        club: own if own < 0 else max(own - max(theirs, 0) / 2, 0)
        for club, own, theirs in ((offer.club, one, other), (offer.to, other, one))
    }


def _is_gift(rules: AnyRules, leg: Leg, edge: float) -> bool:
    """Whether the club gets something for nothing, or twice what it gives and a plain gain."""
    if not any(leg.out):
        return True
    gives, gets = (rules.parcel_price(side) + side.cash for side in (leg.out, leg.back))
    in_money = rules.has_money and gets - gives <= _PLAIN_GAP * rules.dollars_a_point(None)
    return gets >= _DOUBLE * gives and edge > _PLAIN_GAP and not in_money


def favoured(rules: AnyRules, offer: Offer) -> str | None:
    """The club that a trade plainly favours, alone or on top of that club's earlier trades."""
    if not rules.fair:
        return None
    edges = _edges(rules, offer)
    for leg in offer.legs:
        edge = edges[leg.club]
        beyond = edge > 0 and rules.state.favours.get(leg.club, 0) + edge > ALLOWANCE
        if beyond or _is_gift(rules, leg, edge):
            return leg.club
    return None


def count_favours(rules: AnyRules, offer: Offer) -> None:
    """Remember who gains by a trade between managers, so that many small gifts add up."""
    if rules.fair:
        favours = rules.state.favours
        for club, edge in _edges(rules, offer).items():
            favours[club] = round(max(favours.get(club, 0) + edge, 0), 2)


def why_it_waits(rules: AnyRules, number: int) -> str:
    """For a held trade that needs approval, two sentences. Nothing for any other."""
    state = rules.state
    if not (doubt := state.doubts.get(number)):
        return ""
    when = "the coming deadline" if doubt.until <= state.now else "the deadline after this"
    return (
        f"It plainly favours {the(state.name(doubt.favours))}, alone or with their earlier trades. "
        f"Unless the game master approves it, it lapses at {when}."
    )


def held_trades(rules: AnyRules) -> list[HeldTrade]:
    return [
        HeldTrade(
            offer.number,
            (offer.club, offer.to),
            rules.in_words(offer),
            offer.number in rules.state.doubts,
            why_it_waits(rules, offer.number),
        )
        for offer in rules.state.held
    ]


def rule_on_trade(rules: AnyRules, ruling: Adjustment) -> str:
    """Make a veto or an approval, and say so for the public."""
    state = rules.state
    offer = _held(rules, ruling.subject)
    state.doubts.pop(offer.number, None)
    if ruling.kind == "veto":
        state.held.remove(offer)
        state.vetoed.append(offer)
    verdict = "vetoed" if ruling.kind == "veto" else "approved, and completes at the deadline"
    return f"Agreed trade {offer.number} is {verdict}. Its terms: {rules.in_words(offer)}"


def _held(rules: AnyRules, subject: str) -> Offer:
    offers: list[Offer] = rules.state.held
    for offer in offers:
        if str(offer.number) == subject.strip().lstrip("#"):
            return offer
    if not rules.allowed:
        raise Refusal("This league has no trades. Set options.trades to true.")
    if not (rules.review or rules.fair):
        raise Refusal("This league holds no trades for review. Set options.trade_review to true.")
    held = listing([str(offer.number) for offer in offers]) or "none"
    raise Refusal(
        f"Trade {subject} is not held for review. Held this week: {held}. A trade is held from "
        "the deadline of the week in which both clubs agree to it."
    )
