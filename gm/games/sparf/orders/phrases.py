"""The ways in which people say SPARF's orders. `docs/phrasing.md` explains the patterns."""

from functools import cache

from gm.games.sparf.engine.positions import SPELLINGS
from gm.games.sparf.orders.book import SparfOrderBook
from gm.games.sparf.orders.draft_and_build import FACILITY_NAMED, class_index
from gm.games.sparf.state import SparfState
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
    converted,
    gather_lists,
    lazily,
    one_of,
    player_in,
    said_as,
    several,
    shaped,
    slot_trial,
)

_PUT = (
    "(give | go with"
    " | put | play | move | start | stick | chuck | shift | switch | try | use | pick | name | have"
    " | make | swing | throw | slot | keep | leave | run | select | send | pop | push | bring"
    " | set | place)"
)
_GOES = (
    "(goes | go | moves | plays | starts | play | to play | to start | comes | stays | can play"
    " | [to] (take | takes) over)"
)
_AT = "[back | up | down | in | over | across | out] [at | to | in | into | on | onto | as | for]"
_INSTEAD = (
    "(instead of | in place of | for | replacing | to replace | ahead of | rather than | over)"
)
_DROP = "(drop | bench | rest | take out | leave out | swap | swap out | switch | replace | change)"
_SWAP = "(swap | switch | flip | exchange)"
_ASSISTANT = "(assistant | computer | ai)"
_SIDE = "(lineup | line up | team | side | selection | positions)"
_GROUP = "(group | coach | grp | squad)"
_TRAIN = "(train | training | work | push | drill | run | set | put | give | have)"
_WORK = "[,] [on | at | for | with | doing] <split>"
_BID = (
    "(bid | offer | raise | bump | up | increase | lower | change | make"
    " | (put | place) [in] [a] bid)"
)
_UP_TO = "[,] [-] [for | at | to | of | with] [up to | max | a max of | as high as]"
_BUY = "(buy | get | grab | sign | go for | try for | take | pay)"
_WHICH_SIDE = "You did not say which side, so this is the left."
_LIST = "(list | order | picks | board | wishes | preferences | choices)"

