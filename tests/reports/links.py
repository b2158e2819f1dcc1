"""The mail that a tap on one of a letter's links would open."""

from typing import NamedTuple
from urllib.parse import parse_qs, unquote, urlsplit

import lxml.html


class Tap(NamedTuple):
    to: str
    subject: str
    body: str

    @classmethod
    def of(cls, link):
        parts = urlsplit(link)
        fields = parse_qs(parts.query, strict_parsing=True)
        assert fields.keys() == {"subject", "body"}
        return cls(unquote(parts.path), *fields["subject"], *fields["body"])

    @property
    def orders(self):
        return [line for line in self.body.splitlines() if line and not line.startswith("#")]


def links_in(html):
    return lxml.html.fromstring(html).xpath('//a[starts-with(@href, "mailto:")]/@href')


def taps_in(html):
    return [Tap.of(link) for link in links_in(html)]


def html_of(mail):
    return mail.message.get_body(("html",)).get_content()
