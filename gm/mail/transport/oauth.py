"""OAuth2: trades a refresh token for the access tokens with which IMAP and SMTP log in."""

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
# IMAP and SMTP share a refresh token, which a provider may replace each time that it is used.
_REFRESHING = threading.Lock()


class AccessToken:
    """One server's access token, kept from one connection to the next until it expires."""

    def __init__(self, server: Server, oauth: OAuth, home: Path) -> None:
        self._server = server
        self._oauth = oauth
        self._home = home
        self._token = ""
        self._expiry = 0.0

    def current(self) -> str:
        with _REFRESHING:
            if time.time() >= self._expiry:
                answer = _refresh(self._server, self._oauth, self._home)
                lifetime = str(answer.get("expires_in"))
                seconds = int(lifetime) if lifetime.isdecimal() else 0
                self._token = answer["access_token"]
                self._expiry = time.time() + seconds - _RENEW_EARLY_SECONDS
            return self._token

    def forget(self) -> None:
        self._expiry = 0.0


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
    answer = _request_token(oauth.token_url, form, tls_context(server, home), server.timeout)
    rotated = answer.get("refresh_token")
    if isinstance(rotated, str) and rotated and rotated != current:
        _store_token(kept, rotated)
    return answer


class _NoRedirects(urllib.request.HTTPRedirectHandler):
    def redirect_request(self, *args: object, **options: object) -> None:
        return None


def _request_token(
    url: str, form: dict[str, str], tls: ssl.SSLContext, timeout: float
) -> dict[str, Any]:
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


def _store_token(path: Path, token: str) -> None:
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
