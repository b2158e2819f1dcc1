// The order lines that turn the orders in force (`base`) into those on the page (`orders`).
// In each part the CANCEL lines come first, as a new order may displace what they name.

function sameMembers(one, other) {
  return one.length === other.length && one.every((id) => other.includes(id));
}

/** Lines for orders that each have a key: a position, a player or a coach. */
function keyedLines(before, after, cancel, give) {
  return [
    ...Object.keys(before).filter((key) => !(key in after)).map(cancel),
    ...Object.keys(after).filter((key) => !same(before[key], after[key])).map((key) => give(key, after[key])),
  ];
}

function listedLines(before, after, write) {
  return [
    ...before.filter((id) => !after.includes(id)).map((id) => `CANCEL ${write(id)}`),
    ...after.filter((id) => !before.includes(id)).map(write),
  ];
}

function namesOf(squad, ids) {
  return ids.map((id) => squad.short(id)).join(", ");
}

function lineupLines(squad, base, orders) {
  const hadLineup = Object.keys(base.lineup).length > 0;
  const hasLineup = Object.keys(orders.lineup).length > 0;
  const cancel = (position) => `CANCEL ${position}`;
  const give = (position, id) => `${position} ${squad.short(id)}`;
  let lines = keyedLines(base.lineup, orders.lineup, cancel, give);
  let reserves = base.reserves;
  if (hadLineup && !hasLineup) [lines, reserves] = [["LINEUP AUTO"], []];
  if (!hadLineup && hasLineup && !squad.view.pins) {
    const taken = takenOverLineup(squad, orders);
    lines = Object.entries(orders.lineup).filter(([position, id]) => taken[position] !== id).map((pair) => give(...pair));
  }
  if (!same(reserves, orders.reserves)) {
    lines.push(orders.reserves.length ? `RESERVES ${namesOf(squad, orders.reserves)}` : "CANCEL RESERVES");
  }
  return lines;
}

/** A GROUP line takes its players out of their old groups, which then need no line of their own. */
function groupLines(squad, base, orders) {
  const gaining = Object.keys(orders.groups).filter((coach) => orders.groups[coach].some((id) => !base.groups[coach]?.includes(id)));
  const moved = gaining.flatMap((coach) => orders.groups[coach]);
  const left = (coach) => base.groups[coach].filter((id) => !moved.includes(id));
  const emptied = Object.keys(base.groups).filter((coach) => !(coach in orders.groups) && left(coach).length);
  if (base.others && !orders.others && !(base.others in orders.groups)) emptied.push(base.others);
  const changed = Object.keys(orders.groups).filter((coach) => gaining.includes(coach) || !sameMembers(left(coach), orders.groups[coach]));
  return [
    ...emptied.map((coach) => `CANCEL GROUP ${coach}`),
    ...changed.map((coach) => `GROUP ${coach} ${namesOf(squad, orders.groups[coach])}`),
  ];
}

/** The coaches whose TRAIN line is in this mail. */
function drillsToSend(base, orders) {
  const insistedAnew = (coach) => orders.insisted.includes(coach) && !base.insisted.includes(coach);
  return Object.keys(orders.drills).map(Number).filter((coach) => !same(base.drills[coach], orders.drills[coach]) || insistedAnew(coach));
}

function drillLine(tables, coach, [effort, split]) {
  const even = Math.max(...split) === 1;
  const shares = tables.skills.map((skill, place) => (split[place] ? ` ${skill.toUpperCase()}${even ? "" : ` ${split[place]}`}` : ""));
  return `TRAIN ${coach} ${effort === null ? "CYCLE" : signed(effort)}${shares.join("")}`;
}

function runsTraining(orders) {
  return orders.others > 0 || Object.keys({ ...orders.groups, ...orders.drills }).length > 0;
}

function trainingLines(squad, base, orders) {
  if (runsTraining(base) && !runsTraining(orders)) return ["TRAIN AUTO"];
  return [
    ...Object.keys(base.drills).filter((coach) => !(coach in orders.drills)).map((coach) => `CANCEL TRAIN ${coach}`),
    ...groupLines(squad, base, orders),
    ...drillsToSend(base, orders).map((coach) => drillLine(squad.tables, coach, orders.drills[coach])),
  ];
}

function planLine(squad, [verb, players, style, condition]) {
  const subject = style.toUpperCase() || players.map((id) => squad.short(id)).join(verb === "SUB" ? " FOR " : ", ");
  return `${verb} ${subject}${condition}`;
}

/** A plan is replaced whole. */
function planLines(squad, base, orders) {
  if (same(base.plan, orders.plan)) return [];
  return orders.plan.length ? orders.plan.map((line) => planLine(squad, line)) : ["CANCEL PLAN"];
}

/** Break a long list after a comma, before a mail program breaks it anywhere. */
function wrapOrder(line, width) {
  const cut = line.lastIndexOf(", ", width - 1) + 1;
  return line.length > width && cut > 0 ? [line.slice(0, cut), ...wrapOrder(line.slice(cut + 1), width)] : [line];
}

function orderLines(squad, base, orders) {
  const rest = (id, weeks) => `REST ${squad.short(id)}${weeks > 1 ? ` ${weeks}` : ""}`;
  const tag = (theirs, [ours]) => `TAG ${theirs} WITH ${squad.short(ours)}`;
  return [
    ...lineupLines(squad, base, orders),
    ...keyedLines(base.rests, orders.rests, (id) => `CANCEL ${rest(id)}`, rest),
    ...keyedLines(base.tags, orders.tags, (theirs) => `CANCEL TAG ${theirs}`, tag),
    ...trainingLines(squad, base, orders),
    ...planLines(squad, base, orders),
    ...keyedLines(base.bids, orders.bids, (id) => `CANCEL BID ${id}`, (id, amount) => `BID ${id} ${amount / 1000}k`),
    ...listedLines(base.farm, orders.farm, (id) => `FARM ${id}`),
    ...listedLines(base.cuts, orders.cuts, (id) => `CUT ${squad.short(id)}`),
  ].flatMap((line) => wrapOrder(line, squad.tables.formWidth));
}
