"""What mail programs do to HTML, written apart from the product's reader so as to check it."""

import html
import re
import textwrap
from functools import lru_cache
from html.parser import HTMLParser

_BLOCKS = {"div", "p", "pre", "table", "tr", "li", "ul", "ol", "blockquote", "h1", "h2", "h3", "h4"}
_VOID = {"br", "hr", "img", "meta", "col", "link", "wbr"}


def as_html(lines, line="<div>{}</div>", blank="<br>"):
    return "".join(line.format(html.escape(text) or blank) for text in lines)


def inside_body(page):
    page = re.sub(r"(?is)<head\b.*?</head>|<!doctype[^>]*>", "", page)
    return re.sub(r"(?i)</?(?:html|body)\b[^>]*>", "", page)


def pattern_for(line):
    """Matches a line of text in text or HTML, however it was escaped."""
    return "".join(
        c if c.isalnum() else rf"(?:{re.escape(c)}|&#?\w+;)" + ("+" if c == " " else "")
        for c in line
    )


def cut_at(page, position):
    """Two whole fragments, as when Return is pressed in the middle of a quote."""
    stack = []
    for tag in re.finditer(r"<(/?)(\w+)[^>]*>", page[:position]):
        if tag[1]:
            del stack[-1:]
        elif tag[2].lower() not in _VOID:
            stack.append(tag)
    closing = "".join(f"</{tag[2]}>" for tag in reversed(stack))
    return page[:position] + closing, "".join(tag[0] for tag in stack) + page[position:]


def through_word(page):
    """Word puts each cell in a paragraph, pads with no-break spaces and folds its source."""
    page = re.sub(r"(<t[dh]\b[^>]*>)", r"\1\n<p class=MsoNormal><span lang=EN-AU>", page)
    page = re.sub(r"(</t[dh]>)", r"<o:p></o:p></span></p>\n\1", page)
    return page.replace("<br>", "<br>\n") if "<pre" not in page and "pre-" not in page else page


class _Flattener(HTMLParser):
    def __init__(self, cell):
        super().__init__()
        self.cell, self.text, self.hidden, self.link, self.pre = cell, [""], 0, None, []

    def new_line(self):
        if self.text[-1].strip():
            self.text.append("")

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        self.hidden += tag in ("style", "title")
        if tag == "pre" or "white-space:pre" in (attributes.get("style") or "").replace(" ", ""):
            self.pre.append(tag)
        if tag == "br":
            self.text.append("")
        elif tag in _BLOCKS:
            self.new_line()
        if tag == "a":
            self.link = attributes.get("href")
        marks = {"b": "*", "strong": "*", "li": "  * ", "img": f"[image: {attributes.get('alt')}]"}
        self.text[-1] += marks.get(tag, "")

    def handle_endtag(self, tag):
        self.hidden -= tag in ("style", "title")
        if self.pre[-1:] == [tag]:
            self.pre.pop()
        marks = {"b": "*", "strong": "*", "td": self.cell, "th": self.cell, "a": f" <{self.link}>"}
        self.text[-1] += marks.get(tag, "")
        if tag in _BLOCKS:
            self.new_line()
        if tag in ("p", "table", "h1", "h2", "h3"):
            self.text.append("")

    def handle_data(self, data):
        if not self.hidden:
            first, *rest = data.split("\n") if self.pre else [re.sub(r"[ \n]+", " ", data)]
            self.text[-1] += first if self.text[-1] or self.pre else first.lstrip()
            self.text += rest


def as_text(page, cell="\t"):
    return list(_flattened(page, cell))


@lru_cache(maxsize=16)
def _flattened(page, cell):
    flattener = _Flattener(cell)
    flattener.feed(page)
    return [line.rstrip() for line in flattener.text]


def wrapped(lines, width, soft=""):
    """Each line broken at spaces. `soft` is what format=flowed leaves before a break."""
    result = []
    for line in lines:
        pieces = [line]
        if len(line) > width:
            pieces = textwrap.wrap(line, width, break_long_words=False, break_on_hyphens=False)
        result += [piece + soft for piece in pieces[:-1]] + pieces[-1:]
    return result
