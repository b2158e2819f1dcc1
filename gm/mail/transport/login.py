"""Logging in to a server, by password or OAuth2, and plain words for a failed connection."""

import hashlib
import http.client
import json
import os
import ssl
import tempfile
import threading
import time
import urllib.error
import urllib.request
from pathlib import Path
from typing import Any
from urllib.parse import urlencode, urlsplit

from gm.mail.transport.errors import MailError
from gm.mail.transport.settings import OAuth, Server, is_loopback, secret, tls_context

_RENEW_EARLY_SECONDS = 120
_LONGEST_ANSWER = 1_000_000

# Kept for the process, as a connection lasts only for one poll: token and expiry, by account.
_access_tokens: dict[tuple[Path, OAuth], tuple[str, float]] = {}
_refreshing = threading.Lock()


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
        self.title = f"The {protocol} server {server.host}:{port}"
        self.table = f"[{protocol.lower()}] in gm.toml"

    def secret(self) -> str:
        """The password, or a live access token."""
        server = self.server
        if server.oauth:
            self._secret = _access_token(server, server.oauth, self.home)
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
        remedy = "the password (many providers want an app password)"
        if self.server.oauth:
            _access_tokens.pop((self.home, self.server.oauth), None)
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


def _access_token(server: Server, oauth: OAuth, home: Path) -> str:
    with _refreshing:
        token, expiry = _access_tokens.get((home, oauth), ("", 0.0))
        if time.time() >= expiry:
            answer = _refresh(server, oauth, home)
            token = answer["access_token"]
            lifetime = str(answer.get("expires_in"))
            seconds = int(lifetime) if lifetime.isdecimal() else 0
            _access_tokens[home, oauth] = token, time.time() + seconds - _RENEW_EARLY_SECONDS
        return token


def _refresh(server: Server, oauth: OAuth, home: Path) -> dict[str, Any]:
    """Asks for an access token, and keeps the new refresh token if the provider rotates them.

    The kept token is filed under the configured one, so IMAP and SMTP share it, and a token that
    the game master sets later takes over.
    """
    first = secret("OAuth refresh token", oauth.refresh_token_env, oauth.refresh_token_file, home)
    kept = home / "oauth" / hashlib.sha256(first.encode()).hexdigest()[:24]
    current = (
        secret("OAuth refresh token", None, str(kept.absolute()), home) if kept.exists() else first
    )
    form = {"grant_type": "refresh_token", "client_id": oauth.client_id, "refresh_token": current}
    if oauth.client_secret_env or oauth.client_secret_file:
        form["client_secret"] = secret(
            "OAuth client secret", oauth.client_secret_env, oauth.client_secret_file, home
        )
    if oauth.scope:
        form["scope"] = oauth.scope
    answer = _post(oauth.token_url, form, tls_context(server, home), server.timeout)
    rotated = answer.get("refresh_token")
    if isinstance(rotated, str) and rotated and rotated != current:
        _keep(kept, rotated)
    return answer


class _NoRedirects(urllib.request.HTTPRedirectHandler):
    def redirect_request(self, *args: object, **options: object) -> None:
        return None


def _post(url: str, form: dict[str, str], tls: ssl.SSLContext, timeout: float) -> dict[str, Any]:
    host = urlsplit(url).hostname or ""
    opener = urllib.request.build_opener(
        urllib.request.ProxyHandler({} if is_loopback(host) else None),
        urllib.request.HTTPSHandler(context=tls),
        _NoRedirects,
    )
    try:
        try:
            response = opener.open(url, urlencode(form).encode(), timeout)
        except urllib.error.HTTPError as refusal:
            response = refusal
        with response:
            answer = json.loads(response.read(_LONGEST_ANSWER))
    except (OSError, ValueError, http.client.HTTPException) as error:
        cause = "its answer is not JSON" if isinstance(error, json.JSONDecodeError) else error
        raise MailError(
            f"The OAuth server {host} gave no token ({cause}). If this lasts, check token_url."
        ) from None
    if isinstance(answer, dict) and isinstance(answer.get("access_token"), str):
        return answer
    code = str(answer.get("error"))[:40] if isinstance(answer, dict) else "no reason"
    raise MailError(
        f"The OAuth server {host} refused to renew the log-in ({code!r}). Check client_id and the "
        "client secret, or sign in with the provider again and store the new refresh token."
    )


def _keep(path: Path, token: str) -> None:
    """Replaces the file in one step, readable by its owner alone."""
    try:
        path.parent.mkdir(mode=0o700, exist_ok=True)
        descriptor, draft = tempfile.mkstemp(dir=path.parent)
        with os.fdopen(descriptor, "w", encoding="utf-8") as file:
            file.write(token)
            file.flush()
            os.fsync(descriptor)
        Path(draft).replace(path)
    except OSError as error:
        raise MailError(
            f"The new OAuth refresh token cannot be kept in {path.parent} ({error.strerror}). "
            "Make that folder writable."
        ) from None
