"""The pattern language of phrases, and matching it against a line's words.

`put <own> [in] (at | to) <position>` has plain words, a [part that may be left out], a (choice |
of words), and <blanks>, which stand for such things as a player or a sum.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from gm.league.phrasing.word_lists import EVERYDAY_WORDS, LOOSELY_SKIPPED, SKIPPED
from gm.league.phrasing.words import Word

LIKELY = "It is likely, but not sure, that you meant this."
LOSES = "It cannot be undone, so it needs your word."

MOST_READINGS = 2000
"""A line that can be read in more ways than this is not read at all."""

_PART = re.compile(r"<[a-z_]+>|[()\[\]|]|[^\s()\[\]|]+")


class Found(NamedTuple):
    """One way to read the words from some place up to `end`."""

    end: int
    value: str
    """As an order line writes it."""
    doubt: str = ""
    """Why the reading is not sure, if it is not."""


Blank = Callable[["Scanner", int], Iterable[Found]]
"""Gives every reading of some kind that starts at a place in the line."""


class Spellings:
    """A blank for any row of a table, which gives the value of some words."""

    def __init__(self, table: Mapping[tuple[str, ...], str]) -> None:
        self._table = table
        self._longest = max(map(len, table), default=0)
        self.first_words = {word for keys in table for word in keys[:1]}

    def __call__(self, line: "Scanner", at: int) -> Iterator[Found]:
        if line.keys[at] in self.first_words:
            for end in range(min(at + self._longest, len(line.keys)), at, -1):
                if (keys := tuple(line.keys[at:end])) in self._table:
                    yield Found(end, self._table[keys])


class Phrase(NamedTuple):
    """One way of saying something, and what it means."""

    pattern: str
    meaning: str
    """With `{own}` for what <own> found, and `{own2}` for a second. Each order takes a line."""
    doubt: str = ""
    """If there is any, the order is offered and not taken."""
    timed: bool = False
    """The condition of a match plan may stand before it or after it."""
    asks: bool = False
    """It changes nothing, so it is answered even when it is put as a question."""


class _Choice(NamedTuple):
    options: tuple[tuple["str | _Choice", ...], ...]


class _Progress(NamedTuple):
    end: int
    filled: tuple[tuple[str, str], ...] = ()
    doubt: str = ""


@cache
def _compile(pattern: str) -> tuple[_Choice, frozenset[str], tuple[str, ...]]:
    """A pattern's tree, and the words and the blanks with which it may start."""
    tree = _read_choice(iter(_PART.findall(pattern)))
    first = _openings(tree) - {""}
    return tree, frozenset(first), tuple(sorted(part[1:-1] for part in first if _is_blank(part)))


def _pattern_of(phrase: Phrase) -> str:
    if phrase.timed:
        return f"[<when> [,] [then]] ({phrase.pattern}) [[,] <when>]"
    return phrase.pattern


@lru_cache(maxsize=1024)
def _by_opening(phrases: tuple[Phrase, ...]) -> tuple[dict[str, set[int]], dict[str, set[int]]]:
    """The places of the phrases that may start with each word, and with each blank."""
    by_word, by_blank = defaultdict(set), defaultdict(set)
    for place, phrase in enumerate(phrases):
        _, words, blanks = _compile(_pattern_of(phrase))
        for word in words:
            by_word[word].add(place)
        for blank in blanks:
            by_blank[blank].add(place)
    return dict(by_word), dict(by_blank)


def _read_choice(parts: Iterator[str]) -> _Choice:
    options: list[list[str | _Choice]] = [[]]
    for part in parts:
        if part in (")", "]"):
            break
        if part == "|":
            options.append([])
        elif part == "(":
            options[-1].append(_read_choice(parts))
        elif part == "[":
            options[-1].append(_Choice((*_read_choice(parts).options, ())))
        else:
            options[-1].append(part)
    return _Choice(tuple(map(tuple, options)))


def _openings(choice: _Choice) -> set[str]:
    """The parts that may come first. "" is among them if the whole may be left out."""
    found: set[str] = set()
    for option in choice.options:
        for part in option:
            first = {part} if isinstance(part, str) else _openings(part)
            found |= first - {""}
            if "" not in first:
                break
        else:
            found.add("")
    return found


def _needs(choice: _Choice) -> list[frozenset[str]]:
    """Sets of words and blanks. A line that fits the choice holds something of every set."""
    options = [
        [
            need
            for part in reversed(option)
            for need in ([frozenset([part])] if isinstance(part, str) else _needs(part))
        ]
        for option in choice.options
    ]
    if len(options) == 1:
        return options[0]
    if not all(options):
        return []
    shared = [need for need in options[0] if all(need in needs for needs in options)]
    return [*shared, frozenset[str]().union(*(min(needs, key=_cost) for needs in options))]


def _cost(need: frozenset[str]) -> tuple[bool, bool]:
    """Ranks needs by how dearly they turn a line away. Rare words do so most cheaply."""
    return any(map(_is_blank, need)), not need.isdisjoint(EVERYDAY_WORDS)


