"""What the lines around an order do to it: a heading may put it off, and a later line take it back.

Exact orders are weighed too, but only against the plainest signs, since each is meant as a rule.
"""

import re
from collections.abc import Iterator, Sequence, Set
from enum import IntEnum

from gm.league.orders.lines import Line
from gm.league.phrasing import word_lists as lists
from gm.league.phrasing.words import keys_of

MAIN_CLAUSE = re.compile(
    r"(?i)if \S+ .*?(?:, \w|\b(?:it|that|this|we|i|they|he|you)(?:'ll|'d| will| would| should| can"
    r"| might)\b|\b(?:let me|tell me|then)\b)"
)
_LONGEST = 300
_FULL_LINE = 58
"""A line as long as this may have been broken by a mail program."""
_DANGLING = (
    lists.NEGATIONS | lists.HEDGES | lists.REPORTS | {"to", "i", "we", "will", "should", "if"}
)
_CARRIES_ON = lists.CONDITIONS | lists.CHOICES | {"next", "last", "was", "is", "would", "but"}

# These are matched against a line's words, spelt out, with a comma for each mark between them.
_STUMBLE = (
    r"(?:(?:actually|oh|ah|h+m+|u+m+|er+|ok|okay|sorry|oops|whoops|lol|ha(?:ha)*|yeah|well|but|no"
    r"|nah|nope|wait|hang on|hold on|please|just|only|ps|edit|you know what|i (?:am|was)|,) )*"
)
_IT = r"(?:that|it|this|those|these|them|all|everything|(?:the |my )?(?:above|last|previous|lot))"
_ENDS = r"(?=,|$)"
_TAKES_BACK = re.compile(
    rf"(?:^|, ){_STUMBLE}(?:(?:kidding|joking|jk|j , k|psych|sike|as if|never ?mind|nvm"
    r"|not really|as you were|yeah right|that (?:was|is) a joke|do not(?: do that| bother)?)"
    rf" {_ENDS}|(?:scrap|scratch|ignore|forget|disregard|strike|undo|belay|cancel|delete|skip)"
    rf" (?:about )?{_IT} (?:(?:of )?{_IT} )?(?:\w+ )?{_ENDS}|(?:i )?take {_IT} back"
    r"|wrong (?:league|team|club|player|week|thread|person|mail|email) |make (?:that|it) "
    r"|(?:on )?second thoughts?|(?:i (?:have )?)?changed? (?:my mind|of (?:plan|heart))"
    r"|i meant?\b|correction|leave (?:it|him|things|that) )"
    rf"|^{_STUMBLE}(?:no|nah|nope|wait|not|hang on|oops|ignore|disregard|undo|cancel|scratch"
    r"|, s) (?:, )*$"
    rf"|^{_STUMBLE}(?:actually (?:, )?(?:no|nah|do not|not|keep|leave)|(?:no|nah) (?:, )?wait"
    r"|wait (?:, )?(?:no|do not)) "
)
_QUALIFIES = re.compile(
    r"^(?:, )?(?:(?:but )?(?:only (?:if|when|once|after)|unless|not (?:yet|until|till|this|now|if)"
    r"|assuming|provided|as long as) |or |(?:actually|wait|hang on|no ,|nah|h+m+) "
    rf"|(?:(?:maybe|perhaps|possibly|i think|i guess|not sure|thoughts|what do you think)"
    r"(?: not)?|(?:but )?(?:for |from |starting )?(?:next (?:season|year)|later)"
    rf"|(?:but |from |starting )next (?:week|round)) {_ENDS}"
    r"|(?:that|this|which) (?:is|was) (?:what|for (?:next|later)|last|only|just an)"
    r"|(?:is|was) what |said |says )"
)
_REGRETS = re.compile(
    r"\b(?:kidding|joking|jk|i wish|oops|whoops|mistake|typo|not mean|meant (?:for|to)|after all"
    r"|second thoughts?|my mind|(?:keep|leave) him|(?:ignore|disregard) (?:that|this|the|my|what)"
    r"|hold off|not (?:yet|serious|sure about (?:that|this))|in my dreams|not actually)\b"
)
_IF_TOO_LATE = re.compile(r"if [^,]*\b(?:too late|missed the deadline|not possible) ,")
"""What follows, such as "never mind", is a courtesy and takes nothing back."""
_ALL_OF_THEM = re.compile(
    r"\b(?:all|everything|those|these|them|above|lot|both|kidding|joking|jk|wrong)\b"
)
_PUTS_OFF = re.compile(
    r"^(?:if|unless|once|when|assuming|do not|never|not|ignore|option|plan b|old|previous|last"
    r"|e g|eg|should|shall|what|how|is|are|would (?:this|it|that))\b"
    r"|\b(?:next (?:season|year)|for later|finals|week after|ideas?|options|maybe|thinking|mulling"
    r"|considering|pondering|weighing|toying|debating|tempted|might|nearly|almost|example|advice"
    r"|said|says|reckons|told me|wants me|suggests|suggested|suggestions?|would (?!like)|sent"
    r"|was going to|used to|(?:i|we|you) had|note to self|not to|to avoid|possib\w+|draft only)\b"
)
_HERE_AND_NOW = re.compile(r"\b(?:this (?:week|round|time)|now|instead|here|anyway|final|please)\b")
_OF_ORDERS = re.compile(r"^(?:after|sorry)\b|\b(?:orders?|changes?|team|lineup|side|moves?)\b")
_OF_ANOTHER_TIME = (lists.NEGATIONS | lists.HEDGES | lists.PAST | {"his", "her", "their"}) - {
    *("have", "has", "no", "could", "would"),
}
_INTRODUCES = frozenset(
    {"this", "these", "following", "said", "says", "reckons", "suggests", "had", "was", "send"}
    | {
        "sent",
        "type",
        "typed",
        "write",
        "wrote",
        "say",
        "like",
        "g",
        "eg",
        "example",
        "considering",
    }
)


