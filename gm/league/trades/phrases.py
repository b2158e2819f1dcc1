"""Plain ways to offer a trade, answer one and list a player, in any game with trades."""

from dataclasses import replace
from typing import Any

from gm.league.orders.arguments import PlayerIndex
from gm.league.phrasing.blanks import club_in, converted, lazily, player_in, said_as, several
from gm.league.phrasing.patterns import LIKELY, LOSES, Blank, Phrase
from gm.league.phrasing.phrasebook import WITHDRAW, Phrasebook
from gm.league.trades.book import TradingBook

_OFFER = "[that | this | their | his] [trade | offer | deal | trade offer | counter] [number | no]"
_ACCEPT = "[i | we] (accept | agree to | take | say yes to | yes to | accepted)"
_REJECT = "[i | we] (reject | decline | refuse | turn down | knock back | pass on | [say] no to)"
_LIST = "(trade list | transfer list | trading block | trade block | block | market | trade table)"
_PRICE = "[,] [-] [for | at | asking] <money>"
_PUT_UP = (
    f"(list | shop) <own> [for (trade | sale | offers)] | (put | place) <own> on {_LIST}"
    " | (put | offer) <own> [up] for (trade | sale | offers)"
    " | <own> is (up for | open to | for) (trade | sale | offers)"
    " | [i am] (taking | open to) offers (for | on) <own>"
)

_PHRASES = (
    Phrase(
        "(trade | offer | swap | give | send) [with | to] <club> [,] [give] <ours> [,] [and]"
        " (for | get) [their] <theirs>"
        " | (trade | offer | swap | give | send) <ours> (to | with) <club> [in exchange] for"
        " [their] <theirs>"
        " | (trade | offer | swap) <ours> for ([their] <theirs> (from | with | of | at"
        " | to) <club> | <club> [is] <theirs>)",
        "TRADE {club} GIVE {ours} GET {theirs}",
        LOSES,
    ),
    Phrase("(trade | offer | swap) <ours> for <their_man>", "TRADE {their_man} GIVE {ours}", LOSES),
    Phrase("sell <ours> to <club> for <money>", "TRADE {club} GIVE {ours} GET {money}", LOSES),
    Phrase(f"{_ACCEPT} {_OFFER} <offer> [trade | offer | deal]", "ACCEPT {offer}"),
    Phrase(f"{_REJECT} {_OFFER} <offer> [trade | offer | deal]", "REJECT {offer}"),
    Phrase("(trade | offer) <offer> (accepted | accept | yes)", "ACCEPT {offer}", LIKELY),
    Phrase("(trade | offer) <offer> (rejected | reject | declined)", "REJECT {offer}", LIKELY),
    Phrase(
        f"{WITHDRAW} (trade | offer) [with | to] <club> | {WITHDRAW} <club> (trade | offer)",
        "CANCEL TRADE {club}",
    ),
)
_LISTING = (
    Phrase(f"({_PUT_UP}) {_PRICE}", "LIST {own} {money}"),
    Phrase(_PUT_UP, "LIST {own}"),
    Phrase(f"sell <own> {_PRICE}", "LIST {own} {money}", LIKELY),
    Phrase("sell <own>", "LIST {own}", LIKELY),
    Phrase(
        f"unlist <own> | (take | remove | pull) <own> (off | from) {_LIST}"
        " | <own> is (not | no longer) for (sale | trade)",
        "CANCEL LIST {own}",
    ),
)
_WORD_BLANKS = {
    "offer": said_as(
        Phrase("<number> [from <club>] | [from | with] <offering> [is]", "{number}{offering}")
    ),
    "our_item": said_as(Phrase("<own> | <money>", "{own}{money}")),
    "ours": several("our_item", ", | and | + | plus"),
    "their_item": said_as(Phrase("<elsewhere> | <money>", "{elsewhere}{money}")),
    "theirs": several("their_item", ", | and | + | plus"),
}


def with_trades(own: Phrasebook, book: TradingBook[Any], club: str) -> Phrasebook:
    """A game's phrasebook, with trading added. Where both name a blank, the game's counts."""
    if not book.trade_rules.allowed:
        return own
    return replace(
        own,
        phrases=(*own.phrases, *_phrases(book, club)),
        blanks=lambda: {**_blanks(book, club), **own.blanks()},
    )


def _phrases(book: TradingBook[Any], club: str) -> tuple[Phrase, ...]:
    rules, offers = book.trade_rules, book.offers_to(club)
    phrases = (*_PHRASES, *_LISTING) if rules.live else _PHRASES
    return (*phrases, *_answers(offers[0].number)) if len(offers) == 1 else phrases


def _answers(only_offer: int) -> tuple[Phrase, ...]:
    """With one offer open, an answer needs no number."""
    kind = "(trade | offer | deal | counter | counter offer)"
    it = f"[it | [that | this | their | his] {kind}]"
    return (
        Phrase(f"[i | we] accept {it}", f"ACCEPT {only_offer}"),
        Phrase(f"[i | we] (reject | decline) {it}", f"REJECT {only_offer}"),
        Phrase(f"{_ACCEPT} [that] {kind} | [it is a] deal", f"ACCEPT {only_offer}", LOSES),
        Phrase(
            f"{_REJECT} [that] {kind} | no (deal | thanks | thank you) | not interested",
            f"REJECT {only_offer}",
            LIKELY,
        ),
    )


def _blanks(book: TradingBook[Any], club: str) -> dict[str, Blank]:
    rules, competition = book.trade_rules, book.state.competition
    others = [code for code in competition.codes if code != club]

    def elsewhere() -> Blank:
        names = {number: name for code in others for number, name in rules.roster(code).items()}
        return player_in(PlayerIndex(names, ""))

    def their_man() -> Blank:
        holders = {str(n): f"{code} GET {n}" for code in others for n in rules.roster(code)}
        return converted("elsewhere", holders.get)

    offers = {offer.club: str(offer.number) for offer in book.offers_to(club)}
    return {
        **_WORD_BLANKS,
        "elsewhere": lazily(elsewhere),
        "their_man": lazily(their_man),
        "club": club_in(competition.clubs),
        "offering": converted("club", offers.get),
    }
