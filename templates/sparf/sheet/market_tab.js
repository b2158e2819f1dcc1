// Bids, farm draws and cuts, under the money that they leave.

const STEPS_TO_A_TAP = 5;
const HIGHEST_BID = 99_999_000;

class MarketTab {
  constructor(game) {
    this.game = game;
    this.squad = game.squad;
    this.tables = game.squad.tables;
    this.view = game.squad.view;
  }

  draw() {
    const { fee, farmPrice } = this.tables;
    const weakestFirst = [...this.squad.players].sort((one, other) => one.total - other.total);
    return [
      el("div.purse", { id: "purse" }, this.purse()),
      el("h2", {}, "Bids"),
      el("p.soft", {}, this.squad.market.length
        ? `A bid is the most that you would pay. The winner pays only enough to beat the next, and a ${money(fee)} fee.`
        : "Nobody is on the market for you this week."),
      this.squad.market.map((lot) => this.lot(lot)),
      el("h2", {}, "Your farm club"),
      el("p.soft", {}, `Each costs ${money(farmPrice + fee)} with the fee, and can play next week.`),
      this.squad.farm.map((player) => this.listed(player, "farm", "Sign", false)),
      el("h2", {}, "Cuts"),
      el("p.soft", {}, `Each costs ${money(fee)}. You have ${this.view.size} players, and must keep ${this.view.minRoster}.`),
      weakestFirst.map((player) => this.listed(player, "cuts", "Cut", !this.mayCut(player))),
    ];
  }

  mayCut(player) {
    return this.view.size - this.game.orders.cuts.length > this.view.minRoster && !this.view.traded.includes(player.id);
  }

  purse() {
    const { orders } = this.game;
    const left = this.squad.moneyLeft(orders);
    const size = this.view.size + Object.keys(orders.bids).length + orders.farm.length - orders.cuts.length;
    return [
      el("b", { classes: { bad: left < 0 } }, `${money(left)} left`),
      el("span.soft", {}, left < 0 ? " A bid shrinks to what you can pay." : " if every bid wins in full"),
      size > this.tables.maxRoster && el("span.bad", {}, ` A roster holds only ${this.tables.maxRoster}.`),
    ];
  }

  lot(lot) {
    const bid = this.game.orders.bids[lot.id];
    const facts = present([
      this.squad.about(lot),
      `${lot.runOff ? "run-off from" : "asks"} ${money(lot.asking)}`,
      lot.noPlaying > 0 && `injured ${plural(lot.noPlaying, "week")}`,
    ]);
    const opening = lot.advised || lot.asking;
    return el("section.card", { "aria-label": lot.name, classes: { own: bid } },
      el("div.row", {},
        el("div.wide", {}, el("h3", {}, lot.name), el("span.soft", {}, facts.join(", ")), lot.advised > 0 && !bid && el("div.soft.good", {}, "Would improve your side")),
        !bid && button(`bid-${lot.id}`, `Bid ${money(opening)}`, () => this.bid(lot, opening))),
      el("div.brackets", {}, lot.brackets.map(([name, lowest, highest], place) =>
        el("span", {}, el("span.soft", {}, this.tables.skills[place]), el("b", {}, `${lowest}–${highest}`), el("span.soft", {}, name)))),
      bid ? this.stepper(lot, bid) : null);
  }

  stepper(lot, bid) {
    const { step } = this.tables;
    const typed = (event) => this.allowed(lot, Math.round(Number(event.target.value)) * step || 0);
    // Redrawing the field would close the phone's keyboard, and lose a tap that ends the typing.
    const oninput = (event) => {
      this.game.sheet.draft.change((orders) => { orders.bids[lot.id] = typed(event); });
      this.game.sheet.draft.keep();
      this.game.sheet.drawDock();
      fill("#purse", this.purse());
    };
    const onchange = (event) => { event.target.value = typed(event) / step; };
    const by = (steps) => () => this.bid(lot, this.game.orders.bids[lot.id] + steps * step);
    const withdraw = () => this.game.change((orders) => { delete orders.bids[lot.id]; }, () => this.news(`No bid for ${lot.name}.`));
    return el("div.row", {},
      button(`less-${lot.id}`, "−", by(-STEPS_TO_A_TAP), { "aria-label": `Bid less for ${lot.name}` }),
      el("label.sum", {}, "$", el("input", { inputmode: "numeric", type: "number", min: lot.asking / step, value: bid / step, oninput, onchange, "aria-label": `Bid for ${lot.name}, in thousands` }), "k"),
      button(`more-${lot.id}`, "+", by(STEPS_TO_A_TAP), { "aria-label": `Bid more for ${lot.name}` }),
      !lot.runOff && button(`bid-${lot.id}`, "Withdraw", withdraw));
  }

  allowed(lot, amount) {
    return Math.min(Math.max(amount, lot.asking), HIGHEST_BID);
  }

  bid(lot, amount) {
    const sum = this.allowed(lot, amount);
    this.game.change((orders) => { orders.bids[lot.id] = sum; }, () => this.news(`Up to ${money(sum)} for ${lot.name}.`));
  }

  news(words) {
    return `${words} That leaves ${money(this.squad.moneyLeft(this.game.orders))}.`;
  }

  /** A player with a button that puts him on one of the orders' lists, or takes him off. */
  listed(player, list, verb, barred) {
    const chosen = this.game.orders[list].includes(player.id);
    const toggle = () => this.game.change((orders) => {
      orders[list] = chosen ? orders[list].filter((id) => id !== player.id) : [...orders[list], player.id];
    }, () => this.news(`${chosen ? `Do not ${verb.toLowerCase()}` : verb} ${player.name}.`));
    return el("div.card.row", { classes: { own: chosen } },
      el("div.wide", {}, el("b", {}, player.name), el("div.soft", {}, `${this.squad.about(player)}, ${inWords(this.tables, player.skills)}`)),
      button(`${list}-${player.id}`, verb, toggle, { "aria-pressed": chosen, "aria-label": `${verb} ${player.name}`, disabled: barred && !chosen }));
  }
}
