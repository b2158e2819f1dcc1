"""The condition of a match plan in plain words: "if we're down by 18 in the last quarter"."""

from gm.league.phrasing.blanks import one_of, said_as, several, shaped
from gm.league.phrasing.patterns import LIKELY, Blank, Found, Phrase, Scanner

_WE = "[we | i] [are | am | get | go | fall | were] [still]"
_AHEAD = "(up | ahead | leading | lead | winning | in front)"
_BEHIND = "(down | behind | trailing | trail | losing)"
_FACTS = "lead|trail|quarter|clock|fouls|timeouts|hot|cold|inning|game|outs|runners|runs|faced"

_MARGINS = (
    Phrase(f"{_WE} {_AHEAD} [by | is | of] <margin> | {_WE} <margin> {_AHEAD}", "lead{margin}"),
    Phrase(f"{_WE} {_BEHIND} [by] <margin> | {_WE} <margin> {_BEHIND}", "trail{margin}"),
    Phrase(f"{_WE} {_AHEAD} | [we have | with | protecting] (a | the) lead", "lead>=1"),
    Phrase(f"{_WE} {_BEHIND}", "trail>=1"),
    Phrase(f"{_WE} (level | tied) or {_BEHIND} | {_WE} {_BEHIND} or (level | tied)", "trail>=0"),
    Phrase(f"{_WE} (level | tied) or {_AHEAD} | {_WE} {_AHEAD} or (level | tied)", "lead>=0"),
    Phrase("[we are | it is | scores are] (level | tied)", "lead=0"),
    Phrase("<fact> <sign> (<signed> | <number> | <clock>)", "{fact}{sign}{signed}{number}{clock}"),
)
_UNIT = "[points | point | pts | runs | run]"
_AMOUNTS = (
    Phrase(f"[at least] <amount> {_UNIT} [or more | + | plus] {_UNIT}", ">={amount}"),
    Phrase(f"(more than | over) <amount> {_UNIT}", ">{amount}"),
)
_ONWARDS = "(on | onwards | onward | or later | and later | +)"
_ADVERBS = ("up", "down", "ahead", "behind", "level", "winning", "losing")

QUARTERS = (
    Phrase(f"from <quarter> [{_ONWARDS}] | [in] <quarter> {_ONWARDS}", "quarter>={quarter}"),
    Phrase("[in | of | for | during | it is | at the start of] <last_quarter>", "quarter>=4"),
    Phrase("[in | of | for | during | it is] <quarter>", "quarter={quarter}"),
    Phrase("after <quarter>", "quarter>{quarter}"),
    Phrase("(after | from | at) (half time | halftime | the half | the break)", "quarter>=3"),
    Phrase("[in | for | during] [the] (second | 2nd) half", "quarter>=3"),
    Phrase("[in | for | during] [the] (first | 1st) half", "quarter<=2"),
    Phrase("(after | from | at) (three quarter | 3 quarter | 3 / 4) time", "quarter>=4"),
    Phrase("(after | from | at) quarter time", "quarter>=2"),
    Phrase("late [on | in the game] | at the end", "quarter>=4", LIKELY),
)
"""The times of a game that is played in quarters."""

INNINGS = (
    Phrase(f"from <inning> [{_ONWARDS}] | [in] <inning> {_ONWARDS}", "inning>={inning}"),
    Phrase("after <inning>", "inning>{inning}"),
    Phrase("[in | for | it is] [the] (9th | ninth | last) [inning]", "inning>=9"),
    Phrase("(in | for | it is) <inning>", "inning>={inning}", LIKELY),
    Phrase("[in] (extras | extra innings)", "inning>=10"),
    Phrase("late [on | in the game | in games]", "inning>=7", LIKELY),
)


def _bare_tests(line: Scanner, at: int) -> list[Found]:
    """Tests with no "if". A margin then needs its figure, or "hurry up" would be one."""
    if line.key(at) in _ADVERBS and not any(line.find("margin", at + gap) for gap in (1, 2)):
        return []
    return line.find("tests", at)


def condition_blanks(*tests: Phrase) -> dict[str, Blank]:
    """The blanks that a `timed` phrase needs: margins, and the game's own times and tests."""
    return {
        "when": said_as(
            Phrase("[only] (if | when | whenever | once | while) <tests>", "{tests}"),
            Phrase("[only] <bare_tests>", "{bare_tests}"),
        ),
        "bare_tests": _bare_tests,
        "tests": several("test", "[,] [and | but] [if | when]", " "),
        "test": said_as(*_MARGINS, *tests),
        "margin": said_as(*_AMOUNTS),
        "amount": said_as(Phrase("<number>", "{number}")),
        "fact": shaped(_FACTS),
        "sign": shaped("[<>]=?|="),
        "signed": shaped(r"-\d{1,3}"),
        "quarter": said_as(
            Phrase("<short_quarter>", "{short_quarter}"),
            Phrase(
                "(quarter | q) <number> | [the] <ordinal> [quarter | term]", "{number}{ordinal}"
            ),
            Phrase("[the] (last | final) (quarter | term)", "4"),
        ),
        "short_quarter": one_of({f"q{n}": str(n) for n in range(1, 5)}),
        "last_quarter": said_as(
            Phrase(
                "q4 | (quarter | q) 4 | [the] (4th | fourth | last | final) [quarter | term]", ""
            )
        ),
        "inning": said_as(
            Phrase("[the] <ordinal> [inning] | inning <number>", "{ordinal}{number}")
        ),
    }
