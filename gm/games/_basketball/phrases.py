"""The ways of saying a five or a match-up, which Showdown and Replay share."""

from collections.abc import Mapping

from gm.games._basketball.fives import SPELLINGS
from gm.league import Blank, Phrase, PlayerIndex, converted, one_of, player_in, said_as, several

PUT = "(put | play | move | start | stick | shift | switch | try | use | have | make | run | keep)"
COMPUTER = "(computer | assistant | ai | auto)"
FIVE = "(lineup | line up | starters | starting (five | 5 | lineup) | five | team)"
FIVE_ITEM = "<places> | <own>"
AUTO_LINEUP = Phrase(
    f"({FIVE} | lineups | fives) [back] [to | on] auto | auto [pick] {FIVE}"
    f" | [let | have] [the] {COMPUTER} [can] (pick | picks | choose | do | set) [all] ({FIVE}"
    " | lineups | fives)"
    f" | (hand | give | leave | set | put | reset) ({FIVE} | lineups | fives) [back] (to | on)"
    f" {COMPUTER} | let [the] {COMPUTER} (pick | choose | decide)",
    "LINEUP AUTO",
)
GUARDING = (
    "(guard | put | stick | match | switch | have | keep) <own> [up] (on | onto | against | vs)"
    " <target>"
    " | [have | let] <own> [to | will] (guard | guards | cover | covers | defend | defends | mark"
    " | marks | take | takes | on | picks up) <target>"
    " | (guard | cover | defend | mark) <target> with <own>"
)
"""`<own>` guards `<target>`."""

_PLACES = SPELLINGS | {"point": "PG", "the point": "PG", "two guard": "SG", "pivot": "C"}
_TARGETS = (
    Phrase("[their] (best | top | star) [player | scorer | man | guy | shooter]", "BEST"),
    Phrase("[their | whoever is] (hot | hottest) [hand | man | player | guy | shooter]", "HOT"),
    Phrase("[their] <position>", "{position}"),
    Phrase("<rival>", "{rival}"),
)
_PLACINGS = (
    Phrase("<place> [is | -] <own>", "{place} {own}"),
    Phrase(
        "<own> [starts | plays | to start | to play] [at | as | to | in | for] <place>",
        "{place} {own}",
    ),
    Phrase("<own> (runs | to run) [the] point", "PG {own}"),
    Phrase("<own> <bracketed>", "{bracketed} {own}"),
)


def blanks(own: PlayerIndex, rivals: PlayerIndex, roles: Mapping[str, str]) -> dict[str, Blank]:
    """`roles` are spellings of places in a five besides the positions, such as the sixth man."""
    return {
        "own": player_in(own),
        "owns": several("own", "[,] [and | then] | > | /"),
        "rival": player_in(rivals),
        "position": one_of(_PLACES),
        "place": one_of(_PLACES | dict(roles)),
        "bracketed": one_of({f"({place})": place for place in SPELLINGS.values()}),
        "placing": said_as(*_PLACINGS),
        "places": several("placing", "[,] [and | with] | / | ;"),
        "five": converted("owns", _in_order_of_position),
        "target": said_as(*_TARGETS),
    }


def _in_order_of_position(players: str) -> str | None:
    return players if players.count(",") >= 4 else None
