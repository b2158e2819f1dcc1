"""Turning one message's typed lines into order lines, offers, and lines that are left alone."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from gm.errors import OrderError
from gm.league.orders.book import Suggestion
from gm.league.orders.lines import THANKS, Line, join_wrapped, tidy_order
from gm.league.phrasing import word_lists as lists
from gm.league.phrasing.blanks import COMMON_BLANKS
from gm.league.phrasing.neighbour_words import UNDOES
from gm.league.phrasing.neighbours import MAIN_CLAUSE, doubted_by_neighbours, talk_of
from gm.league.phrasing.patterns import LIKELY, MOST_READINGS, Blank, Found, Scanner
from gm.league.phrasing.phrasebook import Phrasebook
from gm.league.phrasing.second_thoughts import SecondThoughts
from gm.league.phrasing.sentences import Meant, Verdict, judge_line
from gm.league.phrasing.unknown_players import judge_unknown_player
from gm.league.phrasing.words import Word, keys_of, split_words

MOST_WORDS = 2000
"""The grammar reads this many words of a message. Beyond them, only exact order lines count."""
_READINGS_A_WORD = 10
"""A long list of names has many readings, and so counts as more words."""
_LONGEST_LINE = 1200
_OURS = re.compile(r"[>~|]|OK: |! |Suggestion \d")
"""How a line of the league's own starts, if one should slip through in a quote."""
_IF = re.compile(r"(?i)(?:(?:but )?(?:only )?if|unless)\b")
_FAREWELL = re.compile(rf"(?i)(?:{THANKS}|best),(?: \w+)?$")
_POSTSCRIPT = re.compile(r"(?i)p\.? ?s\b")
_UNDO_WHAT = (
    "nothing has been withdrawn, as this does not say what. Send CANCEL and then the order, or "
    "CANCEL ALL for all of this week's changes."
)
_QUALIFIED = "The words around it may mean that it is no order."


@dataclass
class Interpretation:
    """What the grammar made of a message."""

    lines: list[Line] = field(default_factory=list)
    """For the parsers: exact lines as typed, and sentences as the orders that they give."""
    typed: dict[int, str] = field(default_factory=dict)
    """What each line that was reworded had said, by its number."""
    offers: list[tuple[Line, Suggestion]] = field(default_factory=list)
    left: list[Line] = field(default_factory=list)
    """Lines that show an order, or start like one, and are left alone."""
    taken_back: list[tuple[Line, Line]] = field(default_factory=list)
    """Lines that give an order, each with the later line that withdraws it."""
    refused: list[tuple[Line, str]] = field(default_factory=list)
    """Lines that are written like exact orders and are none, each with the parser's complaint."""
    talk: list[Line] = field(default_factory=list)
    """The lines in which the grammar saw nothing."""
    unread: int = 0
    """How many lines lay beyond `MOST_WORDS`."""


def _nothing(line: Scanner, at: int) -> list[Found]:
    return []


