"""Judging one typed line: which orders it shows, and whether to take, offer or leave each.

An order is taken only if every word of its line is part of an order, politeness, or an aside.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from textwrap import shorten
from typing import Literal, NamedTuple

from gm.league.phrasing import word_lists as lists
from gm.league.phrasing.patterns import LIKELY, LOSES, Phrase, Scanner
from gm.league.phrasing.words import Word

_LONGEST_QUOTE = 80
_REQUESTS = ("can", "could", "would", "will", "please")
_OPENS_A_DOUBT = lists.CONDITIONS | lists.CHOICES | lists.HEDGES | {"next", "last", "tomorrow"}
_OPENS_A_CONDITION = ("if", "when", "whenever", "once", "while", "in", "after", "from", "at")
_OF_THE_ORDER_ITSELF = ("that", "it", "this", "what", "such", "bad", "terrible", "worst", "awful")
"""A remark that starts so may be about the order: "that was last week", "what a shocker"."""
_PRAISE = frozenset(
    {"good", "great", "brilliant", "nice", "superb", "excellent", "amazing", "luck", "well", "done"}
)
"""Straight after an order, as in "rest Hale, brilliant", this may be sarcasm."""
_LONGEST_REASON = 4
_OF_WHAT_IS_SO = ("again", "too", "oh", "right", "today")
"""With no verb, these may remark on what is so already: "Lanza at full forward again"."""


class Meant(NamedTuple):
    """An order line that a sentence gives. With a doubt, it is only offered."""

    order: str
    doubt: str = ""


class Verdict(NamedTuple):
    orders: list[Meant]
    passed_over: bool = False
    """The line shows an order that is left alone."""
    names_nobody: bool = False
    """It would be an order, if one of its words were a player's name."""
    complaint: str = ""
    """Says so, if that word is plainly meant as a name."""


class _Piece(NamedTuple):
    kind: Literal["order", "polite", "break", "unknown"]
    start: int
    end: int
    orders: str = ""
    doubt: str = ""
    sound: bool = True
    timed: bool = False
    asks: bool = False


@dataclass
class _Clause:
    opener: str
    """The mark or the word that parts it from the clause before."""
    sentence: int
    pieces: list[_Piece] = field(default_factory=list)
    closer: str = ""

    @property
    def orders(self) -> list[_Piece]:
        return [piece for piece in self.pieces if piece.kind == "order"]

    @property
    def unknown(self) -> list[int]:
        return [piece.start for piece in self.pieces if piece.kind == "unknown"]


def judge_line(
    line: Scanner, phrases: Sequence[Phrase], is_sound: Callable[[str], bool]
) -> Verdict:
    """Read a line. `is_sound` says whether the game would accept an order."""
    phrases = line.may_hold(phrases)
    orders = [list(_orders_at(line, at, phrases, is_sound)) for at in range(len(line.keys))]
    if not any(orders):
        return Verdict([])
    clauses = _clauses(line, _with_dividers(line, _cover(line, orders)))
    if not any(clause.orders for clause in clauses):
        return Verdict([])
    return _Judge(line, clauses).verdict()


def _cover(line: Scanner, orders: list[list[_Piece]]) -> list[_Piece]:
    """Account for as many words as can be; then prefer sound orders, sure ones, and fewer."""
    size = len(line.keys)
    costs: dict[int, tuple[int, ...]] = {size: (0, 0, 0, 0, 0)}
    chosen: dict[int, _Piece] = {}
    for at in reversed(range(size)):
        for piece in (*_talk_at(line, at), *orders[at]):
            # "No thanks" only hedges an order beside it, but as a whole line it may be one.
            hedge = piece.kind == "polite" and (piece.start, piece.end) == (0, size)
            own = (piece.kind == "unknown", not piece.sound, bool(piece.doubt), 1, hedge)
            cost = tuple(a + b for a, b in zip(own, costs[piece.end], strict=True))
            if at not in costs or cost < costs[at]:
                costs[at], chosen[at] = cost, piece
    pieces, at = [], 0
    while at < size:
        pieces.append(chosen[at])
        at = chosen[at].end
    return pieces


def _talk_at(line: Scanner, at: int) -> Iterator[_Piece]:
    yield _Piece("break" if line.keys[at] in lists.BREAKS else "unknown", at, at + 1)
    for pattern, doubt in ((lists.POLITENESS, ""), (lists.INTENTIONS, LIKELY)):
        for match in line.match(pattern, at):
            yield _Piece("polite", at, match.end, doubt=doubt)


