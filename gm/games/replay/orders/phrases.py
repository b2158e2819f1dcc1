"""The ways in which people say Replay's orders. `docs/phrasing.md` explains the patterns."""

from gm.games._basketball import phrases as basketball
from gm.games._basketball.phrases import AUTO_LINEUP, FIVE, FIVE_ITEM, GUARDING, PUT
from gm.games.replay.orders.book import ReplayOrderBook
from gm.league import (
    CANCEL_ALL,
    LIKELY,
    QUARTERS,
    WITHDRAW,
    Blank,
    Phrase,
    Phrasebook,
    condition_blanks,
    converted,
    gather_lists,
    one_of,
    said_as,
    several,
    shaped,
    slot_trial,
)

_INSTEAD = "(instead of | for | in place of | over)"
_BOARDS = "[offensive] (boards | glass | rebounds)"
_REST = "(rest | sit | take out)"
_TACTICS = {
    "FASTBREAK": "[run] (fast break | fastbreak | fast breaks | fastbreaks) | run (break | floor)"
    " | push (pace | tempo | ball) | run and gun",
    "FULLCOURT": "[go | use | play | run] [a] (full court | fullcourt) [press | pressure]"
    " | press full court",
    "STALL": "stall | stalling"
    " | (run | milk | kill | burn | bleed) [down | out] clock [down | out]"
    " | slow (it | things | game) down",
    "HURRY": "[go] hurry [up] [offence | offense] | (rush | hurry) shots | speed (it | things) up",
    "CALL3": "call3 | (call | go | shoot | look | set up | play | take)"
    " [for] [a] (3 | three | threes | 3s)",
    "TIMEOUT": "[call | take | use] [a] (timeout | time out | timeouts)",
}
"""The tactics that are on, off, or on under a condition."""
_ALSO_IDIOMS = ("HURRY",)
"""Those whose words are common in talk: "no hurry", "hurry on"."""

PHRASES = (
    Phrase(
        f"[{PUT} | {FIVE} [is | are]] <places> [{_INSTEAD} <own>]"
        f" | (start | {FIVE} [is | are]) <five>",
        "LINEUP {places}{five}",
    ),
    Phrase(
        f"start <own> {_INSTEAD} <starter> | <own> starts {_INSTEAD} <starter>",
        "LINEUP {starter} {own}",
    ),
    AUTO_LINEUP,
    Phrase(
        "((sub | substitute | bring) [in | on] <owns> [in | on] | <owns> (comes | come"
        " | subs) [in | on]"
        " | <owns> (in | on)) for <own> | <owns> [to] (backs | back) up <own>"
        " | back up <own> with <owns> | (backup | sub | subs) for <own> [is | are] <owns>"
        " | (sub | take) <own> (out | off) for <owns>",
        "SUB {owns} FOR {own}",
    ),
    Phrase(
        "replace <own> with <owns> | <owns> (replaces | for) <own>", "SUB {owns} FOR {own}", LIKELY
    ),
    Phrase(
        f"({_REST} <own> | give <own> (a | his) (rest | breather) | <own> rests) [,]"
        " ([in | at | for | at start of] <quarter> [[,] [at | with] <time> [left]]"
        " | (at | with) <time> [left] (in | of) <quarter>)",
        "REST {own} Q{quarter} {time}",
    ),
    Phrase(
        "(no rest for <own> | (do not | never) rest <own> | <own> no rest | (leave"
        " | keep) <own> (on | in)"
        " | play <own> | <own> plays) [in | for] [all | whole | entire] [of] <half>"
        " | rest <own> <half> (none | never)",
        "REST {own} H{half} NONE",
    ),
    Phrase(GUARDING, "GUARD {own} ON {target}"),
    Phrase(
        "(feed [ball to] | (get | give | pass) (ball | it) to | run [offence | offense"
        " | everything] through)"
        " <receivers> | (get | give) <receivers> ball",
        "FEED {receivers}",
    ),
    Phrase(
        "[play] safe [with] <careful> | [have] <careful> [to] (play | plays) [it] safe"
        " | play <careful> safe",
        "SAFE {careful}",
        timed=True,
    ),
    Phrase(
        "(rebound | rebounding | rebounds | boards) [to] <mode>"
        f" | <mode> [on] ({_BOARDS} | rebounding)",
        "REBOUND {mode}",
        timed=True,
    ),
    Phrase(f"(hit | attack) {_BOARDS}", "REBOUND CRASH", timed=True),
    *(
        phrase
        for keyword, words in _TACTICS.items()
        for phrase in (
            Phrase(
                f"({words}) [yes | on] [,] <when> | <when> [,] [then] ({words})",
                f"{keyword} IF {{when}}",
            ),
            Phrase(
                f"({words}) (yes | on | always | all game) | (always | turn on) ({words})",
                f"{keyword} YES",
                LIKELY if keyword in _ALSO_IDIOMS else "",
            ),
            Phrase(
                f"({words}) (no | off | never) | (no | no more | turn off) ({words})",
                f"{keyword} NO",
                LIKELY if keyword in _ALSO_IDIOMS else "",
                timed=True,
            ),
            Phrase(f"(never | do not | stop) ({words})", f"{keyword} NO", LIKELY, timed=True),
            Phrase(words, f"{keyword} YES", LIKELY),
        )
    ),
    Phrase("press [them] <when> | <when> [,] [then] press", "FULLCOURT IF {when}", LIKELY),
    Phrase("press (all game | always)", "FULLCOURT YES", LIKELY),
    Phrase("(no | never | do not | stop) (press | pressing)", "FULLCOURT NO", LIKELY),
    CANCEL_ALL,
    Phrase(f"{WITHDRAW} <kind> [order | orders | lines]", "CANCEL {kind}"),
)

