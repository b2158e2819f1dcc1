"""OAuth2, through Authlib: signing in once, and renewing the tokens that IMAP and SMTP use."""

import hashlib
import os
import secrets
import ssl
import tempfile
import threading
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any
from urllib.parse import parse_qs, urlsplit

from authlib.integrations.requests_client import OAuth2Session, OAuthError
from requests.adapters import HTTPAdapter

from gm.mail.transport.errors import MailError
from gm.mail.transport.settings import OAuth, Server, is_loopback, secret, tls_context

REDIRECT = "http://localhost"
"""Nothing listens there: the person copies the address from the browser, on any machine."""

_RENEW_EARLY_SECONDS = 120
_REFRESH_TOKEN = "OAuth refresh token"
_GOOGLE_TOKENS = "oauth2.googleapis.com"
_GOOGLE_PAGE = "https://accounts.google.com/o/oauth2/v2/auth"
_GOOGLE_SCOPE = "https://mail.google.com/"
# IMAP and SMTP share a refresh token, which a provider may replace each time that it is used.
_REFRESHING = threading.Lock()


class AccessToken:
    """One server's access token, kept from one connection to the next until it expires."""

    def __init__(self, server: Server, oauth: OAuth, home: Path) -> None:
        self._server = server
        self._oauth = oauth
        self._home = home
        self._token = ""
        self._expiry = float("-inf")

    def current(self) -> str:
        with _REFRESHING:
            if time.monotonic() >= self._expiry:
                answer = self._refresh()
                lifetime = str(answer.get("expires_in"))
                seconds = int(lifetime) if lifetime.isdecimal() else 0
                self._token = answer["access_token"]
                self._expiry = time.monotonic() + seconds - _RENEW_EARLY_SECONDS
            return self._token

    def forget(self) -> None:
        self._expiry = float("-inf")

    def _refresh(self) -> dict[str, Any]:
        """Asks for an access token, and keeps the new refresh token if the provider rotates it."""
        kept, current = _refresh_token(self._oauth, self._home)
        with _session(self._server, self._oauth, self._home, self._oauth.scope) as session:
            answer = _ask(session.refresh_token, self._oauth, refresh_token=current)
        rotated = answer.get("refresh_token")
        if isinstance(rotated, str) and rotated and rotated != current:
            _store_token(kept, rotated)
        return answer


class SignIn:
    """One sign-in, by authorization code with PKCE, for servers that share an application."""

    def __init__(self, servers: list[Server], oauth: OAuth, home: Path) -> None:
        self._oauth = oauth
        self._home = home
        if " " in oauth.client_id:
            raise MailError("Put your application's ID in each client_id of gm.toml first.")
        is_google = urlsplit(oauth.token_url).hostname == _GOOGLE_TOKENS
        page = oauth.authorize_url or (_GOOGLE_PAGE if is_google else _page_beside(oauth.token_url))
        scopes = " ".join(one.oauth.scope or "" for one in servers if one.oauth).split()
        scope = " ".join(dict.fromkeys(scopes)) or (_GOOGLE_SCOPE if is_google else None)
        # Google gives a refresh token only when asked like this.
        extra = {"access_type": "offline", "prompt": "consent"} if is_google else {}
        self._verifier = secrets.token_urlsafe(48)
        self._session = _session(servers[0], oauth, home, scope)
        self.url, self._state = self._session.create_authorization_url(
            page, code_verifier=self._verifier, login_hint=servers[0].user, **extra
        )

    def finish(self, address: str) -> Path:
        """Take the address at which the browser ended, and give the file that keeps the token."""
        query = parse_qs(address.strip().partition("?")[2].partition("#")[0])
        given = {name: values[0] for name, values in query.items()}
        if "error" in given:
            why = f"{given['error']} {given.get('error_description', '')}".strip()
            raise MailError(f"The sign-in was refused ({why[:300]!r}). Run gm login again.")
        if "code" not in given or given.get("state") != self._state:
            raise MailError(
                "That is not the address from this sign-in. Run gm login again, and paste the "
                f"whole address, which begins {REDIRECT} and holds code= and state=."
            )
        with self._session as session:
            answer = _ask(
                session.fetch_token,
                self._oauth,
                grant_type="authorization_code",
                code=given["code"],
                code_verifier=self._verifier,
            )
        if not isinstance(answer.get("refresh_token"), str):
            raise MailError(
                "The provider gave no refresh token, so the log-in would not last. Add "
                "offline_access to scope in gm.toml, and run gm login again."
            )
        kept = _signed_in_file(self._oauth, self._home)
        _store_token(kept, answer["refresh_token"])
        return kept


