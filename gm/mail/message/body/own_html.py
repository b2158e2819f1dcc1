"""Turns the HTML of our own letters into rows, which libxslt does without a call for each cell.

It serves only for markup that we wrote: it knows no quotes or styles, and bounds nothing.
"""

from lxml import etree

from gm.mail.message.body.plain_text import text_body
from gm.mail.message.body.rows import Row

_LINE_BREAK = "\u2029"
_BLOCKS = "div|h1|h2|h3|h4|hr|li|ol|p|pre|table|ul"
_TO_TEXT = etree.XSLT(
    etree.XML(f"""
    <stylesheet version="1.0" xmlns="http://www.w3.org/1999/XSL/Transform">
      <output method="text" encoding="utf-8"/>
      <template match="head"/>
      <template match="td|th"><text> </text><apply-templates/></template>
      <template match="br">{_LINE_BREAK}</template>
      <template match="tr|{_BLOCKS}">{_LINE_BREAK}<apply-templates/>{_LINE_BREAK}</template>
      <template match="pre" priority="1">
        <value-of select="translate(concat('&#10;', ., '&#10;'), '&#10;', '{_LINE_BREAK}')"/>
      </template>
    </stylesheet>""")
)


def own_html_rows(source: str) -> list[Row]:
    """A row for each block or table row. Hidden text is kept: a quote without styles shows it."""
    parser = etree.HTMLParser(encoding="utf-8", collect_ids=False)
    page = etree.HTML(source.encode(errors="replace"), parser)
    if page is None:
        return []
    lines = str(_TO_TEXT(page)).replace("\n", " ").split(_LINE_BREAK)
    return text_body("\n".join(filter(str.strip, lines))).rows
