"""Debian's Postfix on loopback, from a folder of its own. It has no way to relay or use DNS.

with postfix_server(folder, main_cf, master_cf) as postfix:
    postfix.submit("pat@players.test", raw)
    postfix.mail_for("pat@players.test")

Addresses at players.test have Maildirs. What becomes of the league's mail is up to `main_cf`.
"""

import os
import pwd
import shutil
import smtplib
import subprocess
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from gm.mail.transport.settings import Server
from tests.servers.loopback import HOST, USER, free_port, running, toml_table
from tests.support import Mail

_MAIN = """
compatibility_level = 3.6
queue_directory = {folder}/queue
data_directory = {folder}/data
maillog_file = {folder}/log
maillog_file_prefixes = {folder}
myhostname = mx.example.org
myorigin = example.org
mydestination = example.org
inet_interfaces = {host}
inet_protocols = ipv4
smtp_dns_support_level = disabled
smtpd_peername_lookup = no
default_transport = error:no remote delivery
relay_transport = error:no relaying
smtpd_relay_restrictions = reject_unauth_destination
smtpd_helo_required = yes
smtpd_helo_restrictions = reject_non_fqdn_helo_hostname
alias_database =
alias_maps = inline:{{ league=nobody, gone=no-such-account }}
virtual_mailbox_domains = players.test
virtual_mailbox_base = {folder}/boxes
virtual_mailbox_maps = inline:{{ pat@players.test=pat/, sam@players.test=sam/ }}
virtual_uid_maps = static:{uid}
virtual_gid_maps = static:{gid}
"""
_MASTER = """
{host}:{port} inet n - n - - smtpd
cleanup unix n - n - 0 cleanup
qmgr unix n - n 300 1 qmgr
rewrite unix - - n - - trivial-rewrite
bounce unix - - n - 0 bounce
defer unix - - n - 0 bounce
trace unix - - n - 0 bounce
flush unix n - n 1000? 0 flush
proxymap unix - - n - - proxymap
error unix - - n - - error
retry unix - - n - - error
local unix - n n - - local
virtual unix - n n - - virtual
lmtp unix - - n - - lmtp
anvil unix - - n - 1 anvil
scache unix - - n - 1 scache
postlog unix-dgram n - n - 1 postlogd
"""


@dataclass
class Postfix:
    folder: Path
    server: Server

    def submit(self, sender, raw, recipient=USER):
        with smtplib.SMTP(HOST, self.server.port, "phone.players.test", timeout=60) as client:
            client.sendmail(sender, [recipient], raw.replace(b"\n", b"\r\n"))

    def mail_for(self, address):
        files = (self.folder / "boxes" / address.partition("@")[0]).glob("new/*")
        return [Mail(file.read_bytes()) for file in sorted(files, key=os.path.getmtime)]

    def toml(self):
        return toml_table("smtp", self.server)


@contextmanager
def postfix_server(folder, main_cf, master_cf=""):
    """Only root can start it, and others must be able to enter `folder`."""
    program = shutil.which("postfix", path=f"{os.environ['PATH']}:/usr/sbin")
    assert program, "Postfix is missing: install postfix"
    nobody, port = pwd.getpwnam("nobody"), free_port()
    for name in ("etc", "queue", "boxes"):
        (folder / name).mkdir(parents=True)
    shutil.chown(folder / "boxes", nobody.pw_uid, nobody.pw_gid)
    main = _MAIN.format(folder=folder, host=HOST, uid=nobody.pw_uid, gid=nobody.pw_gid)
    for name, text in (
        ("main.cf", main + main_cf),
        ("master.cf", _MASTER.format(host=HOST, port=port) + master_cf),
    ):
        (folder / "etc" / name).write_text(text)
        os.utime(folder / "etc" / name, (0, 0))  # Postfix waits for a file that has just changed.
    command = [program, "-c", str(folder / "etc")]
    with running([*command, "start-fg"], port, folder / "log"):
        try:
            yield Postfix(folder, Server(HOST, port, "none"))
        finally:
            subprocess.run([*command, "stop"], capture_output=True, timeout=60)
            print((folder / "log").read_text())
