"""The ways in which people say the mail commands, and a club's phrasebook with those added."""

import re
from dataclasses import replace
from functools import lru_cache

from gm.errors import OrderError
from gm.league.orders.lines import Keywords
from gm.league.phrasing.blanks import PLAYER_BLANKS, club_in, one_of, said_as, several
from gm.league.phrasing.patterns import LIKELY, LOSES, Blank, Phrase
from gm.league.phrasing.phrasebook import WITHDRAW, Phrasebook, Trial
from gm.service.command_registry import CommandLine, member_commands
from gm.service.open_week import OpenWeek

_I_AM = "[i am | we are | i will be | we will be]"
_SEND = "(send | show | give | get | have | see) [me | us] [a | the]"
_WHAT = "what (is | are)"
_LADDER = "(ladder | table | league | standings)"
_REPORT = "[last | latest | this week is | last week is] (report | letter)"

PHRASES = (
    Phrase(
        "(yes | yep | yeah | yup) [,] [to] [please] [all | both | all of them | that one | do it]",
        "YES",
    ),
    Phrase("(yes | yep | yeah) [,] [to] [number | numbers] <numbers> [only]", "YES {numbers}"),
    Phrase(f"{_I_AM} [all] ready [to (go | play | roll)] | mark (me | us) [as] ready", "READY"),
    Phrase(f"{_I_AM} (all set | good to go | all done) | (i am | we are) done", "READY", LIKELY),
    Phrase(f"{WITHDRAW} ready | unready", "CANCEL READY"),
    Phrase(
        f"({_I_AM} [going] (away | on (holiday | holidays | vacation | leave) | out of town)"
        " | (mark | set | put) (me | us) [as] away) [for] [next] <weeks>",
        "AWAY {weeks}",
    ),
    Phrase(f"{_I_AM} (off | gone | overseas) for [next] <weeks>", "AWAY {weeks}", LIKELY),
    Phrase("caretaker for [next] <weeks>", "AWAY {weeks}", LIKELY),
    Phrase("(i am | we are) back [from (holiday | holidays | vacation)]", "AWAY 0", LIKELY),
    Phrase(f"{WITHDRAW} away", "CANCEL AWAY"),
    Phrase(f"{WITHDRAW} press [release]", "CANCEL PRESS"),
    Phrase(
        f"[{_SEND}] help | {_SEND} [list of] commands"
        " | what (are commands | can i (say | type | send | do))",
        "HELP",
        asks=True,
    ),
    Phrase(
        f"[{_SEND} | {_WHAT}] status | ({_SEND} | {_WHAT}) [current] (orders | lineup)"
        " | (when | what [time]) is [next] deadline | when are orders due",
        "STATUS",
        asks=True,
    ),
    Phrase(
        f"resend [me] [<length>] [{_REPORT} | it] [in <length>] [[for | from] <which_week>]"
        f" [{_REPORT}] [[in] <length>]"
        f" | send [me] [<length>] (<which_week> [{_REPORT}] | {_REPORT}) again",
        "RESEND {length} {which_week}",
    ),
    Phrase(f"[{_SEND} | (run | do) [me] [a] | a] preview [of] [match | game]", "PREVIEW"),
    Phrase("[i am | i will] (stay | staying) [on] | [i will] keep (club | team)", "STAY", LIKELY),
    Phrase("i quit | i am (quitting | leaving league) | (quit | leave) league", "QUIT", LOSES),
    Phrase(
        "stop (sending [me] | emailing me | mailing me) [these | any] [emails | mail | letters]"
        " | (i | we) do not want to play [any more | anymore]",
        "QUIT",
        LOSES,
    ),
    Phrase(
        "(report | reports) <length> | [switch to | send [me]] <length> (reports | letters)"
        " | (send | give) [me] <length> (report | letter) (from now on | every week | in future)",
        "REPORT {length}",
    ),
    Phrase(
        f"[{_SEND} | {_WHAT} | how is] [current | latest] (ladder | standings) [looking]"
        f" | ({_SEND} | {_WHAT}) [league] table"
        f" | who (is [on | at] (top | bottom | first | last | leading | winning) | leads | tops)"
        f" [of | on | in] {_LADDER} | who is (on top | top | leading)"
        f" | where (am i | are we | do (i | we) (sit | stand)) (on | in) {_LADDER}",
        "LADDER",
        asks=True,
    ),
    Phrase(
        f"[{_SEND} | {_WHAT}] (fixtures | fixture list | schedule)"
        " | who (do (i | we) (play | have) | (am i | are we) playing | have (i | we) got)"
        " [next [week | round]] | who is next",
        "FIXTURES",
        asks=True,
    ),
    Phrase(
        f"[{_SEND}] market | (who | what) is (on market | for sale | available)"
        f" | ({_SEND} | who are | any) free agents",
        "MARKET",
        asks=True,
    ),
    Phrase("(scout | show me | tell me about) <club>", "SCOUT {club}", asks=True),
    Phrase("scout [next] (opponent | opponents | opposition)", "SCOUT", asks=True),
    Phrase(
        "(show [me] | tell me about | who is | look up | (stats | info | details) (on | for))"
        " <player> [is (stats | card | numbers)]",
        "SHOW {player}",
        asks=True,
    ),
)
_BLANKS: dict[str, Blank] = {
    **dict.fromkeys(PLAYER_BLANKS, one_of({})),
    "player": said_as(*(Phrase(f"<{kind}>", f"{{{kind}}}") for kind in PLAYER_BLANKS)),
    "numbers": several("number", joint=" "),
    "length": one_of({"full": "FULL", "short": "SHORT"}),
    "which_week": said_as(
        Phrase("week <number> [is]", "week {number}"),
        Phrase("round <number> [is]", "round {number}"),
    ),
}
_PLAIN_ARGUMENT = re.compile(r"(?:(?:FULL|SHORT) )?(?:week |round )?[\d ]*|[A-Z]+|\S+@\S+")


def phrasebook_of(week: OpenWeek, club: str) -> Phrasebook:
    """All that a manager may say: his game's orders, and the commands."""
    game, commands = week.game.phrasebook(week.book, club), member_commands()

    def try_order(text: str) -> Trial:
        found = commands.command_in(text)
        return _try_command(found) if found else game.try_order(text)

    return replace(
        game,
        keywords=_joined(game.keywords, commands.keywords),
        try_order=try_order,
        phrases=(*game.phrases, *PHRASES),
        blanks=lambda: {**_BLANKS, "club": club_in(week.competition.clubs), **game.blanks()},
    )


@lru_cache(maxsize=32)
def _joined(game: Keywords, commands: Keywords) -> Keywords:
    return Keywords({**game.spellings, **commands.spellings})


def _try_command(line: CommandLine) -> Trial:
    """Check a command's shape. Its handler checks the rest, when it is run."""
    if line.command.free_text:
        plain = line.cancels or ":" in line.line.text
    else:
        plain = line.cancels or _PLAIN_ARGUMENT.fullmatch(line.rest) is not None
    if not plain or line.rest == "PLEASE":
        raise OrderError("that is not written as a command is.")
    return Trial(line.line.text, line.line.text, (line.command.keyword,))
