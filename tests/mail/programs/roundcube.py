"""Debian's Roundcube under `php -S`, with a Dovecot behind it, used through Chromium."""

import re
import shutil
import sqlite3
from contextlib import closing, contextmanager

from playwright.sync_api import sync_playwright

from tests.servers.dovecot import dovecot_server
from tests.servers.loopback import HOST, PASSWORD, USER, free_port, running

_CONFIGURATION = """<?php
$config['db_dsnw'] = 'sqlite:///{folder}/roundcube.sqlite?mode=0600';
$config['imap_host'] = 'ssl://{host}:{imap.port}';
$config['imap_conn_options'] = ['ssl' => ['cafile' => '{imap.ca_file}']];
$config['smtp_host'] = '{host}:{smtp_port}';
$config['smtp_user'] = $config['smtp_pass'] = $config['sent_mbox'] = $config['drafts_mbox'] = '';
$config['log_dir'] = $config['temp_dir'] = '{folder}';
$config['des_key'] = 'only-for-a-test-24-bytes';
$config['plugins'] = [];
$config['enable_spellcheck'] = false;
$config['htmleditor'] = {html};
$config['reply_mode'] = {on_top};
"""
_CARET_IN_TEXT = """heading => {
  const box = document.getElementById("composebody"), at = box.value.indexOf(heading);
  box.setSelectionRange(at + heading.length, at + heading.length);
}"""
_CARET_IN_HTML = """heading => {
  const editor = tinymce.activeEditor;
  const texts = editor.getDoc().createTreeWalker(editor.getBody(), 4);
  while (texts.nextNode() && !texts.currentNode.data.includes(heading));
  const at = texts.currentNode.data.indexOf(heading) + heading.length;
  editor.selection.setCursorLocation(texts.currentNode, at);
}"""


class Roundcube:
    def __init__(self, page, url, box, configure):
        self._page, self._url, self._box, self._configure = page, url, box, configure
        self._letters = 0

    def reply(self, raw, place, lines, *, html):
        """Press Reply, type the lines "above", "below" or in the "form", and send."""
        page = self._page
        self._configure(html=html, on_top=place != "below")
        self._box.append(raw)
        self._letters += 1
        page.goto(f"{self._url}?_task=mail&_action=compose&_mbox=INBOX&_reply_uid={self._letters}")
        if html:
            page.wait_for_function("window.tinymce?.activeEditor?.initialized")
            page.evaluate("tinymce.activeEditor.focus()")
        else:
            page.wait_for_function("window.rcmail?.commands.send")
            page.focus("#composebody")
        if place == "form":
            heading = re.search(rb"\n(ORDERS \w+)", raw)[1].decode()
            page.evaluate(_CARET_IN_HTML if html else _CARET_IN_TEXT, heading)
            page.keyboard.press("Shift+Enter")
        else:
            page.keyboard.press("Control+Home" if place == "above" else "Control+End")
        if place == "below":
            page.keyboard.press("Enter")
        page.keyboard.type("\n".join(lines))
        with page.expect_response(lambda response: response.request.method == "POST"):
            page.click("button.send")
        page.wait_for_url(lambda url: "_action=compose" not in url)


@contextmanager
def roundcube(folder, smtp_port, name, address, signature):
    for file in ("defaults.inc.php", "mimetypes.php"):
        shutil.copy(f"/etc/roundcube/{file}", folder)
    port = free_port()
    url = f"http://{HOST}:{port}/"
    command = ["env", f"ROUNDCUBE_CONFIG_DIR={folder}/", "php", "-d", "opcache.enable=0"]
    command += ["-d", f"session.save_path={folder}", "-S", f"{HOST}:{port}"]
    command += ["-t", "/var/lib/roundcube/public_html"]
    with dovecot_server() as box, sync_playwright() as playwright:

        def configure(html, on_top):
            settings = _CONFIGURATION.format(
                folder=folder,
                host=HOST,
                imap=box.server,
                smtp_port=smtp_port,
                html=int(html),
                on_top=int(on_top),
            )
            (folder / "config.inc.php").write_text(settings)

        configure(html=False, on_top=True)
        with running(command, port, folder / "log"):
            browser = playwright.chromium.launch(
                executable_path=shutil.which("chromium"),
                proxy={"server": f"http://{HOST}:{free_port()}", "bypass": HOST},
            )
            page = browser.new_page()
            page.set_default_timeout(90_000)
            page.goto(url)
            page.fill("#rcmloginuser", USER)
            page.fill("#rcmloginpwd", PASSWORD)
            page.click("#rcmloginsubmit")
            page.wait_for_selector("#messagelist", state="attached")
            with closing(sqlite3.connect(folder / "roundcube.sqlite")) as db, db:
                identity = "UPDATE identities SET name = ?, email = ?, signature = ?"
                db.execute(identity, (name, address, signature))
            yield Roundcube(page, url, box, configure)
