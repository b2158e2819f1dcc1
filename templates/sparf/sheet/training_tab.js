// The training groups, with what the week will do to each player.

const WITHOUT_A_COACH = { uncoached: "No coach is free", traded: "About to be traded", injured: "Too injured to train" };

class TrainingTab {
  constructor(game) {
    this.game = game;
    this.squad = game.squad;
    this.tables = game.squad.tables;
    this.coaches = Array.from({ length: game.squad.view.coaches }, (_, place) => place + 1);
  }

  get sessions() {
    return timetable(this.squad, this.game.onceSent());
  }

  draw() {
    const { sessions } = this;
    const handBack = () => this.game.change((orders) => Object.assign(orders, { groups: {}, others: 0, drills: {} }), "The assistant runs all the training.");
    return [
      el("h2.unseen", {}, "Training groups"),
      el("p.soft", {}, "Tap a player and then a group's number, or drag him. Small groups gain most. Risk is of injury in a match, beside a rested first-year player's."),
      this.coaches.map((coach) => this.group(coach, sessions.filter((session) => session.coach === coach))),
      sessions.filter((session) => !session.coach).map((session) =>
        el("section.card", {}, el("h3", {}, WITHOUT_A_COACH[session.by]), this.columns(), this.rows(session))),
      this.squad.view.luckyGains && el("p.soft", {}, "A player near his ceiling keeps less than is shown, and a facility may add a point."),
      el("p.soft", {}, "The assistant regroups everyone whom you have not placed. Cycle works a group hard while it is fresh, and rests it when it is not."),
      runsTraining(this.game.orders) && button("train-auto", "Let the assistant run all training", handBack),
    ];
  }

  group(coach, sessions) {
    const { orders } = this.game;
    const own = coach in orders.groups || coach === orders.others;
    const working = sessions.find((session) => session.by !== "resting");
    const drill = own ? orders.drills[coach] : undefined;
    let about = own ? "Yours" : "The assistant's";
    if (coach === orders.others) about = "Everyone else";
    if (working) about += `, at effort ${signed(working.effort)}`;
    const handBack = () => this.game.change((edited) => handBackGroup(edited, coach), `The assistant has group ${coach}.`);
    return el("section.card", { "data-drop": coach, "aria-label": `Group ${coach}`, classes: { own } },
      el("div.row", {},
        el("h3", {}, `Group ${coach}`), el("span.soft.wide", {}, about),
        own && button(`back-${coach}`, "Hand back", handBack, { classes: { quiet: true } })),
      sessions.length ? [this.columns(), sessions.map((session) => this.rows(session))] : el("p.soft", {}, "Nobody is in this group."),
      working?.wornOut && el("p.warn", {}, "This group is worn out, so it will rest. Tap its effort again to insist."),
      working && [this.efforts(coach, drill, working), this.skills(coach, drill, working)]);
  }

  columns() {
    return el("div.trainee.soft", { "aria-hidden": true }, ["", "Gain", "Fatigue", "Risk"].map((title) => el("span", {}, title)));
  }

  rows(session) {
    return session.players.map((player) => {
      const after = afterTraining(this.tables, player, session);
      const risk = after.risk.toFixed(after.risk < 10 ? 1 : 0);
      const movable = session.coach > 0 || session.by === "uncoached";
      const note = session.by === "resting" ? " (resting)" : "";
      const quits = Math.min(...after.skills) <= 0 ? " May quit." : "";
      const label = `${player.name}${note}: gain ${signed(after.gain)}, fatigue ${player.fatigue} to ${after.fatigue}, ` +
        `injury risk ${risk} times; ${inWords(this.tables, after.skills)}.${quits}`;
      return button(`player-${player.id}`, spoken(label, [
        el("span", {}, el("b.name", {}, player.name, note, el("span.bad", {}, quits)), figures(after.skills, ".soft")),
        el("b", { classes: { good: after.gain > 0, bad: after.gain < 0 } }, signed(after.gain)),
        el("span", { classes: { bad: after.fatigue >= this.tables.wornOut } }, `${player.fatigue} → ${after.fatigue}`),
        el("span", { classes: { warn: after.risk >= 4, bad: after.risk >= 8 } }, `×${risk}`),
      ]), () => this.tap(player), {
        classes: { trainee: true }, disabled: !movable, "aria-pressed": this.game.held === player.id,
        "data-drag": movable && player.id, "data-name": player.name,
      });
    });
  }

  efforts(coach, drill, session) {
    const choices = [null, ...this.tables.efforts].map((effort) => {
      const choose = () => this.setDrill(coach, [effort, drill?.[1] ?? EVEN], session.wornOut);
      return button(`effort-${coach}-${effort}`, effort === null ? "Cycle" : signed(effort), choose, { "aria-pressed": drill?.[0] === effort });
    });
    return el("div.choices", { role: "group", "aria-label": `Effort of group ${coach}` }, choices);
  }

  skills(coach, drill, session) {
    const split = drill?.[1] ?? EVEN;
    const choices = this.tables.skills.map((skill, place) => {
      const toggled = split.map((share, other) => (other === place ? Number(!share) : share));
      return button(`skill-${coach}-${skill}`, `${skill} ${signed(session.change[place])}`,
        () => this.setDrill(coach, [drill?.[0] ?? null, toggled], false), { "aria-pressed": split[place] > 0 });
    });
    return el("div.choices.skills", { role: "group", "aria-label": `Skills that group ${coach} works on` }, choices);
  }

  setDrill(coach, drill, insisting) {
    this.game.change((orders) => {
      adoptGroup(this.squad, orders, coach);
      orders.drills[coach] = drill;
      if (insisting) orders.insisted.push(coach);
    }, () => this.describe(coach));
  }

  describe(coach) {
    const session = this.sessions.find((one) => one.coach === coach);
    return `Group ${coach}: ${signed(sum(session.change))} in skill and ${signed(session.effort)} fatigue each.`;
  }

  tap(player) {
    this.game.pickUp(player.id, "Choose his group at the foot of the page.");
    if (this.game.held) document.querySelector(".tray button:enabled")?.focus({ preventScroll: true });
  }

  drop(id, target) {
    const coach = Number(target);
    if (coach === this.coachOf(id)) return;
    this.game.change((orders) => moveToGroup(this.squad, orders, id, coach), () => `${this.squad.player(id).name} has moved. ${this.describe(coach)}`);
  }

  coachOf(id) {
    return this.sessions.find((session) => session.players.some((player) => player.id === id)).coach;
  }

  tray(player) {
    const present = this.coachOf(player.id);
    return [
      el("p", {}, "Move ", el("b", {}, player.name), el("span.soft", {}, ` (${this.squad.about(player)})`), " to group"),
      el("div.choices.numbers", {}, this.coaches.map((coach) =>
        button(`to-${coach}`, String(coach), () => this.drop(player.id, coach), { disabled: coach === present, "aria-label": `Move to group ${coach}` }))),
    ];
  }
}
