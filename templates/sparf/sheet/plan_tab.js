// The match plan: a list of styles, swaps and substitutions, each with its moment.

const LONGEST_PLAN = 20;
const PLAN_KINDS = [["STYLE", "Play a style"], ["SUB", "Bring on a reserve"], ["SWAP", "Swap two players"]];
const PLAN_QUARTERS = [["", "From the start"], ["QUARTER>=2", "From quarter time"], ["QUARTER>=3", "From half time"], ["QUARTER>=4", "In the last quarter"]];
const PLAN_SCORES = [
  ["", "Whatever the score"],
  ...[1, 6, 12, 18, 30].map((points) => [`LEAD>=${points}`, `Leading by ${points} or more`]),
  ...[1, 6, 12, 18, 30].map((points) => [`TRAIL>=${points}`, `Trailing by ${points} or more`]),
];

class PlanTab {
  constructor(game) {
    this.game = game;
    this.squad = game.squad;
    this.tables = game.squad.tables;
    /** What is chosen in the form for a new line. */
    this.chosen = {};
  }

  draw() {
    const { plan } = this.game.orders;
    return [
      el("h2", {}, "Your match plan"),
      el("p.soft", {}, plan.length
        ? "A swap or a substitution is made once. The first style whose IF holds is the one played."
        : "You have no plan, so the side plays a balanced game throughout."),
      plan.map((line, place) => this.line(line, place)),
      plan.length < LONGEST_PLAN && [el("h2", {}, "Add a line"), this.form()],
    ];
  }

  line(line, place) {
    const text = planLine(this.squad, line);
    const raise = () => this.game.change(({ plan }) => plan.splice(place - 1, 0, ...plan.splice(place, 1)), `${text} has moved up.`);
    const remove = () => this.game.change(({ plan }) => plan.splice(place, 1), `${text} is removed.`);
    return el("div.card.row.own", {},
      el("b.wide", {}, text),
      place > 0 && button(`raise-${place}`, "↑", raise, { "aria-label": `Move up ${text}` }),
      button(`remove-${place}`, "Remove", remove, { "aria-label": `Remove ${text}` }));
  }

  /** A labelled list of [value, words]. It keeps what was chosen, if that is still on offer. */
  field(name, label, options) {
    if (!options.some(([value]) => value === this.chosen[name])) this.chosen[name] = options[0]?.[0];
    const onchange = (event) => {
      this.chosen[name] = options[event.target.selectedIndex][0];
      this.game.sheet.draw();
    };
    return el("div.field", {}, el("label", { for: `plan-${name}` }, label),
      el("select", { id: `plan-${name}`, "data-key": `plan-${name}`, onchange },
        options.map(([value, words]) => el("option", { selected: value === this.chosen[name] }, words))));
  }

  form() {
    const { lineup, reserves } = selectSide(this.squad, this.game.orders);
    const onField = this.tables.positions.filter((at) => at in lineup).map((at) => [lineup[at], `${this.squad.player(lineup[at]).name}, ${at}`]);
    const fields = [this.field("verb", "What", PLAN_KINDS.filter(([verb]) => verb !== "SUB" || reserves.length))];
    if (this.chosen.verb === "STYLE") {
      fields.push(
        this.field("style", "Style", this.tables.styles.map(([style]) => [style, style[0].toUpperCase() + style.slice(1)])),
        el("p.soft", {}, Object.fromEntries(this.tables.styles)[this.chosen.style]));
    } else {
      const sub = this.chosen.verb === "SUB";
      fields.push(this.field("first", sub ? "Bring on" : "Swap", sub ? reserves.map((id) => [id, this.squad.player(id).name]) : onField));
      fields.push(this.field("second", sub ? "For" : "With", onField.filter(([id]) => id !== this.chosen.first)));
    }
    return el("div.card", {}, fields, this.field("quarter", "When", PLAN_QUARTERS), this.field("score", "If", PLAN_SCORES),
      button("plan-add", "Add to the plan", () => this.add(), { classes: { primary: true } }));
  }

  add() {
    const { verb, style, first, second, quarter, score } = this.chosen;
    const tests = [quarter, score].filter(Boolean).join(" ");
    const condition = tests && ` IF ${tests}`;
    const line = verb === "STYLE" ? [verb, [], style, condition] : [verb, [first, second], "", condition];
    const replaced = (old) => same(old, line) || (verb === "STYLE" && old[0] === verb && old[3] === condition);
    this.game.change((orders) => { orders.plan = [...orders.plan.filter((old) => !replaced(old)), line]; }, `The plan has ${planLine(this.squad, line)}.`);
  }
}
