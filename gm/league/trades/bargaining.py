"""A computer club's sense in trades: what it takes, what it asks instead, and what it proposes.

Its bottom line depends on the squads alone, never on what has been said, so haggling finds nothing
that the first counter-offer did not show.
"""

from collections.abc import Iterable, Iterator, Sequence
from heapq import nlargest
from itertools import product

from gm.league.text import money
from gm.league.trades.offers import Leg, Listed, Offer, Parcel, offer_of, players_in
from gm.league.trades.rules import AnyRules

_ROUND_SUM = 25_000
_THOUSAND = 1000
_FAIR_SHARE = 0.85
"""In a game without money, the least that it takes for what it gives, at the public's prices."""
_LARGE_SUM = 100_000
"""Before it asks for more than this extra, it looks for another player to offer."""
_WORTH_LISTING = 0.6
"""An offer for a listed player comes to at least this share of his price."""
_SWAPS_WEIGHED = 10
_WORTH_A_SWAP = 0.4
"""Points, between two computer clubs."""


def _most_paid(rules: AnyRules, leg: Leg) -> int | None:
    """The most that the club would pay with these players, or None if they gain it too little.

    It never pays above the public's prices (without a live market, half of them), so no chain of
    signings and trades turns a profit.
    """
    gain = rules.gain(leg, leg.club)
    if gain <= len(leg.back.players) or (rules.live and gain <= _margin(leg)):
        return None
    surplus = rules.parcel_price(leg.back) - rules.parcel_price(leg.out)
    most = min(surplus, int(gain * rules.dollars_a_point(None))) if rules.live else surplus // 2
    return min(most, rules.balance(leg.club) - rules.fee)


def _least_taken(rules: AnyRules, leg: Leg) -> int:
    """The least money that leaves the club ahead on the field, and level at the public's prices."""
    short = _margin(leg) - rules.gain(leg, leg.club)
    deficit = rules.parcel_price(leg.out) - rules.parcel_price(leg.back)
    return max(deficit, int(rules.dollars_a_point(leg.club) * short) + 1, 0)


def _margin(leg: Leg) -> float:
    return 1 + len(leg.out.players) / 2


def objection(rules: AnyRules, leg: Leg) -> str | None:
    """Why a computer club would refuse its side of a trade."""
    if rules.obstacle(offer_of(leg, 0)):
        return "their roster cannot stand it"
    if distaste := rules.distaste(leg):
        return distaste
    if not rules.has_money:
        if rules.parcel_price(leg.back) < _FAIR_SHARE * rules.parcel_price(leg.out):
            return "they would give much more than they get"
        return (
            None if rules.gain(leg, leg.club) > _margin(leg) else "it would not improve their side"
        )
    if leg.pays > 0:
        most = _most_paid(rules, leg)
        if most is None:
            return "it would not improve their side enough to pay for"
        if leg.pays <= most:
            return None
        if rules.live:
            return "it is more money than they would pay"
        return "they pay at most half of an asking price"
    short = _least_taken(rules, leg) + leg.pays
    if short <= 0:
        return None
    if rules.live:
        return f"they would want a better player, or {money(_round_up(short, _THOUSAND))} more"
    return f"they would want a better player, or about {money(_round_up(short, _ROUND_SUM))} more"


