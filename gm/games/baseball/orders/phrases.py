"""The ways in which people say baseball's orders. `docs/phrasing.md` explains the patterns."""

from gm.games.baseball.orders.book import BaseballOrderBook
from gm.games.baseball.orders.parse import POLICIES, SELECTIONS
from gm.games.baseball.orders.plan import Lineup
from gm.games.baseball.players.cards import POSITIONS
from gm.league import (
    CANCEL_ALL,
    INNINGS,
    LIKELY,
    WITHDRAW,
    Blank,
    Phrase,
    Phrasebook,
    condition_blanks,
    converted,
    one_of,
    player_in,
    said_as,
    several,
    shaped,
    slot_trial,
)

_COMPUTER = "(computer | assistant | ai | auto)"
_INSTEAD = "(for | instead of | in place of | over)"
_STEAL = "(steal | steals | stealing)"
_ARM = (
    "(bring in | bring on | bring | go to | use | call on | put in | relief | relieve with | pitch)"
)

PHRASES = (
    Phrase(
        "[set] (lineup | line up | batting order | order | bat) [is | to] <nine>", "LINEUP {nine}"
    ),
    Phrase("<replacement>", "LINEUP {replacement}", LIKELY),
    Phrase("<new_fielder>", "LINEUP {new_fielder}", LIKELY),
    Phrase("<new_turn>", "LINEUP {new_turn}", LIKELY),
    Phrase(
        "[set] ([starting | pitching] rotation | starters | starting pitchers) [is | are | to"
        " | goes] <owns>",
        "ROTATION {owns}",
    ),
    Phrase(
        "[set] (bullpen | bull pen | pen | relievers) [order] [is | are | to | goes] <owns>"
        " [in that order]",
        "BULLPEN {owns}",
    ),
    Phrase(
        f"<selection> [back] [to | on] auto | auto <selection>"
        f" | [let | have] [the] {_COMPUTER} [can] (pick | picks | choose | do | set | handle"
        " | run) <selection>"
        f" | (hand | give | leave | set | put | reset) <selection> [back] (to | on) {_COMPUTER}",
        "{selection} AUTO",
    ),
    Phrase(
        f"({_ARM} <pitcher> [in | on] | <pitcher> (pitches | relieves | comes in | in))"
        " [in relief | to close] [,] <when>"
        f" | <when> [,] [then] {_ARM} <pitcher> [in | on]",
        "RELIEF {pitcher} IF {when}",
    ),
    Phrase(
        "<pitcher> (pitches | takes | gets | for) <inning>",
        "RELIEF {pitcher} IF inning={inning}",
        LIKELY,
    ),
    Phrase("<batter> for <batter> [,] <when>", "SUB {batter} FOR {batter2} IF {when}", LIKELY),
    Phrase("relief <pitcher> | (bring in | use) <pitcher> in relief", "RELIEF {pitcher}"),
    Phrase(
        "(pull | yank | lift | take out) starter | go to (bullpen | pen)", "RELIEF ANY", timed=True
    ),
    Phrase(
        "<pitcher> (closes | to close | (is | as) closer) | (make | use) <pitcher> [as] closer"
        " | closer [is] <pitcher> | (close with <pitcher> | let <pitcher> close)",
        "RELIEF {pitcher} IF inning>=9 lead>=1",
        LIKELY,
    ),
    Phrase(
        "(sub | substitute | bring | put) [in | on] <batter> [in | on] for <batter>"
        " | <batter> (in | on) for <batter>",
        "SUB {batter} FOR {batter2}",
        timed=True,
    ),
    Phrase("replace <batter> with <batter>", "SUB {batter2} FOR {batter}", timed=True),
    Phrase(
        "(pinch (hit | run) | ph) <batter> for <batter>"
        " | <batter> [to] pinch (hit | hits | run | runs) for <batter>",
        "SUB {batter} FOR {batter2}",
        LIKELY,
        timed=True,
    ),
    Phrase(
        f"({_STEAL} [with] <runner> | [let | have] <runner> [can | to] {_STEAL}"
        " | green light [for] <runner>)"
        " [<base>] [,] <chance> [[,] <no_lead>]"
        f" | {_STEAL} <base> with <runner> [,] <chance> [[,] <no_lead>]",
        "STEAL {runner} {base} {chance} {no_lead}",
        timed=True,
    ),
    Phrase(f"[only] {_STEAL} [<base>] <chance>", "STEAL ANY {base} {chance}", timed=True),
    Phrase(
        f"double {_STEAL} [<runner>] [<base>] <chance>",
        "STEAL {runner} {base} {chance} DOUBLE",
        timed=True,
    ),
    Phrase(
        f"(no | nobody | no one) {_STEAL} [<base>] | never steal [<base>]",
        "STEAL ANY {base} NEVER",
        timed=True,
    ),
    Phrase(
        f"<runner> never {_STEAL} [<base>] | (no | never) {_STEAL} [<base>] (for | with) <runner>",
        "STEAL {runner} {base} NEVER",
        timed=True,
    ),
    Phrase(
        f"(do not | stop) {_STEAL} [<base>] [with <runner>]"
        " | (do not | never) let <runner> steal [<base>]",
        "STEAL {runner} {base} NEVER",
        LIKELY,
        timed=True,
    ),
    Phrase("[only] send [at] (min | minimum) <number>", "SEND MIN {number}", timed=True),
    Phrase("[only] (send | wave) <chance>", "SEND {chance}", LIKELY, timed=True),
    Phrase(
        "[only] (send | wave) (<runner> | runners | runner) [[to] <base>] [,] <chance>"
        " | [only] (send | wave) [to] <base> [,] <chance>"
        " | [take | go for] [an] extra (base | bases) <chance>",
        "SEND {runner} {base} {chance}",
        timed=True,
    ),
    Phrase(
        "never send [<runner> | runners] [[to] <base>]", "SEND {runner} {base} NEVER", timed=True
    ),
    Phrase(
        "do not send (<runner> | runners) [[to] <base>]",
        "SEND {runner} {base} NEVER",
        LIKELY,
        timed=True,
    ),
    Phrase(
        "[only] hold [only] <held> [runners | runner | guys] [on | close] [[at] <base>]"
        " | hold on <held> (runners | runner) [[at] <base>]",
        "HOLD {held} {base}",
        timed=True,
    ),
    Phrase("hold on <held> [[at] <base>]", "HOLD {held} {base}", LIKELY, timed=True),
    Phrase(
        "(do not | never) hold (anyone | anybody | runners) [on]", "HOLD NONE", LIKELY, timed=True
    ),
    Phrase(
        "[play | bring | move | pull | keep | draw] infield [plays] <depth>"
        " | (bring | play) <depth> infield",
        "INFIELD {depth}",
        timed=True,
    ),
    Phrase(
        "concede [steal | steals | base | stolen base] [,] <when> | <when> [,] concede [steals]",
        "CONCEDE IF {when}",
    ),
    Phrase("always concede [steals] | concede (steal | steals)", "CONCEDE"),
    Phrase("never concede [steal | steals | a steal] | concede never", "CONCEDE NEVER", LIKELY),
    Phrase("let them (steal | run | have base) <when>", "CONCEDE IF {when}", LIKELY),
    CANCEL_ALL,
    Phrase(f"{WITHDRAW} [all] <kind> [order | orders | lines | rules]", "CANCEL {kind}"),
)

