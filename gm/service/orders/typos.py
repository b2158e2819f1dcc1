"""Telling a manager about lines that gave no order, but look as if they were meant to."""

import re
from collections.abc import Callable, Sequence
from functools import cache

from rapidfuzz.distance import OSA

from gm.league.orders.arguments import name_key
from gm.league.orders.book import SubmitResult
from gm.league.orders.lines import Keywords, Line, join_wrapped
from gm.league.text import listing
from gm.service.command_registry import member_commands

_FIRST_WORD = re.compile(r"([A-Za-z]{2,12}):? (.+)")
_NO_SPACE = re.compile(r"([A-Za-z]{2,12})\d{1,9}\b")
_CONDITION = re.compile(r"(?i)(?:(?:and|or|but|only|if|when|unless) )*[a-z]+(?! <3$) ?[<>]=? ?-?\d")
_SPLIT = (
    "this is not part of the order above it, which stands without it. Send that order again with "
    "its whole condition on one line."
)
_MARKS = "\"'*_`()[]«» "
_MOST_SHOWN = 100
_LONGEST_QUOTE = 120


def report_passed_over(
    lines: Sequence[Line],
    keywords: Keywords,
    result: SubmitResult,
    players: Callable[[], set[str]] | None = None,
    left: Sequence[Line] = (),
) -> None:
    """Refuse each line with a mistyped keyword, and warn once of prose about players or orders.

    `players` gives the words that name the club's players. It is called only if they are needed.
    `left` are lines that the grammar saw an order in, and left alone.
    """

    @cache
    def telling_words() -> set[str]:
        words = {word.lower() for word in keywords.words if len(word) > 2}
        return words | players() if players else words

    answered = {problem.line for problem in result.problems} | result.read
    wishes, below_an_order = list(left), None
    for line in join_wrapped(lines, keywords, join_if=False):
        starts = keywords.split(line.text) or member_commands().keywords.split(line.text)
        if line.echo or line.number in answered or starts:
            below_an_order = line.number + 1
        elif typo := explain_typo(line.text, keywords):
            result.reject(line, typo)
        elif below_an_order and _CONDITION.match(line.text):
            result.reject(line, _SPLIT)
        elif _is_a_wish(line.text, telling_words) or (
            line.number == below_an_order and _has_figures(line.text)
        ):
            wishes.append(line)
    if wishes:
        wishes.sort(key=lambda line: line.number)
        shown = [quoted(line.text) for line in wishes[:_MOST_SHOWN]]
        if more := len(wishes[_MOST_SHOWN:]):
            shown.append(f"{more} more")
        result.warnings.append(
            f"Not read as an order: {listing(shown)}. If you meant one, say it plainly on a line "
            "of its own; HELP lists the orders."
        )


def quoted(text: str) -> str:
    return f'"{text}"' if len(text) <= _LONGEST_QUOTE else f'"{text[:_LONGEST_QUOTE]}..."'


def explain_typo(text: str, keywords: Keywords) -> str | None:
    """Say what is wrong with a line such as `"FF Bell"` or `TRIAN 1 +4`, if it is one."""
    service = member_commands().keywords
    bare = text.strip(_MARKS)
    if bare != text and (keywords.split(bare) or service.split(bare)):
        return "it has quotes or other marks around it. Send it again without them."
    if (joined := _NO_SPACE.match(text)) and joined[1].upper() in keywords.words:
        return f"put a space after {joined[1].upper()}."
    match = _FIRST_WORD.fullmatch(text)
    if match is None or match[2].count(" ") > 12:
        return None
    word = match[1]
    if not (word.isupper() or (len(word) > 2 and re.match(r"#?\d", match[2]))):
        return None
    known = (*keywords.words, *(service.words if word.isupper() else ()))
    near = [one for one in known if len(one) > 1 and OSA.distance(word.upper(), one) == 1]
    return f"no order starts with {word}. Did you mean {listing(near[:3], 'or')}?" if near else None


def _has_figures(text: str) -> bool:
    """Whether it is a few words with a number, and no telephone's or date's worth of digits."""
    digits = sum(map(str.isdigit, text))
    return (
        text.count(" ") < 8
        and digits < 8
        and re.search(r"(?<!\S)[-+#]?\d+(?!\S)", text) is not None
    )


def _is_a_wish(text: str, telling_words: Callable[[], set[str]]) -> bool:
    """Whether it asks, starts in capitals, or names a player or an order, and is no signature."""
    if "@" in text or text.endswith(":") or re.fullmatch(r"(?:[A-Z]\. ?)+\S+", text):
        return False
    first = _FIRST_WORD.fullmatch(text)
    if text.endswith("?") or (first and first[1].isupper()):
        return True
    words = re.findall(r"\w+" if _has_figures(text) else r"[^\W\d]+", name_key(text[:300]))
    return not telling_words().isdisjoint(words)
