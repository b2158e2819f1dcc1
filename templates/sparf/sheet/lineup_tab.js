// The oval and the bench. Tap one player and then another, or drag, and they change places.

const SUGGESTIONS_SHOWN = 3;

class LineupTab {
  constructor(game) {
    this.game = game;
    this.squad = game.squad;
    this.tables = game.squad.tables;
    this.view = game.squad.view;
  }

  get side() {
    return selectSide(this.squad, this.game.orders);
  }

  draw() {
    const { lineup, reserves } = this.side;
    const was = selectSide(this.squad, this.game.base).lineup;
    const others = this.squad.players.filter(({ id }) => !positionOf(lineup, id) && !reserves.includes(id));
    const spots = this.tables.positions.map((position) => this.spot(position, lineup[position], was[position]));
    const handBack = () => this.game.change((orders) => Object.assign(orders, { lineup: {}, reserves: [] }), "The assistant picks the side.");
    return [
      el("h2.unseen", {}, "On the field"),
      el("p.soft", {}, this.view.opponent ? el("b", {}, `v ${this.view.opponent}. `) : "No match this week. ",
        "Tap two players, or drag one, to swap them."),
      el("div.oval", {}, spots.slice(0, -3)),
      el("div.followers", {}, spots.slice(-3)),
      reserves.length > 0 && [el("h2", {}, "Reserves"), el("div.bench", {}, reserves.map((id, place) => this.benched(this.squad.player(id), `${place + 1}`)))],
      others.length > 0 && [el("h2", {}, "Not playing"), el("div.bench", {}, others.map((player) => this.benched(player, "")))],
      el("p.soft", {}, `The four figures are ${this.tables.skills.join(", ")}; an opponent's 31+ is his bracket. `,
        "The figure in the corner is how well the player suits the position today. ",
        this.view.pins ? "A player whom you place is pinned (●), and the assistant picks the rest." : "Once you move anyone, the whole lineup stays as you leave it."),
      Object.keys(this.game.orders.lineup).length > 0 && button("lineup-auto", "Let the assistant pick everyone", handBack),
    ];
  }

  tile(player, target, label, attributes, children) {
    const movable = player && !player.noPlaying;
    return button(player ? `player-${player.id}` : target, spoken(label, children), () => this.tap(player, target), {
      "aria-pressed": Boolean(player) && this.game.held === player.id,
      "data-drag": movable && player.id, "data-name": player?.name, "data-drop": (movable || !player) && target, ...attributes,
    });
  }

  spot(position, id, was) {
    const { orders } = this.game;
    const player = this.squad.player(id);
    const rival = this.squad.against[position];
    const pinned = this.view.pins && Boolean(player) && orders.lineup[position] === id;
    const tagged = Boolean(rival) && rival.id in orders.tags;
    const rating = player && Math.round(ratingAt(this.tables, player, position));
    const label = present([
      `${position}, ${this.tables.names[position]}: ${player?.name ?? "empty"}`,
      pinned && "pinned",
      player && `rated ${rating}, fatigue ${player.fatigue}, ${inWords(this.tables, player.skills)}`,
      rival && `against ${rival.name}${rival.injured ? ", injured" : ""}${tagged ? ", tagged" : ""}, ${inWords(this.tables, bracketNames(rival))}`,
    ]).join("; ");
    return this.tile(player, position, label, { classes: { tile: true, changed: id !== was } }, [
      el("span.top", {}, el("span.place", {}, position.replace("RUCKROVER", "R.ROVER"), pinned && " ●"), player && this.tiredness(player), player && el("b.rating", {}, String(rating))),
      el("b.name", {}, player?.name ?? "Empty"),
      player && figures(player.skills),
      rival && el("span.rival", {},
        el("span.name", { classes: { bad: tagged } }, `${tagged ? "Tag:" : "v"} ${rival.name}${rival.injured ? " (out)" : ""}`),
        figures(bracketFloors(rival))),
    ]);
  }

  tiredness(player) {
    return player.fatigue >= this.tables.wornOut && el("span.bad", {}, "tired");
  }

  benched(player, turn) {
    const weeks = this.game.orders.rests[player.id];
    let state = `Fatigue ${player.fatigue}`;
    if (weeks) state = `Rests ${plural(weeks, "week")}`;
    if (player.noPlaying) state = `Injured ${plural(player.noPlaying, "week")}`;
    const label = `${turn ? `Reserve ${turn}` : "Not playing"}: ${player.name}; ${state}, ${inWords(this.tables, player.skills)}`;
    return this.tile(player, String(player.id), label, { classes: { tile: true } }, [
      el("span.top", {}, el("span.place", { classes: { bad: player.noPlaying } }, state), el("b.rating", {}, turn)),
      el("b.name", {}, player.name),
      figures(player.skills),
    ]);
  }

  tap(player, target) {
    const { held } = this.game;
    if (held && held !== player?.id && this.drop(held, target)) return;
    if (player) this.game.pickUp(player.id, "Choose whom he changes places with. His other choices are at the foot of the page.");
  }

