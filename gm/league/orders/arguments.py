"""The words inside an order: players, clubs and sums of money."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from functools import cached_property, lru_cache

from gm.errors import OrderError
from gm.league.competition.season import Club
from gm.league.orders.lines import plain_text
from gm.league.text import listing, surname

_LETTERS = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "æ": "ae", "œ": "oe", "ı": "i", "'": "", ".": "", "-": " "}
)
_NUMBER = re.compile(r"#?(\d{1,9})", re.ASCII)
_NUMBERS = re.compile(r"#?\d+(?: #?\d+)+", re.ASCII)
_NUMBERED_NAME = re.compile(r"(\D+?) ?\(?#?(\d{1,9})\)?|#?(\d{1,9}) (\D+)", re.ASCII)
_FORM_SAFE = re.compile(r"[A-Za-z][A-Za-z'-]{2,15}")
_SUFFIXES = ("jr", "sr", "ii", "iii", "iv")
_MONEY = re.compile(r"\$? ?(\d{1,3}(?:[, ]\d{3}){1,3}|\d{1,12})(\.\d{1,3})? ?([km])?", re.ASCII)

_ORDER_WORDS = frozenset(
    """
    accept address all and any auto away bench best bid board build bullpen buzzer call cancel
    center centre concede confirm cut demolish double draft end farm fastbreak feed fixtures for
    formation fullcourt game get give group guard help hold hot hurry infield interchange join
    keepers ladder lineup list market min move name none order orders others overtime plan press
    preview protect quit ready rebound rebounding reject release relief report resend reserve
    reserves resign rest revoke rotation rover ruck ruckrover safe scout send shoot show sign sixth
    stall starters status stay steal style sub subscribe swap tag tell timeout trade train training
    unpin unsubscribe waive with yes
    """.split()  # noqa: SIM905
)
"""A form writes a surname such as Show as a number, or a wrapped list could start an order."""


@lru_cache(maxsize=4096)
def name_key(name: str) -> str:
    """A name without its case, accents or punctuation."""
    name = plain_text(name).casefold()
    if not name.isascii():
        name = "".join(
            c for c in unicodedata.normalize("NFKD", name) if not unicodedata.combining(c)
        )
    return " ".join(name.translate(_LETTERS).split())


@lru_cache(maxsize=4096)
def _keys_of(name: str) -> tuple[str, ...]:
    """The keys by which a player may be named: in full, by his surname, or by its last word."""
    words = name_key(name).split()
    keys = [words, name_key(surname(name)).split(), words[-1:]]
    if len(words) > 2 and words[-1] in _SUFFIXES:
        keys[2:] = [words[:-1], words[1:-1]]
    return tuple(dict.fromkeys(map(" ".join, keys)))


@lru_cache(maxsize=128)
def _numbers_by_key(names: tuple[tuple[int, str], ...]) -> Mapping[str, list[int]]:
    """Shared by every index of the same players, since a roster seldom changes."""
    index = defaultdict(list)
    for number, name in names:
        for key in _keys_of(name):
            index[key].append(number)
    return dict(index)


def nearest(word: str, choices: Iterable[str]) -> list[str]:
    """Up to three choices that the word may be a typo for. For suggestions, never for guesses."""
    from rapidfuzz import fuzz, process

    matches = process.extract(word[:60], list(choices), scorer=fuzz.ratio, score_cutoff=65, limit=3)
    return [match[0] for match in matches]


class PlayerIndex:
    """Players that an order may name. `lacks` starts the complaint: "the Wombats have no"."""

    def __init__(self, names: Mapping[int, str], lacks: str) -> None:
        self.names = names
        self.lacks = lacks
        self._shorts: dict[int, str] = {}

    @cached_property
    def by_key(self) -> Mapping[str, list[int]]:
        """The players whom each full name or surname may mean, by its `name_key`."""
        return _numbers_by_key(tuple(self.names.items()))

    def label(self, number: int) -> str:
        return f"{surname(self.names[number])} ({number})"

    def short(self, number: int) -> str:
        """What a form calls him: his surname if that is plain and his alone, else his number."""
        if number not in self._shorts:
            name = surname(self.names[number])
            alone = self.is_plain(name) and self.by_key[name_key(name)] == [number]
            self._shorts[number] = name if alone else str(number)
        return self._shorts[number]

    def is_plain(self, name: str) -> bool:
        """Whether this surname survives any mail program, and is no word of an order."""
        return bool(_FORM_SAFE.fullmatch(name)) and name_key(name).split()[0] not in _ORDER_WORDS

    def find(self, text: str) -> int:
        """The player meant by a number, a surname, a full name, or `Harding (101)`."""
        text = text.strip(" ,")
        if not text:
            raise OrderError("a player is missing. Give a number, a surname or a full name.")
        if bare := _NUMBER.fullmatch(text):
            if int(bare[1]) not in self.names:
                raise OrderError(f"{self.lacks} player {bare[1]}. Check the number in your report.")
            return int(bare[1])
        if both := _NUMBERED_NAME.fullmatch(text):
            name, number = both[1] or both[4], self.find(both[2] or both[3])
            if number not in self.by_key.get(name_key(name), ()):
                raise OrderError(
                    f"{number} is {self.names[number]}, not {name}. Give one or the other."
                )
            return number
        found = self.by_key.get(name_key(text), [])
        if len(found) == 1:
            return found[0]
        if found:
            whom = listing([f"{self.names[number]} ({number})" for number in found], "or")
            raise OrderError(f"{text} could be {whom}. Give the number.")
        raise OrderError(self.complaint(text))

    def complaint(self, name: str) -> str:
        """What to tell a manager who gave a name that none of these players has."""
        return f"{self.lacks} {name}. {self._suggestion(name)}"

    def _suggestion(self, text: str) -> str:
        words = name_key(text).split()
        if len(words) > 1 and all(word in self.by_key for word in words):
            return "For several players, put a comma between their names."
        near = [n for key in nearest(name_key(text), self.by_key) for n in self.by_key[key]]
        if not near:
            return "Give a number, a surname or a full name from your report."
        return f"Did you mean {listing([self.label(n) for n in dict.fromkeys(near)], 'or')}?"

    def find_all(self, text: str) -> list[int]:
        """The players of a list, which takes commas, or spaces between numbers."""
        players = [self.find(item) for item in list_items(text) or [""]]
        for place, number in enumerate(players):
            if number in players[:place]:
                raise OrderError(f"{self.label(number)} is named twice. Name each player once.")
        return players


def list_items(text: str) -> list[str]:
    items: list[str] = []
    for item in re.split(r"[,;&]| and ", text, flags=re.IGNORECASE):
        item = item.strip()
        items += item.split() if _NUMBERS.fullmatch(item) else [item]
    return [item for item in items if item]


def find_club(text: str, clubs: Sequence[Club]) -> Club:
    """The club meant by its code or its name."""
    key = name_key(text)
    by_code = [club for club in clubs if club.code.casefold() == key]
    by_name = [
        c for c in clubs if name_key(c.name).removeprefix("the ") == key.removeprefix("the ")
    ]
    if found := by_code or by_name:
        return found[0]
    raise OrderError(f"there is no club {text}. Use one of {', '.join(c.code for c in clubs)}.")


def dollars(text: str) -> int:
    """A sum as people type it: 55k, $30,000, 1.5m. A bare 30 is refused rather than guessed."""
    match = _MONEY.fullmatch(text.strip().lower())
    if not match or (match[3] and " " in match[1]):
        raise OrderError(f'"{text}" is not a sum of money. Write it like 30k or $30,000.')
    whole, fraction, unit = match.groups()
    amount = Decimal(re.sub("[, ]", "", whole) + (fraction or ""))
    if unit is None and 0 < amount < 1000:
        raise OrderError(f"{text} is too small to be meant. Did you mean {amount.normalize():f}k?")
    amount *= {None: 1, "k": 1000, "m": 1_000_000}[unit]
    if amount % 1:
        raise OrderError(f"{text} is not in whole dollars. Write it like 30k or $30,000.")
    return int(amount)
