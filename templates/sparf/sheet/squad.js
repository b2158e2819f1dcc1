// The club as its link tells it (gm/games/sparf/sheet.py), with names for the columns.

function ordersIn(view) {
  return view.orders;
}

function sum(figures) {
  return figures.reduce((total, figure) => total + figure, 0);
}

function signed(figure) {
  return figure > 0 ? `+${figure}` : String(figure);
}

function money(dollars) {
  const size = Math.abs(dollars);
  const round = size > 0 && size % 1000 === 0;
  return `${dollars < 0 ? "-" : ""}$${(round ? size / 1000 : size).toLocaleString("en")}${round ? "k" : ""}`;
}

function rowsOf(columns) {
  return (columns[0] ?? []).map((_, place) => columns.map((column) => column[place]));
}

class Squad {
  constructor(view, tables) {
    const exact = ([id, name, age, fatigue, noTraining, noPlaying, ...skills]) =>
      ({ id, name, age, fatigue, noTraining, noPlaying, skills, total: sum(skills) });
    const named = (brackets) => brackets.map((number) => tables.brackets[number]);
    this.view = view;
    this.tables = tables;
    this.players = rowsOf(view.players).map(exact);
    this.farm = rowsOf(view.farm).map(exact);
    this.market = rowsOf(view.market).map(([id, name, age, asking, advised, noPlaying, runOff, ...brackets]) =>
      ({ id, name, age, asking: asking * tables.step, advised: advised * tables.step, noPlaying, runOff, brackets: named(brackets) }));
    const everyone = [...this.players, ...this.farm, ...this.market];
    rowsOf(view.talents).forEach(([strength, potential], place) => { everyone[place].talent = { strength, potential }; });
    /** By our position: who stood opposite in the opponent's last match. */
    this.against = Object.fromEntries(rowsOf(view.rivals).map(([id, name, place, injured, ...brackets]) =>
      [tables.faces[tables.positions[place]], { id, name, injured, brackets: named(brackets) }]));
  }

  player(id) {
    return this.players.find((player) => player.id === Number(id));
  }

  /** His age, and in a league with talent what the scouts say of him. */
  about({ age, talent }) {
    return `age ${age}${talent ? `, natural at ${this.tables.skills[talent.strength]}, potential ${talent.potential}` : ""}`;
  }

  /** What an order calls him: his surname if that is safe, and else his number. */
  short(id) {
    return this.view.numbered.includes(Number(id)) ? String(id) : this.player(id).name;
  }

  /** The balance, less the most that the week's dealings could cost. */
  moneyLeft(orders) {
    const { fee, farmPrice } = this.tables;
    const bids = sum(Object.values(orders.bids).map((amount) => amount + fee));
    return this.view.money - bids - orders.farm.length * (farmPrice + fee) - orders.cuts.length * fee;
  }
}
