"""Finding PRESS, TELL and NAME among typed lines, with the whole paragraph that each takes."""

import re
from collections.abc import Sequence

from gm.errors import OrderError
from gm.league.competition.season import Club
from gm.league.orders.arguments import find_club
from gm.league.orders.lines import THANKS, Line, plain_text, strip_bullet, tidy_order
from gm.league.phrasing.message import Interpreter
from gm.league.phrasing.neighbours import ends_midway
from gm.league.phrasing.patterns import LIKELY
from gm.league.phrasing.sentences import Meant
from gm.service.command_registry import member_commands

_PLEASE = r"(?:(?:please|pls|can you|could you|also|and),? ){0,3}"
_PRESS = re.compile(
    rf"(?i){_PLEASE}(?:(?:for the |tell the |to the )?press(?: release| statement)?"
    r"|(?:put|print) this in the (?:league )?report) ?(?::| -) ?(.+)"
)
_BARE_PRESS = re.compile(
    r"PRESS (?!IF )([A-Z\"].* .*[a-z].*)|(?i:tell the press (?:that )?(.+ .+))"
)
_TELL = re.compile(rf"(?i){_PLEASE}(tell|message(?: to| for)?) (.+)")
_THE_MASTER = r"(?:the )?(?:gm|(?:game ?)?master)"
_FOR_THE_MASTER = re.compile(
    rf"(?i){_PLEASE}(?:tell|ask|message(?: to| for)?) ({_THE_MASTER})(?: ?[:,-] ?| (?:that )?)(.+)"
)
_NAME = re.compile(
    rf"(?i){_PLEASE}(?:rename (?:us|(?:my|our|the) (?:club|team))(?: to| as)?"
    r"|change (?:my|our|the) (?:club |team )?name to|(?:new )?(?:club|team) name ?(?::|is))"
    r" (?:the )?([^?]{2,40}?)(?:,? please)?[.!]?"
)
_ADDRESS = re.compile(
    rf"(?i){_PLEASE}(?:(?:change|update|switch) my (?:e-?mail |mail )?(?:address |e-?mail )?to"
    r"|my new (?:e-?mail address|address|e-?mail) is) (\S+@\S+?)(?:,? please)?\.?"
)
_NOTHING = re.compile(r"(?i)(?:nothing|anything|and|or|apart|from)\b")
_FAREWELL = re.compile(rf"(?i)(?:{THANKS}|best)(?:,? \w+)?[,.!]?")
_PARAGRAPHS = ("PRESS", "TELL")


def split_free_text(
    lines: Sequence[Line], grammar: Interpreter, clubs: Sequence[Club]
) -> tuple[list[tuple[Line, Meant]], list[Line]]:
    """The commands that carry a manager's own words, each with its typed line; and the rest."""
    found: list[tuple[Line, list[str], str]] = []
    others: list[Line] = []
    paragraph_at = None
    for line in lines:
        meant = None if line.echo else _command_in(strip_bullet(line.text), clubs)
        if meant:
            found.append((line, [meant.order], meant.doubt))
            paragraph_at = line.number + 1 if meant.order.upper().startswith(_PARAGRAPHS) else None
        elif line.number == paragraph_at and _carries_on(line, found[-1][1][-1], grammar):
            found[-1][1].append(plain_text(line.text))
            paragraph_at = line.number + 1
        else:
            others.append(line)
    return [(line, Meant(" ".join(parts), doubt)) for line, parts, doubt in found], others


def names_the_master(whom: str, clubs: Sequence[Club]) -> bool:
    """Whether a TELL is for the game master. A club whose code is GM keeps it."""
    named = re.fullmatch(_THE_MASTER, whom, re.IGNORECASE) is not None
    return named and all(club.code != whom.upper() for club in clubs)


def _command_in(text: str, clubs: Sequence[Club]) -> Meant | None:
    if (told := _FOR_THE_MASTER.fullmatch(text)) and names_the_master(told[1], clubs):
        return Meant(f"TELL {'GM' if told[1].upper() == 'GM' else 'MASTER'}: {told[2]}")
    exact = member_commands().command_in(text)
    if exact and exact.command.free_text and re.match(r"\w+ ?:", text):
        return Meant(text)
    if press := _PRESS.fullmatch(text):
        return Meant(f"PRESS: {press[1]}")
    if press := _BARE_PRESS.fullmatch(text):
        return Meant(f"PRESS: {press[1] or press[2]}", LIKELY)
    if name := _NAME.fullmatch(text):
        return Meant(f"NAME: {name[1]}", LIKELY)
    if address := _ADDRESS.fullmatch(text):
        return Meant(f"ADDRESS {address[1]}", LIKELY)
    if tell := _TELL.fullmatch(text):
        if (
            exact
            and re.match(r"[^:]{1,40}:(?!\d)", tell[2])
            and tell[2].split(":")[0].count(" ") < 1
        ):
            return Meant(text)
        return _told(tell[2], clubs) or (Meant(text) if exact and text[:4].isupper() else None)
    return None


def _told(rest: str, clubs: Sequence[Club]) -> Meant | None:
    """Read "KOA Hickey is a gun", or "the Koalas: well played"."""
    words = rest.split(" ")
    for count in range(min(len(words), 5), 0, -1):
        name = " ".join(words[:count])
        try:
            code = find_club(name.rstrip(":,"), clubs).code
        except OrderError:
            continue
        text = " ".join(words[count:]).removeprefix("- ")
        if name.endswith(":"):
            return Meant(f"TELL {code}: {text}")
        if text and not _NOTHING.match(text):
            doubt = LIKELY if text.endswith("?") or re.match(r"(?i)(?:to|if|when) ", text) else ""
            return Meant(f"TELL {code}: {text.removeprefix('that ')}", doubt)
    return None


def _carries_on(line: Line, above: str, grammar: Interpreter) -> bool:
    """Whether a line belongs to the paragraph above it. An exact order or a farewell ends that."""
    text = tidy_order(line.text)
    if line.echo or not text or _FAREWELL.fullmatch(text):
        return False
    first = text.split()[0].rstrip(":")
    in_capitals = first.isupper() and len(first) > 1 and grammar.book.keywords.split(text)
    if in_capitals and (not text.isupper() or not above.isupper()):
        return False
    return not grammar.is_sound(text) or ends_midway(above)
