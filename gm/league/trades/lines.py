"""Reading and writing TRADE, ACCEPT, REJECT and LIST. No refusal depends on a club's secrets."""

import re
from collections.abc import Callable, Sequence
from typing import Any
from zlib import crc32

from gm.errors import OrderError
from gm.league.game import Usage
from gm.league.orders.arguments import PlayerIndex, dollars, find_club, list_items
from gm.league.orders.slots import Order
from gm.league.text import listing, the
from gm.league.trades.offers import WEEKS_OPEN, Leg, Listed, Offer, Parcel, offer_of, players_in
from gm.league.trades.rules import TradeRules

TRADE_KEYWORDS = ("TRADE", "ACCEPT", "REJECT", "LIST")
MOST_LISTED = 5

_MOST_NAMED = 90
_SIDES = re.compile(r"(?:^|[,:]? )(give|get|for)\b:? ?", re.IGNORECASE)
_CASH = re.compile(
    r"\$ ?\d{1,3}(?:,\d{3})+(?!\d)|\$ ?\d[\d.]{0,15}(?: ?[km]\b)?"
    r"|\b\d[\d.]{0,15} ?[km]\b|\b\d{1,3},000\b",
    re.IGNORECASE | re.ASCII,
)
_PRICED = re.compile(
    r"(.{1,80}?)(?: for | at | - | ?[,:=] ?| )(\$? ?\d[\d,.]{0,16} ?[km]?)", re.I | re.A
)
_OFFER_NUMBER = re.compile(r"(?:offer |trade )?#?(\d{1,9})", re.I | re.A)
_LOGGED = re.compile(r"(.*) AS (\d{1,10})", re.ASCII)
_NO_MONEY = "this game has no money, so its trades are of players alone."


def _example(*, has_money: bool) -> str:
    return "TRADE KOA GIVE Hale, 10k GET 230" if has_money else "TRADE KOA GIVE Hale GET 230"


def trade_usage(*, has_money: bool = False) -> tuple[Usage, ...]:
    """The lines of trading, for a game's `usage`."""
    lasts = f"until answered, at most {WEEKS_OPEN} weeks"
    return (
        Usage(_example(has_money=has_money), "Offer that club a trade", lasts),
        Usage("ACCEPT 17", "Agree to a trade offer", "this week"),
        Usage("REJECT 17", "Turn down a trade offer", "this week"),
        Usage(
            "LIST Hale 40k" if has_money else "LIST Hale",
            "Put a player up for offers",
            "until the trade deadline",
        ),
    )


def short_sum(amount: int) -> str:
    return f"${amount}" if amount % 1000 else f"{amount // 1000}k"


def _in_dollars(amount: int) -> str:
    return f"${amount}"


def offer_line(
    offer: Offer, own: Callable[[int], str] = str, cash: Callable[[int], str] = _in_dollars
) -> str:
    """A TRADE line, in standard form unless told how to write the club's players and a sum."""
    leg, parts = offer.legs[0], []
    for verb, parcel, name in (("GIVE", leg.out, own), ("GET", leg.back, str)):
        items = [*map(name, parcel.players), *parcel.picks]
        if parcel.cash:
            items.append(cash(parcel.cash))
        if items:
            parts.append(f"{verb} {', '.join(items)}")
    return f"TRADE {offer.to} {' '.join(parts)}"


def offer_order(offer: Offer) -> Order:
    """A TRADE order. The log keeps its number, which only the order book can give."""
    text = offer_line(offer)
    return Order(f"TRADE {offer.to}", text, offer, record=f"{text} AS {offer.number}")


def answer_order(keyword: str, offer: Offer) -> Order:
    text = f"{keyword} {offer.number}"
    claims = (f"the answer to offer {offer.number}",)
    return Order(text, text, offer, claims=claims, record=f"{text} AS {_fingerprint(offer)}")


def listing_order(listed: Listed) -> Order:
    slot = f"LIST {listed.player}"
    return Order(slot, f"{slot} {listed.price}" if listed.price else slot, listed)


def _fingerprint(offer: Offer) -> int:
    return crc32(f"{offer.club} {offer_line(offer)}".encode())


def split_logged(rest: str, *, logged: bool) -> tuple[str, int | None]:
    match = _LOGGED.fullmatch(rest) if logged else None
    return (match[1], int(match[2])) if match else (rest, None)