def _orders_at(
    line: Scanner, at: int, phrases: Sequence[Phrase], is_sound: Callable[[str], bool]
) -> Iterator[_Piece]:
    for phrase in phrases:
        for end, orders, doubt in line.read(phrase, at):
            sound = all(map(is_sound, orders.split("\n")))
            yield _Piece("order", at, end, orders, doubt, sound, phrase.timed, phrase.asks)


def _with_dividers(line: Scanner, pieces: list[_Piece]) -> list[_Piece]:
    """A stroke or a bar parts two orders, unless they share a word and so may be a choice."""
    divided = list(pieces)
    for place, (left, mark, right) in enumerate(zip(pieces, pieces[1:], pieces[2:], strict=False)):
        between_orders = left.kind == right.kind == "order" and line.keys[mark.start] in ("/", "|")
        if between_orders and {*left.orders.split()}.isdisjoint(right.orders.split()):
            divided[place + 1] = mark._replace(kind="break")
    return divided


def _clauses(line: Scanner, pieces: list[_Piece]) -> list[_Clause]:
    clauses = [_Clause("", 0)]
    for piece in pieces:
        last, key = clauses[-1], line.keys[piece.start]
        if piece.kind != "break":
            last.pieces.append(piece)
        else:
            last.closer = key
            clauses.append(_Clause(key, last.sentence + (key in lists.SENTENCE_ENDS)))
    return clauses