LINEUP = (
    Phrase(f"[{_PUT}] <own> [{_GOES}] {_AT} <position> [[,] {_INSTEAD} <own>]", "{position} {own}"),
    Phrase(
        f"<own> (takes | (is | will be) (playing | starting | moving | going)) {_AT} <position>",
        "{position} {own}",
        LIKELY,
    ),
    Phrase(f"[{_PUT}] <own> [{_GOES}] {_AT} [a] <either_side>", "{either_side} {own}", _WHICH_SIDE),
    Phrase(f"[{_PUT}] <own> from <position> (to | into) <position>", "{position2} {own}"),
    Phrase(f"[at] <position> [is | to | -] <own> [[,] {_INSTEAD} <own>]", "{position} {own}"),
    Phrase("(make | change | set | switch) <position> [to] <own>", "{position} {own}"),
    Phrase(f"{_DROP} <own> (for | with) <own> (at | in | on) <position>", "{position} {own2}"),
    Phrase(
        f"[{_PUT}] [in] <own> [in] ({_INSTEAD} | replaces) <own> (at | in | on) <position>",
        "{position} {own}",
    ),
    Phrase(f"{_DROP} <starter> [out] (for | with) <spare>", "{starter} {spare}"),
    Phrase(f"{_DROP} <starter> [,] [and] {_PUT} [in] <spare> [in | there]", "{starter} {spare}"),
    Phrase(f"{_SWAP} <spare> [in] (for | with) <starter>", "{starter} {spare}"),
    Phrase(f"[{_PUT}] [in] <spare> [comes] [back] [in] {_INSTEAD} <starter>", "{starter} {spare}"),
    Phrase("<spare> (replaces | takes over from) <starter>", "{starter} {spare}"),
    Phrase(
        "<starter> out [,] [and] <spare> in | <spare> in [,] [and] <starter> out",
        "{starter} {spare}",
    ),
    Phrase(
        "out <starter> [, | .] in <spare> | in <spare> [, | .] out <starter>", "{starter} {spare}"
    ),
    Phrase("(replace | drop) <starter> (with | for) <own>", "{starter} {own}", LIKELY),
    Phrase(
        "(bench : | reserves | reserve | interchange | subs) [are | is] <owns>", "RESERVES {owns}"
    ),
    Phrase("bench [is] <own> [,] [and] <owns>", "RESERVES {own}, {owns}"),
    Phrase(
        f"[{_PUT}] <spares> [are | is] [on | as | in | to | for] (bench | reserves | reserve"
        " | interchange)",
        "RESERVES {spares}",
    ),
    Phrase(
        f"[{_PUT}] <owns> [are | is] (on | as | in | to) (bench | reserves | reserve | interchange)"
        " | bench <owns>",
        "RESERVES {owns}",
        LIKELY,
    ),
    Phrase(
        f"{_SIDE} [back] [to | on] auto | auto [pick] {_SIDE}"
        f" | [let | have] [the] {_ASSISTANT} [can] (pick | picks | choose | do | set | handle"
        f" | sort) {_SIDE}"
        f" | (hand | give | leave | set | put | reset) {_SIDE} [back] (to | on) ({_ASSISTANT}"
        " | auto)",
        "LINEUP AUTO",
    ),
    Phrase(f"(you pick | reset) {_SIDE}", "LINEUP AUTO", LIKELY),
    Phrase(f"(pin | lock | lock in | fix) <own> {_AT} <position>", "{position} {own}"),
    Phrase(
        "(unpin | unlock) <starter> [from <position>]"
        " | (lift | remove | drop) [the] pin (on | from | for) <starter>",
        "CANCEL {starter}",
    ),
    Phrase(
        f"[let | have] [the] {_ASSISTANT} [can] (pick | choose) <position>", "CANCEL {position}"
    ),
)
RESTS = (
    Phrase(
        "(rest | spell) <resting> [up] [for] [this | a | one] [week]"
        " | give <resting> [a] (rest | spell | break | breather | week off)"
        " | <resting> (rests | is resting | to rest | sits out"
        " | (gets | has) [a] (rest | week off)) [this week]",
        "{resting}",
    ),
    Phrase(
        "(rest | spell) <own> [for] [next] <weeks> | <own> (rests | sits out) [for] <weeks>"
        " | give <own> (a (rest | break) for <weeks> | [a] <weeks> (off | rest | break))"
        " | sit <own> out [for] [<weeks>] | <own> <weeks> (rest | off)",
        "REST {own} {weeks}",
    ),
    Phrase("<own> needs (a (rest | break) | <weeks> off)", "REST {own} {weeks}", LIKELY),
    Phrase("(drop | leave out) <own_starter> | leave <own> out", "REST {own}{own_starter}", LIKELY),
    Phrase(
        f"({WITHDRAW} | end | stop) (rest [of | for | on] <own> | <own> rest | resting <own>)",
        "CANCEL REST {own}",
    ),
)
TRAINING = (
    Phrase(f"(cycle | alternate) [{_GROUP}] <coach> [{_WORK}]", "TRAIN {coach} CYCLE {split}"),
    Phrase(
        f"({_TRAIN} [for] [{_GROUP}] | {_GROUP}) <coach> [,] [to] [train | trains | training | go]"
        f" [at | on | to | a] [effort] <effort> [week] [{_WORK}]",
        "TRAIN {coach} {effort} {split}",
    ),
    Phrase(
        f"({_TRAIN} [{_GROUP}] | {_GROUP}) <coach> [train] {_WORK} [,] [at] <effort>",
        "TRAIN {coach} {effort} {split}",
    ),
    Phrase(
        f"<effort> [week | training] [for] {_GROUP} <coach> [{_WORK}]",
        "TRAIN {coach} {effort} {split}",
    ),
    Phrase(
        f"(train [{_GROUP}] | {_GROUP}) <coach> [work | train] {_WORK}",
        "TRAIN {coach} +4 {split}",
        LIKELY,
    ),
    Phrase(f"{_GROUP} <coach> [is | gets | takes | has | with | -] <owns>", "GROUP {coach} {owns}"),
    Phrase(
        f"[{_PUT} | add | train] <owns> [go | goes | train | trains] (in | into | to | with)"
        f" {_GROUP} <members>",
        "GROUP {members} {owns}",
    ),
    Phrase(
        f"[{_PUT}] <others> [go | goes | train | trains] (in | into | to | with) {_GROUP} <coach>"
        f" | {_GROUP} <coach> [is | gets | takes] <others>",
        "GROUP {coach} OTHERS",
    ),
    Phrase(
        "(train | training) [back] [to | on] auto | auto (train | training)"
        f" | [let | have] [the] {_ASSISTANT} [can] (do | does | run | handle | sort | pick) [all]"
        " training"
        " | (hand | give | leave | set | put | reset) [all] training [back] (to | on)"
        f" ({_ASSISTANT} | auto)",
        "TRAIN AUTO",
    ),
)
PLAN = (
    Phrase(
        "(style | game plan | gameplan | tactics) [is | to] <style> | <style> (style | game)"
        " | (go | play | kick | use | keep | switch [style] to | (set | change) style [to]"
        " | go with"
        " | go back to | back to) [it | a] <style> [style | game | kicks]",
        "STYLE {style}",
        timed=True,
    ),
    Phrase("<style> <when> | <when> [,] [then] <style>", "STYLE {style} IF {when}"),
    Phrase("flood [back | backline | defence]", "STYLE flood", timed=True),
    Phrase(
        f"{_SWAP} <own> (and | with | , | for) <own> [over | around]"
        " | <own> and <own> (swap | switch | change) [places | positions | spots]",
        "SWAP {own}, {own2}",
        timed=True,
    ),
    Phrase(
        "((sub | substitute) [on | in] <own> [on | in] | (bring | put | send) (on <own> | <own> on)"
        " | <own> [comes] on) for <own>",
        "SUB {own} FOR {own2}",
        timed=True,
    ),
    Phrase(
        "(sub | take) (<own> (off | out) | (off | out) <own>) for <own>",
        "SUB {own2} FOR {own}",
        timed=True,
    ),
    Phrase("[bring | put] [in] <own> [in] for <own> [,] <when>", "SUB {own} FOR {own2} IF {when}"),
    Phrase("replace <own> with <own> [,] <when>", "SUB {own2} FOR {own} IF {when}"),
)
DEALS = (
    Phrase("[i] (want | like | get | buy) <listed> , bid <money>", "BID {listed} {money}", LIKELY),
    Phrase(
        f"(i | we) (want | would like | like | fancy) <listed> [too | as well] {_UP_TO} <money>",
        "BID {listed} {money}",
        LIKELY,
    ),
    Phrase(
        "(make | change | raise | lower | drop | bump | up | increase | reduce) <only_bid>"
        " [up | down] [to] (<money> | <thousands>)",
        "BID {only_bid} {money}{thousands}",
        LIKELY,
    ),
    Phrase(
        f"{_BID} [bid] [on | for] <listed> [bid] {_UP_TO} <money> [max | tops]"
        f" | ({_BID} [bid] | pay | spend | put | go | chuck | throw) [of | to | up to] <money>"
        " [max] [on | for] <listed>",
        "BID {listed} {money}",
    ),
    Phrase(
        f"{_BUY} <listed> [off market | from market] {_UP_TO} <money> [max | tops]",
        "BID {listed} {money}",
    ),
    Phrase(
        f"<money> [bid] (on | for) <listed> | <listed> {_UP_TO} <money>",
        "BID {listed} {money}",
        LIKELY,
    ),
    Phrase(
        f"({_BID} | {_BUY}) [on | for] <listed> {_UP_TO} <thousands>"
        f" | {_BID} <thousands> (on | for) <listed>",
        "BID {listed} {thousands}",
    ),
    Phrase(
        "(farm | sign | promote | call up | bring up | elevate | take | get | grab | recruit)"
        " <farmed>"
        " [up] [(from | off) farm [club | team]] | (call | bring) <farmed> up [from farm]"
        " | (sign | promote) farm (player | kid) <farmed>",
        "{farmed}",
    ),
    Phrase("<farmed> [up] (from | off) farm", "{farmed}", LIKELY),
    Phrase(
        "(cut | release | delist | sack | fire | axe | waive | ditch | dump | get rid of) <cuts>"
        " [loose]"
        " | let <cuts> go | let go [of] <cuts>",
        "{cuts}",
        LOSES,
    ),
    Phrase("drop <spare> [from (list | squad | roster | club)]", "CUT {spare}", LOSES),
)
CANCELS = (
    CANCEL_ALL,
    Phrase(
        f"{WITHDRAW} [that] [<money>] bid [on | for] <listed> | {WITHDRAW} <listed> bid",
        "CANCEL BID {listed}",
    ),
    Phrase(f"{WITHDRAW} [all] (bid | bids)", "CANCEL BID"),
    Phrase(f"{WITHDRAW} [match | game] plan", "CANCEL PLAN"),
    Phrase(f"{WITHDRAW} (cut [of | on] <own> | <own> cut | cutting <own>)", "CANCEL CUT {own}"),
    Phrase(f"({WITHDRAW} | get rid of | disband) group <coach>", "CANCEL GROUP {coach}"),
    Phrase(f"{WITHDRAW} (reserves | bench)", "CANCEL RESERVES"),
)
TAGS = (
    Phrase(
        "(tag | shadow | man up on | shut down) [their] <rival> [,] (with | using) <own>"
        " | [have | get | let | use] <own> [to | will | can] (tag | tags | shadow | shadows"
        " | run with | runs with | man up on | mans up on) [their] <rival>"
        " | (put | send | stick) <own> (on | to | onto) [their] <rival>",
        "TAG {rival} WITH {own}",
    ),
    Phrase(
        f"{WITHDRAW} tag (on | of) <rival> | {WITHDRAW} <rival> tag"
        " | (untag | stop tagging) <rival>",
        "CANCEL TAG {rival}",
    ),
    Phrase(f"{WITHDRAW} [all] (tag | tags)", "CANCEL TAG"),
)
DRAFT_AND_BUILDING = (
    Phrase(
        f"(draft [{_LIST}] | [draft] (wish list | wishlist)) [is | are] <prospects> [in that order]"
        " | [i] [would] (pick | take | select | rank | get | want | like) <prospects>"
        " ((in | for | at) draft | with [draft] pick)"
        " | (in | for) draft [,] [i | we] [pick | take | want | like] <prospects> [in that order]",
        "DRAFT {prospects}",
    ),
    Phrase("(pick | take | select) <prospects>", "DRAFT {prospects}", LIKELY),
    Phrase(f"({WITHDRAW} | clear) draft [{_LIST}]", "CANCEL DRAFT"),
    Phrase(
        "(build | build up | upgrade | improve | expand | extend | buy | invest in | spend on)"
        " [a | an] [new | better | bigger | (another | next | one) level [of]] <works>"
        " [a level]",
        "{works}",
    ),
    Phrase(
        "(demolish | downgrade | scale back | cut back [on] | knock down) <facility> [a level]",
        "DEMOLISH {facility}",
        LOSES,
    ),
    Phrase(
        f"{WITHDRAW} ((build | building | upgrade) [of] <facility> | <facility> (build | upgrade))",
        "CANCEL BUILD {facility}",
    ),
)
PHRASES = (
    *LINEUP,
    *RESTS,
    *TAGS,
    *TRAINING,
    *PLAN,
    *DEALS,
    *CANCELS,
    *DRAFT_AND_BUILDING,
)

