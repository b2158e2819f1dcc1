"""The words by which one line puts off, hedges or takes back an order in another.

The expressions are matched against a line as `spelt_out` gives it.
"""

import re

from gm.league.phrasing import word_lists as lists
from gm.league.phrasing.words import keys_of


def spelt_out(text: str) -> str:
    """The line's words, each followed by a space, with a comma for each mark between them."""
    return "".join(f"{key if key[0].isalnum() else ','} " for key in keys_of(text))


def _any_of(*choices: str) -> str:
    return f"(?:{'|'.join(choices)})"


_JOKING = "kidding|joking|jk"
_NO = "no|nah|nope"
_WAIT = "wait|hang on"
_IGNORE = "ignore|disregard"
_UNDO = f"{_IGNORE}|undo|cancel|scratch"
_SECOND_THOUGHTS = "second thoughts?"
_NEXT_SEASON = "next (?:season|year)"
_MANY = "all|everything|those|these|them"
_IT = f"(?:that|it|this|{_MANY}|(?:the |my )?(?:above|last|previous|lot))"
_ENDS = "(?=,|$)"
_STUMBLE = (
    "(?:(?:actually|oh|ah|ugh|argh|h+m+|u+m+|er+|ok|okay|sorry|oops|whoops|lol|ha(?:ha)*|yeah|well|but"
    f"|{_NO}|{_WAIT}|hold on|please|just|only|ps|edit|you know what|i (?:am|was)|,) )*"
)

_RETRACTING_CLAUSE = _any_of(
    f"(?:{_JOKING}|j , k|psych|sike|as if|never ?mind|nvm|not really|as you were) {_ENDS}",
    f"(?:yeah right|that (?:was|is) a joke|do not(?: do that| bother)?) {_ENDS}",
    f"(?:{_UNDO}|scrap|forget|strike|belay|delete|skip) (?:about )?{_IT} (?:(?:of )?{_IT} )?"
    rf"(?:\w+ )?{_ENDS}",
    f"(?:i )?take {_IT} back",
    f"(?:{_IGNORE}) {_ENDS}",
    "wrong (?:name|guy|man|one|button|league|team|club|player|week|thread|person|mail|email) ",
    "make (?:that|it) (?!count |happen |so |a (?:good|great|big) )",
    f"(?:on )?{_SECOND_THOUGHTS}",
    "(?:i (?:have )?)?changed? (?:my mind|of (?:plan|heart))",
    r"i meant?\b|correction",
    "leave (?:it|him|things|that) ",
)
_RETRACTING_LINE = _any_of(
    f"(?:{_NO}|{_WAIT}|{_UNDO}|not|oops|, s) (?:, )*$",
    "actually (?:, )?(?:no|nah|do not|do neither|not|keep|leave) ",
    "(?:no|nah) (?:, )?wait ",
    "wait (?:, )?(?:no|do not) ",
)
TAKES_BACK = re.compile(f"(?:^|, ){_STUMBLE}{_RETRACTING_CLAUSE}|^{_STUMBLE}{_RETRACTING_LINE}")
"""It withdraws the order above: "scratch that"."""

_SLIP = "instead|autocorrect|typo|correction|i meant?"
REPLACES = re.compile(rf"\b(?:{_SLIP}) ")
"""The order in this line takes the place of one above for the same player."""

UNDOES = re.compile(
    f"{_STUMBLE}(?:(?:undo|cancel) (?:, )*$|(?:{_UNDO}|scrap) {_IT} (?:please )?{_ENDS}"
    f"|(?:i )?take {_IT} back|(?:i (?:have )?)?changed my mind (?:, )*$)"
)
"""With no order above it, it is about an earlier mail."""

CORRECTS = re.compile(
    f"^(?:(?:oh|ah|ok|ps|well|but|,) )*(?:{_NO}|{_WAIT}|sorry|w?h?oops|ugh|h+m+|edit|not|wrong) "
    rf"|\b(?:{_SLIP}|actually|after all|make (?:that|it)|or rather|{_SECOND_THOUGHTS}|my mind"
    "|change (?:that|it)|should (?:be|say|read|have)) "
)
"""It may put right something above: "sorry, 60k"."""

AROUND_A_CORRECTION = lists.word_set(
    """
    oh ah ok okay ps well but no nah nope wait hang on sorry oops whoops ugh hmm hm edit rather or
    actually instead typo correction i mean meant make that it just only please thanks put play
    him in at the to go with up down for can could we you lets should be have been say said
    read change ask there want er err um umm better is will
    """
)
"""Only these may share a clause with the new sum, player or position."""

REFERS_BACK = lists.word_set("that it him he those them")
TURNS_AGAINST = lists.word_set(
    "rather instead wrong stay hang pull pass withdraw cancel undo skip rethink unsure undecided"
) | (lists.RETRACTIONS - {"wait"})
"""However it is worded, a line with one of these that refers to an order casts doubt on it."""

