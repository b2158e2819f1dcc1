"""The ways in which people say STRABA's orders. `docs/phrasing.md` explains the patterns."""

import re

from gm.games.straba.engine.board import NAMES
from gm.games.straba.orders.book import StrabaOrderBook
from gm.games.straba.orders.parse import KEYWORDS, Message
from gm.league import (
    LIKELY,
    LOSES,
    WITHDRAW,
    Blank,
    Line,
    OrderError,
    Phrase,
    Phrasebook,
    SubmitResult,
    Trial,
    converted,
    one_of,
    said_as,
    several,
    shaped,
)

_STAND_IN = "[the] (stand in | standin | computer | bot | ai)"
_THEY = "[he | she | they | you | opponent] [plays | play | moves | move | goes | go | does | do]"
_ANSWER = "[,] [then] [i | we] [will] [play | answer | reply | go | do] [with]"

PHRASES = (
    Phrase("game <number> [,] move <number> [,] [-] <play>", "GAME {number} MOVE {number2} {play}"),
    Phrase("[for] move <number> [,] [-] [is] <play>", "MOVE {number} {play}"),
    Phrase("[[my] move [is] | [i] play] <play>", "{play}"),
    Phrase(f"(if | on) {_THEY} <move> {_ANSWER} <move>", "IF {move} THEN {move2}"),
    Phrase(
        f"(if {_THEY} (any | anything) [else | move] | otherwise | else | whatever {_THEY})"
        f" {_ANSWER} <move>",
        "IF any THEN {move}",
    ),
    Phrase(
        f"{WITHDRAW} [all] (if | ifs | conditional | conditionals) [moves | lines]", "CANCEL IF"
    ),
    Phrase(
        "([set | change] [my] (formation [for | on] <kind> | <kind> (formation | setup)) [is | to]"
        " | (line | set) up (on | in | for) <kind> [at | with] | <kind> [with]) <five>",
        "FORMATION {kind} {five}",
    ),
    Phrase(
        "[set | turn | put] auto [on] [to | for] defence [only | on] | auto defend"
        " | defence on auto"
        f" | [let | have] {_STAND_IN} [can] ((play | plays | do | handle | take) defence | defend)",
        "AUTO defence",
    ),
    Phrase(
        "[set | turn | put] (auto | autopilot) [on] [to | for] (all | everything) | full auto"
        f" | [let | have] {_STAND_IN} [can] (play | do | make | handle) (everything | all [moves]"
        " | whole game)",
        "AUTO all",
    ),
    Phrase(f"[turn] auto on | [let | have] {_STAND_IN} (take over | play)", "AUTO all", LIKELY),
    Phrase(
        f"[set | turn | switch] (auto | {_STAND_IN}) [to] off"
        f" | (turn off | switch off | stop | no more) (auto | {_STAND_IN})",
        "AUTO off",
    ),
    Phrase(
        "[(send | show | resend | get | see | have | give) [me | us]] [current | latest] board",
        "BOARD",
        asks=True,
    ),
    Phrase("[i | we] (resign | concede | forfeit | give up) [this game | game]", "RESIGN", LOSES),
)

_FROM = "[piece | man | guy] [from | on | at]"
_SHOOT = "[,] [and | then] (shoot | shoots | shot)"
_MOVES = (
    Phrase("<square> - (<square> | <shot>)", "{square}-{square2}{shot}"),
    Phrase("<square> <arrow> (<square> | <shot>)", "{square}>{square2}{shot}"),
    Phrase("<shot>", "{shot}"),
    Phrase(
        "(pass | throw) [ball | it] [from] <square> [to | - | <arrow>] <square> [<shoot>]",
        "{square}>{square2}{shoot}",
    ),
    Phrase("<square> (pass | passes) [to] <square> [<shoot>]", "{square}>{square2}{shoot}"),
    Phrase(
        f"[move | run | dribble | step] {_FROM} <square> (to | -) <square> [<shoot>]",
        "{square}-{square2}{shoot}",
    ),
    Phrase(
        "(shoot | take [a] shot) [from | with | at] <square> | <square> (shoots | shoot)",
        "{square}!",
    ),
    Phrase("pass [from] <square> to <shot>", "{square}>{shot}", LIKELY),
    Phrase(f"[move | run | dribble] {_FROM} <square> to <shot>", "{square}-{shot}", LIKELY),
)
_WORD_BLANKS = {
    "square": shaped(r"[a-k]\d{1,2}"),
    "shot": shaped(r"[a-k]\d{1,2}!"),
    "arrow": shaped(">"),
    "shoot": said_as(Phrase(_SHOOT, "!")),
    "move": said_as(*_MOVES),
    "kind": one_of(
        dict.fromkeys(("attack", "attacking", "offence", "offense", "offensive"), "ATTACK")
        | dict.fromkeys(("defence", "defensive", "defending", "defend"), "DEFENCE")
    ),
    "stand": shaped(r"[a-k]\d{1,2}\*?"),
    "stands": several("stand", joint=" "),
    "five": converted("stands", lambda squares: squares if squares.count(" ") > 2 else None),
}


def phrasebook(book: StrabaOrderBook, club: str) -> Phrasebook:
    return Phrasebook(
        KEYWORDS,
        lambda text: _try_order(book, club, text),
        PHRASES,
        lambda: _WORD_BLANKS | _club_blanks(book, club),
        judges_chat=True,
    )


def _club_blanks(book: StrabaOrderBook, club: str) -> dict[str, Blank]:
    """`<play>` is the move to make now. From the ball to a team-mate, it can only be a pass."""
    passes: dict[str, str] = {}
    carrier = ""
    if game := book.game_of(club):
        position = game.match.position
        carrier = NAMES[position.ball]
        passes = {f"{carrier}-{NAMES[at]}": f"{carrier}>{NAMES[at]}" for at in position.mates}

    def as_played(move: str) -> str:
        run = move.removesuffix("!")
        return move.replace(run, passes.get(run, run))

    return {
        "played": converted("move", as_played),
        "play": said_as(
            Phrase("<played>", "{played}"),
            Phrase(
                "(pass | throw) [ball | it] to <square> [<shoot>]", f"{carrier}>{{square}}{{shoot}}"
            ),
        ),
    }


def _try_order(book: StrabaOrderBook, club: str, text: str) -> Trial:
    """Check a line's form. Whether a move is legal is known only when it is played."""
    message = Message([Line(1, text)], SubmitResult())
    game = book.game_of(club)
    if message.bare and game:
        text = f"{game.heading} {message.bare[0][1]}"
    elif message.turns and game and message.turns[0].game is None:
        text = f"GAME {game.number} {text}"
    elif message.resignation and game:
        text = f"RESIGN GAME {message.resignation[1] or game.number}"
    if message.turns or message.bare:
        return Trial(text.upper(), text, ("GAME",))
    if message.conditionals or message.cancels or re.match(r"(?i)and if ", text):
        return Trial(text.upper(), text, ("IF",), listed=True)
    if message.formations or message.auto or message.resignation or message.wants_board:
        return Trial(text.upper(), text, (text.split()[0].upper(),))
    raise OrderError("that is no order.")
