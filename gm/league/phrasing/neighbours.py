"""What the lines around an order do to it: a heading may put it off, or a sentence run through it.

Exact orders are weighed too, but only against the plainest signs, since each is meant as a rule.
"""

import re
from collections.abc import Iterator, Sequence, Set

from gm.league.orders.lines import Line
from gm.league.phrasing import neighbour_words as signs
from gm.league.phrasing import word_lists as lists
from gm.league.phrasing.words import keys_of

MAIN_CLAUSE = re.compile(
    r"(?i)if \S+ .*?(?:, \w|\b(?:it|that|this|we|i|they|he|you)(?:'ll|'d| will| would| should| can"
    r"| might)\b|\b(?:let me|tell me|then)\b)"
)
LONGEST_WEIGHED = 300
_FULL_LINE = 58
"""A line as long as this may have been broken by a mail program."""
_DANGLING = (
    lists.NEGATIONS | lists.HEDGES | lists.REPORTS | {"to", "i", "we", "will", "should", "if"}
)
_CARRIES_ON = lists.CONDITIONS | lists.CHOICES | {"next", "last", "was", "is", "would", "but"}


def ends_midway(text: str) -> bool:
    """Whether a line stops on a word after which a sentence must go on."""
    return text.rpartition(" ")[2].lower().replace("'", "") in _DANGLING


def talk_of(lines: Sequence[Line], exact: Set[str]) -> list[str]:
    """Each line as `spelt_out` gives it, or "" for one that is an exact order."""
    return [
        "" if line.echo or line.text in exact else signs.spelt_out(line.text[:LONGEST_WEIGHED])
        for line in lines
    ]


def doubted_by_neighbours(
    lines: Sequence[Line], orders: Sequence[bool], talk: list[str], understood: Set[int]
) -> set[int]:
    """The places of the doubtful orders. `orders` says which lines would give one alone.

    The lines that are `understood` as second thoughts on some order cast no further doubt.
    """
    return set(_under_headings(lines, orders, talk)) | {
        place
        for place, said in enumerate(talk)
        if said and orders[place] and _is_part_of_a_sentence(lines, orders, talk, place, understood)
    }


def _under_headings(
    lines: Sequence[Line], orders: Sequence[bool], talk: list[str]
) -> Iterator[int]:
    """The orders in a paragraph that opens with "Last week:", "Dave says" or "If he is fit"."""
    heading = None
    for place, line in enumerate(lines):
        if heading not in (None, place - 1) and line.number > lines[place - 1].number + 1:
            heading = None
        if orders[place] or not talk[place]:
            if heading is not None and not line.in_form:
                yield place
        else:
            heading = place if _puts_off(line.text, talk[place]) else None


def _puts_off(text: str, said: str) -> bool:
    clause = re.split(r" (?:,|so|but) (?=\w)", said.replace("e , g", "eg"))[-1]
    words = [word for word in clause.split() if word != ","]
    if not words:
        return False
    if text.endswith("?"):
        points_down = not {"this", "these", "following", "below"}.isdisjoint(words)
        about_mail = re.search(r"^(?:can|could|will|would) you|this (?:week|round)", clause)
        return points_down and not about_mail
    conditional = words[0] in ("if", "unless", "assuming") and not MAIN_CLAUSE.match(text)
    bare = len(words) <= 2 and words[0] in ("last", "ideas", "maybe", "option")
    if not (text.endswith((":", "-")) or words[-1] in signs.INTRODUCES or conditional or bare):
        return False
    if signs.HERE_AND_NOW.search(clause) and not re.search(
        r"\b(?:not|had|sent|was|last)\b", clause
    ):
        return False
    elsewhen = not (signs.OF_ANOTHER_TIME.isdisjoint(words) or signs.OF_ORDERS.search(clause))
    return elsewhen or signs.PUTS_OFF.search(clause) is not None


def _is_part_of_a_sentence(
    lines: Sequence[Line], orders: Sequence[bool], talk: list[str], place: int, understood: Set[int]
) -> bool:
    """Whether an order in plain words may begin in the line above, or go on in the next."""
    line = lines[place]
    if place and talk[place - 1]:
        above = lines[place - 1]
        keys = keys_of(above.text[-LONGEST_WEIGHED:])
        if keys[-1:] == (":",) and not lists.GUARDS.isdisjoint(keys):
            return True
        broken = len(above.text) >= _FULL_LINE and line.text[0].islower()
        runs_on = above.text[-1].isalpha() and (broken or ends_midway(above.text))
        if runs_on and above.number == line.number - 1:
            return True
    if place + 1 == len(lines) or not talk[place + 1]:
        return False
    below, words = lines[place + 1], talk[place + 1].split()
    carries_on = below.number == line.number + 1 and words[0] in _CARRIES_ON
    if orders[place + 1] and words[0] in ("if", "when", "otherwise", "else"):
        return False  # It is a conditional order of its own.
    retracts = not (lists.RETRACTIONS.isdisjoint(words[:4]) or place + 1 in understood)
    retracts = retracts and "not forget" not in talk[place + 1]
    return retracts or (carries_on and not MAIN_CLAUSE.match(below.text))
