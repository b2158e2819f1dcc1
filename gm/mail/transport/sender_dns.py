"""Looks up the SPF and DMARC records by which other servers decide to trust a domain's mail."""

import os
from typing import NamedTuple
from urllib.parse import urlsplit

import dns.exception
import dns.resolver

from gm.mail.transport.errors import MailError

SERVER_VARIABLE = "GM_DNS_SERVER"
_SECONDS = 4
_RESERVED = (".example.com", ".example.net", ".example.org", ".example", ".invalid", ".test")


class Record(NamedTuple):
    sound: bool
    detail: str


def is_on_the_internet(domain: str) -> bool:
    """Names that are kept for examples are asked only of a server that has been named."""
    reserved = "." not in domain or f".{domain}".endswith((*_RESERVED, ".localhost"))
    return not reserved or bool(os.environ.get(SERVER_VARIABLE))


def spf(domain: str) -> Record:
    """Raises MailError if DNS gives no answer."""
    records = [text for text in _texts(domain) if text.lower().partition(" ")[0] == "v=spf1"]
    if not records:
        return Record(
            False,
            f"{domain} has no SPF record, so reports may be refused or filed as spam. Add the "
            'TXT record that your provider gives, which begins "v=spf1".',
        )
    if len(records) > 1:
        return Record(False, f"{domain} has {len(records)} SPF records, so none counts. Keep one.")
    if {"all", "+all"} & set(records[0].lower().split()):
        return Record(False, f'"{records[0]}" lets anyone send as {domain}. End it with ~all.')
    return Record(True, f'{domain} has "{records[0]}"')


def dmarc(domain: str) -> Record:
    """A domain with no record of its own has its parent's. Raises MailError like `spf`."""
    labels = domain.split(".")
    for start in range(max(len(labels) - 1, 1)):
        name = ".".join(["_dmarc", *labels[start:]])
        records = [text for text in _texts(name) if _tags(text)[0] == "v=dmarc1"]
        if len(records) > 1:
            return Record(False, f"{name} has {len(records)} records, so none counts. Keep one.")
        if records and not {"p=none", "p=quarantine", "p=reject"} & set(_tags(records[0])):
            return Record(False, f'{name} has "{records[0]}", with no policy. Add p=none.')
        if records:
            return Record(True, f'{name} has "{records[0]}"')
    return Record(
        False,
        f"{domain} has no DMARC record, so reports may be filed as spam. Add a TXT record at "
        f'_dmarc.{domain} with "v=DMARC1; p=none".',
    )


def _tags(record: str) -> list[str]:
    return "".join(record.lower().split()).split(";")


def _texts(name: str) -> list[str]:
    try:
        answer = _resolver().resolve(f"{name}.", "TXT", lifetime=_SECONDS)
    except (dns.resolver.NXDOMAIN, dns.resolver.NoAnswer):
        return []
    except dns.exception.DNSException as error:
        raise MailError(
            f"{name} could not be looked up ({type(error).__name__}). Try again later, or name "
            f"a DNS server in {SERVER_VARIABLE}."
        ) from None
    texts = (b"".join(record.strings).decode(errors="replace") for record in answer)
    return ["".join(filter(str.isprintable, text)) for text in texts]


def _resolver() -> dns.resolver.Resolver:
    named = os.environ.get(SERVER_VARIABLE)
    resolver = dns.resolver.Resolver(configure=not named)
    if named:
        try:
            server = urlsplit(f"//{named}")
            resolver.port = server.port or 53
            resolver.nameservers = [server.hostname or ""]
        except ValueError:
            raise MailError(
                f"{SERVER_VARIABLE} must be an IP address, with or without a port."
            ) from None
    return resolver
