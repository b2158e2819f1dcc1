"""The rules that label each line of a reply. The first rule of a table that fits a line decides.

docs/reply-reader.md explains each rule, and thresholds.py has the numbers behind them.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import Generic, TypeVar

from msgspec import Struct

from gm.mail.reply.forms.diff import FormDiff
from gm.mail.reply.normalise import ReplyLine, is_frame
from gm.mail.reply.originals import QuoteIndex
from gm.mail.reply.segments import KnownText, Segment
from gm.mail.reply.signature import find_signature, find_weighty_edges
from gm.mail.reply.unmatched import Gap, match_gap
from gm.mail.reply.unwrap import find_wrapped

Evidence = TypeVar("Evidence")


class Label(StrEnum):
    TYPED = auto()
    QUOTED = auto()
    ATTRIBUTION = auto()
    FORM = auto()
    SIGNATURE = auto()
    DOUBTFUL = auto()
    UNREAD = auto()


class LabelledLine(Struct, frozen=True, gc=False):
    line: ReplyLine
    label: Label
    rule: str


@dataclass(frozen=True)
class Rule(Generic[Evidence]):
    """Gives its label to a line that it `fits`, or DOUBTFUL if that may have been an order.

    A line that starts with no keyword is UNREAD if it `may_be_typed`: only a grammar can say more.
    """

    name: str
    label: Label
    fits: Callable[[Evidence, ReplyLine], bool] = lambda _, line: True
    doubts: Callable[[Evidence, ReplyLine], bool] | None = None
    may_be_typed: Callable[[Evidence, ReplyLine], bool] | None = None

    def label_for(self, evidence: Evidence, line: ReplyLine) -> Label:
        if self.doubts and self.doubts(evidence, line):
            return Label.DOUBTFUL
        if self.may_be_typed and self.may_be_typed(evidence, line):
            return Label.UNREAD
        return self.label


class OwnText(Struct, frozen=True):
    """What the lines that were labelled TYPED show when they are read together."""

    signature: set[int]
    wrapped: set[int]
    edges: set[int]


def _starts_order(_: OwnText, line: ReplyLine) -> bool:
    return line.starts_order


def _is_worded(_: object, line: ReplyLine) -> bool:
    return not line.in_order and " " in line.text.strip()


def _is_new_wording(gap: Gap, line: ReplyLine) -> bool:
    return _is_worded(gap, line) and gap.is_new(line)


KNOWN_RULES: Sequence[Rule[KnownText]] = (
    Rule("matches-original", Label.QUOTED, lambda known, line: line.position in known.places),
    Rule("introduces-quote", Label.ATTRIBUTION),
)
FORM_RULES: Sequence[Rule[FormDiff]] = (
    Rule("form-frame", Label.FORM, FormDiff.is_frame),
    Rule("under-heading", Label.TYPED, lambda form, _: form.typed),
    Rule("form-cut-short", Label.FORM, FormDiff.is_cut_short, lambda _, line: line.starts_order),
    Rule("form-unchanged", Label.FORM, lambda form, line: line.position in form.unchanged),
    Rule("form-changed", Label.TYPED, lambda form, line: line.position in form.changed),
    Rule("form-no-order", Label.FORM),
)
SPAN_RULES: Sequence[Rule[Gap]] = (
    Rule("form-remains", Label.QUOTED, lambda gap, line: line.position in gap.form_remains),
    Rule("overflow", Label.QUOTED, lambda gap, line: line.position in gap.span.overflow),
    Rule("outside-quote", Label.TYPED, lambda gap, line: gap.span.is_outside(line)),
    Rule("ends-of-gap", Label.QUOTED, lambda gap, line: line.position in gap.at_ends),
    Rule("in-gap", Label.QUOTED, lambda gap, x: x.position in gap.scattered, Gap.may_be_retyped),
    Rule("unknown-quote", Label.QUOTED, Gap.is_unknown_quote, Gap.may_be_meant, _is_new_wording),
    Rule("changed-quote", Label.QUOTED, Gap.is_changed_quote, Gap.may_be_meant, _is_new_wording),
    Rule("resembles-gap", Label.QUOTED, Gap.resembles, Gap.may_be_meant, _is_new_wording),
    Rule("quoted-link", Label.QUOTED, lambda _, line: line.in_link, Gap.may_be_meant),
    Rule("inside-quote", Label.TYPED),
)
# These take a second look at the TYPED lines. One that none of them fits keeps its label.
OWN_RULES: Sequence[Rule[OwnText]] = (
    Rule(
        "signature",
        Label.SIGNATURE,
        lambda own, x: x.position in own.signature,
        _starts_order,
        _is_worded,
    ),
    Rule("signature-edge", Label.UNREAD, lambda own, line: line.position in own.edges),
    Rule("spelt-out-link", Label.QUOTED, lambda _, line: line.had_target, _starts_order),
    Rule("typed-frame", Label.FORM, lambda _, line: is_frame(line.text)),
    Rule("wrapped", Label.TYPED, lambda own, line: line.position in own.wrapped, _starts_order),
)


def label_lines(
    segment: Segment, originals: QuoteIndex, hard_wrapped: bool, sender_name: str
) -> list[LabelledLine]:
    if isinstance(segment, KnownText):
        labelled = _apply(KNOWN_RULES, segment, segment.lines)
    elif isinstance(segment, FormDiff):
        labelled = _apply(FORM_RULES, segment, segment.block.lines)
    else:
        labelled = _apply(SPAN_RULES, match_gap(segment, originals), segment.lines)
    typed = [one.line for one in labelled.values() if one.label is Label.TYPED]
    if not typed:
        return list(labelled.values())
    signature = find_signature(typed, sender_name)
    edges = find_weighty_edges(typed, signature)
    text = [
        line
        for line in typed
        if not (line.position in signature or line.had_target or is_frame(line.text))
    ]
    own = OwnText(signature, find_wrapped(text) if hard_wrapped else set(), edges)
    return list((labelled | _apply(OWN_RULES, own, typed)).values())


def _apply(
    rules: Sequence[Rule[Evidence]], evidence: Evidence, lines: list[ReplyLine]
) -> dict[int, LabelledLine]:
    labelled = {}
    for line in lines:
        for rule in rules:
            if rule.fits(evidence, line):
                label = rule.label_for(evidence, line)
                labelled[line.position] = LabelledLine(line, label, rule.name)
                break
    return labelled
