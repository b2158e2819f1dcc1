"""Noticing a line that would be an order, but names a player whom the league does not know."""

import re
from collections.abc import Mapping, Sequence, Set
from functools import lru_cache
from itertools import groupby

from gm.league.phrasing import word_lists as lists
from gm.league.phrasing.patterns import Blank, Phrase, Scanner
from gm.league.phrasing.sentences import Verdict, judge_line

_MOST_WORDS = 14
_MOST_TRIED = 2
_REACH = 3
_NOT_BEFORE_A_NAME = ("the", "a", "an", "my", "our", "your")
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
    places = _places_named(line)
    names = [
        name
        for name in _odd_words(line, telling, places)
        if _is_beside_an_order(line, name, phrases, telling, places)
    ]
    for name in names[:_MOST_TRIED]:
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


def _places_named(line: Scanner) -> set[int]:
    """The words of any position."""
    if not line.has_blank("position"):
        return set()
    spans = [range(at, x.end) for at in range(len(line.keys)) for x in line.find("position", at)]
    return set().union(*spans)


def _odd_words(line: Scanner, telling: frozenset[str], places: set[int]) -> list[range]:
    """Where a name may stand: one or two words that the grammar has no other use for."""

    def is_odd(at: int) -> bool:
        key = line.keys[at]
        return key.isalpha() and not (key in telling or key in _COMMON or at in places)

    runs = [list(run) for odd, run in groupby(range(len(line.keys)), is_odd) if odd]
    return [range(run[0], run[-1] + 1) for run in runs if len(run) <= 2]


def _is_beside_an_order(
    line: Scanner, name: range, phrases: tuple[Phrase, ...], telling: Set[str], places: set[int]
) -> bool:
    """Whether a verb leads up to it or a role follows. Most chat is spared a second reading."""
    after = range(name.stop, name.stop + _REACH)
    if any(at in places or line.key(at) in telling for at in after):
        return True
    before = range(max(name.start - _REACH, 0), name.start)
    if not before or line.keys[before[-1]] in _NOT_BEFORE_A_NAME:
        return False
    if line.keys[before[-1]] in lists.PREPOSITIONS:
        return any(line.keys[at] in telling or line.find("money", at) for at in before)
    return any(line.may_start(phrases, at) for at in before[-2:])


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
