"""Dovecot 2.3 on loopback: IMAP over TLS and STARTTLS, and LMTP for delivery.

with dovecot_server() as box:
    box.deliver("pat@example.org", raw)     # by LMTP, as an MTA would; or box.append(raw)
    ImapInbox(box.server, home)             # or write box.toml() into gm.toml
"""

import grp
import os
import pwd
import shutil
import smtplib
import tempfile
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from gm.mail.transport.settings import Server
from tests.servers.loopback import (
    HOST,
    PASSWORD,
    USER,
    Certificates,
    Mailbox,
    free_port,
    password_file,
    running,
)

_CONFIGURATION = """
base_dir = {folder}/run
state_dir = {folder}/state
log_path = {folder}/log
listen = {host}
protocols = imap lmtp
postmaster_address = postmaster@example.org
ssl = required
ssl_cert = <{certificate}
ssl_key = <{certificate}
default_login_user = {user}
default_internal_user = {user}
default_internal_group = {group}
first_valid_uid = 1
mail_location = maildir:{folder}/mail/Maildir
auth_mechanisms = plain {oauth_mechanism}
auth_failure_delay = 0
passdb {{
  driver = passwd-file
  mechanisms = plain
  args = {folder}/users
}}
userdb {{
  driver = static
  args = uid={user} gid={group} home={folder}/mail allow_all_users=yes
}}
service anvil {{
  chroot =
  unix_listener anvil-auth-penalty {{
    mode = 0
  }}
}}
service imap-login {{
  chroot =
  inet_listener imap {{
    port = {starttls_port}
  }}
  inet_listener imaps {{
    port = {tls_port}
  }}
}}
service lmtp {{
  inet_listener lmtp {{
    port = {lmtp_port}
  }}
}}
"""
_OAUTH_DATABASE = """
passdb {{
  driver = oauth2
  mechanisms = xoauth2
  args = {folder}/oauth.conf
}}
"""
_OAUTH = """
introspection_mode = post
introspection_url = {url}/introspect
active_attribute = active
active_value = true
"""


@dataclass
class Dovecot(Mailbox):
    starttls_port: int
    lmtp_port: int

    def deliver(self, sender, raw):
        with smtplib.LMTP(HOST, self.lmtp_port, "sender.test", timeout=60) as client:
            client.sendmail(sender, [USER], raw.replace(b"\r\n", b"\n").replace(b"\n", b"\r\n"))


@contextmanager
def dovecot_server(oauth=None):
    """Given an OAuth provider, Dovecot also takes that provider's access tokens."""
    program = shutil.which("dovecot", path=f"{os.environ['PATH']}:/usr/sbin")
    assert program, "Dovecot is missing: install dovecot-imapd and dovecot-lmtpd"
    account = pwd.getpwnam("nobody") if os.getuid() == 0 else pwd.getpwuid(os.getuid())
    # The path of a socket must be short, so the folder is not one of pytest's.
    with tempfile.TemporaryDirectory(dir="/tmp", ignore_cleanup_errors=True) as name:
        folder = Path(name)
        folder.chmod(0o755)
        (folder / "mail").mkdir()
        os.chown(folder / "mail", account.pw_uid, account.pw_gid)
        (folder / "users").write_text(f"{USER}:{{PLAIN}}{PASSWORD}\n")
        certificates = Certificates.made_in(folder)
        ports = {name: free_port() for name in ("tls_port", "starttls_port", "lmtp_port")}
        if oauth:
            (folder / "oauth.conf").write_text(_OAUTH.format(url=oauth.url))
        (folder / "dovecot.conf").write_text(
            (_CONFIGURATION + (_OAUTH_DATABASE if oauth else "")).format(
                folder=folder,
                host=HOST,
                certificate=certificates.server_file,
                user=account.pw_name,
                group=grp.getgrgid(account.pw_gid).gr_name,
                oauth_mechanism="xoauth2" if oauth else "",
                **ports,
            )
        )
        server = Server(
            HOST,
            ports["tls_port"],
            user=USER,
            password_file=password_file(folder),
            ca_file=str(certificates.ca_file),
        )
        command = [program, "-F", "-c", str(folder / "dovecot.conf")]
        with running(command, server.port, folder / "log"):
            yield Dovecot(server, ports["starttls_port"], ports["lmtp_port"])
