"""Finds the signature among the lines that a manager wrote.

A signature that a mail program marked is sure, but for orders typed at its edge. One known only
by a farewell, a name or a ruled line ends at an afterthought, such as a keyword in capitals.
"""

import re
from collections.abc import Iterator
from itertools import groupby

from gm.league.orders.lines import plain_text
from gm.mail.reply.normalise import ReplyLine

SIGNATURE_MARK = re.compile("--[ \xa0]")
_FAREWELL = (
    r"(?i:cheers|(?:many )?thanks|thank you|(?:\w+ )?regards|(?:all the )?best(?: wishes)?"
    r"|(?:yours )?(?:sincerely|faithfully)|yours(?: truly)?)"
)
SIGN_OFF = re.compile(rf"(?=[A-Z][a-z])(?:[^\d,]*,?|{_FAREWELL}\b.*)")
"""A name or a farewell, which is never the rest of an order."""

_LONGEST = 200
_FAREWELL_LINE = re.compile(rf"{_FAREWELL}(?:(?P<comma>,)(?: [A-Z][a-z]+){{0,2}}|[.!]?)")
_FOOTER = re.compile(r"(?:Sent (?:from|with|via)|Get Outlook for) .{3,40}")
_PERSONAL = re.compile(r"\?(?![\w=])|\b(?:I|[Mm]e|[Mm]y)\b")
_RULED_LINE = re.compile(r"[-_=*~]{2,}|[-_]")
_OPENER = re.compile("|".join(one.pattern for one in (_FAREWELL_LINE, _FOOTER, _RULED_LINE)))
_KEYWORD_IN_CAPITALS = re.compile(r"\W{0,3}[A-Z0-9]{2,}\b")
_WEIGHTY = re.compile(
    r"(?i)\W{0,3}(?:cut|release|waive|delist|farm|sign|trade|accept|list|build|name|press"
    r"|tell|address|quit|resign|revoke|unsubscribe|yes)\b"
)
"""The keywords that lose a player, spend money, rename, publish, or give something up.

BID is not among them: real mail programs put it there, and no signature names a listed player.
"""
_POSTSCRIPT = re.compile(r"(?:p\.? ?p?\.?s|btw|oh|also|and|actually)\b", re.IGNORECASE)
_LABEL = re.compile(r"\W{0,2}[^\W\d][^:\d]{0,20}:\W{0,2}\s*(?P<value>\S.*)")
_DETAIL = r"[\w.+-]+@[\w-]+\.[\w.-]+|(?:https?://|www\.)\S+|\+?\(?\d(?:[ ().-]{0,2}\d){6,14}"
_CONTACT = re.compile(_DETAIL)
_ONLY_CONTACT = re.compile(rf"(?:{_DETAIL})(?: ?[<\[(].*)?")
_CARD_LABEL = re.compile(
    r"(?:^|\W)(?:(?:tele)?phone|tel|ph|mob(?:ile)?|cell|fax|e-?mail|web(?:site)?|office|title"
    r"|company|dept|department|pronouns|twitter|linkedin)\.? ?:",
    re.IGNORECASE,
)


def find_signature(lines: list[ReplyLine], sender_name: str) -> set[int]:
    """The positions of the signature's lines among these, which the manager wrote together."""
    names = _words(sender_name)
    marked = [line for line in lines if line.in_signature]
    found = {line.position for line in _without_orders_at_edges(marked)}
    below_mark = below_rule = False
    for paragraph in _paragraphs(lines):
        below_mark = below_mark and not _is_afterthought(paragraph[0])
        if not (below_mark or below_rule or any(_may_sign(line, names) for line in paragraph)):
            continue
        marks = [at for at, line in enumerate(paragraph) if SIGNATURE_MARK.fullmatch(line.text)]
        start = 0 if below_mark else min(marks, default=len(paragraph))
        unmarked = paragraph[:start]
        signature = [
            *_without_orders_at_edges(paragraph[start:]),
            *_cards(paragraph, names),
            *_signed_off(unmarked, names, below_rule, opens_mail=paragraph[0] is lines[0]),
        ]
        found.update(line.position for line in signature)
        below_mark = below_mark or bool(marks)
        below_rule = _RULED_LINE.fullmatch(_text(paragraph[-1])) is not None
    return found


def is_personal(line: ReplyLine) -> bool:
    """Whether a line of a sign-off asks something or speaks of its writer: "Ring me: 5550 1234"."""
    return not _FOOTER.fullmatch(_text(line)) and _PERSONAL.search(line.text) is not None


def find_weighty_edges(lines: list[ReplyLine], signature: set[int]) -> set[int]:
    """The orders at the edge of a marked signature, or below it, that are too grave to take."""
    found, below_mark = set(), False
    for line in lines:
        below_mark = below_mark or SIGNATURE_MARK.fullmatch(line.text) is not None
        beside = (below_mark or line.in_signature) and line.position not in signature
        if beside and line.starts_order and _WEIGHTY.match(_text(line)):
            found.add(line.position)
    return found


def _text(line: ReplyLine) -> str:
    return plain_text(line.text[:_LONGEST])


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W\d_]+", text.casefold())


