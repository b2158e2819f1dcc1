"""`gm.toml`: a home's address, database and mail servers."""

import json
from pathlib import Path
from typing import Annotated

from msgspec import Meta, Struct

from gm.errors import Refusal
from gm.mail.message.addresses import normal_address
from gm.mail.transport.settings import Server
from gm.service.config.toml import convert_table, read_toml

FILE = "gm.toml"
DEFAULT_ADDRESS = "league@example.org"


class Config(Struct, kw_only=True, forbid_unknown_fields=True):
    address: Annotated[str, Meta(description="The address that managers write to")]
    admin: Annotated[str | None, Meta(description="Where digests and alerts go")] = None
    database: Annotated[str | None, Meta(description="A PostgreSQL URL; else SQLite")] = None
    poll_seconds: (
        Annotated[
            float,
            Meta(ge=0.1, le=3600, description="Time between polls: 30 for IMAP, 2 for a Maildir"),
        ]
        | None
    ) = None
    daily_limit: (
        Annotated[int, Meta(ge=1, description="The most messages to send in any 24 hours")] | None
    ) = None
    answers_per_hour: Annotated[
        int, Meta(ge=1, description="The most answers to one manager in an hour")
    ] = 30
    archive: Annotated[
        str | None, Meta(description="A folder in which the daemon keeps a site for each league")
    ] = None
    archive_url: Annotated[
        str | None, Meta(description="Where that folder is on the web, for links in mail")
    ] = None
    authserv_id: Annotated[
        str | None,
        Meta(description="Your mail server's name in Authentication-Results, to heed its DMARC"),
    ] = None
    backup_hours: (
        Annotated[float, Meta(gt=0, le=8784, description="Time between the daemon's backups")]
        | None
    ) = None
    keep_backups: Annotated[int, Meta(ge=1, description="How many of those backups to keep")] = 7
    keep_mail_days: (
        Annotated[int, Meta(ge=1, le=36500, description="The age at which mail loses its body")]
        | None
    ) = None
    imap: Annotated[Server | None, Meta(description="Else mail is read from mail/in")] = None
    smtp: Annotated[Server | None, Meta(description="Else mail is written to mail/out")] = None

    def __post_init__(self) -> None:
        self.address = _address("address", self.address)
        self.admin = _address("admin", self.admin) if self.admin else None

    @property
    def poll_interval(self) -> float:
        return self.poll_seconds or (30 if self.imap else 2)


def _address(key: str, text: str) -> str:
    try:
        return normal_address(text)
    except Refusal as refusal:
        raise Refusal(f"{key}: {refusal}") from None


def read_config(folder: Path) -> Config:
    if not (folder / FILE).is_file():
        raise Refusal(
            f"{folder} is not a home: it has no {FILE}. Make one with gm init, or name one "
            "with --home or GM_HOME."
        )
    return convert_table(read_toml(folder / FILE), Config, FILE)


PROVIDERS = {
    "maildir": "None yet: use the folders mail/in and mail/out",
    "gmail": "Gmail, with an app password (easy)",
    "microsoft": "Microsoft 365 or Outlook.com, with OAuth2 (hardest)",
    "fastmail": "Fastmail, with an app password (easy)",
    "google": "Gmail or Google Workspace with no app password, by OAuth2 (harder)",
    "own": "Your own server",
}
_AUTHSERV_IDS = {
    "google": "mx.google.com",
    "gmail": "mx.google.com",
    "microsoft": "outlook.com",
    "fastmail": "messagingengine.com",
}
_HOSTS = {
    "google": ("imap.gmail.com", "smtp.gmail.com"),
    "gmail": ("imap.gmail.com", "smtp.gmail.com"),
    "microsoft": ("outlook.office365.com", "smtp.office365.com"),
    "fastmail": ("imap.fastmail.com", "smtp.fastmail.com"),
}
_OAUTH = {
    "microsoft": """
[{table}.oauth]
token_url = "https://login.microsoftonline.com/common/oauth2/v2.0/token"
client_id = "your application ID"  # from Microsoft Entra; then run gm login
refresh_token_env = "GM_REFRESH_TOKEN"  # not needed after gm login
scope = "offline_access https://outlook.office.com/{permission}"
""",
    "google": """
[{table}.oauth]
token_url = "https://oauth2.googleapis.com/token"
client_id = "your application ID"  # from Google Cloud; then run gm login
client_secret_file = "client-secret"
scope = "https://mail.google.com/"
""",
}


def starter(provider: str, address: str, admin: str | None, host: str | None = None) -> str:
    """The text of a first `gm.toml`."""
    if provider not in PROVIDERS:
        raise Refusal(f'There is no provider "{provider}". Choose one of {", ".join(PROVIDERS)}.')
    config = Config(address=address, admin=admin)
    text = f"address = {json.dumps(config.address)}\n"
    text += f"admin = {json.dumps(config.admin)}\n" if admin else '# admin = "you@example.org"\n'
    text += '# archive = "site"\n'
    text += "backup_hours = 24  # into the folder backups\nkeep_mail_days = 90\n"
    if provider == "maildir":
        return (
            text + "\n# Until [imap] and [smtp] are set, mail/in and mail/out stand in for them.\n"
        )
    if provider in ("gmail", "google"):
        text += "daily_limit = 450  # Gmail allows 500 messages a day\n"
    if provider in _AUTHSERV_IDS:
        text += f'authserv_id = "{_AUTHSERV_IDS[provider]}"\n'
    own = host or f"mail.{config.address.partition('@')[2]}"
    imap_host, smtp_host = _HOSTS.get(provider, (own, own))
    for table, name, port, security, permission in (
        ("imap", imap_host, 993, "tls", "IMAP.AccessAsUser.All"),
        ("smtp", smtp_host, 587, "starttls", "SMTP.Send"),
    ):
        text += f'\n[{table}]\nhost = {json.dumps(name)}\nport = {port}\nsecurity = "{security}"\n'
        text += f"user = {json.dumps(config.address)}\n"
        if provider in _OAUTH:
            text += _OAUTH[provider].format(table=table, permission=permission)
        else:
            text += f'password_env = "GM_{table.upper()}_PASSWORD"\n'
    return text
