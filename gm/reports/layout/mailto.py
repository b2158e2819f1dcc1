"""Links that open a ready mail of orders in the reader's own mail program."""

from collections.abc import Sequence
from html import escape
from typing import NamedTuple
from urllib.parse import quote, urlencode

LONGEST_LINK = 2000
"""Characters. Some mail programs cut a longer link short, which could change an order."""
_BUTTON = "background:#1f5fa8;color:#ffffff;text-decoration:none;border-radius:6px"


class Mailto(NamedTuple):
    """Where one letter's links write to, and the secret that they carry."""

    address: str
    subject: str
    token: str
    word: str = "ORDERS"
    """Says what kind of secret the token is."""

    def link(self, lines: Sequence[str]) -> str | None:
        """The link for these order lines, or none if it would be too long.

        The secret goes in a comment. As the heading of a form, it could make a quoted link an
        order, and in the subject it would show on a locked phone.
        """
        secret = f"# Keep this secret line: {self.word} {self.token}"
        body = "\r\n".join([*lines, "", secret, ""])
        fields = urlencode({"subject": self.subject, "body": body}, quote_via=quote)
        link = f"mailto:{quote(self.address, safe='@')}?{fields}"
        return link if len(link) <= LONGEST_LINK else None


class Reader(NamedTuple):
    """Whom a letter is for. Rows about his club are picked out, and orders link to his mail."""

    club: str | None = None
    mailto: Mailto | None = None

    def link(self, lines: list[str]) -> str | None:
        return self.mailto.link(lines) if self.mailto else None

    def button(self, html: str, lines: list[str], look: str) -> str:
        """A link that sends these lines. In a letter with no secret, the words stand alone."""
        link = self.link(lines)
        if not link:
            return html
        return f'<a href="{escape(link)}" style="display:inline-block;{_BUTTON};{look}">{html}</a>'
