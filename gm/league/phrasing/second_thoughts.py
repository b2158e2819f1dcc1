"""What a later line of a mail does to an earlier order: it may hedge, withdraw or amend it."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field

from gm.league.orders.lines import Line
from gm.league.phrasing import neighbour_words as signs
from gm.league.phrasing import word_lists as lists
from gm.league.phrasing.blanks import PLAYER_BLANKS
from gm.league.phrasing.neighbours import LONGEST_WEIGHED
from gm.league.phrasing.patterns import Found, Scanner
from gm.league.phrasing.sentences import Meant, Verdict

_IN_MIND = 8
"""How many orders back a line may point, other than by repeating a name."""
_REPLACES = {kind: kind for kind in ("money", *PLAYER_BLANKS, "position", "style", "weeks")}
_REPLACES["thousands"] = "money"
"""For each blank that a correction may give, the blank of the order that it takes the place of."""


@dataclass
class SecondThoughts:
    """The lines of one mail, by their places, and what later lines have done to them."""

    lines: Sequence[Line]
    verdicts: Sequence[Verdict]
    talk: Sequence[str]
    """Each line as `spelt_out` gives it, or "" for an exact order."""
    scan: Callable[[str], Scanner]
    is_sound: Callable[[str], bool]
    doubted: set[int] = field(default_factory=set)
    withdrawn: dict[int, int] = field(default_factory=dict)
    """For each order that is taken back, the line that does so."""
    instead: dict[int, list[Meant]] = field(default_factory=dict)
    """What a line gives, if it has a meaning only together with an order above it."""
    _earlier: list[int] = field(default_factory=list)
    _naming: dict[str, list[int]] = field(default_factory=dict)
    _subjects: dict[int, set[str]] = field(default_factory=dict)

    def weigh(self) -> None:
        last_talk = max((place for place, said in enumerate(self.talk) if said), default=0)
        for place, (line, said) in enumerate(zip(self.lines, self.talk, strict=True)):
            if place > last_talk:
                break
            if self._earlier and said and not _takes_nothing_back(said):
                self._weigh_line(place, said)
                if signs.MAY_BE_TALK.search(said) and not self._orders(place):
                    self._doubt_what_it_withdrew(place)
            if self._orders(place) and not line.echo:
                self._earlier.append(place)
                for word in re.findall(r"[a-z]{4,}", line.text[:LONGEST_WEIGHED].lower()):
                    if word not in lists.EVERYDAY_WORDS:
                        self._naming.setdefault(word, []).append(place)

    def _orders(self, place: int) -> list[Meant]:
        return self.instead.get(place, self.verdicts[place].orders)

    def _weigh_line(self, place: int, said: str) -> None:
        text = self.lines[place].text
        corrects = bool(signs.CORRECTS.search(said)) or (text[0] == "*") != (text[-1] == "*")
        if (corrects or signs.TAKES_BACK.match(said)) and self._amends(place):
            return
        if corrects and self._says_again(place):
            return
        for keyword in signs.FORBIDS.findall(said):
            self.doubted.update(self._pointed_at(keyword))
        if not self._withdraws_what_it_names(place, said, corrects):
            self._withdraws_or_hedges(place, said)
            self._turns_against(place, {*said.replace("not forget", "").split()})

    def _doubt_what_it_withdrew(self, place: int) -> None:
        self.doubted.update(at for at, by in self.withdrawn.items() if by == place)
        self.withdrawn = {at: by for at, by in self.withdrawn.items() if by != place}
        self.instead.pop(place, None)

    def _turns_against(self, place: int, words: set[str]) -> None:
        """Doubt the order just above, if a line in any wording seems to speak against it."""
        last = self._earlier[-1]
        if self._orders(place) or self.lines[place].number != self.lines[last].number + 1:
            return
        if signs.TURNS_AGAINST.isdisjoint(words):
            return
        named = _players(self.scan(self.lines[place].text))
        if named & self._subjects_of(last) or (not named and signs.REFERS_BACK & words):
            self.doubted.add(last)

    def _withdraws_or_hedges(self, place: int, said: str) -> None:
        """Apply "scratch that" or "maybe" to the last order, to all, or to those of one player."""
        last, gives_order = self._earlier[-1], bool(self._orders(place))
        names = [word for word in said.split() if word in self._naming]
        found = signs.TAKES_BACK.search(said)
        near = place - last <= 2
        # After an order of the line's own, the words are about that order.
        withdraws = found is not None and not (found.start() and gives_order)
        objects = not {*lists.NEGATIONS, "keep", "leave"}.isdisjoint(said.split()[:3])
        if withdraws and signs.ALL_OF_THEM.search(said):
            self.doubted.update(self._earlier)
            del self._earlier[:-1]
        if names and (withdraws or (objects and not gives_order)):
            self.doubted.update(at for name in names for at in self._naming.pop(name, ()))
        if withdraws and not (names and last != place - 1):
            if near and found is not None and not found.start():
                self.withdrawn.setdefault(last, place)
            else:
                self.doubted.add(last)
        elif (last == place - 1 and signs.QUALIFIES.match(said)) or (
            near and signs.REGRETS.search(said)
        ):
            self.doubted.add(last)

    def _withdraws_what_it_names(self, place: int, said: str, corrects: bool) -> bool:
        """Apply "forget the bid", "actually not Hale" or "ignore the first line"."""
        own = self._orders(place)
        if any(not (one.order.startswith("CANCEL") and one.doubt) for one in own):
            return False
        for found in signs.SINGLES_OUT.finditer(said):
            if pointed := self._pointed_at(found["what"]):
                if not (corrects or found["undo"]):
                    self.doubted.update(pointed)
                    return False
                self.withdrawn = dict.fromkeys(pointed, place) | self.withdrawn
                self.instead[place] = []
                # In "no, keep Hale", the first word may be about the last order all the same.
                if signs.TAKES_BACK.search(said[: said.rfind(",", 0, found.start()) + 1]):
                    self.doubted.add(self._earlier[-1])
                return True
        return False

    def _pointed_at(self, words: str) -> list[int]:
        """The recent orders that these words mean, by their turn, their keyword or their player."""
        recent = self._earlier[-_IN_MIND:]
        if turn := signs.BY_ITS_TURN.fullmatch(words):
            if turn[1] == "both":
                return self._earlier[-2:]
            return self._earlier[signs.TURNS[turn[1]] :][:1]
        line = self.scan(words)
        named = _players(line) or {word.removesuffix("s") for word in line.keys[:1]}
        return [place for place in recent if not named.isdisjoint(self._subjects_of(place))]

    def _subjects_of(self, place: int) -> set[str]:
        if place not in self._subjects:
            lines = [self.scan(one.order) for one in self._orders(place)]
            keywords = {line.key(0).removesuffix("s") for line in lines}
            self._subjects[place] = keywords.union(*map(_players, lines))
        return self._subjects[place]

    def _says_again(self, place: int) -> bool:
        """Apply a correction that is a whole order, for a player who has one already."""
        own = self._orders(place)
        if not own or any(one.order.startswith("CANCEL") for one in own):
            return False
        players = {subject for subject in self._subjects_of(place) if subject.isdigit()}
        same = [at for at in self._earlier[-_IN_MIND:] if players & self._subjects_of(at)]
        replaces = signs.REPLACES.search(self.talk[place])
        for at in same:
            if replaces or self._subjects_of(at) == self._subjects_of(place):
                self.withdrawn.setdefault(at, place)
            else:
                self.doubted.add(at)
        return bool(same) and not signs.TAKES_BACK.search(self.talk[place])

    def _amends(self, place: int) -> bool:
        """Apply a correction that gives only the new part: "make that 60k", "no, Hale"."""
        if any(not one.doubt for one in self._orders(place)):
            return False
        line = self.scan(self.lines[place].text)
        for kind, value in _corrections(line):
            for at in reversed(self._earlier[-3:]):
                orders = self._orders(at)
                order = _amended(self.scan(orders[-1].order), _REPLACES[kind], value)
                if order and self.is_sound(order):
                    self.instead[place] = [Meant(order, f'It changes "{self.lines[at].text}".')]
                    if len(orders) == 1:
                        self.withdrawn.setdefault(at, place)
                    else:
                        self.doubted.add(at)
                    return True
        return False


def _takes_nothing_back(said: str) -> bool:
    return bool(signs.IF_TOO_LATE.match(said) or signs.OF_AN_EARLIER_MAIL.match(said))


def _sure(line: Scanner, kinds: Sequence[str], at: int) -> Iterator[tuple[str, Found]]:
    for kind in filter(line.has_blank, kinds):
        for found in line.find(kind, at):
            if not found.doubt or kind == "thousands":
                yield kind, found


def _players(line: Scanner) -> set[str]:
    return {one.value for at in range(len(line.keys)) for _, one in _sure(line, PLAYER_BLANKS, at)}


def _corrections(line: Scanner) -> Iterator[tuple[str, str]]:
    """Each sum, player, position or the like that is all that its clause says."""
    start = 0
    for end, key in enumerate([*line.keys, ","]):
        if key == "not" or not (key[0].isalnum() or key[0] == "$"):
            refused = start and line.keys[start - 1] == "not"
            for at in () if refused else range(start, end):
                for kind, found in _sure(line, tuple(_REPLACES), at):
                    if signs.AROUND_A_CORRECTION.issuperset(line.keys[found.end : end]):
                        yield kind, found.value
                if line.keys[at] not in signs.AROUND_A_CORRECTION:
                    break
            start = end + 1


def _amended(order: Scanner, kind: str, value: str) -> str:
    """The order with its one part of this kind changed, or "" if it has none or several."""
    spans: list[tuple[int, Found]] = []
    for at in range(len(order.keys)):
        if spans and at < spans[-1][1].end:
            continue
        is_number_of_player = kind == "weeks" and any(_sure(order, PLAYER_BLANKS, at))
        if not is_number_of_player and (found := [one for _, one in _sure(order, [kind], at)]):
            spans.append((at, max(found)))
    if len(spans) != 1 or spans[0][1].value == value:
        return ""
    (at, old), typed = spans[0], [word.typed for word in order.words]
    return " ".join([*typed[:at], value, *typed[old.end :]])
