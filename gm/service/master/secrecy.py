"""Taking every secret out of words that one person typed and another will read."""

import re
from collections.abc import Sequence
from urllib.parse import unquote

from sqlalchemy import select

from gm.league.orders.lines import Line, plain_text
from gm.mail.reply.links import holds_our_link
from gm.service.home import Transaction
from gm.service.outbound.tokens import ALPHABET, CODE_LENGTH, TOKEN_LENGTH
from gm.store.tables import Follower, IssuedForm, League, Outgoing, PendingConfirmation

LONGEST_MESSAGE = 4000
REMOVED = "[removed]"

_NOT_HIS_OWN = re.compile(r">|#(?!\d)")
"""A quoted line, or the comment in which a link carries its secret."""
_NAMED_SECRET = re.compile(rf"(?:ORDERS|MASTER|CONFIRM)[\s:*]+[{ALPHABET}]{{{CODE_LENGTH},}}")
_MESSAGE_ID = re.compile("[0-9a-f]{32}")
_RUN = re.compile(f"[{ALPHABET}]{{{CODE_LENGTH},}}")
_SECRETS = (
    IssuedForm.token,
    Outgoing.token,
    PendingConfirmation.code,
    Follower.token,
    League.invitation,
)


def paragraphs_of(lines: Sequence[Line]) -> list[str]:
    """Typed lines as paragraphs. A gap in their numbers starts a new one."""
    paragraphs: list[str] = []
    previous = None
    for line in sorted(lines, key=lambda line: line.number):
        text = plain_text(line.text)
        if text and not _NOT_HIS_OWN.match(text):
            if previous and line.number - previous in (0, 1):
                paragraphs[-1] += f" {text}"
            else:
                paragraphs.append(text)
            previous = line.number
    return paragraphs


def without_secrets(tx: Transaction, paragraphs: Sequence[str]) -> list[str]:
    """The paragraphs, cut to `LONGEST_MESSAGE`, with `REMOVED` in place of each secret or link."""
    text = "\n".join(paragraphs)
    if len(text) > LONGEST_MESSAGE:
        text = re.sub(r"\s\S*$", "", text[:LONGEST_MESSAGE]) + " [The rest was too long.]"
    text = _NAMED_SECRET.sub(REMOVED, text)
    known = _secrets_in(tx, _readable(text))

    def cleaned(match: re.Match[str]) -> str:
        word = match[0]
        pasted = any(secret in _readable(word) for secret in known)
        return REMOVED if pasted or holds_our_link(word) or _MESSAGE_ID.search(word) else word

    return re.sub(r"\S+", cleaned, text).splitlines()


def _readable(text: str) -> str:
    return unquote(text).lower()


def _secrets_in(tx: Transaction, text: str) -> set[str]:
    """Those that were pasted with no word before them, or run into one."""
    candidates = {
        run[start : start + length]
        for run in _RUN.findall(text)
        for length in (CODE_LENGTH, TOKEN_LENGTH)
        for start in range(len(run) - length + 1)
    }
    if not candidates:
        return set()
    stored = (tx.db.scalars(select(column).where(column.in_(candidates))) for column in _SECRETS)
    return {secret for found in stored for secret in found if secret}