class Interpreter:
    """Reads one message. Nothing changes until the lines that it gives are submitted."""

    def __init__(self, phrasebook: Phrasebook) -> None:
        self.book = phrasebook
        self._complaints: dict[str, str] = {}
        self._words_left = MOST_WORDS

    @cached_property
    def _blanks(self) -> dict[str, Blank]:
        return {"own": _nothing, "when": _nothing, **COMMON_BLANKS, **self.book.blanks()}

    def is_sound(self, order: str) -> bool:
        """Whether the parser accepts this line as it stands."""
        if order not in self._complaints:
            try:
                self.book.try_order(order)
            except OrderError as error:
                self._complaints[order] = str(error)
            else:
                self._complaints[order] = ""
        return not self._complaints[order]

    def read(self, lines: Sequence[Line]) -> Interpretation:
        result = Interpretation()
        whole = self._whole_lines(lines)
        exact = {line.text for line in whole if not line.echo and self._is_exact(line.text)}
        verdicts: list[Verdict] = []
        for line in whole:
            if line.echo or line.text in exact:
                verdicts.append(Verdict([Meant(line.text)]))
            else:
                result.unread += self._words_left <= 0
                verdicts.append(self._judge(line.text))
        shows_order = [bool(verdict.orders) for verdict in verdicts]
        no_orders = not any(shows_order)
        talk = talk_of(whole, exact)
        later = SecondThoughts(whole, verdicts, talk, self._scan, self.is_sound)
        later.weigh()
        doubted = later.doubted | doubted_by_neighbours(whole, shows_order, talk, {*later.instead})
        withdrawing = set(later.withdrawn.values())
        result.taken_back = [
            (whole[order], whole[by])
            for order, by in sorted(later.withdrawn.items())
            if not later.instead.get(by)  # The offer of an amended order quotes the original.
        ]
        musing = {line.number for line in lines if line.text.rstrip().endswith(("...", "…"))}
        reworded: list[int] = []
        signed_off = False
        for place, line in enumerate(whole):
            verdict = Verdict(later.instead[place]) if place in later.instead else verdicts[place]
            signed_off = signed_off and not _POSTSCRIPT.match(line.text)
            signed_off = signed_off or bool(_FAREWELL.match(line.text))
            if line.number in musing and not line.text.split()[0].isupper():
                doubted.add(place)
            if place in later.withdrawn:
                continue
            if line.echo or (line.text in exact and place not in doubted):
                result.lines.append(line)
                continue
            doubt = LIKELY if signed_off else ""
            if place in doubted:
                doubt = _QUALIFIED
            taken = [one.order for one in verdict.orders if not (one.doubt or doubt)]
            offered = [one for one in verdict.orders if one.doubt or doubt]
            result.offers += [
                (line, Suggestion(one.order, line.text, one.doubt or doubt)) for one in offered
            ]
            if taken and (any(map(self.is_sound, taken)) or not self._is_deliberate(line.text)):
                result.typed[line.number] = line.text
                reworded += range(len(result.lines), len(result.lines) + len(taken))
                result.lines += map(line.saying, taken)
            elif taken:
                result.lines.append(line)
            elif no_orders and UNDOES.match(talk[place]):
                result.refused.append((line, _UNDO_WHAT))
            elif line.text not in exact and (place not in withdrawing or "?" in line.text):
                self._file_untaken(line, verdict, result)
        self._gather(result, reworded)
        return result

    def _file_untaken(self, line: Line, verdict: Verdict, result: Interpretation) -> None:
        """Note a line that gave no order. The parser sees only those that it cannot misread."""
        starts = self.book.keywords.split(line.text) is not None
        if not (verdict.orders or verdict.passed_over):
            if self._is_deliberate(line.text) or (self.book.judges_chat and starts):
                result.lines.append(line)
            elif verdict.complaint:
                result.refused.append((line, verdict.complaint))
            elif starts or verdict.names_nobody or (_IF.match(line.text) and "," not in line.text):
                result.left.append(line)
            else:
                (result.lines if self.book.judges_chat else result.talk).append(line)
        elif self.book.judges_chat and starts:
            result.lines.append(line)
        elif self._is_deliberate(line.text) and "?" not in line.text:
            result.refused.append((line, self._complaints[line.text]))
        elif verdict.passed_over:
            result.left.append(line)

    def _gather(self, result: Interpretation, reworded: list[int]) -> None:
        orders = self.book.gather([result.lines[place].text for place in reworded])
        for place, order in zip(reworded, orders, strict=True):
            result.lines[place] = result.lines[place].saying(order)
        orders = self.book.gather([offer.order for _, offer in result.offers])
        for (_, offer), order in zip(result.offers, orders, strict=True):
            offer.order = order
        result.offers = [(line, offer) for line, offer in result.offers if offer.order]

    def _scan(self, text: str) -> Scanner:
        words: list[Word] = []
        if self._words_left > 0 and len(text) <= _LONGEST_LINE and not _OURS.match(text):
            words = split_words(text)
        self._words_left -= len(words)
        return Scanner(words, self._blanks)

    def _fits(self, pattern: str, text: str) -> bool:
        line = self._scan(text)
        return any(one.end == len(line.keys) for one in line.match(pattern, 0))

    def _is_exact(self, text: str) -> bool:
        """Whether the parser takes the line by itself, in which case it means what it says."""
        if self.is_sound(text):
            return True
        if not self.book.as_typed or not re.fullmatch(r"[\w ,:#&'.-]+", text):
            return False
        line = self._scan(text)
        matches = line.match(self.book.as_typed, 0)
        plain = lists.SKIPPED.isdisjoint({*line.keys} - {":"})
        return plain and any(one.end == len(line.keys) and not one.doubt for one in matches)

    def _judge(self, text: str) -> Verdict:
        line = self._scan(text)
        verdict = judge_line(line, self.book.phrases, self.is_sound)
        self._words_left -= line.readings // _READINGS_A_WORD
        if line.readings > MOST_READINGS:
            return Verdict([], passed_over=True)
        if verdict.orders or self._words_left <= 0:
            return verdict
        mended = [
            Meant(order, f"Did you mean {order.split()[0].upper()}?")
            for order in self._with_verb_mended(text)
        ]
        if mended:
            return Verdict(mended)
        if verdict.passed_over:
            return verdict
        return judge_unknown_player(line, self._blanks, self.book.phrases)

    def _with_verb_mended(self, text: str) -> list[str]:
        """The orders of a line whose first word is a slip for a keyword, or ends in -ing."""
        from rapidfuzz.distance import OSA

        first, _, rest = re.sub(r"(?i)^(?:i'?m|i am|we're) ", "", text).partition(" ")
        if not rest or not first.isalpha() or first.lower() in lists.EVERYDAY_WORDS:
            return []
        keywords = [word for word in self.book.keywords.words if len(word) > 2]
        verbs = [word for word in keywords if OSA.distance(first.upper(), word) == 1]
        if first.lower().endswith("ing"):
            verbs = [first[:-3], f"{first[:-3]}e", first[:-4]]
        elif first.lower().endswith(("s", "ed")):
            verbs = []
        for verb in verbs:
            if self.is_sound(f"{verb} {rest}"):
                return [f"{verb} {rest}"]
            found = judge_line(self._scan(f"{verb} {rest}"), self.book.phrases, self.is_sound)
            if found.orders and not any(one.doubt for one in found.orders):
                return [one.order for one in found.orders]
        return []

    def _is_deliberate(self, text: str) -> bool:
        """Whether it starts with a keyword, and goes on like an order and not like talk."""
        parts = self.book.keywords.split(text)
        if parts is None:
            return False
        first = text.split()[0]
        if first.endswith(":") or (first.isupper() and not text.isupper()):
            return True
        keys = keys_of(parts[1][:_LONGEST_LINE])
        has_figures = any(map(str.isdigit, parts[1]))
        return has_figures or lists.EVERYDAY_WORDS.isdisjoint({*keys} - {"for", "on", "with", "if"})

    def _whole_lines(self, lines: Sequence[Line]) -> list[Line]:
        """Tidy lines, each with what carries it on: the rest of its list, or its condition."""
        whole: list[Line] = []
        last_number = 0
        for line in join_wrapped(lines, self.book.keywords, join_if=False):
            joined = self._joined(whole[-1], line, last_number) if whole else None
            last_number = line.number
            if joined:
                whole[-1] = joined
            else:
                whole.append(line)
        return whole

    def _joined(self, above: Line, line: Line, last_number: int) -> Line | None:
        keyword, rest = self.book.keywords.split(above.text) or ("", "")
        if len(above.text) > _LONGEST_LINE:
            return None
        if not keyword:
            listing = above.text.endswith(",") and line.number == last_number + 1
            goes_on = listing and self._scan(line.text).find("own", 0)
            return above.continued_by(line) if goes_on else None
        if _IF.match(line.text) and not self.book.keywords.split(line.text):
            longer = above.continued_by(line)
            if self.is_sound(longer.text) or self._fits("<when>", line.text):
                return longer
            apart = line.number > last_number + 1 and not re.search("[<>=] ?-?\\d", line.text)
            return None if apart or MAIN_CLAUSE.match(line.text) else longer
        if keyword in self.book.items and self._fits(self.book.items[keyword], line.text):
            head = above.saying(f"{above.text.rstrip(',')},") if rest else above
            longer = head.continued_by(line)
            if not self.is_sound(above.text) or self.book.keywords.split(tidy_order(line.text)):
                return None if self.is_sound(line.text) else longer
            return longer if line.number == last_number + 1 or " " in line.text else None
        return None