  /** `target` is a position, or the number of a player off the field. Gives whether anyone moved. */
  drop(id, target) {
    const { lineup, reserves } = this.side;
    const other = this.squad.player(target);
    const from = positionOf(lineup, id);
    if (this.squad.player(id).noPlaying || other?.noPlaying) return false;
    if (!other) this.place(id, target);
    else if (from) this.place(other.id, from);
    else if (reserves.includes(id) || reserves.includes(other.id)) {
      this.game.change((orders) => exchangeReserves(this.squad, orders, id, other.id),
        () => `The reserves are ${this.side.reserves.map((reserve) => this.squad.player(reserve).name).join(", ")}.`);
    } else return false;
    return true;
  }

  place(id, position) {
    const { lineup } = this.side;
    const from = positionOf(lineup, id);
    const exchanged = { ...lineup, ...(from && { [from]: lineup[position] }), [position]: id };
    this.changeSide((orders) => placePlayer(this.squad, orders, id, position), "", exchanged);
  }

  /** Make a change, and tell of everyone whom it moves. `meant` is the lineup with no other moves. */
  changeSide(edit, opening = "", meant = null) {
    const was = this.side.lineup;
    this.game.change(edit, () => {
      const now = this.side.lineup;
      const name = (id) => this.squad.player(id).name;
      const moves = Object.entries(now).filter(([position, id]) => was[position] !== id).map(([position, id]) => `${name(id)} to ${position}`);
      const outs = Object.values(was).filter((id) => !positionOf(now, id)).map((id) => `${name(id)} out`);
      if (meant && Object.keys(now).some((position) => meant[position] && meant[position] !== now[position])) {
        const hold = () => this.changeSide((orders) => holdLineup(this.squad, orders, meant));
        this.game.offer = button("hold", "Pin the others where they were", hold);
      }
      const effects = [...moves, ...outs].join(", ");
      return `${opening}${effects && `${effects}.`}`;
    });
  }

  tray(player) {
    const { lineup } = this.side;
    const position = positionOf(lineup, player.id);
    const rival = this.squad.against[position];
    return [
      el("p", {}, el("b", {}, player.name), el("span.soft", {}, ` ${this.squad.about(player)}, fatigue ${player.fatigue}`)),
      rival && el("p.soft", {}, `v ${rival.name}: ${inWords(this.tables, bracketNames(rival))}`),
      el("div.row", {}, position && this.replacements(position, lineup)),
      el("div.row", {}, this.restButtons(player), this.unpinButton(player), position && this.tagButton(player, position)),
    ];
  }

  replacements(position, lineup) {
    const rated = available(this.squad, this.game.orders)
      .filter(({ id }) => !positionOf(lineup, id))
      .map((player) => [player, ratingAt(this.tables, player, position)])
      .sort((one, other) => other[1] - one[1]);
    return rated.slice(0, SUGGESTIONS_SHOWN).map(([player, rating]) =>
      button(`bring-${player.id}`, [el("span.soft", {}, `Bring in, ${Math.round(rating)}`), el("b.name", {}, player.name)],
        () => this.place(player.id, position), { classes: { wide: true, stacked: true } }));
  }

  restButtons(player) {
    const weeks = this.game.orders.rests[player.id] ?? 0;
    const rest = () => this.changeSide((orders) => { orders.rests[player.id] = weeks + 1; }, `${player.name} rests for ${plural(weeks + 1, "week")}. `);
    const end = () => this.changeSide((orders) => { delete orders.rests[player.id]; }, `${player.name} does not rest. `);
    return [
      weeks < this.tables.longestRest && button("rest", weeks ? "Rest a week more" : "Rest", rest),
      weeks > 0 && button("end-rest", "End his rest", end),
    ];
  }

  unpinButton(player) {
    const position = positionOf(this.game.orders.lineup, player.id);
    const unpin = () => this.changeSide((orders) => { delete orders.lineup[position]; }, `${player.name} is unpinned. `);
    return this.view.pins && position && button("unpin", "Unpin", unpin);
  }

  /** He may tag the man opposite. If the side has all the tags that it may, the first gives way. */
  tagButton(player, position) {
    const { tags } = this.game.orders;
    const rival = this.squad.against[position];
    const tagging = Object.keys(tags).find((theirs) => tags[theirs][0] === player.id);
    if (tagging) return button("untag", "Stop tagging", () => this.changeSide((orders) => { delete orders.tags[tagging]; }, "The tag is off. "));
    if (!this.view.tags || !rival || rival.injured) return null;
    const full = !(rival.id in tags) && Object.keys(tags).length >= this.view.tags;
    const tag = (orders) => {
      if (full) delete orders.tags[Object.keys(tags)[0]];
      orders.tags[rival.id] = [player.id, position];
    };
    return button("tag", `Tag ${rival.name}${full ? " instead" : ""}`, () => this.changeSide(tag, `${player.name} tags ${rival.name}. `));
  }
}
