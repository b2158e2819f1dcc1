"""The `gm.toml` that a new home starts with, for each mail provider."""

import json

from gm.errors import Refusal
from gm.service.config.home_file import Config

_DEFAULT_ADDRESS = "league@example.org"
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


def starter(
    provider: str = "maildir",
    address: str | None = None,
    admin: str | None = None,
    host: str | None = None,
) -> str:
    """The text of a first `gm.toml`."""
    if provider not in PROVIDERS:
        raise Refusal(f'There is no provider "{provider}". Choose one of {", ".join(PROVIDERS)}.')
    config = Config(address=address or _DEFAULT_ADDRESS, admin=admin)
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
