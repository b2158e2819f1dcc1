"""The ways in which people say Showdown's orders. `docs/phrasing.md` explains the patterns."""

from gm.games._basketball import phrases as basketball
from gm.games._basketball.phrases import AUTO_LINEUP, COMPUTER, FIVE, FIVE_ITEM, GUARDING, PUT
from gm.games.showdown.orders.book import ShowdownOrderBook
from gm.games.showdown.orders.parse import SIXTH_SPELLINGS
from gm.games.showdown.orders.plan import PERIODS
from gm.league import (
    CANCEL_ALL,
    LIKELY,
    LOSES,
    QUARTERS,
    WITHDRAW,
    Blank,
    Phrase,
    Phrasebook,
    PlayerIndex,
    condition_blanks,
    gather_lists,
    one_of,
    player_in,
    said_as,
    several,
    slot_trial,
)

_IN_PERIOD = "[in | for | during] <period>"
_INSTEAD = "[(instead of | for | in place of | over) <own>]"
_SIGN = (
    "(sign | claim | pick up | grab | add | get) [free agent] <free>"
    " [(off | from) (waivers | free agency)]"
)
_CUT = "(cut | release | waive | drop | dump | ditch | sack | get rid of)"
_LAST_SHOT = "(buzzer [beater | beaters | shot] | (last | final) shot)"

PHRASES = (
    Phrase(
        f"{_IN_PERIOD} [,] [{FIVE}] [is] [{PUT} | go with] (<places> | <five>)"
        f" | [{PUT}] (<places> | <five>) {_INSTEAD} [,] {_IN_PERIOD}",
        "{period} {places}{five}",
    ),
    Phrase(
        f"[{PUT} | {FIVE} [is | are]] <places> {_INSTEAD} | (start | {FIVE} [is | are]) <five>",
        "Q1 {places}{five}",
    ),
    Phrase("bring <own> off bench", "Q1 SIXTH {own}", LIKELY),
    Phrase(
        f"{_IN_PERIOD} [,] [play | use] (best | auto) [five | 5 | lineup]"
        f" | [play | use] best [five | 5 | lineup | players] {_IN_PERIOD}"
        f" | [let] [the] {COMPUTER} (pick | picks | choose) [five] {_IN_PERIOD}",
        "{period} BEST",
    ),
    AUTO_LINEUP,
    Phrase("[set] [turn | shooting | shot] order [is | to] <owns>", "ORDER {owns}"),
    Phrase("<own> [goes | shoots] first [,] [and] then <owns>", "ORDER {own}, {owns}"),
    Phrase(GUARDING, "GUARD {own} ON {target}", timed=True),
    Phrase(
        "double [team | up] [on] <target> [(with | using) <helper>]"
        " | (send | use | have) <helper> [to] (double | help on) [team] <target>"
        " | <helper> doubles <target>",
        "DOUBLE {target} {helper}",
        timed=True,
    ),
    Phrase(
        "(bench | sit | rest | pull) <own> [down | out] | take <own> (off | out)",
        "BENCH {own}",
        timed=True,
    ),
    Phrase("sit down <own>", "BENCH {own}", LIKELY, timed=True),
    Phrase("(if | when) <own> <own_test> [,] (bench | sit) him", "BENCH {own} IF {own_test}"),
    Phrase("buzzer [beater] [,] <jobs>", "BUZZER {jobs}"),
    Phrase(
        "[let | have] <own> [to] (take | takes | shoot | shoots | for | on | gets) [at]"
        f" {_LAST_SHOT}"
        f" | [give] {_LAST_SHOT} [to | goes to] <own> | give <own> {_LAST_SHOT}",
        "BUZZER SHOOT {own}",
    ),
    Phrase(
        f"[let | have] <own> [to] (defend | defends | guard | guards) [at] {_LAST_SHOT}",
        "BUZZER DEFEND {own}",
    ),
    Phrase("(protect | keep | keepers [are] | hang on to | hold on to) <owns>", "PROTECT {owns}"),
    Phrase(
        "(draft [list | order | picks | board] | [draft] wish list | wishlist) [is] <anyones>"
        " [in that order]",
        "DRAFT {anyones}",
    ),
    Phrase("(want | like | take | get | pick) <anyones> in draft", "DRAFT {anyones}", LIKELY),
    Phrase(
        "(want | like | take | get | pick) <anyones> in draft [,] (otherwise | or else | then)"
        " <anyones>",
        "DRAFT {anyones}, {anyones2}",
        LIKELY,
    ),
    Phrase(
        f"{_SIGN} [,] [and] ({_CUT} | for | cutting | dropping | instead of | in place of) <owns>"
        " [to make room]"
        f" | {_CUT} <owns> [,] [and | to] ({_SIGN} | for <free>)"
        " | (swap | replace) <owns> (for | with) <free>"
        f" | {_SIGN} [,] [and] let <owns> go",
        "SIGN {free} CUT {owns}",
        LOSES,
    ),
    Phrase(_SIGN, "SIGN {free}"),
    Phrase(f"{_CUT} <cuts> [loose] | let <cuts> go", "{cuts}", LOSES),
    CANCEL_ALL,
    Phrase(
        f"{WITHDRAW} (sign | signing | claim) [of | on | for] <free>"
        f" | {WITHDRAW} <free> (signing | claim)",
        "CANCEL SIGN {free}",
    ),
    Phrase(f"{WITHDRAW} (cut [of | on] <own> | <own> cut)", "CANCEL CUT {own}"),
    Phrase(f"{WITHDRAW} [all] <kind> [order | orders | lines]", "CANCEL {kind}"),
    Phrase("(stop | no more) <kind>", "CANCEL {kind}", LIKELY),
)

