"""Trades as letters and `gm league show` tell of them."""

from collections.abc import Sequence
from typing import Any, Literal

from msgspec import Struct

from gm.league.orders.book import Notice
from gm.league.text import The, money, the
from gm.league.trades import review
from gm.league.trades.offers import Listed, Offer
from gm.league.trades.rules import AnyRules
from gm.league.views import Table

Event = Literal["offered", "withdrawn", "accepted", "rejected", "unanswered", "held"]
_VERBS = {
    "withdrawn": "withdraw",
    "unanswered": "reconsider",
    "accepted": "accept",
    "rejected": "reject",
}


class OfferView(Struct):
    """A trade offer from one club's side. It is also the detail of a notice."""

    number: int
    event: Event
    """In a notice, what the other club just did; "unanswered" means that it took its answer back.
    In a list of offers, where this one stands; "held" is agreed and open to veto."""
    mine: bool
    """This club made the offer. If not, it answers with ACCEPT or REJECT and the number."""
    club: str
    """The other club's code."""
    club_name: str
    you_give: str
    """In words: "Tom Hale (104) and $10k", or "nothing"."""
    you_get: str
    players: Any
    """A table of the players. In SPARF, a row of exact skills for each whom the proposer gives."""
    weeks_left: int
    """Deadlines before it lapses, the coming one included."""
    note: str = ""
    """For a lopsided trade, that it needs the game master's approval."""


def offer_view(rules: AnyRules, offer: Offer, club: str, event: Event, note: str = "") -> OfferView:
    leg = offer.leg(club)
    return OfferView(
        number=offer.number,
        event=event,
        mine=club == offer.club,
        club=leg.other,
        club_name=rules.state.name(leg.other),
        you_give=rules.parcel_words(club, leg.out),
        you_get=rules.parcel_words(leg.other, leg.back),
        players=[] if event == "withdrawn" else rules.on_show(offer),
        weeks_left=1 if event == "held" else rules.weeks_left(offer),
        note=note,
    )


def held_views(rules: AnyRules, club: str) -> list[OfferView]:
    return [
        offer_view(rules, offer, club, "held", review.why_it_waits(rules, offer.number))
        for offer in rules.state.held
        if club in (offer.club, offer.to)
    ]


def notice(rules: AnyRules, offer: Offer, to: str, event: Event, note: str = "") -> Notice:
    view = offer_view(rules, offer, to, event, note)
    if event == "offered":
        return Notice(to, f"A trade offer from {the(view.club_name)}, number {offer.number}", view)
    return Notice(to, f"{The(view.club_name)} {_VERBS[event]} trade offer {offer.number}", view)


def list_table(rules: AnyRules, listed: Sequence[Listed]) -> Table | None:
    if not listed:
        return None
    table = rules.table([one.player for one in listed])
    columns = [*table.columns, "Club"]
    rows = [[*row, one.club] for row, one in zip(table.rows, listed, strict=True)]
    if any(one.price for one in listed):
        columns.append("Price")
        for row, one in zip(rows, listed, strict=True):
            row.append(money(one.price) if one.price else "")
    return Table("Up for offers", columns, rows)


def trades_json(rules: AnyRules) -> dict[str, Any]:
    """The keys that trading adds to `gm league show --json`."""
    state = rules.state
    return {
        "trades": [
            {
                "number": done.offer.number,
                "week": done.week,
                "clubs": [done.offer.club, done.offer.to],
                "give": [*done.offer.give, *done.offer.give_picks],
                "get": [*done.offer.get, *done.offer.get_picks],
                "cash": done.offer.cash,
                "terms": done.terms,
            }
            for done in state.traded
        ],
        "held_trades": review.held_trades(rules),
        "trade_list": state.listed,
    }
