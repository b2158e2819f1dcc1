"""The rulebook's Markdown as a page that loads nothing and has no dead link."""

import re
from functools import lru_cache
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.token import Token
from markupsafe import Markup


class Rulebook(NamedTuple):
    title: str
    contents: list[tuple[str, str]]
    """The anchor and text of each main heading."""
    html: Markup


def _text(inline: Token) -> str:
    return "".join(child.content for child in inline.children or [])


def _anchor(heading: str, taken: set[str]) -> str:
    """As GitHub makes them, so that the same links work in the manual and here."""
    stem = anchor = re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")
    count = 0
    while anchor in taken:
        count += 1
        anchor = f"{stem}-{count}"
    taken.add(anchor)
    return anchor


def _drop_dead_links(inline: Token, anchors: set[str]) -> None:
    """A link to another page of the manual, which the site does not hold, keeps only its words."""
    dead = False
    for child in inline.children or []:
        if child.type == "link_open":
            target = str(child.attrs["href"])
            here = target.startswith("#") and target[1:] in anchors
            dead = not here and not target.startswith(("https://", "http://"))
        if child.type in ("link_open", "link_close") and dead:
            child.hidden = True


@lru_cache(maxsize=16)
def render_rulebook(markdown: str) -> Rulebook:
    reader = MarkdownIt("commonmark", {"html": False}).enable("table").disable("image")
    tokens = reader.parse(markdown)
    title = "Rules"
    if tokens and tokens[0].tag == "h1":
        title, tokens = _text(tokens[1]), tokens[3:]
    anchors = {"main"}
    contents = []
    for index, token in enumerate(tokens):
        if token.type == "heading_open":
            heading = _text(tokens[index + 1])
            token.attrs["id"] = anchor = _anchor(heading, anchors)
            if token.tag == "h2":
                contents.append((anchor, heading))
    for token in tokens:
        _drop_dead_links(token, anchors)
    html = reader.renderer.render(tokens, reader.options, {})
    html = html.replace("<table>", '<div class="scroll" tabindex="0"><table>')
    return Rulebook(title, contents, Markup(html.replace("</table>", "</table></div>")))
