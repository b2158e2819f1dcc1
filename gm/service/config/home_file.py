"""`gm.toml`: a home's address, database and mail servers."""

from pathlib import Path
from typing import Annotated

from msgspec import Meta, Struct

from gm.errors import Refusal
from gm.mail.message.addresses import normal_address
from gm.mail.transport.settings import Server
from gm.service.config.toml import convert_table, read_toml

FILE = "gm.toml"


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
