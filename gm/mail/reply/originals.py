"""Mail that a reply may quote, in the shape in which a quote of it can still be recognised."""

from bisect import bisect_right
from collections.abc import Callable, Iterable
from functools import cache, cached_property, partial

from fast_mail_parser import parse_email
from msgspec import Struct

from gm.league.orders.lines import plain_text, tidy_order
from gm.mail.message.body.html_text import html_body
from gm.mail.message.body.own_html import own_html_rows
from gm.mail.message.body.plain_text import text_body
from gm.mail.message.body.rows import Row
from gm.mail.message.limits import OverLimit
from gm.mail.message.parts import read_headers, read_message
from gm.mail.reply.links import without_our_links
from gm.mail.reply.normalise import heading_token, is_end, letters, letters_of_each, wording
from gm.mail.reply.unwrap import continues_order

IsOrder = Callable[[str], bool]

HOLE = "\0"
_LONGEST = 1_000_000
_LONGEST_FORM = 600
_LONGEST_WITHOUT_INDEX = 20_000
_GRAM = 8


class OriginalMessage(Struct, frozen=True, dict=True):
    """A mail that may be quoted: one that we sent, or else the manager's own earlier mail."""

    text: str
    html: str | None = None
    ours: bool = True
    subject: str = ""
    raw: bytes = b""

    @cached_property
    def files(self) -> list[tuple[str, str]]:
        """Its text attachments, as (name, content)."""
        parts = read_message(self.raw).walk()
        texts = (part for part in parts if part.media_type.startswith("text/"))
        return [(part.filename, part.text()) for part in texts if part.is_file]

    @cached_property
    def text_rows(self) -> list[Row]:
        return without_our_links(text_body(self.text[:_LONGEST]).rows)

    @cached_property
    def html_rows(self) -> list[Row]:
        page = (self.html or "")[:_LONGEST]
        if self.ours:
            return own_html_rows(page)
        try:
            return html_body(page).rows
        except OverLimit:
            return []


def original_from(raw: bytes, *, ours: bool) -> OriginalMessage:
    """What a quote of this stored message could hold."""
    if ours:
        return _our_letter(raw)
    try:
        message = read_message(raw)
    except OverLimit:
        return OriginalMessage("", None, ours, read_headers(raw).subject)
    bodies = [part for part in message.walk() if not part.is_file]
    text, html = (
        "\n".join(part.text() for part in bodies if part.media_type == media_type)
        for media_type in ("text/plain", "text/html")
    )
    return OriginalMessage(text, html or None, ours, message.subject, raw)


def _our_letter(raw: bytes) -> OriginalMessage:
    """Being well formed, it needs none of the limits and repairs that make `read_message` slow."""
    letter = parse_email(raw, mode="lazy")
    text, html = (
        "\n".join(bodies).replace("\r\n", "\n") for bodies in (letter.text_plain, letter.text_html)
    )
    return OriginalMessage(text, html or None, True, letter.subject, raw)


class Form:
    """One copy of a form. Each order is kept whole, however many lines it took."""

    def __init__(self, token: str, lines: Iterable[str], ours: bool, is_order: IsOrder) -> None:
        self.token = token
        self.ours = ours
        self.lines = [plain_text(line) for line in lines]
        self.orders: list[str] = []
        for line in self.lines:
            starts_order = is_order(tidy_order(line))
            if self.orders and not starts_order and continues_order(self.orders[-1], line):
                self.orders[-1] += f" {line}"
            else:
                self.orders.append(line)
        self.wordings = [wording(order) for order in self.orders]
        self.letters = "".join(letters_of_each(self.lines))


MakeForm = Callable[[str, tuple[str, ...], bool], Form]