_FIELD = {position: position for position in POSITIONS} | {
    **{"catcher": "C", "catching": "C", "shortstop": "SS", "short": "SS", "short stop": "SS"},
    **{"first": "1B", "second": "2B", "third": "3B", "designated hitter": "DH"},
    **{"first base": "1B", "second base": "2B", "third base": "3B"},
    **{"left": "LF", "centre": "CF", "right": "RF"},
    **{"left field": "LF", "centre field": "CF", "right field": "RF"},
}
_BASES = {
    "first": "first",
    "1st": "first",
    "second": "second",
    "2nd": "second",
    "third": "third",
    "3rd": "third",
}
_TESTS = (
    Phrase("[with | there are | there is] <number> (out | outs | down)", "outs={number}"),
    Phrase("[with] (no | nobody | none) (out | outs)", "outs=0"),
    Phrase(
        "[he | starter | pitcher | the starter | my starter] [is | gets] (tired | tires | gassed)",
        "tired",
    ),
    Phrase("[with] bases [are] loaded", "runners=3"),
    Phrase("[in] game <number>", "game={number}"),
    Phrase(
        "[he | starter] (gives up | allows | has given up) <number> [or more] runs",
        "runs>={number}",
    ),
    Phrase("batting", "batting"),
    Phrase("running", "running"),
    Phrase("fielding", "fielding"),
)
_OR_BETTER = "[+ | or (better | more | higher | above) | and (up | above) | in 20 | out of 20]"
_CHANCES = (
    Phrase(
        "[only] ([at | with] [a] (min | minimum) [of | chance] | at | on | with [a] | at least"
        f" | (if | when) (chance | it) [is] [at least | >=]) <number> {_OR_BETTER}"
        " | [if] <number> (+ | or better | min)",
        "MIN {number}",
    ),
    Phrase("never", "NEVER"),
)
_GROUPS = (
    Phrase("[the] (starred | star) [runners | guys | players]", "STARRED"),
    Phrase(
        "any | anyone | anybody | everyone | everybody | all"
        " | (any | all | every) (runner | runners)",
        "ALL",
    ),
)
_WORD_BLANKS = {
    **condition_blanks(*INNINGS, *_TESTS),
    "position": one_of(_FIELD | {f"({position})": position for position in POSITIONS}),
    "hitter": said_as(
        Phrase("[<turn> [.]] (<own> [[at | in] <position>] | <position> <own>)", "{own} {position}")
    ),
    "turn": shaped("[1-9]"),
    "hitters": several("hitter", "[,] [and | then] | / | ;"),
    "nine": converted("hitters", lambda hitters: hitters if "," in hitters else None),
    "owns": several("own", "[,] [and] [then] | / | >"),
    "selection": one_of(
        {word: word for word in SELECTIONS}
        | {"line up": "LINEUP", "batting order": "LINEUP", "pen": "BULLPEN"}
    ),
    "base_word": one_of(_BASES | {"home": "home"}),
    "base": said_as(Phrase("<base_word> [base | plate]", "{base_word}")),
    "chance": said_as(*_CHANCES),
    "no_lead": said_as(
        Phrase(
            "(nolead | no lead) <number> | <number> (with no | without [a]) lead", "NOLEAD {number}"
        )
    ),
    "runner": said_as(Phrase("<batter>", "{batter}"), *_GROUPS),
    "held": said_as(
        Phrase("<rival>", "{rival}"), Phrase("none | nobody | no one", "NONE"), *_GROUPS
    ),
    "depth": one_of({"in": "IN", "back": "BACK", "deep": "BACK"}),
    "kind": one_of({f"{word}{s}": word for word in POLICIES for s in ("", "S", "ING")}),
    "pair": said_as(
        Phrase(
            "((start | play) <batter> | <batter> (starts | plays | catches))"
            f" [[at | in] <position>] {_INSTEAD} <batter>"
            " | <batter> (instead of | replaces) <batter>",
            "{batter} {batter2}",
        ),
        Phrase(
            "(bench | sit | drop | replace) <batter> (for | with | [,] [and] (start | play))"
            " <batter>",
            "{batter2} {batter}",
        ),
    ),
    "fielder": said_as(
        Phrase(
            "[put | play | start | move | try] <batter> (at | in | to | as | plays) <position>",
            "{batter} {position}",
        ),
        Phrase("<batter> (catches | to catch | behind plate)", "{batter} C"),
    ),
    "turn_at_bat": said_as(
        Phrase(
            "((bat | hit | move) <batter> [to] | <batter> (bats | hits | to bat)) <spot>",
            "{batter} {spot}",
        ),
        Phrase("lead off with <batter> | <batter> (leads | to lead) off", "{batter} 1"),
    ),
    "spot": said_as(
        Phrase("<ordinal>", "{ordinal}"),
        Phrase("leadoff | lead off", "1"),
        Phrase("cleanup | clean up", "4"),
    ),
}


