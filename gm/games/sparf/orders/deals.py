"""The lines that deal in players: bids, farm signings, cuts, and offers and their answers."""

import re
from collections.abc import Sequence
from functools import cached_property
from zlib import crc32

from gm.games.sparf.economy import trades
from gm.games.sparf.economy.market import STEP
from gm.games.sparf.orders.parse import Named, RosterIndex, TeamReader, players_listed
from gm.games.sparf.season.journal import label, weeks
from gm.games.sparf.state import Listing, Offer
from gm.league import (
    Order,
    OrderError,
    PlayerIndex,
    dollars,
    find_club,
    listing,
    money,
    surname,
    the,
)

_SUM = r"\$? ?\d[\d,. ]{0,16}[km]?"
_BID = re.compile(rf"(.{{1,80}}?)(?: for | at | - | ?[,:=] ?| )({_SUM})", re.I | re.A)
_BID_NAME_AND_NUMBER = re.compile(
    rf"([^\d$]{{1,60}} #?\d{{3,9}})(?: for | at | - | ?[:=] ?|,? )(?!000\b)({_SUM})", re.I | re.A
)
_BID_SUM_FIRST = re.compile(r"(\$ ?[\d,.]{1,16} ?[km]?|[\d.]{1,9} ?[km]) (?:for |on )?(.+)", re.I)
_SIDES = re.compile(r"(?:^|[,:]? )(give|get|for)\b:? ?", re.IGNORECASE)
_CASH = re.compile(
    r"\$ ?\d{1,3}(?:,\d{3})+(?!\d)|\$ ?\d[\d.]{0,15}(?: ?[km]\b)?"
    r"|\b\d[\d.]{0,15} ?[km]\b|\b\d{1,3},000\b",
    re.IGNORECASE | re.ASCII,
)
_OFFER_NUMBER = re.compile(r"(?:offer |trade )?#?(\d{1,9})", re.I | re.A)
_LOGGED = re.compile(r"(.*) AS (\d{1,10})", re.ASCII)
_TRADE_EXAMPLE = "TRADE KOA GIVE Hale, 10k GET 230"


def bid_order(number: int, amount: int) -> Order:
    return Order(f"BID {number}", f"BID {number} {amount}", (number, amount))


def _terms(offer: Offer, give: Sequence[str], get: Sequence[str], cash: str) -> str:
    sides = {"GIVE": list(give), "GET": list(get)}
    if offer.cash:
        sides["GIVE" if offer.cash > 0 else "GET"].append(cash)
    parts = [f"{verb} {', '.join(items)}" for verb, items in sides.items() if items]
    return f"TRADE {offer.to} {' '.join(parts)}"


def offer_order(offer: Offer) -> Order:
    """A TRADE order. The log keeps its number, which only the order book can give."""
    text = _terms(offer, [*map(str, offer.give)], [*map(str, offer.get)], f"${abs(offer.cash)}")
    return Order(f"TRADE {offer.to}", text, offer, record=f"{text} AS {offer.number}")


def _fingerprint(offer: Offer) -> int:
    return crc32(f"{offer.club} {offer_order(offer).text}".encode())


def _short_sum(amount: int) -> str:
    return f"${amount}" if amount % 1000 else f"{amount // 1000}k"


def split_logged(rest: str, *, logged: bool) -> tuple[str, int | None]:
    match = _LOGGED.fullmatch(rest) if logged else None
    return (match[1], int(match[2])) if match else (rest, None)