@cache
def _words_and_blanks_needed(pattern: str) -> list[tuple[frozenset[str], list[str]]]:
    """Each of a pattern's `_needs` with the names of its blanks, the cheapest first."""
    needs = sorted(_needs(_compile(pattern)[0]), key=_cost)
    return [(need, sorted(part[1:-1] for part in need if _is_blank(part))) for need in needs]


def _is_blank(part: str) -> bool:
    return len(part) > 2 and part[0] == "<"


class _Values(dict[str, str]):
    def __missing__(self, name: str) -> str:
        return ""


class Scanner:
    """One line's words. It remembers what each blank found, so that no work is done twice."""

    def __init__(
        self, words: Sequence[Word], blanks: Mapping[str, Blank], stranger: range = range(0)
    ) -> None:
        self.words = words
        self.stranger = stranger
        """The places of words that are to be read as a player, though nobody has that name."""
        self.keys = [word.key for word in words]
        self._blanks = blanks
        self._found: dict[tuple[str, int], list[Found]] = {}
        self.readings = 0
        """How many have been found. Past `MOST_READINGS`, no blank finds any more."""

    def key(self, at: int) -> str:
        return self.keys[at] if at < len(self.keys) else ""

    def has_blank(self, blank: str) -> bool:
        return blank in self._blanks

    def find(self, blank: str, at: int) -> list[Found]:
        found = self._found.get((blank, at))
        if found is None:
            goes_on = at < len(self.keys) and self.readings <= MOST_READINGS
            found = self._found[blank, at] = list(self._blanks[blank](self, at)) if goes_on else []
            self.readings += len(found)
        return found

    def may_hold(self, phrases: Iterable[Phrase]) -> list[Phrase]:
        """Those of the phrases that need no word which the line lacks. Chat has few."""
        keys, held = set(self.keys), []
        for phrase in phrases:
            for words, blanks in _words_and_blanks_needed(phrase.pattern):
                if keys.isdisjoint(words) and not (blanks and any(map(self._may_fill, blanks))):
                    break
            else:
                held.append(phrase)
        return held

    def _may_fill(self, name: str) -> bool:
        blank = self._blanks.get(name)
        return not (isinstance(blank, Spellings) and blank.first_words.isdisjoint(self.keys))

    def may_start(self, phrases: tuple[Phrase, ...], at: int) -> list[Phrase]:
        """Those of the phrases whose first word or blank stands at this place, in their order."""
        by_word, by_blank = _by_opening(phrases)
        places = set(by_word.get(self.key(at), ()))
        for blank, opened in by_blank.items():
            if self.find(blank, at):
                places |= opened
        return [phrases[place] for place in sorted(places)] if places else []

    def read(self, phrase: Phrase, at: int) -> Iterator[Found]:
        """Every way to read the words from this place as the phrase."""
        for match in self.match(_pattern_of(phrase), at):
            values = _Values()
            for name, value in match.filled:
                values[f"{name}2" if name in values else name] = value
            meaning = phrase.meaning.format_map(values)
            if phrase.timed and (tests := f"{values['when']} {values['when2']}".strip()):
                meaning = "\n".join(f"{order} IF {tests}" for order in meaning.split("\n"))
            yield Found(match.end, re.sub(" +", " ", meaning).strip(), match.doubt or phrase.doubt)

    def match(self, pattern: str, at: int) -> list[_Progress]:
        tree, words, blanks = _compile(pattern)
        if self.key(at) in words or any(self.find(blank, at) for blank in blanks):
            return [one for one in self._choose(tree, [_Progress(at)], at) if one.end > at]
        return []

    def _choose(self, choice: _Choice, begun: list[_Progress], start: int) -> list[_Progress]:
        """Carry on through a choice. Of those that reach one place, the first sure one is kept."""
        reached: dict[int, _Progress] = {}
        for option in choice.options:
            going = begun
            for part in option:
                if isinstance(part, str):
                    going = self._step(part, going, start)
                else:
                    going = self._choose(part, going, start)
                if not going:
                    break
            for one in going:
                if one.end not in reached or (reached[one.end].doubt and not one.doubt):
                    reached[one.end] = one
        return list(reached.values())

    def _step(self, part: str, begun: list[_Progress], start: int) -> list[_Progress]:
        """Carry on through one word or blank, before which a few words may be skipped."""
        if not _is_blank(part) and part not in self.keys:
            return []
        return [step for so_far in begun for step in self._steps_from(part, so_far, start)]

    def _steps_from(self, part: str, so_far: _Progress, start: int) -> Iterator[_Progress]:
        at, doubt = so_far.end, so_far.doubt
        while at < len(self.keys):
            if _is_blank(part):
                for found in self.find(part[1:-1], at):
                    filled = (*so_far.filled, (part[1:-1], found.value))
                    yield _Progress(found.end, filled, doubt or found.doubt)
            elif self.keys[at] == part:
                yield _Progress(at + 1, so_far.filled, doubt)
            if at == start or at > so_far.end + 3:
                return
            if self.keys[at] in LOOSELY_SKIPPED:
                doubt = doubt or LIKELY
            elif not self._may_skip(at):
                return
            at += 1

    def _may_skip(self, at: int) -> bool:
        """A dash before a number may be its sign, and so is never passed over."""
        if self.keys[at] == "-":
            return not self.key(at + 1)[:1].isdigit()
        return self.keys[at] in SKIPPED
