"""What a manager's letter puts to him about the offers that he has yet to answer."""

from collections.abc import Iterator
from typing import Any

from gm.league.decisions import Decision, Importance
from gm.league.text import The
from gm.league.trades import bargaining
from gm.league.trades.book import TradingBook


def trade_decisions(book: TradingBook[Any], club: str) -> Iterator[Decision]:
    rules = book.trade_rules
    for offer in book.offers_to(club):
        if book.answer_to(offer) is not None:
            continue
        leg = offer.leg(club)
        possible = not (rules.obstacle(offer) or rules.distaste(leg)) and rules.can_pay(leg)
        good = possible and rules.benefit(leg) > 0 and rules.gain(leg, None) >= 0
        advised, other = ("ACCEPT", "REJECT") if good else ("REJECT", "ACCEPT")
        yield Decision(
            f"{The(book.state.name(offer.club))} offer a trade",
            f"You would give {rules.parcel_words(club, leg.out)} and get "
            f"{rules.parcel_words(offer.club, leg.back)}. "
            f"Your assistant would {'take it' if good else 'turn it down'}.",
            [f"{advised} {offer.number}"],
            Importance.URGENT,
            otherwise=[f"{other} {offer.number}"],
            replaces=f"Answer trade offer {offer.number},",
        )


def trade_answers(book: TradingBook[Any], club: str) -> list[str]:
    """The ACCEPT and REJECT lines that a computer manager would send. It takes one at most."""
    answers, busy = [], any(club in (offer.club, offer.to) for offer in book.state.held)
    for offer in book.offers_to(club):
        accept = not busy and not bargaining.objection(book.trade_rules, offer.leg(club))
        busy |= accept
        answers.append(f"{'ACCEPT' if accept else 'REJECT'} {offer.number}")
    return answers