_WHO = (
    "[he | anyone | someone | anybody | somebody | we] [is | are | gets | has | picks up | is on]"
)
_LEFT = "[left | to go | remaining | on clock]"
_TESTS = (
    Phrase(f"{_WHO} (tired | fatigued | gassed)", "fatigued"),
    Phrase(f"{_WHO} [with | on | at] <number> [or more | +] fouls [or more]", "fouls>={number}"),
    Phrase(f"{_WHO} in foul trouble", "fouls>=4", LIKELY),
    Phrase(f"[with] (under | less than | inside) <time> {_LEFT}", "clock<={time}"),
    Phrase(
        f"in (last | final) <time> | (with | at) <time> {_LEFT} | <time> (left | to go)",
        "clock<={time}",
    ),
)
_TIMES = (
    Phrase("<clock>", "{clock}"),
    Phrase("<number> (minutes | minute | min)", "{number}:00"),
    Phrase("<seconds> (seconds | secs | sec)", "0:{seconds}"),
)
_HALVES = (
    Phrase("h1 | [the] (first | 1st) half", "1"),
    Phrase("h2 | [the] (second | 2nd) half", "2"),
)
_KINDS = {
    **{keyword: keyword for keyword in (*_TACTICS, "FEED", "GUARD", "REBOUND", "SAFE")},
    **{"fast break": "FASTBREAK", "full court": "FULLCOURT", "full court press": "FULLCOURT"},
    **{"stalling": "STALL", "hurry up": "HURRY", "matchups": "GUARD", "timeouts": "TIMEOUT"},
}
_WORD_BLANKS = {
    **condition_blanks(*QUARTERS, *_TESTS),
    "time": said_as(*_TIMES),
    "seconds": shaped(r"[1-5]\d"),
    "half": said_as(*_HALVES),
    "receiver": said_as(
        Phrase("<own>", "{own}"), Phrase("[the | whoever is] hot [hand | man]", "HOT")
    ),
    "receivers": several("receiver", "[first] [,] [and] [then]"),
    "careful": said_as(
        Phrase("<own>", "{own}"),
        Phrase("any | anyone | anybody | everyone", "ANY"),
        Phrase("none | nobody | no one", "NONE"),
    ),
    "mode": one_of({mode: mode for mode in ("crash", "safe", "sag", "normal")}),
    "kind": one_of(_KINDS),
}


def phrasebook(book: ReplayOrderBook, club: str) -> Phrasebook:
    return Phrasebook(
        book.keywords,
        slot_trial(book, club),
        PHRASES,
        lambda: _WORD_BLANKS | _club_blanks(book, club),
        items={"LINEUP": FIVE_ITEM},
        gather=lambda orders: gather_lists(orders, "LINEUP"),
    )


def _club_blanks(book: ReplayOrderBook, club: str) -> dict[str, Blank]:
    names = book.names(club)
    places = {str(starter.id): starter.position for starter in book.outlook(club).starters}
    starter = converted("own", places.get)
    return basketball.blanks(names.own, names.rivals, {}) | {"starter": starter}