class DealReader(TeamReader):
    """Reads all of one club's lines. What it refuses never depends on another club's secrets."""

    @cached_property
    def market(self) -> PlayerIndex:
        names = {lot.player.id: lot.player.name for lot in self.league.market}
        return PlayerIndex(names, "this week's market list has no")

    @cached_property
    def farm(self) -> PlayerIndex:
        names = {player.id: player.name for player in self.league.teams[self.club].farm}
        return PlayerIndex(names, "your farm club is offering no")

    def lot(self, number: int) -> Listing:
        return next(lot for lot in self.league.market if lot.player.id == number)

    def _bid_parts(self, rest: str) -> tuple[str, str]:
        """A bid's player and sum. In `Grech 217 100k` the number is the player's."""
        if match := _BID_SUM_FIRST.fullmatch(rest):
            return match[2], match[1]
        if match := _BID_NAME_AND_NUMBER.fullmatch(rest) or _BID.fullmatch(rest):
            return match[1], match[2]
        raise OrderError("give the player, then the most that you will pay: BID 412 55k.")

    def bid(self, rest: str) -> Order:
        name, figure = self._bid_parts(rest)
        lot, amount = self.lot(self.market.find(name)), dollars(figure)
        player = lot.player
        if wait := self.league.weeks_barred(player.id, self.club):
            raise OrderError(
                f"{label(player)} left you too recently. You may have him back in {weeks(wait)}."
            )
        if lot.run_off and self.club not in lot.run_off:
            tied = listing([the(self.league.name(club)) for club in lot.run_off])
            raise OrderError(f"only {tied} may bid in the run-off for {label(player)}.")
        if amount % STEP:
            raise OrderError(f"bids are in whole thousands. Try {amount // STEP + 1}k.")
        if amount < lot.floor:
            least = "the run-off starts from" if lot.run_off else f"{label(player)} is asking"
            raise OrderError(f"{least} {money(lot.floor)}. Bid at least that.")
        return bid_order(player.id, amount)

    def bid_named(self, rest: str) -> int:
        """The player of `CANCEL BID 412`, with or without the sum."""
        try:
            return self.market.find(rest)
        except OrderError:
            if not _BID.fullmatch(rest):
                raise
            return self.market.find(self._bid_parts(rest)[0])

    def signing(self, rest: str) -> Order:
        number = self.farm.find(rest)
        return Order(f"FARM {number}", f"FARM {number}", number)

    def cut(self, rest: str, already_cut: Sequence[int]) -> Order:
        number = self.own.find(rest)
        self._check_not_held(self.own, [number])
        least = self.league.options.min_roster
        if self.league.teams[self.club].size - len({*already_cut, number}) < least:
            raise OrderError(
                f"no cut may leave you with under {least} players. Sign another first; "
                "cuts come before the same week's signings."
            )
        return Order(f"CUT {number}", f"CUT {number}", number)

    def _check_not_held(self, own: PlayerIndex, players: Sequence[int]) -> None:
        held = trades.players_in(self.league.held)
        for number in players:
            if number in held:
                raise OrderError(f"{own.label(number)} is in a trade that is already agreed.")

    def partner(self, rest: str) -> str:
        """The club that a TRADE line names."""
        name = re.sub(r"^(?:with|to) ", "", _SIDES.split(rest)[0], flags=re.IGNORECASE)
        if not name:
            raise OrderError(f"the other club comes first: {_TRADE_EXAMPLE}.")
        return find_club(name.strip(" :,-"), self.league.competition.clubs).code

    def offer(self, rest: str) -> Offer:
        """The terms of a TRADE line, not yet numbered."""
        if not self.league.options.trade_weeks(self.league.competition):
            raise OrderError("the trade deadline has passed. Trades reopen in the pre-season.")
        _, *parts = _SIDES.split(rest)
        verbs = ["GIVE" if verb.upper() == "GIVE" else "GET" for verb in parts[::2]]
        if not verbs or len(set(verbs)) < len(verbs):
            raise OrderError(f"say once what you GIVE and once what you GET: {_TRADE_EXAMPLE}.")
        partner = self.partner(rest)
        if partner == self.club:
            raise OrderError("that is your own club. Name the club that you would trade with.")
        sides = dict(zip(verbs, parts[1::2], strict=True))
        give, paid = self._parcel(sides.get("GIVE", ""), self.own)
        get, received = self._parcel(sides.get("GET", ""), RosterIndex(self.league, partner))
        if not (give or get):
            raise OrderError(f"a trade needs at least one player: {_TRADE_EXAMPLE}.")
        if paid and received:
            raise OrderError("money goes one way in a trade. Give only the difference.")
        offer = Offer(self.club, partner, give, get, paid - received, made=self.league.now)
        self._check_possible(offer)
        return offer

    def _check_possible(self, offer: Offer) -> None:
        if obstacle := trades.player_obstacle(self.league, offer):
            raise OrderError(f"{obstacle}. The trade needs other terms.")

    def _parcel(self, text: str, own: PlayerIndex) -> tuple[tuple[int, ...], int]:
        """One side's players and money. A bare number is money only if no player could have it."""
        sums = _CASH.findall(text)
        names = []
        for item in players_listed(_CASH.sub(",", text).replace(" + ", ",")):
            bare = item.isascii() and item.isdigit() and len(item) <= 12
            if bare and not 100 < int(item) < max(self.league.next_player, 1000):
                sums.append(item)
            elif item.lower() not in ("nothing", "+"):
                names.append(item)
        if len(sums) > 1:
            raise OrderError("that is two sums of money. Give one.")
        players = own.find_all(", ".join(names)) if names else []
        self._check_not_held(own, players)
        return tuple(sorted(players)), dollars(sums[0]) if sums else 0

    def offer_named(self, rest: str, offers: Sequence[Offer], *, logged: bool) -> Offer:
        """The offer that an answer means. A logged one goes by its terms, not by its number."""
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
        waiting = [f"{offer.number} from {the(self.league.name(offer.club))}" for offer in offers]
        raise OrderError(f"{cause}. Open to you now: {listing(waiting) or 'none'}.")

    def answer(self, keyword: str, offer: Offer) -> Order:
        if keyword == "ACCEPT":
            self._check_possible(offer)
        text = f"{keyword} {offer.number}"
        claims = (f"the answer to offer {offer.number}",)
        return Order(text, text, offer, claims=claims, record=f"{text} AS {_fingerprint(offer)}")

    def format_order(self, order: Order) -> str:
        keyword, value = order.slot.partition(" ")[0], order.value
        if keyword == "BID":
            return f"BID {value[0]} {_short_sum(value[1])}"
        if keyword == "CUT":
            return f"CUT {self.own.short(value)}"
        if keyword == "TRADE":
            give = [self.own.short(n) if n in self.own.names else str(n) for n in value.give]
            return _terms(value, give, [*map(str, value.get)], _short_sum(abs(value.cash)))
        return order.text if keyword == "FARM" else super().format_order(order)

    def explanation(self, order: Order) -> str:
        """What a receipt adds to a line that does not speak for itself."""
        keyword, value = order.slot.partition(" ")[0], order.value
        if keyword == "BID":
            return f"up to {money(value[1])} for {self.market.names[value[0]]}"
        if keyword == "FARM":
            return surname(self.farm.names[value])
        if keyword == "PLAN" and value.verb != "STYLE" and not value.condition.tests:
            return "a match plan with no IF, so it is done at the first bounce of every match"
        if isinstance(value, Offer):
            return f"offer {value.number}: {trades.in_words(self.league, value).removesuffix('.')}"
        named = value.players if isinstance(value, Named) else ()
        if isinstance(value, int):
            named = (value,)
        by_number = [number for number in named if self.own.short(number).isdigit()]
        return ", ".join(f"{number} is {self.own.names[number]}" for number in by_number)
