// STRABA's board. Tap a piece and then a square. The link lists the legal moves, so no rule is here.

const WAITING = {
  opponent: "The other side is to move. You will be sent the board when it has.",
  computer: "The computer moves first. Send for the board, and you can answer at once.",
  deadline: "Nobody is playing this game by hand, so it will be played out at the deadline.",
};
const GROUNDS = { yellow: ", yellow", blue: ", the basket" };

function ordersIn() {
  return { move: null };
}

/** The parts of "c4-c12", "f6>c6!" or "b14!". */
function readMove(text) {
  const [, start, sign, end, shot] = /^([a-k]\d+)(?:([->])([a-k]\d+))?(!?)$/.exec(text);
  return { text, start, end: end ?? start, passes: sign === ">", shoots: shot === "!" };
}

class GameSheet {
  constructor(sheet, view, tables) {
    this.sheet = sheet;
    this.view = view;
    this.tables = tables;
    this.moves = view.moves.map(readMove);
    /** The square of the piece that has been picked up. */
    this.held = null;
  }

  get move() {
    return this.moves.find((move) => move.text === this.sheet.draft.orders.move);
  }

  get sent() {
    return this.sheet.draft.base.move !== null;
  }

  onceSent() {
    return { move: this.move?.text ?? "BOARD" };
  }

  lines() {
    if (this.sent) return [];
    if (this.view.waiting === "computer") return ["BOARD"];
    return this.move ? [`${this.view.heading} ${this.move.text}`] : [];
  }

  /** The legal moves between two squares, any that scores first. */
  between(start, end) {
    return this.moves.filter((move) => move.start === start && move.end === end).sort((a, b) => b.shoots - a.shoots);
  }

  choose(move) {
    this.putDown();
    this.sheet.change((orders) => { orders.move = move.text; }, () => this.describe(move));
  }

  describe(move) {
    if (move.start === move.end) return `Shoot from ${move.start}.`;
    return `${move.passes ? "Pass" : "Move"} from ${move.start} to ${move.end}${move.shoots ? ", and shoot" : ""}.`;
  }

  drop(start, end) {
    const [move] = this.between(start, end);
    if (move) this.choose(move);
  }

  putDown() {
    this.held = null;
  }

  tap(square) {
    this.home = `square-${this.held ?? square}`;
    if (this.held !== square && this.between(this.held, square).length) return this.drop(this.held, square);
    this.held = this.held === square ? null : square;
    this.sheet.draft.change((orders) => { orders.move = null; });
    this.sheet.show(this.held ? `Now choose where the piece on ${square} goes.` : "Put down.");
  }

  tray() {
    const { move, held } = this;
    if (this.sent) return null;
    const choices = move ? this.between(move.start, move.end) : this.between(held, held);
    if (choices.length < (move ? 2 : 1)) return null;
    return el("div.tray", {}, el("div.row", {}, choices.map((choice) =>
      button(`choice-${choice.text}`, this.describe(choice), () => this.choose(choice), { "aria-pressed": choice === move, classes: { wide: true } }))));
  }

  situation() {
    const { view } = this;
    if (this.sent) return "Your mail is sent. The link to the next board will come by mail.";
    if (view.waiting !== "you") return WAITING[view.waiting];
    if (view.restart) return "Your move is a plain pass. Tap the ball, then a team-mate.";
    const attacking = view.pieces[view.side].includes(view.ball);
    const shots = view.shots.length ? ` ${attacking ? "You can score" : "They threaten"}: ${view.shots.join(", ")}.` : "";
    return `Your move. ${attacking ? "You" : "They"} have ${plural(view.movesLeft, "move")} to score.${shots}`;
  }

  draw() {
    const { view, tables } = this;
    const last = view.last && readMove(view.last[1]);
    const label = (text) => el("span.edge", { "aria-hidden": true }, text);
    return [
      el("p.score", {}, view.names.map((name, side) =>
        el("span", {}, el(`span.piece.side-${side}`, { "aria-hidden": true }, "HA"[side]), ` ${name} `, el("b", {}, String(view.score[side]))))),
      el("p.situation", {}, this.situation()),
      el("div.board", { role: "group", "aria-label": "The board" },
        label(""), [...tables.files].map(label),
        tables.rows.map((row) => [label(row[0][0].slice(1)), row.map(([square, ground]) => this.square(square, ground, last))])),
      el("p.soft", {}, `You attack ${view.basket}, and the first to ${view.target} wins. `,
        last && `Last move: ${view.names[view.last[0]]}, ${last.text}, ${view.last[2]}.`),
    ];
  }

  square(square, ground, last) {
    const { view, move } = this;
    const side = view.pieces.findIndex((pieces) => pieces.includes(square));
    const ball = square === view.ball;
    const [arriving] = square === this.held ? [] : this.between(this.held, square);
    const movable = !this.sent && this.moves.some((one) => one.start === square);
    const classes = {
      square: true, [ground]: true, target: arriving, scores: arriving?.shoots,
      chosen: square === this.held || square === move?.start || square === move?.end,
      last: square === last?.start || square === last?.end,
    };
    const piece = side >= 0 && el(`span.piece.side-${side}`, { classes: { ball } }, "HA"[side]);
    const landing = side < 0 && square === move?.end && el(`span.piece.landing.side-${view.side}`, {});
    const whose = side >= 0 ? `, ${side === view.side ? "your" : "their"} piece${ball ? ", with the ball" : ""}` : "";
    const words = `${square}${GROUNDS[ground] ?? ""}${whose}`;
    if (!movable && !arriving) {
      return el("span", { classes, "data-drop": square, role: piece && "img", "aria-label": piece ? words : null }, piece, landing);
    }
    return button(`square-${square}`, piece, () => this.tap(square), {
      classes, "aria-label": arriving ? `${words}. ${this.describe(arriving)}` : words, "aria-pressed": square === this.held,
      "data-drag": movable && square, "data-name": square, "data-drop": square,
    });
  }
}