def _paragraphs(lines: list[ReplyLine]) -> list[list[ReplyLine]]:
    """Runs of lines with no blank between. `Label: value` lines may be double-spaced."""
    runs: list[list[ReplyLine]] = []
    for line in lines:
        if runs and line.number <= runs[-1][-1].number + 1:
            runs[-1].append(line)
        else:
            runs.append([line])
    paragraphs = []
    for spaced, group in groupby(runs, lambda run: len(run) == 1 and _is_labelled(run[0])):
        found = list(group)
        paragraphs += [[run[0] for run in found]] if spaced else found
    return paragraphs


def _is_labelled(line: ReplyLine) -> bool:
    return ":" in line.text and _LABEL.fullmatch(_text(line)) is not None


def _is_plainly_order(line: ReplyLine) -> bool:
    return line.starts_order and _KEYWORD_IN_CAPITALS.match(_text(line)) is not None


def _may_sign(line: ReplyLine, names: list[str]) -> bool:
    """Whether a line could begin a signature. Few orders can: "AL Smith", or "Name: Pat Smith"."""
    text = _text(line)
    if not line.in_order or (":" in text and not _is_plainly_order(line)):
        return True
    return _OPENER.fullmatch(text) is not None or _words(text) == names


def _without_orders_at_edges(lines: list[ReplyLine]) -> list[ReplyLine]:
    """A cursor at either end of a signature types into it. A keyword in capitals shows that."""
    inner = [
        at
        for at, line in enumerate(lines)
        if not _is_plainly_order(line) and (line.starts_order or not line.in_order)
    ]
    if not inner:
        return []
    in_capitals = lines[inner[-1]].text.isupper()
    return lines[inner[0] : None if in_capitals else inner[-1] + 1]


def _is_contact(line: ReplyLine) -> bool:
    """Whether a line gives a telephone number, an address or the like, and is no order."""
    text = _text(line)
    if line.in_order:
        return not _is_plainly_order(line) and _CARD_LABEL.search(text) is not None
    if _CARD_LABEL.search(text) or _ONLY_CONTACT.fullmatch(text):
        return True
    return _is_labelled(line) and _CONTACT.search(text) is not None


def _is_afterthought(line: ReplyLine) -> bool:
    text = _text(line)
    sentence = text[:1].islower() and " " in text and not (line.starts_order or _is_contact(line))
    return sentence or _is_plainly_order(line) or _POSTSCRIPT.match(text) is not None


def _is_name(text: str, names: list[str]) -> bool:
    """Whether a text is the sender's name, in which a word may be added or left out."""
    name = re.split(r"[|,(]| - ", text.lstrip("-~*_ "))[0]
    words = _words(name)
    if not words or words[0] not in names:
        return False
    return sorted(words) == sorted(names) or (len(words) <= 3 and name.istitle())


def _cards(lines: list[ReplyLine], names: list[str]) -> Iterator[ReplyLine]:
    """The lines of a business card: a run of `Label: value` with a way to reach its owner."""
    for on_card, group in groupby(lines, lambda line: _is_labelled(line) or _is_contact(line)):
        run = list(group) if on_card else []
        if not any(map(_is_labelled, run)):
            continue  # Bare numbers may be the rest of a list of players.
        contacts = [line for line in run if _is_contact(line)]
        in_capitals = any(_text(line).partition(":")[0].isupper() for line in contacts)
        for line in run:
            label = _LABEL.fullmatch(_text(line))
            belongs = not _is_plainly_order(line) or (in_capitals and _is_short(line))
            if (contacts and belongs) or (label and _is_own_detail(line, label["value"], names)):
                yield line


def _is_short(line: ReplyLine) -> bool:
    return len(line.text.split()) <= 4


def _is_own_detail(line: ReplyLine, value: str, names: list[str]) -> bool:
    """A label with only the sender's name or an address after it. ADDRESS does take an address."""
    if _words(_text(line))[:1] == ["address"] or _is_plainly_order(line):
        return False
    by_name = len(names) > 1 and _words(value) == names
    return by_name or (_ONLY_CONTACT.fullmatch(value) is not None and not value[0].isdigit())


def _signed_off(
    lines: list[ReplyLine], names: list[str], below_rule: bool, opens_mail: bool
) -> Iterator[ReplyLine]:
    """The lines of a paragraph from the sender's name, a farewell or a ruled line on."""
    last_contact = max((x.position for x in lines if _is_contact(x)), default=-1)
    last_chatter = max((x.position for x in lines if not x.in_order), default=-1)
    last_order = max((x.position for x in lines if _is_plainly_order(x)), default=-1)
    signing = False
    for index, line in enumerate(lines):
        text = _text(line)
        exact = bool(names) and _words(text) == names
        named = exact or (not line.in_order and _is_name(text, names))
        if named and below_rule:
            yield from lines[index:]
            return
        farewell = _FAREWELL_LINE.fullmatch(text)
        if named or _FOOTER.fullmatch(text):
            signing = True
            yield line
        elif farewell:
            signing = signing or bool(farewell["comma"]) or index > 0 or not opens_mail
        elif _RULED_LINE.fullmatch(text):
            below_rule = True
            continue
        elif (signing or below_rule) and line.position <= last_contact:
            signing = signing or not _is_plainly_order(line)
            yield from [line] if signing else []
        elif _is_afterthought(line):
            signing = False
        elif signing:
            yield line
        elif below_rule and text[:1].isupper() and last_order < line.position:
            # A ruled line may as well divide two lists of orders.
            signing = line.position <= last_chatter and text.istitle()
            yield from [line] if signing or line.starts_order else []
        below_rule = False