SINGLES_OUT = re.compile(
    f"(?:^|(?<= ))(?:(?P<undo>{_UNDO}|scrap|forget(?<!not forget)|delete|skip|remove|never ?mind)"
    r"(?: about)?|drop|keep|leave|do not (?!forget)\w+|hold off on|not(?! forget)) "
    r"(?:the |my |that )?(?=(?P<what>(?:\w+ ){1,3}))"
)
"""It speaks against one order, which `what` starts to name: "forget the bid"."""

TURNS = {"first": 0, "top": 0, "second": 1, "third": 2}
BY_ITS_TURN = re.compile(
    f"(both|{'|'.join(TURNS)}) (?:of th(?:em|ose) |(?:one|line|order|bid)s? )?(?:please |though )?"
)

ALL_OF_THEM = re.compile(rf"\b(?:{_MANY}|above|lot|both|neither|none|{_JOKING}|wrong)\b")
"""In such a line, it casts doubt on every earlier order."""

IF_TOO_LATE = re.compile(r"if [^,]*\b(?:too late|missed the deadline|not possible) ,")
"""What follows, such as "never mind", is a courtesy and takes nothing back."""

OF_AN_EARLIER_MAIL = re.compile(
    f"{_STUMBLE}(?:{_UNDO}|scrap|forget) (?:my|the) (?:last|previous) (?:e , |e)?(?:mail|message) "
    "(?:please )?(?:, )*$"
)
"""It makes way for the orders beside it, and takes none of them back."""

MAY_BE_TALK = re.compile(
    r"\b(?:yesterday|last (?:week|time)|did you|you (?:always|never|keep)|keep (?:the|my|that))\b"
)
"""A line with these may only sound like a retraction, so the order is offered and not dropped."""

FORBIDS = re.compile(r"\bdo not (\w+) (?:him|them) ")
"""It names an order by its keyword alone: "don't cut him"."""

_QUALIFICATION = _any_of(
    "(?:but )?(?:only (?:if|when|once|after)|unless|not (?:yet|until|till|this|now|if)) ",
    "(?:but )?(?:assuming|provided|as long as) ",
    f"(?:or|actually|{_WAIT}|no ,|nah|h+m+) ",
    "(?:maybe|perhaps|possibly|i think|i guess|not sure|thoughts|what do you think)"
    f"(?: not)? {_ENDS}",
    f"(?:but )?(?:for |from |starting )?(?:{_NEXT_SEASON}|later) {_ENDS}",
    f"(?:but |from |starting )next (?:week|round) {_ENDS}",
    "(?:that|this|which) (?:is|was) (?:what|for (?:next|later)|last|only|just an)",
    "(?:(?:is|was) what|said|says) ",
)
QUALIFIES = re.compile(f"^(?:, )?{_QUALIFICATION}")
"""It hedges the order straight above: "unless he is hurt"."""

REGRETS = re.compile(
    rf"\b(?:{_JOKING}|i wish|oops|whoops|mistake|typo|not mean|meant (?:for|to)|after all"
    f"|{_SECOND_THOUGHTS}|my mind|(?:keep|leave) him|(?:{_IGNORE}) (?:that|this|the|my|what)"
    r"|hold off|not (?:yet|serious|sure about (?:that|this))|in my dreams|not actually"
    r"|sleep on (?:it|that)|(?:me|to) think (?:about it|it over)|autocorrect|^edit"
    r"|my bad|accident\w*|on reflection|reconsider\w*|cancell?ed)\b"
    f"|(?:^|, ){_STUMBLE}(?:{_NO}) (?:{_ENDS}|(?:he|that|it|i) )"
)
"""Anywhere in a line, it casts doubt on an order just above."""

PUTS_OFF = re.compile(
    "^(?:if|unless|once|when|assuming|do not|never|not|ignore|option|plan b|old|previous|last"
    r"|e g|eg|should|shall|what|how|is|are|would (?:this|it|that))\b"
    rf"|\b(?:{_NEXT_SEASON}|for later|finals|week after|ideas?|options|maybe|thinking|mulling"
    "|considering|pondering|weighing|toying|debating|tempted|might|nearly|almost|example|advice"
    "|said|says|reckons|told me|wants me|suggests|suggested|suggestions?|would (?!like)|sent"
    r"|was going to|used to|(?:i|we|you) had|note to self|not to|to avoid|possib\w+|draft only)\b"
)
"""In a heading, it says that the orders below are not for now: "Ideas for the finals:"."""

HERE_AND_NOW = re.compile(r"\b(?:this (?:week|round|time)|now|instead|here|anyway|final|please)\b")
OF_ORDERS = re.compile(r"^(?:after|sorry)\b|\b(?:orders?|changes?|team|lineup|side|moves?)\b")
OF_ANOTHER_TIME = (lists.NEGATIONS | lists.HEDGES | lists.PAST | {"his", "her", "their"}) - (
    lists.word_set("have has no could would")
)
INTRODUCES = lists.word_set(
    "this these following said says reckons suggests had was send sent type typed write wrote say "
    "like g eg example considering"
)
"""A line that ends in one of these is a heading, even with no colon."""
