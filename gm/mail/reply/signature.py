"""Lines that a manager wrote, as he wrote them: unwrapped, and without his signature."""

import re

from gm.league.orders.lines import Line, plain_text, tidy_order
from gm.mail.reply.originals import IsOrder, heading_token, is_end

# Mail programs that wrap plain text do so somewhere between these columns.
_NARROWEST_WRAP = 70
_WIDEST_WRAP = 80
SIGNATURE_MARK = re.compile("--[ \xa0]")
_FREE_TEXT = re.compile(r"\w+(?: \w+)?:")
_SIGN_OFF = re.compile(r"[A-Z][a-z][^\d,]*,?|(?:Thanks|Cheers|Regards|Best)\b.*")
_FAREWELL = re.compile(
    r"\s*(?:cheers|(?:many )?thanks|(?:\w+ )?regards|best(?: wishes)?),\s*", re.I
)
_LOOSE_END = re.compile(r"(?:\b(?:not|never|to|will|would|should|might|may|I|we)|n['’]t) *$")
_KEYWORD_IN_CAPITALS = re.compile(r"[A-Z0-9]{2,}\b")


def as_typed(
    lines: list[Line], hard_wrapped: bool, is_order: IsOrder, warnings: list[str]
) -> list[Line]:
    lines = _unsigned(lines, is_order, warnings)
    lines = [line for line in lines if not _is_frame(line.text)]
    if hard_wrapped:
        lines = _unwrapped(lines, is_order, warnings)
    return [line.saying(line.text.replace("\ufeff", "").strip()) for line in lines]


def _is_frame(text: str) -> bool:
    return (
        is_end(text)
        or bool(heading_token(text))
        or tidy_order(text).upper() in ("ORDERS", "ORDERS:")
    )


def _unsigned(lines: list[Line], is_order: IsOrder, warnings: list[str]) -> list[Line]:
    """A signature runs from "-- " or "Cheers," to a blank line, or to a keyword in capitals."""
    kept = []
    next_in_signature, marked = None, False
    for line in lines:
        if SIGNATURE_MARK.fullmatch(line.text):
            next_in_signature, marked = line.number + 1, True
        elif line.number != next_in_signature or _KEYWORD_IN_CAPITALS.match(line.text):
            kept.append(line)
            if _FAREWELL.fullmatch(line.text):
                next_in_signature, marked = line.number + 1, False
        else:
            next_in_signature = line.number + 1
            if is_order(tidy_order(line.text)):
                warnings.append(
                    f'Line {line.number}, "{plain_text(line.text)[:70]}": this is in your '
                    "signature, so "
                    "it was not read. If you meant it as an order, type it at the top of a reply."
                )
            elif not marked:  # It may be a postscript, which the receipt should remark on.
                kept.append(line)
    return kept


def _unwrapped(lines: list[Line], is_order: IsOrder, warnings: list[str]) -> list[Line]:
    paragraphs: list[list[Line]] = []
    for line in lines:
        above = paragraphs[-1] if paragraphs else []
        if not (above and _was_full(above[-1], line) and _reads_on(above, line, is_order)):
            paragraphs.append([line])
            continue
        above.append(line)
        if is_order(tidy_order(line.text)):
            warnings.append(
                f'Line {line.number}, "{plain_text(line.text)[:70]}": this was read as the '
                "rest of the "
                "long line above it. If you meant it as an order, send it again on its own."
            )
    return [
        first.saying(" ".join(line.text.strip() for line in (first, *rest)))
        for first, *rest in paragraphs
    ]


def _was_full(above: Line, line: Line) -> bool:
    """Whether the first word of `line` would not have fitted on the line above."""
    width, word = len(above.text.rstrip()), line.text.strip().partition(" ")[0]
    if line.number != above.number + 1 or above.echo or line.echo:
        return False
    return width <= _WIDEST_WRAP and width + 1 + len(word) > _NARROWEST_WRAP > len(word) * 2


def _reads_on(paragraph: list[Line], line: Line, is_order: IsOrder) -> bool:
    """An order takes the rest of itself. A sentence takes an "order" that could be its end."""
    first, text = tidy_order(paragraph[0].text), plain_text(line.text)
    prose = not is_order(first) or _FREE_TEXT.match(first) is not None
    if is_order(tidy_order(text)):
        unfinished = not paragraph[-1].text.rstrip().endswith((".", "!", "?", ":"))
        ends_it = text[:1].islower() or _LOOSE_END.search(paragraph[-1].text) is not None
        return prose and unfinished and first[:1].isupper() and ends_it
    return prose or not _SIGN_OFF.fullmatch(text)
