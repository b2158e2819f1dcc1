"""Links that open a ready mail of orders in the reader's own mail program."""

from collections.abc import Sequence
from typing import NamedTuple
from urllib.parse import quote, urlencode

LONGEST_LINK = 2000
"""Characters. Some mail programs cut a longer link short, which could change an order."""


class Mailto(NamedTuple):
    """Where one letter's links write to, and the secret that they carry."""

    address: str
    subject: str
    token: str

    def link(self, lines: Sequence[str]) -> str | None:
        """The link for these order lines, or none if it would be too long.

        The secret goes in a comment. As the heading of a form, it could make a quoted link an
        order, and in the subject it would show on a locked phone.
        """
        body = "\r\n".join([*lines, "", f"# Keep this secret line: ORDERS {self.token}", ""])
        fields = urlencode({"subject": self.subject, "body": body}, quote_via=quote)
        link = f"mailto:{quote(self.address, safe='@')}?{fields}"
        return link if len(link) <= LONGEST_LINK else None