_POSITIONS = SPELLINGS | {
    **{"middle": "C", "ruckman": "RUCK", "rucks": "RUCK", "goal square": "FF"},
    **{
        name.replace("half ", "") + " flank": key
        for name, key in SPELLINGS.items()
        if name.startswith(("left half", "right half")) and "flank" not in name
    },
}
_EITHER_SIDE = {
    name.removeprefix("left "): key for name, key in _POSITIONS.items() if name.startswith("left ")
}
_SKILLS = {
    **dict.fromkeys(("mark", "marks", "marking", "mk", "mrk"), "MARK"),
    **dict.fromkeys(("scramble", "scrambling", "scr", "sc", "scram"), "SCRAMBLE"),
    **dict.fromkeys(("defence", "defending", "def", "df"), "DEFENSE"),
    **dict.fromkeys(("kick", "kicks", "kicking", "kk"), "KICK"),
}
_EFFORTS = (
    Phrase("<signed_effort>", "{signed_effort}"),
    Phrase("(- | minus) <number>", "-{number}"),
    Phrase("[+ | plus] <number>", "+{number}"),
    Phrase("hard | flat out | max | full effort", "+4"),
    Phrase("[a] (cycle | cycles | cycling) | (alternate | alternating) [hard and light]", "CYCLE"),
    Phrase("[full] rest | rests | week off", "-4"),
    Phrase("light | lightly | easy", "-2", LIKELY),
    Phrase("medium | moderate | normal | steady", "+2", LIKELY),
)
_SPLITS = (
    Phrase("<open> (<figured_skills> | <skills>) <close>", "{figured_skills}{skills}"),
    Phrase("<figured_skills>", "{figured_skills}"),
    Phrase("<counted_skills>", "{counted_skills}"),
    Phrase("[all] <skills>", "{skills}"),
)
_STYLES = {word: word for word in ("balanced", "long", "short", "flood")} | {"flooding": "flood"}
_BETWEEN_SKILLS = "[,] [and] | / | +"
_WORD_BLANKS = {
    **condition_blanks(*QUARTERS),
    "amount": said_as(Phrase("<number>", "{number}"), Phrase("<goals> (goals | goal)", "{goals}")),
    "goals": converted("number", lambda goals: str(6 * int(goals))),
    "position": one_of(_POSITIONS),
    "either_side": one_of(_EITHER_SIDE),
    "a_bid": said_as(Phrase("[that] bid | that | it", "")),
    "open": shaped(r"\("),
    "close": shaped(r"\)"),
    "style": one_of(_STYLES),
    "coach": converted("number", lambda number: number if len(number) < 3 else None),
    "effort": said_as(*_EFFORTS),
    "signed_effort": shaped(r"[+-]\d"),
    "skill": one_of(_SKILLS),
    "skills": several("skill", _BETWEEN_SKILLS, " "),
    "figured_skill": said_as(
        Phrase("<skill> (<number> | <signed_effort>)", "{skill} {number}{signed_effort}")
    ),
    "figured_skills": several("figured_skill", _BETWEEN_SKILLS, " "),
    "counted_skill": said_as(Phrase("<number> [on | to | in] <skill>", "{skill} {number}")),
    "counted_skills": several("counted_skill", _BETWEEN_SKILLS, " "),
    "split": said_as(*_SPLITS),
    "others": said_as(Phrase("(everyone | everybody) else | [all] [the] (others | rest)", "")),
    "owns": several("own"),
    "spares": several("spare"),
    "cut": said_as(Phrase("<own>", "CUT {own}")),
    "cuts": several("cut", joint="\n"),
    "rest": said_as(Phrase("<own>", "REST {own}")),
    "resting": several("rest", joint="\n"),
    "signing": said_as(Phrase("<farm>", "FARM {farm}")),
    "farmed": several("signing", joint="\n"),
    "prospects": several("ranked", "[,] [and] [then] | [,] (or | else) | <above>"),
    "ranked": said_as(Phrase("<prospect> [first | second | third | next]", "{prospect}")),
    "above": shaped(">"),
    "facility": one_of(FACILITY_NAMED),
    "work": said_as(Phrase("<facility>", "BUILD {facility}")),
    "works": several("work", joint="\n"),
}
_TRADED = {
    "pick": said_as(
        Phrase("[their] [<club> [is]] [first round] [draft] pick", "{club} PICK"),
    ),
    "our_item": said_as(Phrase("<own> | <money> | <pick>", "{own}{money}{pick}")),
    "their_item": said_as(Phrase("<elsewhere> | <money> | <pick>", "{elsewhere}{money}{pick}")),
}
"""In a league with a draft, a pick may be on either side of a trade."""


