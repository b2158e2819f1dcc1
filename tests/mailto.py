"""Tapping the links of a letter."""

import html
import re
from urllib.parse import parse_qs, urlsplit

from tests.support import message


def links_in(mail):
    """The subject and the body of each ready mail in its HTML, by the body's first line."""
    page = mail.message.get_body(("html",)).get_content()
    links = re.findall(r'href="(mailto:[^"]+)"', page)
    fields = [parse_qs(urlsplit(html.unescape(link)).query) for link in links]
    return {one["body"][0].splitlines()[0]: (one["subject"][0], one["body"][0]) for one in fields}


def tap(mail, line, sender=None, adding=""):
    """The message that a link writes: no reply, and so with no secret but the one in its body."""
    subject, body = links_in(mail)[line]
    return message(sender or mail.to, body.replace(line, line + adding, 1), subject=subject)
