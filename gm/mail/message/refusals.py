"""Whose fault a server says that a refusal is, in an SMTP reply or in a bounce (RFC 3463)."""

import re
from typing import Literal

Cause = Literal["no such address", "recipient busy", "our account", "unclear"]

STATUS = re.compile(r"(?<![\d.])[45]\.\d{1,3}\.\d{1,3}(?!\.?\d)")
_NO_SUCH_ADDRESS = ("5.1.1", "5.1.2", "5.1.3", "5.1.6", "5.1.10", "5.2.1")
_SAYS_LITTLE = ("", "5.0.0", "5.1.0", "5.2.0", "5.3.0", "5.5.0")
_OUR_STATUS = re.compile(r"[45]\.(?:7\.\d+|1\.[78]|1\.90|4\.5)")
_OUR_WORDS = re.compile(
    r"sender (?:address |verify |domain )?(?:rejected|failed|denied|unknown|not)|storedrv\.submis"
    r"|(?:sending|outgoing|outbound) (?:limit|quota|rate)|limit for sending|sending too many"
    r"|helo command|client host|b(?:lack|lock)list|spamhaus|\b(?:spf|dkim|dmarc)\b(?!-)"
    r"|'send mail as'|unauthenticated"
)
_UNKNOWN_WORDS = re.compile(
    r"(?:user|recipient|mailbox|address) (?:is )?(?:unknown|not found|does not exist)"
    r"|(?:unknown|no such|invalid) (?:local )?(?:user|recipient|mailbox)|unroutea?ble address"
    r"|doesn't have an? \S+ account"
)
_BUSY_WORDS = re.compile(r"(?:mailbox|inbox) (?:is )?full|gr[ae]ylist|is receiving mail")


def cause_of(answer: str) -> Cause:
    """Read a server's words about one recipient. The first status code in them counts."""
    words = " ".join(word for word in answer.lower().split() if "@" not in word)
    status = found[0] if (found := STATUS.search(words)) else ""
    if status != "5.1.1" and _OUR_WORDS.search(words):
        return "our account"
    if status[1:] == ".2.2" or status in ("4.2.0", "4.2.1") or _BUSY_WORDS.search(words):
        return "recipient busy"
    if status in _NO_SUCH_ADDRESS or (status in _SAYS_LITTLE and _UNKNOWN_WORDS.search(words)):
        return "our account" if "sender address" in words else "no such address"
    if status in ("4.1.1", "4.1.2"):
        return "recipient busy"
    return "our account" if _OUR_STATUS.fullmatch(status) else "unclear"
