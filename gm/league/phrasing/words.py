"""Cutting a typed line into words, sums, signs and marks."""

import re
from typing import NamedTuple

from gm.league.orders.arguments import name_key

_TOKEN = re.compile(
    r"""
      \$\ ?\d{1,3}(?:,\d{3})+ | \d{1,3}(?:,000)+(?!\d)      # $25,000
    | \d{1,2}:\d\d                                          # 3:00
    | \b[a-k]\d{1,2}[!*]                                    # a square that shoots, or has the ball
    | (?<![^\W_])[+-]\d+(?:\.\d+)?[km]?\b                   # a number with its sign
    | \$?\d+(?:\.\d+)?[km]?(?![^\W_])
    | [^\W_]+(?:'[^\W_]+)*
    | ->|=>|=<|[<>=]=? | [:;]-?[)(DP](?!\w) | \.{2,} | \S
    """,
    re.VERBOSE | re.IGNORECASE,
)
_JOINING_HYPHEN = re.compile(r"(?<=[^\W\d_])-(?=[^\W\d_])")
_BRACKETED_NUMBER = re.compile(r"(?<=[^\W\d] )\(#?(\d{3,9})\)")
_WRAPPED = re.compile(r"([*_`]+)(.+)\1")
_RUN_TOGETHER = re.compile(r"\b(group|train|coach|ff|fb|chf|chb|min|bid)(?=\d)", re.IGNORECASE)
_CONTRACTION = re.compile(r"(.+?)(n't|'s|'ll|'re|'m|'d|'ve)")
_ENDINGS = {
    "n't": "not",
    "'s": "is",
    "'ll": "will",
    "'re": "are",
    "'m": "am",
    "'d": "would",
    "'ve": "have",
}
_SPELT_OUT = {
    **{f"{verb}nt": f"{verb} not" for verb in ("do", "does", "did", "is", "was", "would", "has")},
    **{f"{verb}nt": f"{verb} not" for verb in ("should", "could", "have", "are", "were")},
    **dict.fromkeys(("can't", "cant", "cannot"), "can not"),
    **dict.fromkeys(("won't", "wont"), "will not"),
    **dict.fromkeys(("->", "→", "➡"), "to"),
    **dict.fromkeys(("pls", "plz", "plse"), "please"),
    **dict.fromkeys(("cos", "coz", "cuz", "cause", "bc", "since"), "because"),
    **{"let's": "lets", "im": "i am", "hes": "he is", "ive": "i have", "id": "i would"},
    **{"theyre": "they are", "whats": "what is", "thats": "that is", "u": "you", "wanna": "want"},
    **{"&": "and", "@": "at", "[": "(", "]": ")", "center": "centre", "defense": "defence"},
    **{"fwd": "forward", "wk": "week", "wks": "weeks", "qtr": "quarter", "mins": "minutes"},
    **{"=>": ">=", "=<": "<=", "==": "="},
}
_SILENT = frozenset("*_`#👍🙏🏉🏀⚾💪🔥✅👌🤞🙂😊\ufe0f🏻🏼🏽🏾🏿")
"""Emphasis, and pictures that change no meaning. A wink or a laugh may, so it stays a word."""


class Word(NamedTuple):
    key: str
    """In lower case, without accents, and with a contraction spelt out."""
    typed: str


def split_words(text: str) -> list[Word]:
    """The words of a line that has been through `plain_text`."""
    if wrapped := _WRAPPED.fullmatch(text):
        text = wrapped[2]
    text = _BRACKETED_NUMBER.sub(r"\1", _JOINING_HYPHEN.sub(" ", text))
    text = re.sub(r"(?<=\ws)'(?= )", "", text)
    tokens = _TOKEN.findall(_RUN_TOGETHER.sub(r"\1 ", text))
    return [Word(key, typed) for typed in tokens if typed not in _SILENT for key in _keys(typed)]


def keys_of(text: str) -> tuple[str, ...]:
    return tuple(word.key for word in split_words(text))


def _keys(typed: str) -> list[str]:
    low = typed.lower()
    if low in _SPELT_OUT:
        return _SPELT_OUT[low].split()
    if low.startswith(".."):
        return ["..."]
    if not low[0].isalpha():
        return [low]
    if short := _CONTRACTION.fullmatch(low):
        return [name_key(short[1]), _ENDINGS[short[2]]]
    return [name_key(low)]