class Source:
    """One rendering of an original as a single run of letters, with a HOLE where a form stood.

    `alternatives` are all the renderings of that mail: its text and its HTML.
    """

    def __init__(self, rows: list[Row], ours: bool, make_form: MakeForm) -> None:
        self.ours = ours
        self.alternatives: list[Source] = []
        self.forms: list[Form] = []
        self.holes: dict[str, int] = {}
        self._starts: list[int] = []
        self._depths: list[int] = []
        pieces: list[str] = []
        length = index = 0
        row_letters = letters_of_each([row.text for row in rows])
        while index < len(rows):
            row, piece = rows[index], row_letters[index]
            index += 1
            token = heading_token(row.text) if "orders" in piece else None
            size = _form_size(rows[index : index + _LONGEST_FORM], row, ours) if token else None
            if token and size is not None and len(self.forms) < 20:
                lines = [row.text for row in rows[index : index + size] if not is_end(row.text)]
                self.forms.append(make_form(token, tuple(lines), ours))
                self.holes.setdefault(token, length)
                index += size
                piece = HOLE
            elif not piece:
                continue
            self._starts.append(length)
            self._depths.append(row.depth)
            pieces.append(piece)
            length += len(piece)
        self.letters = "".join(pieces)

    @cached_property
    def _grams(self) -> set[str]:
        return {self.letters[i : i + _GRAM] for i in range(len(self.letters))}

    def find(self, text: str, start: int = 0) -> int:
        """Like str.find. In a long mail an index turns most searches away, to keep time linear."""
        if len(self.letters) > _LONGEST_WITHOUT_INDEX and len(text) >= _GRAM:
            places = (*range(0, len(text) - _GRAM, _GRAM), len(text) - _GRAM)
            if any(text[i : i + _GRAM] not in self._grams for i in places):
                return -1
        return self.letters.find(text, start)

    def starts_line(self, position: int) -> bool:
        index = bisect_right(self._starts, position)
        return index > 0 and self._starts[index - 1] == position

    def line_end(self, position: int) -> int:
        index = bisect_right(self._starts, position)
        return self._starts[index] if index < len(self._starts) else len(self.letters)

    def changes_depth(self, position: int) -> bool:
        """Whether this mail itself begins or ends a quotation at that start of a line."""
        index = bisect_right(self._starts, position) - 1
        return index > 0 and self._depths[index] != self._depths[index - 1]


def _form_size(rows: list[Row], heading: Row, ours: bool) -> int | None:
    """How many of the rows after a heading are its form, END included. Managers leave END off."""
    for index, row in enumerate(rows):
        if is_end(row.text):
            return index + 1
        if heading_token(row.text) or row.depth > heading.depth:
            return None if ours else index
    return None if ours else len(rows)


class QuoteIndex:
    """Everything that one reply may quote."""

    def __init__(self, originals: Iterable[OriginalMessage], is_order: IsOrder) -> None:
        self.sources: list[Source] = []
        make_form = cache(partial(Form, is_order=is_order))  # Both renderings hold the same form.
        self.subjects: list[str] = []
        for mail in originals:
            self.subjects.append(letters(mail.subject))
            renderings = (mail.text_rows, mail.html_rows)
            alternatives = [Source(rows, mail.ours, make_form) for rows in renderings if rows]
            for source in alternatives:
                source.alternatives = alternatives
            self.sources += alternatives
        self.forms: dict[str, list[Form]] = {}
        for source in self.sources:
            for form in source.forms:
                self.forms.setdefault(form.token, []).append(form)
        self._copies = [form for copies in self.forms.values() for form in copies]
        self._in_forms = HOLE.join(f"{form.letters}end" for form in self._copies)

    @cached_property
    def _in_orders(self) -> str:
        return HOLE.join(letters(order) for form in self._copies for order in form.orders)

    def holds(self, text: str) -> bool:
        """Whether these letters stand anywhere outside a form."""
        return any(source.find(text) >= 0 for source in self.sources)

    def form_holds(self, text: str) -> bool:
        return text in self._in_forms

    def stands_above(self, line: str, following: list[str]) -> bool:
        """Whether a form has this very line, with one of the `following` just below it."""
        return any((line, below) in self._neighbours for below in following)

    @cached_property
    def _neighbours(self) -> set[tuple[str, str]]:
        texts = [[*map(letters, form.lines), "end"] for form in self._copies]
        return {
            (line, below)
            for text in texts
            for at, line in enumerate(text)
            for below in text[at + 1 : at + 3]
        }

    def spans_orders(self, text: str) -> bool:
        """Whether these letters run from one order of a form into the next."""
        return len(text) > _GRAM and text in self._in_forms and text not in self._in_orders
