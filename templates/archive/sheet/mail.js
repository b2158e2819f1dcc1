// The mail that the page writes, and the ways to send it.

const LONGEST_MAILTO = 2000;

function oneLine(text) {
  return String(text).replace(/[\s\p{Cc}]+/gu, " ");
}

/** As in a letter's ready mails, the secret goes in a comment. `link` is null if too long to trust. */
function writeMail(link, lines) {
  const body = [...lines, "", `# Keep this secret line: ORDERS ${link.token}`, ""].map(oneLine).join("\r\n");
  const subject = oneLine(`${link.club}, ${link.label}`);
  const to = encodeURIComponent(oneLine(link.address)).replace("%40", "@");
  const empty = `mailto:${to}?subject=${encodeURIComponent(subject)}`;
  const whole = `${empty}&body=${encodeURIComponent(body)}`;
  return { body, empty, link: whole.length <= LONGEST_MAILTO ? whole : null };
}

function sendButton(sheet, mail, key) {
  // The dialog opens after the tap has been acted on, as redrawing would remove the link.
  const onclick = () => setTimeout(() => handOver(sheet));
  return el("a.button.primary", { href: mail.link, "data-key": key, onclick }, "Send");
}

function handOver(sheet) {
  sheet.draft.handedOver = sheet.game.onceSent?.() ?? structuredClone(sheet.draft.orders);
  sheet.draft.keep();
  showMail(sheet);
}

async function copyMail(sheet) {
  handOver(sheet);
  const text = document.querySelector("dialog textarea");
  text.select();
  try {
    await navigator.clipboard.writeText(text.value);
  } catch {
    // A site without HTTPS has no clipboard object.
    if (!document.execCommand("copy")) return fill("#copied", "The text is selected. Copy it yourself.");
  }
  fill("#copied", `Copied. Paste it into a mail to ${sheet.link.address}.`);
}

/** The page cannot see a mail go, and must know: a later change is measured from what was sent. */
function askWhetherSent(sheet, dialog) {
  const { draft } = sheet;
  const sent = () => {
    draft.startFrom(draft.handedOver);
    draft.earlier = [];
    draft.handedOver = null;
    sheet.game.putDown();
    dialog.close();
    sheet.show("Sent. The league's receipt will say what was taken.");
  };
  return el("div.question", {},
    el("p", {}, el("b", {}, "Has the mail gone?"), " Nothing counts until the league's receipt says so."),
    el("div.row", {},
      button("sent", "Yes, I sent it", sent, { classes: { primary: true } }),
      button("unsent", "Not yet", () => dialog.close())));
}

function showMail(sheet) {
  const dialog = document.querySelector("dialog");
  const lines = sheet.game.lines();
  const mail = writeMail(sheet.link, lines);
  const asking = sheet.draft.handedOver !== null;
  fill("dialog",
    el("h2", { id: "dialog-title" }, "Your mail"),
    el("p.soft", {}, "Send it from your club's address to ", el("a", { href: mail.empty }, String(sheet.link.address)), "."),
    el("textarea", { readonly: true, rows: Math.min(lines.length + 4, 12), "aria-label": "The text of the mail" }, mail.body),
    !mail.link && el("p.notice", {}, "This is too long for a Send link. Copy it, and paste it into a mail."),
    el("div.row", {},
      mail.link && !asking && sendButton(sheet, mail, "send-from-dialog"),
      button("copy", "Copy", () => copyMail(sheet), { classes: { primary: !mail.link && !asking } }),
      !asking && button("close", "Back", () => dialog.close())),
    el("p.soft", { id: "copied", role: "status" }, asking && "If no mail opened, use Copy."),
    asking && askWhetherSent(sheet, dialog));
  dialog.onclose = () => {
    sheet.draft.handedOver = null;
    sheet.draft.keep();
  };
  if (!dialog.open) dialog.showModal();
  dialog.querySelector(".primary").focus();
}
