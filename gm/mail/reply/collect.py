"""The reader's last stage: gathers the manager's own lines, and words every warning."""

from collections.abc import Iterator
from itertools import islice

from msgspec import Struct
from msgspec.structs import replace

from gm.league.orders.lines import MAX_LINES, Line, plain_text, tidy_order
from gm.mail.reply.forms.diff import FormDiff
from gm.mail.reply.labels import Label, LabelledLine
from gm.mail.reply.normalise import ReplyLine
from gm.mail.reply.originals import IsOrder
from gm.mail.reply.segments import KnownText, Segment
from gm.mail.reply.signature import SIGNATURE_MARK, is_personal

TOO_MANY = (
    f"Your message has more than {MAX_LINES} order lines, so none of it was read. "
    "Send only the lines that change."
)
_MOST_WARNINGS = 10
_MOST_UNREAD = 200
_UNREAD = "so it was not read. If you meant it as an order, type it at the top of a reply."
_DOUBTS = {
    "form-cut-short": f"is in a form that was cut short, {_UNREAD}",
    "in-gap": f"stands in the mail you quoted, {_UNREAD}",
    "unknown-quote": f"is quoted from a mail that we do not know, {_UNREAD}",
    "changed-quote": f"is in the quoted text but outside the form, {_UNREAD}",
    "resembles-gap": f"looks like part of the mail you quoted, {_UNREAD}",
    "quoted-link": f"is a link in the mail you quoted, {_UNREAD}",
    "spelt-out-link": f"is a link from one of our mails, {_UNREAD}",
    "signature": f"is in your signature, {_UNREAD}",
    "signature-edge": f"is in or below your signature, {_UNREAD}",
    "wrapped": "was read as the rest of the long line above it. "
    "If you meant it as an order, send it again on its own.",
}


class LabelledBody(Struct, frozen=True):
    """A message's text or one attached `file`. `recut` numbers the lines whose form was mended."""

    file: str | None
    segments: list[tuple[Segment, list[LabelledLine]]]
    recut: set[int]


class Unread(Struct, frozen=True):
    """A line that a `rule` kept from being read, and the warning to give if it holds an order."""

    text: str
    rule: str
    warning: str


class Reading(Struct):
    """What a reply says: `lines` are the manager's own, top first, chatter included."""

    lines: list[Line] = []
    warnings: list[str] = []
    refusal: str | None = None
    unread: list[Unread] = []
    asides: list[Line] = []
    """Typed words that give no order but are for a person: by a pasted link, or in a sign-off."""


def collect(bodies: list[LabelledBody], misnamed: list[str], is_order: IsOrder) -> Reading:
    """The reading of a whole reply. `misnamed` are attachments passed over for their names."""
    lines: list[Line] = []
    asides: list[Line] = []
    unread: list[Unread] = []
    warnings = [
        f'The attachment "{name}" has the name of a file that we send, so it was not read. '
        "To send orders in a file, call it orders.txt."
        for name in misnamed
    ]
    for body in bodies:
        above = lines[-1].number if lines else 0
        for segment, labelled in body.segments:
            if isinstance(segment, KnownText):
                continue
            lines += [replace(x, number=above + x.number) for x in _own_lines(segment, labelled)]
            asides += [Line(above + line.number, line.text) for line in _asides(labelled)]
            warnings += [
                f"{_cite(one.line)}: this {_DOUBTS[one.rule]}"
                for one in labelled
                if one.label is Label.DOUBTFUL
            ]
            passed = (one for one in labelled if one.label is Label.UNREAD)
            unread += [
                Unread(
                    one.line.text.strip(), one.rule, f"{_cite(one.line)}: this {_DOUBTS[one.rule]}"
                )
                for one in islice(passed, _MOST_UNREAD - len(unread))
            ]
            if isinstance(segment, FormDiff):
                warnings += _form_warnings(segment, body.recut)
    if sum(not line.echo and is_order(tidy_order(line.text)) for line in lines) > MAX_LINES:
        return Reading(refusal=TOO_MANY)
    warnings = list(dict.fromkeys(warnings))
    if (more := len(warnings) - _MOST_WARNINGS) > 1:
        warnings[_MOST_WARNINGS:] = [f"{more} more lines were not read, for the same reasons."]
    return Reading(lines, warnings, unread=unread, asides=asides)


def _own_lines(segment: Segment, labelled: list[LabelledLine]) -> Iterator[Line]:
    """The typed lines, unwrapped. Those of an edited form stand among its untouched orders."""
    in_form = isinstance(segment, FormDiff) and not segment.typed
    echoes = segment.echoes if isinstance(segment, FormDiff) else {}
    paragraphs: list[list[ReplyLine]] = []
    for one in labelled:
        if one.rule == "wrapped":
            paragraphs[-1].append(one.line)
        elif one.label is Label.TYPED or one.line.position in echoes:
            paragraphs.append([one.line])
    for paragraph in paragraphs:
        echo = echoes.get(paragraph[0].position)
        text = echo or " ".join(line.text.replace("\ufeff", "").strip() for line in paragraph)
        yield Line(paragraph[0].number, text, echo=echo is not None, in_form=in_form)


def _asides(labelled: list[LabelledLine]) -> Iterator[ReplyLine]:
    for one in labelled:
        if one.line.in_signature or SIGNATURE_MARK.fullmatch(one.line.text):
            return
        if one.rule == "spelt-out-link" or (one.rule == "signature" and is_personal(one.line)):
            yield one.line


def _form_warnings(form: FormDiff, recut: set[int]) -> Iterator[str]:
    """What the manager may have meant by a form that gives other orders than he thinks."""
    for line in form.misspelt:
        yield f"{_cite(line)}: this is in the form but starts no order. Check its first word."
    if form.bare_copy:
        yield (
            "Your copy of the form has no changed line, so it changed nothing. "
            "To give an order again, type it on its own, outside the form."
        )
    if form.deleted:
        yield (
            f'You deleted "{form.deleted}" from the form, which by itself cancels nothing. '
            "To withdraw an order, use CANCEL."
        )
    if any(line.position in form.changed and line.number in recut for line in form.block.body):
        yield (
            "Your mail program ran the lines of the form together. "
            "Check that your changes were understood."
        )


def _cite(line: ReplyLine) -> str:
    text = plain_text(line.text[:200])
    return f'"{text if len(text) <= 70 else text[:67] + "..."}"'