def phrasebook(book: BaseballOrderBook, club: str) -> Phrasebook:
    return Phrasebook(
        book.keywords,
        slot_trial(book, club),
        PHRASES,
        lambda: _WORD_BLANKS | _club_blanks(book, club),
        items={"LINEUP": "<hitters>", "ROTATION": "<owns>", "BULLPEN": "<owns>"},
    )


def _club_blanks(book: BaseballOrderBook, club: str) -> dict[str, Blank]:
    names, lineup = book.names(club), book.plan(club).lineup
    batters = {str(card.id) for card in names.squad.batters}
    return {
        "own": player_in(names.own),
        "rival": player_in(names.rivals),
        "batter": converted("own", lambda number: number if number in batters else None),
        "pitcher": converted("own", lambda number: None if number in batters else number),
        "replacement": converted("pair", lambda pair: _replaced(lineup, *map(int, pair.split()))),
        "new_fielder": converted("fielder", lambda move: _fielding(lineup, *move.split())),
        "new_turn": converted("turn_at_bat", lambda move: _moved(lineup, *map(int, move.split()))),
    }


def _written(lineup: Lineup) -> str:
    return ", ".join(f"{number} {position}" for number, position in lineup)


def _replaced(lineup: Lineup, coming: int, going: int) -> str | None:
    if going not in dict(lineup):
        return None
    return _written([(coming if number == going else number, at) for number, at in lineup])


def _fielding(lineup: Lineup, batter: str, position: str) -> str | None:
    """The lineup with a man from the bench in place of whoever plays there."""
    holders = [number for number, at in lineup if at == position]
    if not holders or int(batter) in dict(lineup):
        return None
    return _replaced(lineup, int(batter), holders[0])


def _moved(lineup: Lineup, batter: int, turn: int) -> str | None:
    if batter not in dict(lineup):
        return None
    others = [entry for entry in lineup if entry[0] != batter]
    others.insert(turn - 1, (batter, dict(lineup)[batter]))
    return _written(others)
