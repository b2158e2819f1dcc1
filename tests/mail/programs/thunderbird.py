"""Debian's Thunderbird, without a screen, driven through Marionette. It reaches only loopback."""

import json
import re
from contextlib import contextmanager

from tests.servers.loopback import HOST, free_port, running

_HELPERS = """
const done = arguments[arguments.length - 1], given = arguments[0];
const {MailServices} = ChromeUtils.importESModule("resource:///modules/MailServices.sys.mjs");
const identity = MailServices.accounts.getIdentity("id1");
const until = async test => {
  while (!test()) await new Promise(wake => setTimeout(wake, 50));
  return test();
};
const composer = () => Services.wm.getMostRecentWindow("msgcompose");
const opened = () => until(() => composer()?.composeEditorReady && composer());
const send = async page => {
  await until(() => !page.gSendLocked);
  page.goDoCommand("cmd_sendNow");
  await until(() => !composer());
};
"""
_REPLY = """
identity.composeHtml = given.html;
identity.replyOnTop = given.place == "below" ? 0 : 1;
identity.sigBottom = given.place == "below";
const root = MailServices.accounts.localFoldersServer.rootFolder;
const folder = root.getChildNamed("Letters")
  ?? root.QueryInterface(Ci.nsIMsgLocalMailFolder).createLocalSubfolder("Letters");
const letter = folder.QueryInterface(Ci.nsIMsgLocalMailFolder).addMessage(given.raw);
MailServices.compose.OpenComposeWindow(null, letter, folder.getUriForMsg(letter),
  Ci.nsIMsgCompType.Reply, Ci.nsIMsgCompFormat.Default, identity, null, null);
const page = await opened(), editor = page.GetCurrentEditor();
if (given.place == "form") {
  const texts = editor.document.createTreeWalker(editor.document.body, 4);
  while (texts.nextNode() && !texts.currentNode.data.includes(given.heading));
  const at = texts.currentNode.data.indexOf(given.heading) + given.heading.length;
  editor.selection.collapse(texts.currentNode, at);
  editor.insertLineBreak();
}
given.lines.forEach((line, index) => {
  if (index) editor.insertLineBreak();
  editor.insertText(line);
});
await send(page);
"""
_OPEN_LINK = """
MailServices.compose.OpenComposeWindowWithURI(null, Services.io.newURI(given.link), identity);
await send(await opened());
"""


class Thunderbird:
    def __init__(self, marionette):
        self._marionette = marionette

    def reply(self, raw, place, lines, *, html):
        """Press Reply, type the lines "above", "below" or in the "form", and send."""
        heading = re.search(rb"\n(ORDERS \w+)", raw)[1].decode()
        self._run(_REPLY, raw=raw.decode(), place=place, lines=lines, html=html, heading=heading)

    def send_link(self, link):
        """Open a mailto link, and send the mail as it stands."""
        self._run(_OPEN_LINK, link=link)

    def _run(self, script, **given):
        whole = f"{_HELPERS}(async () => {{{script}}})().then(done, error => done(`${{error}}`));"
        error = self._marionette.execute_async_script(whole, [given], script_timeout=120_000)
        assert not error, error


def _preferences(port, smtp_port, name, address, signature):
    dead_port = free_port()
    switched_off = """app.update.enabled app.update.auto extensions.update.enabled
        datareporting.policy.dataSubmissionEnabled datareporting.healthreport.uploadEnabled
        toolkit.telemetry.enabled mailnews.start_page.enabled mail.shell.checkDefaultClient
        mail.inappnotifications.enabled network.captive-portal-service.enabled
        network.connectivity-service.enabled network.proxy.failover_direct
        network.proxy.allow_bypass mail.compose.attachment_reminder mail.identity.id1.fcc
        mailnews.show_send_progress mail.spellcheck.inline"""
    return dict.fromkeys(switched_off.split(), False) | {
        "marionette.port": port,
        "network.dns.disabled": True,
        "network.proxy.type": 1,
        **{f"network.proxy.{kind}": HOST for kind in ("http", "ssl")},
        **{f"network.proxy.{kind}_port": dead_port for kind in ("http", "ssl")},
        "mail.accountmanager.accounts": "account1",
        "mail.accountmanager.localfoldersserver": "server1",
        "mail.account.account1.server": "server1",
        "mail.account.account1.identities": "id1",
        "mail.server.server1.type": "none",
        "mail.server.server1.hostname": "Local Folders",
        "mail.server.server1.userName": "nobody",
        "mail.identity.id1.fullName": name,
        "mail.identity.id1.useremail": address,
        "mail.identity.id1.valid": True,
        "mail.identity.id1.htmlSigText": signature,
        "mail.identity.id1.smtpServer": "smtp1",
        "mail.smtpservers": "smtp1",
        "mail.smtpserver.smtp1.hostname": HOST,
        "mail.smtpserver.smtp1.port": smtp_port,
        "mail.smtpserver.smtp1.authMethod": 1,
        "mail.smtpserver.smtp1.try_ssl": 0,
    }


@contextmanager
def thunderbird(folder, smtp_port, name, address, signature):
    from marionette_driver.marionette import Marionette  # Slow to import, and rarely needed.

    port = free_port()
    preferences = _preferences(port, smtp_port, name, address, signature).items()
    (folder / "user.js").write_text(
        "".join(f"user_pref({json.dumps(key)}, {json.dumps(to)});\n" for key, to in preferences)
    )
    command = ["env", f"HOME={folder}", "thunderbird", "--headless", "--no-remote"]
    command += ["--profile", str(folder), "--marionette", "--remote-allow-system-access"]
    with running(command, port, folder / "log"):
        marionette = Marionette(HOST, port=port)
        marionette.start_session()
        marionette.set_context("chrome")
        try:
            yield Thunderbird(marionette)
        finally:
            marionette.delete_session()
