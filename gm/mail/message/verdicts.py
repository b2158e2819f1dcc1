"""What the receiving server made of a message: its DMARC result, and whether it is spam."""

import re

from msgspec import Struct

from gm.mail.message.parts import Part

_MOST_HEADERS = 20
_LONGEST_HEADER = 4000
_COMMENT_MARKS = re.compile(r'(\\.|["()])')
_DMARC = re.compile(r"\s*dmarc\s*(?:/\s*\d+\s*)?=\s*(\w+)")
_SPAM_FLAGS = ("x-spam-flag", "x-spam-status", "x-spam", "x-is-spam", "x-bogosity")
_SAYS_SPAM = re.compile(r"(?:yes|true|spam|high)\b", re.IGNORECASE)
_MICROSOFT_JUNK_LEVEL = re.compile(r"[5-9]\b")


class DmarcResult(Struct, frozen=True):
    """One Authentication-Results header (RFC 8601). Microsoft's has an empty `authserv_id`."""

    authserv_id: str
    result: str


def dmarc_results(message: Part) -> list[DmarcResult]:
    """The DMARC result of each header that gives one, from the top down."""
    found = []
    for header in message.get_all("authentication-results", [])[:_MOST_HEADERS]:
        clauses = _without_comments(header[:_LONGEST_HEADER].lower()).split(";")
        server = "" if "=" in clauses[0] else clauses[0].strip().partition(" ")[0]
        results = [match[1] for clause in clauses if (match := _DMARC.match(clause))]
        if results:
            found.append(DmarcResult(server, "fail" if "fail" in results else results[0]))
    return found


def fails_dmarc(results: list[DmarcResult], authserv_id: str | None) -> bool:
    """Whether the topmost result from that server, or with None from any, is a failure.

    A server puts its header above any that the sender wrote. A host under the name counts, since
    large providers sign with the name of each machine, and so does a header with no name.
    """
    trusted = (authserv_id or "").lower()
    for found in results:
        name = found.authserv_id
        if not trusted or name in (trusted, "") or name.endswith(f".{trusted}"):
            return found.result == "fail"
    return False


def _without_comments(header: str) -> str:
    """Comments and quoted text repeat what the sender chose, so they must not pass for results."""
    kept, depth, quoted = [], 0, False
    for piece in _COMMENT_MARKS.split(header):
        if piece == '"' and not depth:
            quoted = not quoted
        elif quoted:
            kept.append(re.sub("[;=]", " ", piece))
        elif piece == "(":
            depth += 1
        elif piece == ")" and depth:
            depth -= 1
        elif not depth:
            kept.append(piece)
    return "".join(kept)


def is_flagged_as_spam(message: Part) -> bool:
    """By the headers of SpamAssassin, Rspamd, Bogofilter, Fastmail, Amazon SES or Microsoft."""
    flags = [value for name in _SPAM_FLAGS for value in message.get_all(name, [])]
    return bool(
        any(map(_SAYS_SPAM.match, flags))
        or message.header("x-ses-spam-verdict").lower() == "fail"
        or _MICROSOFT_JUNK_LEVEL.match(message.header("x-ms-exchange-organization-scl"))
    )
