"""Logging in to a server, by password or OAuth2, and plain words for a failed connection."""

import ssl
from pathlib import Path

from gm.mail.transport.errors import MailError
from gm.mail.transport.settings import Server, secret


def _causes(error: BaseException | None) -> list[BaseException]:
    chain: list[BaseException] = []
    while error is not None and error not in chain:
        chain.append(error)
        error = error.__cause__ or error.__context__
    return chain


class Login:
    """The secret for one server, and the errors about it, from which the secret is kept out."""

    def __init__(self, protocol: str, server: Server, port: int, home: Path) -> None:
        self.server = server
        self.home = home
        self._protocol = protocol
        self._secret = ""
        self._token = None
        if server.oauth:
            from gm.mail.transport.oauth import AccessToken  # Its libraries are slow to load.

            self._token = AccessToken(server, server.oauth, home)
        self.title = f"The {protocol} server {server.host}:{port}"
        self.table = f"[{protocol.lower()}] in gm.toml"

    def secret(self) -> str:
        """The password, or a live access token."""
        server = self.server
        if self._token:
            self._secret = self._token.current()
        else:
            what = f"{self._protocol} password"
            self._secret = secret(what, server.password_env, server.password_file, self.home)
        return self._secret

    def quote(self, answer: object) -> str:
        """What a server said, on one short line. Some servers repeat what they were sent."""
        text = answer.decode(errors="replace") if isinstance(answer, bytes) else str(answer)
        if self._secret:
            text = text.replace(self._secret, "***")
        return " ".join("".join(c if c.isprintable() else " " for c in text).split())[:300]

    def refused(self, answer: object) -> MailError:
        """The error to show for a refused log-in. The next one gets a new access token."""
        remedy = "the password (many providers want an app password)"
        if self._token:
            self._token.forget()
            remedy = "the OAuth scope"
        return MailError(
            f"{self.title} refused the log-in of {self.server.user} ({self.quote(answer)}). "
            f"Check the user under {self.table}, and {remedy}."
        )

    def failed(self, error: Exception) -> MailError:
        """The error to show for anything that a mail library raised."""
        if isinstance(error, MailError):
            return error
        causes = _causes(error)
        for cause in causes:
            if isinstance(cause, ssl.SSLCertVerificationError):
                return MailError(
                    f"{self.title} has a certificate that is not trusted ({cause.verify_message}). "
                    f"Check the host under {self.table}; for a private authority, set ca_file."
                )
        if any(isinstance(cause, TimeoutError) for cause in causes):
            what = f"did not answer within {self.server.timeout:g} seconds"
        elif "STARTTLS" in str(error) or "TLS not supported" in str(error):
            what = "does not offer STARTTLS, so no password was sent"
        elif any("WRONG_VERSION_NUMBER" in str(cause) for cause in causes):
            what = 'does not start with TLS on that port; try security = "starttls"'
        elif any(isinstance(cause, ConnectionRefusedError) for cause in causes):
            what = "cannot be reached"
        else:
            what = f"cannot be used ({self.quote(error) or type(error).__name__})"
        return MailError(
            f"{self.title} {what}. If this lasts, check host, port and security under {self.table}."
        )