_HE_IS = "[he] [is | gets | goes | has gone]"
_OWN_TESTS = (
    Phrase(f"{_HE_IS} cold", "cold>=1"),
    Phrase(f"{_HE_IS} hot", "hot>=1"),
    Phrase(f"{_HE_IS} (tired | gassed | fatigued)", "tired"),
)
_JOBS = (
    Phrase("(shoot | shooter) <own> | <own> [to] (shoot | shoots | takes it)", "SHOOT {own}"),
    Phrase("(defend | defender) <own> | <own> [to] (defend | defends)", "DEFEND {own}"),
)
_KINDS = {
    **dict.fromkeys(("double", "doubles", "doubling", "double team", "double teams"), "DOUBLE"),
    **dict.fromkeys(("guard", "guards", "matchups", "guarding"), "GUARD"),
    **dict.fromkeys(("draft", "draft list", "wish list"), "DRAFT"),
    **{"double teaming": "DOUBLE", "bench": "BENCH", "benching": "BENCH", "buzzer": "BUZZER"},
    **{"signing": "SIGN", "signings": "SIGN", "claim": "SIGN", "claims": "SIGN"},
}
_WORD_BLANKS = {
    **condition_blanks(*QUARTERS, *_OWN_TESTS),
    "own_test": said_as(*_OWN_TESTS),
    "period": said_as(Phrase("<quarter>", "Q{quarter}"), Phrase("ot | overtime", "OT")),
    "helper": said_as(Phrase("<own>", "WITH {own}")),
    "job": said_as(*_JOBS),
    "jobs": several("job", joint=" "),
    "anyones": several("anyone"),
    "cut": said_as(Phrase("<own>", "CUT {own}")),
    "cuts": several("cut", joint="\n"),
    "kind": one_of(_KINDS),
}


def phrasebook(book: ShowdownOrderBook, club: str) -> Phrasebook:
    return Phrasebook(
        book.keywords,
        slot_trial(book, club),
        PHRASES,
        lambda: _WORD_BLANKS | _club_blanks(book, club),
        as_typed="(cut | release | waive | keep) [:] <own> (, | and) <owns> | keep [:] <own>",
        items=dict.fromkeys((*PERIODS, "LINEUP"), FIVE_ITEM),
        gather=lambda orders: _gather(book, club, orders),
    )


def _club_blanks(book: ShowdownOrderBook, club: str) -> dict[str, Blank]:
    reader, owners = book.reader(club), book.state.owners()
    free = {number: name for number, name in reader.everyone.names.items() if number not in owners}
    return basketball.blanks(reader.own, reader.others, SIXTH_SPELLINGS) | {
        "anyone": player_in(reader.everyone),
        "free": player_in(PlayerIndex(free, "the free agents include no")),
    }


def _gather(book: ShowdownOrderBook, club: str, orders: list[str]) -> list[str]:
    """Join the parts of a five or of a buzzer beater. A sentence changes only what it names."""
    orders = gather_lists(orders, "|".join((*PERIODS, "BUZZER")))
    standing = {order.slot: order.text for order in book.orders(club) if order.slot in PERIODS}
    return [_with_those_kept(order, standing.get(order[:2], "")) for order in orders]


def _with_those_kept(order: str, standing: str) -> str:
    named = order[3:].replace(",", "").split()
    if len(named) < 2 or named[0].isdigit():
        return order
    places = [place for place in standing[3:].split(", ") if " " in place]
    return ", ".join([order, *(one for one in places if {*one.split()}.isdisjoint(named))])
