"""Noticing a line that would be an order, but names a player whom the league does not know."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import groupby

from gm.league.phrasing import word_lists as lists
from gm.league.phrasing.patterns import Blank, Phrase, Scanner
from gm.league.phrasing.sentences import Verdict, judge_line

_MOST_WORDS = 14
_MOST_TRIED = 3
_WORD = re.compile(r"(?<![<\w])[a-z]+")
_COMMON = (lists.EVERYDAY_WORDS | lists.LOOSELY_SKIPPED | lists.SKIPPED | lists.BREAKS).union(
    _WORD.findall(lists.POLITENESS)
)


def judge_unknown_player(
    line: Scanner, blanks: Mapping[str, Blank], phrases: Sequence[Phrase]
) -> Verdict:
    """Judge a line that gives no order, by reading its odd words in turn as a player."""
    phrases = tuple(phrases)
    if not 2 <= len(line.keys) <= _MOST_WORDS:
        return Verdict([])
    telling = _words_of(phrases)
    opens = any(line.may_start(phrases, at) for at in range(len(line.keys)))
    if not opens and telling.isdisjoint(line.keys):
        return Verdict([])
    for name in _odd_words(line, telling)[:_MOST_TRIED]:
        tried = Scanner(line.words, blanks, stranger=name)
        said = f" {' '.join(line.keys[name.start : name.stop]).title()}. "
        for one in judge_line(tried, phrases, lambda _: True).orders:
            if said in one.doubt and _is_more_than_an_idiom(tried, phrases):
                plainly = name.start and line.words[name.start].typed.istitle()
                return Verdict([], names_nobody=True, complaint=one.doubt if plainly else "")
    return Verdict([])


@lru_cache(maxsize=64)
def _words_of(phrases: tuple[Phrase, ...]) -> frozenset[str]:
    return frozenset(_WORD.findall(" ".join(phrase.pattern for phrase in phrases))) - _COMMON


def _odd_words(line: Scanner, telling: frozenset[str]) -> list[range]:
    """Where a name may stand: one or two words that the grammar has no other use for."""

    def is_odd(at: int) -> bool:
        key = line.keys[at]
        return key.isalpha() and key not in telling and key not in _COMMON

    runs = [list(run) for odd, run in groupby(range(len(line.keys)), is_odd) if odd]
    return [range(run[0], run[0] + size) for run in runs for size in (2, 1) if size <= len(run)]


def _is_more_than_an_idiom(line: Scanner, phrases: tuple[Phrase, ...]) -> bool:
    """Whether it has more than an everyday verb and a name, as "take care" has."""
    start, stop = line.stranger.start, line.stranger.stop
    if not start or line.keys[start - 1] not in lists.EVERYDAY_WORDS:
        return True
    return any(
        found.end > stop or (found.end == stop and at < start - 1)
        for at in range(start)
        for phrase in line.may_start(phrases, at)
        for found in line.read(phrase, at)
    )
