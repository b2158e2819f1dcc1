// The frame of every game's sheet: it opens the link, redraws after each change, and offers Send.
//
// A game's scripts define `ordersIn(view)`, and a class `GameSheet` with `draw()`, `tray()`,
// `lines()`, `drop(from, to)` and `putDown()`. It may have `onceSent()`, the orders as the league
// will hold them; `offer`, a button for the dock; and `home`, the key that takes a lost focus.

class Sheet {
  constructor(link, site) {
    this.link = link;
    this.site = site;
    this.draft = new Draft(link, ordersIn(link.view));
    this.game = new GameSheet(this, link.view, site.tables);
    this.unkept = false;
  }

  /** Edit the orders. `describe` then gives the words for what happened. */
  change(edit, describe) {
    this.draft.change(edit);
    this.show(describe());
  }

  /** Keep the draft and redraw, with a line of news. */
  show(news) {
    this.unkept = !this.draft.keep();
    this.draw(news);
    say(news);
  }

  draw(news = "") {
    const focused = document.activeElement?.dataset.key;
    this.drawNotices();
    fill("#sheet", this.game.draw());
    this.drawDock(news);
    if (focused) (byKey(focused) ?? byKey(this.game.home ?? "review"))?.focus({ preventScroll: true });
  }

  drawNotices() {
    const notices = present([
      weekHasPassed(this.link, this.site) &&
        `This week has passed. The page shows ${this.link.label}, and what you send now goes to the week that is open. ` +
        "Use the link in your latest letter instead.",
      this.unkept && "This browser keeps no drafts, so a reload would lose your changes.",
    ]);
    if (!same(notices, this.notices)) fill("#notices", notices.map((words) => el("p.notice", {}, words)));
    this.notices = notices;
  }

  drawDock(news = "") {
    const lines = this.game.lines();
    const count = lines.filter((line) => !line.endsWith(",")).length;
    const mail = writeMail(this.link, lines);
    const undo = () => {
      this.draft.undo();
      this.game.putDown();
      this.show("Undone.");
    };
    fill("#dock",
      this.game.tray() ?? (news ? el("p.news", { "aria-hidden": true }, news) : null),
      this.game.offer && el("p.news", {}, this.game.offer),
      el("div.row", {},
        button("undo", "Undo", undo, { disabled: !count && !this.draft.earlier.length }),
        button("review", count ? `See or copy ${plural(count, "order")}` : "No changes", () => showMail(this),
          { disabled: !count, classes: { wide: true } }),
        count > 0 && mail.link && sendButton(this, mail, "send")));
    const height = document.querySelector("#dock").offsetHeight;
    document.documentElement.style.setProperty("--dock", `${height}px`);
  }

  open() {
    const format = { weekday: "short", day: "numeric", month: "short", hour: "numeric", minute: "2-digit" };
    const deadline = deadlineOf(this.link, this.site)?.toLocaleString("en-AU", format);
    this.draw();
    fill("h1", String(this.link.club));
    fill("#week", `${this.link.label}${deadline ? `, due ${deadline}` : ""}`);
    if (this.draft.handedOver) showMail(this);
    enableDragging((from, to) => this.game.drop(from, to));
    addEventListener("keydown", (event) => {
      if (event.key !== "Escape" || document.querySelector("dialog").open) return;
      this.game.putDown();
      this.draw();
    });
    document.addEventListener("visibilitychange", () => this.drawNotices());
  }
}

addEventListener("hashchange", () => location.reload());
addEventListener("DOMContentLoaded", async () => {
  const site = JSON.parse(document.querySelector("#site").textContent);
  try {
    new Sheet(await readLink(location.hash.slice(1), site.game), site).open();
  } catch (error) {
    const unknown = "This page cannot show that link. Use the one in your latest letter, or reply to the letter.";
    fill("#notices", el("p.notice", {}, error instanceof LinkFault ? error.message : unknown));
    fill("#sheet");
    fill("#dock");
    if (!(error instanceof LinkFault)) console.error(error);
  }
});