class Standing(IntEnum):
    SURE = 0
    DOUBTED = 1
    WITHDRAWN = 2


def ends_midway(text: str) -> bool:
    """Whether a line stops on a word after which a sentence must go on."""
    return text.rpartition(" ")[2].lower().replace("'", "") in _DANGLING


def weigh_neighbours(
    lines: Sequence[Line], orders: Sequence[bool], exact: Set[str]
) -> list[Standing]:
    """How each line stands. `orders` says which would give an order if they stood alone."""
    standings = [Standing.SURE for _ in lines]
    talk = [
        "" if line.echo or line.text in exact else _spelt_out(line.text[:_LONGEST])
        for line in lines
    ]
    marks = [
        *((place, Standing.DOUBTED) for place in _under_headings(lines, orders, talk)),
        *_taken_back(lines, orders, talk),
        *(
            (place, Standing.DOUBTED)
            for place, said in enumerate(talk)
            if said and orders[place] and _is_part_of_a_sentence(lines, orders, talk, place)
        ),
    ]
    for place, standing in marks:
        standings[place] = max(standings[place], standing)
    return standings


def _spelt_out(text: str) -> str:
    return "".join(f"{key if key[0].isalnum() else ','} " for key in keys_of(text))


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
    if not (text.endswith((":", "-")) or words[-1] in _INTRODUCES or conditional or bare):
        return False
    if _HERE_AND_NOW.search(clause) and not re.search(r"\b(?:not|had|sent|was|last)\b", clause):
        return False
    elsewhen = not (_OF_ANOTHER_TIME.isdisjoint(words) or _OF_ORDERS.search(clause))
    return elsewhen or _PUTS_OFF.search(clause) is not None


def _taken_back(
    lines: Sequence[Line], orders: Sequence[bool], talk: list[str]
) -> Iterator[tuple[int, Standing]]:
    """The orders that a later line withdraws or hedges: the last, all, or those of one player."""
    earlier: list[int] = []
    naming: dict[str, list[int]] = {}
    for place, said in enumerate(talk):
        if earlier and said and not _IF_TOO_LATE.match(said):
            names = [word for word in said.split() if word in naming]
            found = _TAKES_BACK.search(said)
            near = place - earlier[-1] <= 2
            # After an order of the line's own, the words are about that order.
            withdraws = found is not None and not (found.start() and orders[place])
            objects = not {*lists.NEGATIONS, "keep", "leave"}.isdisjoint(said.split()[:3])
            if withdraws and _ALL_OF_THEM.search(said):
                yield from ((above, Standing.DOUBTED) for above in earlier[:-1])
                del earlier[:-1]
            if names and (withdraws or (objects and not orders[place])):
                yield from ((at, Standing.DOUBTED) for name in names for at in naming.pop(name, ()))
            if withdraws and not (names and earlier[-1] != place - 1):
                sure = near and found is not None and not found.start()
                yield earlier[-1], Standing.WITHDRAWN if sure else Standing.DOUBTED
            elif (earlier[-1] == place - 1 and _QUALIFIES.match(said)) or (
                near and _REGRETS.search(said)
            ):
                yield earlier[-1], Standing.DOUBTED
        if orders[place] and not lines[place].echo:
            earlier.append(place)
            for word in re.findall(r"[a-z]{4,}", lines[place].text[:_LONGEST].lower()):
                if word not in lists.EVERYDAY_WORDS:
                    naming.setdefault(word, []).append(place)


def _is_part_of_a_sentence(
    lines: Sequence[Line], orders: Sequence[bool], talk: list[str], place: int
) -> bool:
    """Whether an order in plain words may begin in the line above, or go on in the next."""
    line = lines[place]
    if place and talk[place - 1]:
        above = lines[place - 1]
        keys = keys_of(above.text[-_LONGEST:])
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
    return not lists.RETRACTIONS.isdisjoint(words[:4]) or (
        carries_on and not MAIN_CLAUSE.match(below.text)
    )
