// SPARF's sheet: its tabs, and what they share.

class GameSheet {
  constructor(sheet, view, tables) {
    this.sheet = sheet;
    this.squad = new Squad(view, tables);
    this.tabs = { Lineup: new LineupTab(this), Training: new TrainingTab(this), Market: new MarketTab(this) };
    if (view.plans) this.tabs.Plan = new PlanTab(this);
    this.tabName = Object.hasOwn(this.tabs, history.state) ? history.state : "Lineup";
    /** The number of the player who has been picked up. */
    this.held = null;
    /** A button that follows up the last change. */
    this.offer = null;
  }

  get orders() {
    return this.sheet.draft.orders;
  }

  get base() {
    return this.sheet.draft.base;
  }

  /** A TRAIN line that is sent this week is followed however tired its group is. */
  onceSent() {
    const orders = structuredClone(this.orders);
    const standing = this.base.insisted.filter((coach) => coach in orders.drills);
    orders.insisted = [...new Set([...standing, ...drillsToSend(this.base, orders)])];
    const takenOver = !this.squad.view.pins && !Object.keys(this.base.lineup).length;
    if (takenOver && same(orders.lineup, takenOverLineup(this.squad, orders))) orders.lineup = {};
    return orders;
  }

  lines() {
    return orderLines(this.squad, this.base, this.orders);
  }

  /** Edit the orders, and put down whoever is held. `news` is words, or a function that gives them. */
  change(edit, news) {
    this.putDown();
    this.sheet.change(edit, typeof news === "function" ? news : () => news);
  }

  pickUp(id, hint) {
    this.held = this.held === id ? null : id;
    this.offer = null;
    this.home = `player-${id}`;
    this.sheet.draw();
    byKey(this.home).scrollIntoView({ block: "nearest" });
    say(this.held ? `${this.squad.player(id).name} is picked up. ${hint}` : "Put down.");
  }

  putDown() {
    this.held = this.offer = null;
  }

  drop(from, to) {
    this.tabs[this.tabName].drop(Number(from), to);
  }

  tray() {
    return this.held && el("div.tray", { role: "group", "aria-label": "The player picked up" }, this.tabs[this.tabName].tray(this.squad.player(this.held)));
  }

  showTab(name) {
    this.tabName = name;
    this.home = `tab-${name}`;
    history.replaceState(name, "");
    this.putDown();
    this.sheet.draw();
    scrollTo(0, 0);
  }

  draw() {
    const tabs = Object.keys(this.tabs).map((name) =>
      button(`tab-${name}`, name, () => this.showTab(name), { "aria-current": name === this.tabName }));
    return [el("nav.tabs", { "aria-label": "Parts of the sheet" }, tabs), this.tabs[this.tabName].draw()];
  }
}

/** Four figures in a row, in the order of the skills. */
function figures(values, kind = "") {
  return el(`span.figures${kind}`, {}, values.map((value) => el("span", {}, String(value))));
}

function inWords(tables, values) {
  return tables.skills.map((skill, place) => `${skill} ${values[place]}`).join(", ");
}

function bracketFloors(player) {
  return player.brackets.map(([, lowest]) => `${lowest}+`);
}

function bracketNames(player) {
  return player.brackets.map(([name]) => name);
}
