"""What can go wrong on the way to and from a mail server."""

from gm.errors import Refusal


class MailError(Refusal):
    """A mailbox or server cannot be used for now. The message gives the remedy and no secret."""


class Undelivered(MailError):
    """The server refused one message or recipient. Other mail may still go."""

    def __init__(self, message: str, permanent: bool = False) -> None:
        super().__init__(message)
        self.permanent = permanent