class _Judge:
    """Weighs the words that stand around a line's orders."""

    def __init__(self, line: Scanner, clauses: list[_Clause]) -> None:
        self.line = line
        self.clauses = clauses
        self.talk = [clause for clause in clauses if clause.unknown and not clause.orders]
        self.unexplained = [clause for clause in self.talk if not self._is_aside(clause)]

    def verdict(self) -> Verdict:
        kept: list[tuple[_Clause, _Piece]] = []
        refused: set[int] = set()
        """The sentences in which an order has been left alone."""
        for clause in self.clauses:
            for piece in clause.orders:
                carried = clause.opener in ("and", "then") or self._lacks_verb(piece)
                if self._is_no_order(clause, piece) or (clause.sentence in refused and carried):
                    refused.add(clause.sentence)
                else:
                    kept.append((clause, piece))
        partly = self._not_understood([piece for _, piece in kept], bool(refused))
        # A signing may hang on the cut beside it, so the two are confirmed together.
        losing = any(piece.doubt == LOSES for _, piece in kept)
        meant = []
        for clause, piece in kept:
            doubt = piece.doubt or self._doubt(clause, piece) or partly
            doubt = doubt or (LIKELY if losing else "")
            if piece.asks and not clause.unknown:
                doubt = piece.doubt
            meant += [Meant(order, doubt) for order in piece.orders.split("\n")]
        return Verdict(meant, bool(refused))

    def _not_understood(self, kept: Sequence[_Piece], refused: bool) -> str:
        """Which words have had no effect, as the doubt of the orders that stand beside them."""
        if not (refused or self.unexplained or any(c.orders and c.unknown for c in self.clauses)):
            return ""
        parts = []
        for clause in self.clauses:
            idle = [one for one in clause.pieces if one.kind != "polite" and one not in kept]
            if idle and (clause.orders or clause in self.unexplained):
                words = self.line.words[idle[0].start : idle[-1].end]
                parts.append(" ".join(typed for typed, _ in groupby(w.typed for w in words)))
        said = shorten(" ... ".join(parts), _LONGEST_QUOTE, placeholder=" ...")
        return f'Nothing was made of "{said}".'

    def _keys(self, places: Sequence[int]) -> list[str]:
        return [self.line.keys[at] for at in places]

    def _lacks_verb(self, piece: _Piece) -> bool:
        """Whether it starts with a name, as "Lanza at full forward" does, and so may be talk."""
        return bool(self.line.find("own", piece.start))

    def _is_aside(self, clause: _Clause) -> bool:
        """Whether it is a remark in everyday words, or gives a player as the reason."""
        words = self._keys(clause.unknown)
        if clause.opener not in lists.BEFORE_A_REMARK or clause.closer in (":", "?", "and"):
            return False
        if not lists.DOUBTS.isdisjoint(words) or not all(map(str.isalpha, words)):
            return False
        first = clause.unknown[0]
        subject_ends = [one.end for one in self.line.find("own", first) if not one.doubt]
        if words[0] == "he":
            subject_ends.append(first + 1)
        linked = [end for end in subject_ends if self.line.key(end) in lists.LINKING_VERBS]
        if linked:
            said = self._keys([at for at in clause.unknown if at >= linked[0]])
            gives_reason = clause.opener in ("(", "because") and len(said) <= _LONGEST_REASON
            return gives_reason or lists.REMARKS.issuperset(said)
        if words[0] in _OF_THE_ORDER_ITSELF or (clause.opener == "," and _PRAISE.issuperset(words)):
            return False
        if clause.opener == "(" and words[0] == "was" and len(words) == 2:
            return bool(self.line.find("own", clause.unknown[1]))
        return lists.REMARKS.issuperset(words) and words[0] not in lists.PREPOSITIONS | {"last"}

    def _is_no_order(self, clause: _Clause, piece: _Piece) -> bool:
        before = [at for at in clause.unknown if at < piece.start]
        after = self._keys([at for at in clause.unknown if at >= piece.end])
        if not lists.GUARDS.isdisjoint([*self._keys(before), *after]):
            return True
        if before and self._has_other_subject(piece, [self.line.words[at] for at in before]):
            return True
        if after and self._runs_on(piece, after[0]):
            return True
        if (before or after) and piece.end - piece.start == 1:
            return True
        if piece.doubt == LIKELY and piece.end - piece.start <= 2 and (after or self.unexplained):
            return True
        if piece.asks and not (before or after):
            return False
        return self._is_asked(clause) or any(self._cancels(one, clause) for one in self.unexplained)

    def _has_other_subject(self, piece: _Piece, before: list[Word]) -> bool:
        """Whether the words before an order make it a question, or somebody else's doing."""
        keys = [word.key for word in before]
        if keys[0] in lists.QUESTION_WORDS or keys[-1] in lists.LINKING_VERBS:
            return True
        if not lists.OTHER_PEOPLE.isdisjoint(keys):
            return True
        if self._lacks_verb(piece):
            return lists.WISHES.isdisjoint(keys) and keys[0] not in lists.PREPOSITIONS
        last = before[-1]
        return last.key not in lists.EVERYDAY_WORDS and last.typed[0].isupper()

    def _runs_on(self, piece: _Piece, following: str) -> bool:
        """Whether the next word makes it another sentence: "Drop Garvey a line"."""
        if following in lists.PREPOSITIONS or not following.isalpha():
            return False
        short = piece.end - piece.start <= 2 and following in lists.EVERYDAY_WORDS
        return short or following in lists.LINKING_VERBS or self._lacks_verb(piece)

    def _sentence(self, clause: _Clause) -> list[_Clause]:
        return [one for one in self.clauses if one.sentence == clause.sentence and one.pieces]

    def _is_asked(self, clause: _Clause) -> bool:
        sentence = self._sentence(clause)
        if sentence[-1].closer != "?" or not sentence[-1].orders:
            return False
        polite = [one for part in sentence for one in part.pieces if one.kind == "polite"]
        return not any(self.line.keys[piece.start] in _REQUESTS for piece in polite)

    def _cancels(self, talk: _Clause, clause: _Clause) -> bool:
        """Whether one clause takes back another's order, hedges it, or says that it is quoted."""
        words = self._keys(talk.unknown)
        follows = talk.pieces[0].start > clause.pieces[0].start
        if follows and (not lists.RETRACTIONS.isdisjoint(words) or {*words} <= lists.NEGATIONS):
            return True
        if talk.sentence != clause.sentence:
            return follows and words[0] in ("or", "unless", "if", "only")
        if not follows and talk.closer in (":", "and") and not lists.GUARDS.isdisjoint(words):
            return True
        return words[0] in _OPENS_A_DOUBT or not lists.REPORTS.isdisjoint(words)

    def _doubt(self, clause: _Clause, piece: _Piece) -> str:
        """Why an order is not sure, though all the words around it may be known."""
        sentence = self._sentence(clause)
        pieces = [one for part in sentence for one in part.pieces]
        hedged = any(one.doubt for one in pieces if one.kind == "polite")
        polite = [self.line.keys[one.start] for one in pieces if one.kind == "polite"]
        commented = self._lacks_verb(piece) and (
            any(talk.opener not in ("(", "because") for talk in self.talk)
            or any(word in _OF_WHAT_IS_SO for word in polite)
        )
        bracketed = clause.opener == "(" and clause is not sentence[0]
        asked = sentence[-1].closer in ("?", "...") and not piece.asks
        if hedged or commented or bracketed or asked or self._may_share_condition(sentence, piece):
            return LIKELY
        return ""

    def _may_share_condition(self, sentence: list[_Clause], piece: _Piece) -> bool:
        """Whether it has no condition, and another order's may have been meant for it too."""
        if " IF " in piece.orders:
            return False
        return any(
            self.line.keys[other.start] in _OPENS_A_CONDITION
            if other.start < piece.start
            else piece.timed and clause.opener == "and"
            for clause in sentence
            for other in clause.orders
            if " IF " in other.orders
        )