def _page_beside(token_url: str) -> str:
    if not token_url.endswith("/token"):
        raise MailError("Set authorize_url in gm.toml to the provider's page for signing in.")
    return token_url.removesuffix("token") + "authorize"


def _short_hash(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:24]


def _signed_in_file(oauth: OAuth, home: Path) -> Path:
    return home / "oauth" / f"login-{_short_hash(f'{oauth.token_url} {oauth.client_id}')}"


def _refresh_token(oauth: OAuth, home: Path) -> tuple[Path, str]:
    """The token to use, and the file for its successor. One from `gm login` comes first.

    Successors of a configured token are filed under it, so one that is set later takes over.
    """
    kept = _signed_in_file(oauth, home)
    if not kept.exists():
        if not (oauth.refresh_token_env or oauth.refresh_token_file):
            raise MailError("The league has not signed in to its provider. Run gm login.")
        try:
            first = secret(_REFRESH_TOKEN, oauth.refresh_token_env, oauth.refresh_token_file, home)
        except MailError as error:
            raise MailError(f"{error} Or run gm login.") from None
        kept = home / "oauth" / _short_hash(first)
        if not kept.exists():
            return kept, first
    return kept, secret(_REFRESH_TOKEN, None, str(kept.absolute()), home)


class _Trusting(HTTPAdapter):
    """Trusts the same authorities as the mail server's connection."""

    def __init__(self, context: ssl.SSLContext) -> None:
        self._context = context
        super().__init__()

    def init_poolmanager(self, *arguments: Any, **options: Any) -> None:
        super().init_poolmanager(*arguments, ssl_context=self._context, **options)


def _session(server: Server, oauth: OAuth, home: Path, scope: str | None) -> Any:
    client_secret = None
    if oauth.client_secret_env or oauth.client_secret_file:
        client_secret = secret(
            "OAuth client secret", oauth.client_secret_env, oauth.client_secret_file, home
        )
    session = OAuth2Session(
        oauth.client_id,
        client_secret,
        token_endpoint_auth_method="client_secret_post" if client_secret else "none",
        scope=scope,
        redirect_uri=REDIRECT,
        code_challenge_method="S256",
        default_timeout=server.timeout,
    )
    session.max_redirects = 0
    session.trust_env = not is_loopback(urlsplit(oauth.token_url).hostname or "")
    session.mount("https://", _Trusting(tls_context(server, home)))
    return session


def _ask(request: Callable[..., Any], oauth: OAuth, **form: str) -> dict[str, Any]:
    host = urlsplit(oauth.token_url).hostname
    try:
        answer = dict(request(oauth.token_url, **form))
        if not isinstance(answer.get("access_token"), str):
            raise ValueError("its answer holds none")
    except Exception as error:  # Authlib and requests raise all sorts on an answer that is odd.
        if isinstance(error, OAuthError) and error.error.isidentifier():
            raise MailError(
                f"The OAuth server {host} refused the log-in ({error.error[:40]!r}). Check "
                "token_url, client_id and the client secret, or sign in again with gm login."
            ) from None
        raise MailError(
            f"The OAuth server {host} gave no token ({str(error)[:200]}). If this lasts, check "
            "token_url."
        ) from None
    return answer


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
