"""The `[imap]` and `[smtp]` tables of gm.toml, and the secrets that they point to."""

import ipaddress
import os
import re
import ssl
from pathlib import Path
from typing import Annotated, Literal
from urllib.parse import urlsplit

from msgspec import Meta, Struct

from gm.mail.transport.errors import MailError

_FULL_NAME = re.compile(r"[\w-]+(?:\.[\w-]+)+|\[[\w.:]+\]", re.ASCII)
# Google shows an app password in four groups, which paste with no-break spaces between them.
_APP_PASSWORD = re.compile(r"(?:[a-z]{4}\xa0){3}[a-z]{4}\s*")


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"


class OAuth(Struct, frozen=True, forbid_unknown_fields=True):
    """How to trade a refresh token for access tokens. A public client has no secret."""

    token_url: Annotated[str, Meta(description="The provider's token endpoint")]
    client_id: Annotated[str, Meta(description="Your application's ID")]
    client_secret_env: Annotated[
        str | None, Meta(description="The variable that holds its secret, if it has one")
    ] = None
    client_secret_file: Annotated[str | None, Meta(description="Or the file that does")] = None
    refresh_token_env: Annotated[
        str | None,
        Meta(description="The variable that holds a refresh token, if not gm login"),
    ] = None
    refresh_token_file: Annotated[str | None, Meta(description="Or the file that does")] = None
    scope: Annotated[
        str | None, Meta(description="The scopes to ask for, if the provider wants them")
    ] = None
    authorize_url: Annotated[
        str | None, Meta(description="The page for gm login, if not Microsoft's or Google's")
    ] = None

    def __post_init__(self) -> None:
        url = urlsplit(self.token_url)
        local = url.scheme == "http" and is_loopback(url.hostname or "")
        if not (local or (url.scheme == "https" and url.hostname)):
            raise ValueError("token_url must start with https://, since secrets are sent to it")
        if self.refresh_token_env and self.refresh_token_file:
            raise ValueError("set only one of refresh_token_env and refresh_token_file")
        if self.client_secret_env and self.client_secret_file:
            raise ValueError("set only one of client_secret_env and client_secret_file")


class Server(Struct, frozen=True, forbid_unknown_fields=True):
    """One mail server. Without a port, the usual one for its protocol and security is used."""

    host: Annotated[str, Meta(description="The server's name")]
    port: Annotated[int | None, Meta(description="Else the usual one for its security")] = None
    security: Annotated[
        Literal["tls", "starttls", "none"], Meta(description="none is for loopback only")
    ] = "tls"
    user: Annotated[str | None, Meta(description="The name to log in with")] = None
    password_env: Annotated[
        str | None, Meta(description="The variable that holds the password")
    ] = None
    password_file: Annotated[str | None, Meta(description="Or the file that does")] = None
    oauth: Annotated[OAuth | None, Meta(description="Or a table for OAuth2")] = None
    ca_file: Annotated[
        str | None, Meta(description="Certificates to trust, for a private server")
    ] = None
    timeout: Annotated[float, Meta(description="Seconds to wait for the server")] = 30
    folder: Annotated[str, Meta(description="The IMAP folder to read")] = "INBOX"
    helo: Annotated[
        str | None, Meta(description="The full host name to greet an SMTP server with")
    ] = None

    def __post_init__(self) -> None:
        if not self.host or "/" in self.host or " " in self.host or self.host.count(":") == 1:
            raise ValueError('host must be a name such as "mail.example.org", with no port')
        if self.security == "none" and not is_loopback(self.host):
            raise ValueError(
                'security = "none" is only for a server on this machine; use "tls" or "starttls"'
            )
        if self.helo is not None and not _FULL_NAME.fullmatch(self.helo):
            raise ValueError('helo must be a full host name, such as "league.example.org"')
        if self.port is not None and not 0 < self.port < 65536:
            raise ValueError("port must be from 1 to 65535")
        if not 0 < self.timeout <= 3600:
            raise ValueError("timeout must be above 0 and at most 3600 seconds")
        ways = sum(bool(way) for way in (self.password_env, self.password_file, self.oauth))
        if ways > 1:
            raise ValueError("set only one of password_env, password_file and oauth")
        if ways and not self.user:
            raise ValueError("set user, the name to log in with")


def in_home(home: Path, file: str) -> Path:
    return home / os.path.expanduser(file)  # noqa: PTH111 (Path.expanduser raises on ~nobody)


def secret(what: str, variable: str | None, file: str | None, home: Path) -> str:
    """A secret from the environment or a file, read afresh so that a change needs no restart."""
    if variable:
        value = os.environ.get(variable, "")
        remedy = f"Set the environment variable {variable}."
    elif file:
        path = in_home(home, file)
        remedy = f"Write it in {path}, as UTF-8 text that this user can read."
        try:
            value = path.read_text(encoding="utf-8-sig")
        except (OSError, ValueError):
            raise MailError(f"The {what} cannot be read. {remedy}") from None
    else:
        value, remedy = "", "Set password_env or password_file in gm.toml."
    value = value.strip("\r\n")
    if _APP_PASSWORD.fullmatch(value):
        value = "".join(value.split())
    if not value:
        raise MailError(f"The {what} is missing. {remedy}")
    if not value.isprintable():
        raise MailError(f"The {what} must be one line of text. {remedy}")
    return value


def tls_context(server: Server, home: Path) -> ssl.SSLContext:
    """Checks the certificate and the host's name, which imap-tools by itself does not."""
    context = ssl.create_default_context()
    if server.ca_file:
        path = in_home(home, server.ca_file)
        try:
            context.load_verify_locations(path)
        except (OSError, ValueError):
            raise MailError(
                f"{path} cannot be read as a certificate. Point ca_file in gm.toml at a PEM file."
            ) from None
    return context
