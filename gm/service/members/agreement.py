"""Whether a few typed lines say yes to an invitation or a request, or no, or neither clearly."""

import re
from collections.abc import Sequence
from typing import Literal

from gm.league.orders.lines import plain_text

Answer = Literal["yes", "no", "doubt", "nothing"]
"""A `doubt` is a question or a hedge. `nothing` is any other text."""

THUMBS_UP = "\N{THUMBS UP SIGN}"

_SENTENCE = re.compile(r"[^.!?]+[.!?]*")
_GLAD_NEGATIVES = re.compile(
    r"\b(?:why not\b\??|can'?t wait|cannot wait|no (?:worries|problems?)|wouldn'?t miss it)"
)
_NO = re.compile(
    r"\b(?:no (?:thanks|thank you|way)|nope|nah|(?:count|leave) (?:me|us) out|i'?m out|i am out"
    r"|not (?:for me|me|interested|this \w+)|i'?ll pass|unsubscribe|remove me)\b"
    r"|(?:^|, )(?:no|never|stop)\W*(?:$|,)|^(?:no|stop|remove|wrong)\b(?! idea)"
)
_HEDGE = re.compile(
    r"\?|n't\b|\b(?:not|never|no|cant|cannot|dont|wont|unsure|maybe|perhaps|might|probably|if|but"
    r"|unless|think|later|next (?:year|season|time))\b|^(?:who|what)\b"
)
_YES = re.compile(
    r"(?:^\W*|, )(?:yes|yeah|yep|yup|y$|aye|sure|confirm(?:ed)?|absolutely|definitely"
    r"|of course|go on|gladly|accept(?:ed)?|in\W*$|(?:keen|happy|glad|love) to\b|keen\W*$)(?!\w)"
    r"|\b(?:(?:count|deal|put) (?:me|us) (?:in|down)|sign (?:me|us) up|i accept|i'?ll (?:play|join)"
    r"|(?:i'?m|i am|we'?re) (?:\w+ly |so |all )?(?:in|game|keen|up for it)(?=\W*$|,| for| and)"
    r"|(?:i'?d|i would|would) (?:love|like|be (?:glad|happy)) to(?=\W*$|,| play| join| take part)"
    r"|let'?s (?:go|play|do (?:it|this)))(?!\w)"
    rf"|{THUMBS_UP}"
)
_MILD_YES = re.compile(r"(?:(?:^\W*|, )ok(?:ay)?|\bsounds (?:good|great|fun|like fun))(?!\w)")
"""Beside a question, these show only interest."""


def answer_in(lines: Sequence[str]) -> Answer:
    """A no anywhere outweighs a yes, and a yes counts only in a sentence with no hedge."""
    sentences = [
        _GLAD_NEGATIVES.sub("yes", sentence.strip())
        for line in lines
        for sentence in _SENTENCE.findall(plain_text(line[:300]).lower())
    ]
    if any(map(_NO.search, sentences)):
        return "no"
    hedged = [sentence for sentence in sentences if _HEDGE.search(sentence)]
    takes_it_back = any(not sentence.endswith("?") for sentence in hedged)
    plain = [sentence for sentence in sentences if sentence not in hedged]
    says_yes = any(map(_YES.search, plain)) or (not hedged and any(map(_MILD_YES.search, plain)))
    if says_yes and (not takes_it_back or plain[0].startswith("yes")):
        return "yes"
    return "doubt" if hedged else "nothing"