def _round_up(amount: int, step: int) -> int:
    return -(-amount // step) * step


def _paying(leg: Leg, pays: int) -> Leg:
    return leg._replace(
        out=leg.out._replace(cash=max(pays, 0)), back=leg.back._replace(cash=max(-pays, 0))
    )


def at_its_price(rules: AnyRules, leg: Leg) -> Leg | None:
    """The same players, on the best terms that the club would give, if there are any."""
    if rules.has_money:
        most = (_most_paid(rules, leg) or 0) // _THOUSAND * _THOUSAND
        leg = _paying(leg, most if most > 0 else -_round_up(_least_taken(rules, leg), _THOUSAND))
    gives = leg.out.players or leg.out.picks or leg.out.cash
    return leg if gives and rules.can_pay(leg) and not objection(rules, leg) else None


def _free(rules: AnyRules, players: Iterable[int]) -> list[int]:
    held = players_in(rules.state.held)
    return [number for number in players if number not in held]


def _with(parcel: Parcel, players: Iterable[int]) -> Parcel:
    return parcel._replace(players=tuple(players))


def _other_terms(rules: AnyRules, leg: Leg) -> Iterator[Leg]:
    """Trades near to one that the club has refused, in rounds from the nearest."""
    wanted, offered = leg.out.players, leg.back.players
    if rules.open_cards:
        for number in _free(rules, rules.roster(leg.other)):
            if number not in offered:
                yield leg._replace(back=_with(leg.back, (*offered, number)))
                yield leg._replace(back=_with(leg.back, (*offered[1:], number)))
    if offered:
        for number in _free(rules, rules.roster(leg.club)):
            yield leg._replace(out=_with(leg.out, [number]))
    for pick in rules.picks(leg.other):
        if pick not in leg.back.picks:
            yield leg._replace(back=leg.back._replace(picks=(*leg.back.picks, pick)))
    if len(wanted) > 1:
        for number in wanted:
            yield leg._replace(out=_with(leg.out, (n for n in wanted if n != number)))


def counter_offer(rules: AnyRules, offer: Offer) -> Offer | None:
    """What the club that refuses this offer would do instead.

    It keeps to the players who were asked for if it can, and asks the least that it would take.
    """
    leg = offer.leg(offer.to)
    dearer = at_its_price(rules, leg)
    if dearer and leg.pays - dearer.pays <= _LARGE_SUM:
        return offer_of(dearer, rules.state.now)
    priced = (at_its_price(rules, other) for other in _other_terms(rules, leg))
    others = [one for one in priced if one and one.pays >= min(leg.pays, 0) - _LARGE_SUM]

    def appeal(one: Leg) -> tuple[bool, int]:
        return one.out.players == leg.out.players, _handed_over(rules, one)

    best = max(others, key=appeal, default=dearer)
    return offer_of(best, rules.state.now) if best else None


def _handed_over(rules: AnyRules, leg: Leg) -> int:
    """What the club gives less what it gets, at the public's prices."""
    return rules.parcel_price(leg.out) + leg.pays - rules.parcel_price(leg.back)


def offer_for(rules: AnyRules, listed: Listed, buyers: Sequence[str]) -> Offer | None:
    """The best that any of these computer clubs would give for a listed player.

    His club chose him, and knows him better than they do, so they assume the worst.
    """
    rules = rules.guessing(listed.club, cautious=True)
    wanted = Parcel((listed.player,))
    legs = []
    for buyer in buyers:
        if rules.gain(Leg(buyer, listed.club, Parcel(), wanted), buyer) <= 1:
            continue
        players = (Parcel((number,)) for number in _free(rules, rules.roster(buyer)))
        for out in (Parcel(), *players, *(Parcel(picks=(pick,)) for pick in rules.picks(buyer))):
            leg = at_its_price(rules, Leg(buyer, listed.club, out, wanted))
            if leg and leg.pays >= 0:
                legs.append(_paying(leg, min(leg.pays, listed.price or leg.pays)))
    price = rules.price(listed.player)
    least = _WORTH_LISTING * min(price, listed.price or price)
    legs = [leg for leg in legs if rules.parcel_price(leg.out) + leg.pays >= least]

    def appeal(leg: Leg) -> tuple[bool, float]:
        return 0 < listed.price <= leg.pays, rules.benefit(_other_side(leg))

    return offer_of(max(legs, key=appeal), rules.state.now) if legs else None


def _other_side(leg: Leg) -> Leg:
    return Leg(leg.other, leg.club, leg.back, leg.out)


def _changes(
    rules: AnyRules, club: str, judge: str | None, players: Iterable[int]
) -> dict[int, float]:
    """What the club would lose without each of these who is its own, or gain with each other."""
    roster = list(rules.roster(club))
    now = rules.strength(roster, judge)
    return {
        number: now - rules.strength([n for n in roster if n != number], judge)
        if number in roster
        else rules.strength([*roster, number], judge) - now
        for number in players
    }


def _swaps(
    rules: AnyRules, club: str, other: str, theirs: Iterable[int], judge: str | None
) -> Iterator[Leg]:
    """The swaps of one for one that are likeliest to suit both sides."""
    own, wanted = _free(rules, rules.roster(club)), _free(rules, theirs)
    to_us = _changes(rules, club, club, own + wanted)
    to_them = _changes(rules, other, judge, own + wanted)

    def lesser_gain(swap: tuple[int, int]) -> float:
        out, back = swap
        return min(to_us[back] - to_us[out], to_them[out] - to_them[back])

    for out, back in nlargest(_SWAPS_WEIGHED, product(own, wanted), key=lesser_gain):
        yield Leg(club, other, Parcel((out,)), Parcel((back,)))


def swap_between(rules: AnyRules, club: str, other: str, leaving: Iterable[int]) -> Offer | None:
    """A swap by which two computer clubs both gain, with money to level the public's prices.

    Each shows the other its players, so neither needs the margin that it keeps against tricks.
    """
    gone = set(leaving)
    for swap in _swaps(rules, club, other, rules.roster(other), other):
        leg = _paying(swap, -_handed_over(rules, swap)) if rules.has_money else swap
        offer = offer_of(leg, rules.state.now)
        possible = gone.isdisjoint(offer.give + offer.get) and not rules.obstacle(offer)
        if possible and all(_suits(rules, side) for side in offer.legs):
            return offer
    return None


def _suits(rules: AnyRules, leg: Leg) -> bool:
    gain = rules.gain(leg, leg.club) - leg.pays / rules.dollars_a_point(leg.club)
    return gain > _WORTH_A_SWAP and rules.can_pay(leg) and not rules.distaste(leg)


def swap_for_manager(rules: AnyRules, club: str, other: str) -> Offer | None:
    """A swap that the computer club wants, and that it guesses would help the manager's too."""
    rules = rules.guessing(other, cautious=False)
    legs = (at_its_price(rules, s) for s in _swaps(rules, club, other, rules.known(other), None))
    best = next((leg for leg in legs if leg and rules.benefit(_other_side(leg)) > 0), None)
    return offer_of(best, rules.state.now) if best else None