def phrasebook(book: SparfOrderBook, club: str) -> Phrasebook:
    return Phrasebook(
        book.keywords,
        slot_trial(book, club),
        PHRASES,
        lambda: _WORD_BLANKS | _club_blanks(book, club) | _dynasty_blanks(book.state),
        as_typed="(cut | farm) [:] (<own> | <farm>) (, | and) (<owns> | <farmed>)",
        gather=lambda orders: gather_lists(orders, r"RESERVES|DRAFT|GROUP \d+"),
    )


def _club_blanks(book: SparfOrderBook, club: str) -> dict[str, Blank]:
    """Most typed lines name no player, so the lineup is worked out only for one that does."""
    reader = book.reader(club)

    @cache
    def places() -> dict[str, str]:
        return {str(player.id): place for place, player in book.selection(club).lineup.items()}

    def with_members(coach: str) -> str:
        members = book.instructions(club).routine.groups.get(int(coach), ())
        return " ".join([coach, *(f"{number}," for number in members)])

    def only_bid(_: str) -> str | None:
        bids = list(book.instructions(club).bids)
        return str(bids[0]) if len(bids) == 1 else None

    def rivals() -> Blank:
        teams = [team for code, team in book.state.teams.items() if code != club]
        return player_in(PlayerIndex({p.id: p.name for team in teams for p in team.players}, ""))

    return {
        "own": player_in(reader.own),
        "starter": converted("own", lambda number: places().get(number)),
        "own_starter": converted("own", lambda number: number if number in places() else None),
        "spare": converted("own", lambda number: None if number in places() else number),
        "members": converted("coach", with_members),
        "listed": player_in(reader.market),
        "only_bid": converted("a_bid", only_bid),
        "farm": player_in(reader.farm),
        "rival": lazily(rivals),
    }


def _dynasty_blanks(state: SparfState) -> dict[str, Blank]:
    return {
        **(_TRADED if state.options.draft else {}),
        "prospect": lazily(lambda: player_in(class_index(state))),
    }
