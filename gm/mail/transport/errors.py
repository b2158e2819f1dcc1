"""What can go wrong on the way to and from a mail server."""

from gm.errors import Refusal


class MailError(Refusal):
    """A mailbox or server cannot be used for now. The message gives the remedy and no secret."""


class NotTaken(MailError):
    """The server refused a message without blaming its recipient, so the fault may be ours."""

    def __init__(self, message: str, temporary: bool = False) -> None:
        super().__init__(message)
        self.temporary = temporary


class Undelivered(MailError):
    """The server says that the recipient is at fault. Other mail may still go."""

    def __init__(self, message: str, permanent: bool = False) -> None:
        super().__init__(message)
        self.permanent = permanent
