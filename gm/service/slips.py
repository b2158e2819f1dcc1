"""Lines that were passed over but look meant. Chat needs no answer; a failed order does."""

import re
from collections.abc import Callable, Sequence
from functools import cache

from rapidfuzz.distance import OSA

from gm.league.desk import Check
from gm.league.game import SERVICE_WORDS
from gm.league.lines import Keywords, Line, joined
from gm.league.words import folded, listing
from gm.service.lines import SERVICE_KEYWORDS

_FIRST_WORD = re.compile(r"([A-Za-z]{2,12}):? (.+)")
_MARKS = "\"'*_`()[]«» "
_MOST_SHOWN = 5
_MOST_EXAMINED = 600


def report_passed_over(
    lines: Sequence[Line], keywords: Keywords, surnames: Callable[[], set[str]], check: Check
) -> None:
    """A slip in the keyword is a problem. Prose about players or orders gets one warning."""
    telling = cache(lambda: surnames() | {word.lower() for word in keywords.words if word[2:]})
    answered = {problem.line for problem in check.problems}
    wishes = []
    for line in joined(lines[:_MOST_EXAMINED], keywords):
        if line.echo or line.number in answered or keywords.split(line.text):
            continue
        if slip := _slip(line.text, keywords):
            check.reject(line, slip)
        elif _is_a_wish(line.text, telling):
            wishes.append(f'"{line.text[:70]}"')
    if wishes:
        check.warnings.append(
            f"Not read as an order: {listing(wishes[:_MOST_SHOWN])}. An order starts with its "
            "keyword, and HELP lists them. No person reads this mail: questions go to your game "
            "master."
        )


def _slip(text: str, keywords: Keywords) -> str | None:
    """What is wrong with `"FF Bell"` or `TRIAN 1 +4`."""
    bare = text.strip(_MARKS)
    if bare != text and (keywords.split(bare) or SERVICE_KEYWORDS.split(bare)):
        return "it has quotes or other marks around it. Send it again without them."
    match = _FIRST_WORD.fullmatch(text)
    if match is None or match[2].count(" ") > 12:
        return None
    word = match[1]
    if not (word.isupper() or (word[2:] and re.match(r"#?\d", match[2]))):
        return None
    known = (*keywords.words, *(SERVICE_WORDS if word.isupper() else ()))
    near = [one for one in known if one[1:] and OSA.distance(word.upper(), one) == 1]
    return f"no order starts with {word}. Did you mean {listing(near[:3], 'or')}?" if near else None


def _is_a_wish(text: str, telling: Callable[[], set[str]]) -> bool:
    """It asks something, starts in capitals, or names a player or an order, and is no signature."""
    if "@" in text or text.endswith(":") or re.fullmatch(r"(?:[A-Z]\. ?)+\S+", text):
        return False
    first = _FIRST_WORD.fullmatch(text)
    if text.endswith("?") or (first and first[1].isupper()):
        return True
    return not telling().isdisjoint(re.findall(r"\w+", folded(text[:300])))
