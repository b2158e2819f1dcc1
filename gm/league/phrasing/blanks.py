"""What the blanks of a phrase stand for: names, sums, numbers, words from a table, and lists."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache

from gm.league.competition.season import Club
from gm.league.orders.arguments import PlayerIndex, name_key
from gm.league.phrasing.patterns import LIKELY, Blank, Found, Phrase, Scanner, Spellings
from gm.league.phrasing.word_lists import EVERYDAY_WORDS
from gm.league.phrasing.words import keys_of
from gm.league.text import ORDINALS, surname

PLAYER_BLANKS = ("own", "listed", "farm", "rival", "free")
"""The blanks by which games name players, as SHOW and corrections look for them."""

_LONGEST_NAME = 4
_LONGEST_LIST = 40
_NUMBERS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_SUM = re.compile(r"\$ ?\d[\d,.]*[km]?|\d[\d.]*[km]|\d{1,3}(?:,000)+|\d+000", re.ASCII)
_FIGURE = re.compile(r"\$?\d{1,3}(?:\.\d)?", re.ASCII)


def one_of(spellings: Mapping[str, str]) -> Blank:
    """Any of these spellings, each of which stands for its value."""
    table = {_spelling(typed): value for typed, value in spellings.items()}
    return Spellings(table | {("".join(keys),): value for keys, value in table.items()})


_spelling = cache(keys_of)


def said_as(*phrases: Phrase) -> Blank:
    """Any of these phrases."""

    def find(line: Scanner, at: int) -> Iterator[Found]:
        for phrase in line.may_start(phrases, at):
            yield from line.read(phrase, at)

    return find


def lazily(make: Callable[[], Blank]) -> Blank:
    """A blank that is costly to make, and is made only if some phrase gets as far as it."""
    made: list[Blank] = []

    def find(line: Scanner, at: int) -> Iterable[Found]:
        if not made:
            made.append(make())
        return made[0](line, at)

    return find


def shaped(expression: str) -> Blank:
    """One word of this shape."""
    shape = re.compile(expression, re.ASCII)
    return lambda line, at: [Found(at + 1, line.keys[at])] if shape.fullmatch(line.keys[at]) else []


def converted(blank: str, convert: Callable[[str], str | None]) -> Blank:
    """Another blank with its value changed. Where `convert` gives None, nothing is found."""

    def find(line: Scanner, at: int) -> Iterator[Found]:
        for found in line.find(blank, at):
            if (value := convert(found.value)) is not None:
                yield found._replace(value=value)

    return find


def several(blank: str, between: str = "[,] [and | then] | +", joint: str = ", ") -> Blank:
    """One or more of another blank. What stands `between` them may be left out."""

    def find(line: Scanner, at: int) -> list[Found]:
        firsts = line.find(blank, at)
        if not firsts:
            return []
        reached = {found.end: found for found in reversed(firsts)}
        latest = list(reached.values())
        for _ in range(_LONGEST_LIST):
            longer = [
                Found(item.end, f"{head.value}{joint}{item.value}", head.doubt or item.doubt)
                for head in latest
                for start in (head.end, *(gap.end for gap in line.match(between, head.end)))
                for item in line.find(blank, start)
            ]
            latest = [one for one in longer if reached.setdefault(one.end, one) is one]
            if not latest:
                break
        return list(reached.values())

    return find


def player_in(index: PlayerIndex) -> Blank:
    """One of these players, by number, name or both. A first name or a near miss is not sure."""

    def find(line: Scanner, at: int) -> Iterator[Found]:
        key = line.keys[at]
        if key.isascii() and key.isdigit() and len(key) < 10 and int(key) in index.names:
            for end, numbers in _named(index, line, at + 1):
                if int(key) in numbers:
                    yield Found(end, key)
            yield Found(at + 1, key)
        if key == "him":
            yield from _last_named(index, line, at)
        if at in line.stranger:
            yield from _stand_ins(index, line, at)
            return
        named = list(_named(index, line, at))
        for end, numbers in named:
            if line.key(end) in map(str, numbers):
                yield Found(end + 1, line.key(end))
            # A name that two share is passed on as it is, for the parser to ask which.
            yield Found(end, str(numbers[0]) if len(numbers) == 1 else " ".join(line.keys[at:end]))
        if not named and (number := _likeliest(index, key)):
            doubt = f"Did you mean {index.label(number)}?"
            yield Found(at + 1, str(number), doubt)
        elif not named and (number := _likeliest(index, line.key(at + 1), first_name=key)):
            yield Found(at + 2, str(number), f"Did you mean {index.label(number)}?")

    return find


def _stand_ins(index: PlayerIndex, line: Scanner, at: int) -> Iterator[Found]:
    """Two players for an unknown name, since a phrase may want a starter, or a pitcher."""
    if at == line.stranger.start and index.names and index.lacks:
        complaint = index.complaint(" ".join(line.keys[at : line.stranger.stop]).title())
        for number in (min(index.names), max(index.names)):
            yield Found(line.stranger.stop, str(number), complaint)


def _named(index: PlayerIndex, line: Scanner, at: int) -> Iterator[tuple[int, list[int]]]:
    for end in range(min(at + _LONGEST_NAME, len(line.keys)), at, -1):
        if numbers := index.by_key.get(" ".join(line.keys[at:end])):
            yield end, numbers


def _last_named(index: PlayerIndex, line: Scanner, at: int) -> Iterator[Found]:
    """Whom "him" stands for, if the words before it name only one of these players."""
    before = line.keys[max(at - _LONGEST_LIST, 0) : at]
    numbers = {number for word in before for number in index.by_key.get(word, ())}
    if len(numbers) == 1:
        yield Found(at + 1, str(numbers.pop()), LIKELY)


def _likeliest(index: PlayerIndex, word: str, first_name: str = "") -> int | None:
    """The one player whose surname is nearest to the word, or whose first name it is."""
    if len(word) < 3 or not word.isalpha() or word in EVERYDAY_WORDS:
        return None
    from rapidfuzz import process
    from rapidfuzz.distance import OSA

    slips = 2 if len(word) > 6 else 1
    near = process.extract(word, list(index.by_key), scorer=OSA.distance, score_cutoff=slips)
    numbers = {n for key, distance, _ in near if distance == near[0][1] for n in index.by_key[key]}
    if first_name:
        numbers = {n for n in numbers if name_key(index.names[n]).startswith(first_name)}
    elif not numbers and len(index.names) <= _LONGEST_LIST:
        numbers = {n for n, name in index.names.items() if _is_short_for(word, name)}
    return numbers.pop() if len(numbers) == 1 else None


def _is_short_for(word: str, name: str) -> bool:
    """Whether it is his first name, or the start of his surname."""
    key = name_key(name)
    if word not in key:
        return False
    return key.startswith(f"{word} ") or (
        len(word) > 3 and name_key(surname(name)).startswith(word)
    )


def club_in(clubs: Sequence[Club]) -> Blank:
    """One of these clubs, by its code, its name, or the last word of its name."""
    return lazily(lambda: one_of(_club_spellings(clubs)))


def _club_spellings(clubs: Sequence[Club]) -> dict[str, str]:
    endings = [one.name.split()[-1] for one in clubs]
    spellings = {
        end: one.code for one, end in zip(clubs, endings, strict=True) if endings.count(end) == 1
    }
    return spellings | {typed: c.code for c in clubs for typed in (c.name, c.code)}


def _number(line: Scanner, at: int) -> Iterator[Found]:
    key = line.keys[at]
    if key in _NUMBERS:
        yield Found(at + 1, str(_NUMBERS.index(key)))
    elif key.isascii() and key.isdigit() and len(key) < 10:
        yield Found(at + 1, key)


def _ordinal(line: Scanner, at: int) -> Iterator[Found]:
    key = line.keys[at]
    if key in ORDINALS:
        yield Found(at + 1, str(ORDINALS.index(key) + 1))
    elif re.fullmatch(r"[0-9]{1,2}(?:st|nd|rd|th)", key):
        yield Found(at + 1, key[:-2])


def _money(line: Scanner, at: int) -> Iterator[Found]:
    key = line.keys[at]
    if _FIGURE.fullmatch(key) and line.key(at + 1) in ("k", "grand", "thousand"):
        yield Found(at + 2, f"{key}k")
    elif _SUM.fullmatch(key):
        yield Found(at + 1 + (line.key(at + 1) in ("dollars", "bucks")), key)


def _person(line: Scanner, at: int) -> Iterator[Found]:
    """Whoever is greeted or thanked."""
    key, typed = line.words[at]
    ends_clause = not line.key(at + 1)[:1].isalnum()
    if key.isalpha() and key not in EVERYDAY_WORDS and (typed.istitle() or ends_clause):
        yield Found(at + 1, typed)


COMMON_BLANKS: dict[str, Blank] = {
    "number": _number,
    "ordinal": _ordinal,
    "money": _money,
    "thousands": said_as(Phrase("<figure>", "{figure}k", LIKELY)),
    "weeks": said_as(
        Phrase("<number> [weeks | week | rounds]", "{number}"),
        Phrase("[a] fortnight | [a] couple [of] weeks", "2"),
        Phrase("(a | this | the) week", "1"),
        Phrase("a month", "4", LIKELY),
    ),
    "figure": shaped(r"[1-9]\d{0,2}"),
    "clock": shaped(r"\d{1,2}:\d\d"),
    "person": _person,
}
"""The blanks that every phrase may use."""
