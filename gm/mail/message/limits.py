"""The most that one incoming message may hold."""

MAX_BYTES = 10 * 1024 * 1024
MAX_PARTS = 200
MAX_DEPTH = 20
MAX_HTML_DEPTH = 1000
"""The parser searches all open elements at each stray end tag, so depth must be bounded."""
MAX_HEADER_BYTES = 256 * 1024
"""How much of a message that is too large is kept, so that its sender can be told."""


class OverLimit(Exception):
    """A message is past a limit. The text completes "Your message ..."."""