class TradeReader:
    """Reads one club's lines of trading."""

    def __init__(self, rules: TradeRules[Any], club: str) -> None:
        self.rules, self.state, self.club = rules, rules.state, club
        self.own = rules.index(club)
        self.example = _example(has_money=rules.has_money)

    def check_not_held(self, index: PlayerIndex, players: Sequence[int]) -> None:
        held = players_in(self.state.held)
        for number in players:
            if number in held:
                raise OrderError(f"{index.label(number)} is in a trade that is already agreed.")

    def check_possible(self, offer: Offer) -> None:
        if obstacle := self.rules.obstacle(offer):
            raise OrderError(f"{obstacle}. The trade needs other terms.")

    def partner(self, rest: str) -> str:
        """The club that a TRADE line names."""
        name = re.sub(r"^(?:with|to) ", "", _SIDES.split(rest)[0], flags=re.IGNORECASE)
        if not name:
            raise OrderError(f"the other club comes first: {self.example}.")
        return find_club(name.strip(" :,-"), self.state.competition.clubs).code

    def offer(self, rest: str) -> Offer:
        """The terms of a TRADE line, not yet numbered."""
        if closed := self.rules.closed:
            raise OrderError(closed)
        _, *parts = _SIDES.split(rest)
        verbs = ["GIVE" if verb.upper() == "GIVE" else "GET" for verb in parts[::2]]
        if not verbs or len(set(verbs)) < len(verbs):
            raise OrderError(f"say once what you GIVE and once what you GET: {self.example}.")
        partner = self.partner(rest)
        if partner == self.club:
            raise OrderError("that is your own club. Name the club that you would trade with.")
        sides = dict(zip(verbs, parts[1::2], strict=True))
        out = self._parcel(sides.get("GIVE", ""), self.club)
        back = self._parcel(sides.get("GET", ""), partner)
        if not (out.players or back.players or out.picks or back.picks):
            raise OrderError(f"a trade needs at least one player: {self.example}.")
        if out.cash and back.cash:
            raise OrderError("money goes one way in a trade. Give only the difference.")
        offer = offer_of(Leg(self.club, partner, out, back), self.state.now)
        self.check_possible(offer)
        return offer

    def _parcel(self, text: str, club: str) -> Parcel:
        """One side of a TRADE line. A bare number is money only if no player could have it."""
        picks, text = self.rules.read_picks(club, text)
        sums, names = _CASH.findall(text), []
        items = list_items(_CASH.sub(",", text).replace(" + ", ","))
        if len(items) > _MOST_NAMED:
            raise OrderError("that names more players than a roster holds. Name fewer.")
        for item in items:
            bare = item.isascii() and item.isdigit() and len(item) <= 12
            if bare and not self.rules.could_be_player(int(item)):
                sums.append(item)
            elif item.lower() not in ("nothing", "+"):
                names.append(item)
        if sums and not self.rules.has_money:
            raise OrderError(_NO_MONEY)
        if len(sums) > 1:
            raise OrderError("that is two sums of money. Give one.")
        index = self.rules.index(club)
        players = index.find_all(", ".join(names)) if names else []
        self.check_not_held(index, players)
        return Parcel(tuple(players), dollars(sums[0]) if sums else 0, picks)

    def offer_named(self, rest: str, offers: Sequence[Offer], *, logged: bool) -> Offer:
        """The offer that an answer means. A logged one goes by its terms, not by its number."""
        if not self.rules.allowed:
            raise OrderError(str(self.rules.closed))
        rest, fingerprint = split_logged(rest, logged=logged)
        match = _OFFER_NUMBER.fullmatch(rest)
        for offer in offers:
            numbered = match and offer.number == int(match[1])
            if numbered if fingerprint is None else fingerprint == _fingerprint(offer):
                return offer
        cause = "give the offer's number alone"
        if match:
            cause = (
                f"no offer {match[1]} is open to you: it may have lapsed, changed or been withdrawn"
            )
        waiting = [f"{offer.number} from {the(self.state.name(offer.club))}" for offer in offers]
        raise OrderError(f"{cause}. Open to you now: {listing(waiting) or 'none'}.")

    def player_and_price(self, rest: str) -> tuple[int, int]:
        """What a LIST line names. In `Hale 104` the number is the player's."""
        match = _PRICED.fullmatch(rest)
        if not match or (match[2].isdigit() and self.rules.could_be_player(int(match[2]))):
            return self.own.find(rest), 0
        if not self.rules.has_money:
            raise OrderError(f"{_NO_MONEY} Leave out the price.")
        return self.own.find(match[1]), dollars(match[2])

    def listed(self, rest: str, already: Sequence[Listed]) -> Listed:
        if closed := self.rules.closed:
            raise OrderError(closed)
        if not self.rules.live:
            raise OrderError(f"this league has no trade list. Make an offer: {self.example}.")
        player, price = self.player_and_price(rest)
        self.check_not_held(self.own, [player])
        if len({player, *(one.player for one in already)}) > MOST_LISTED:
            raise OrderError(
                f"a club lists at most {MOST_LISTED} players. Take one off with CANCEL LIST."
            )
        return Listed(self.club, player, price)
