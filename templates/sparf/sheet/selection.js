// Who takes the field under some orders, as gm/games/sparf/orders/lineup.py picks them.

function freshness(tables, player) {
  return 1 / (1 + tables.fatigueCost * player.fatigue);
}

function worthAt(tables, player, position) {
  const weights = tables.weights[position];
  const athlete = tables.athlete * sum(weights);
  return weights.reduce((worth, weight, skill) => worth + weight * player.skills[skill], athlete) * freshness(tables, player);
}

/** How well he would play there today, as a skill. */
function ratingAt(tables, player, position) {
  return worthAt(tables, player, position) / sum(tables.weights[position]) - tables.athlete;
}

function available(squad, orders) {
  return squad.players.filter((player) => !player.noPlaying && !(player.id in orders.rests));
}

/** The lineup, with the best player left in each gap, the weightiest position first. */
function fillGaps(tables, lineup, players) {
  const whole = { ...lineup };
  for (const position of tables.byImportance) {
    const spare = players.filter((player) => !Object.values(whole).includes(player.id));
    if (position in whole || !spare.length) continue;
    const better = (best, next) => (worthAt(tables, next, position) > worthAt(tables, best, position) ? next : best);
    whole[position] = spare.reduce(better).id;
  }
  return whole;
}

/** The lineup by position, and the reserves in order, as players' numbers. */
function selectSide(squad, orders) {
  const fit = available(squad, orders);
  const isFit = (id) => fit.some((player) => player.id === id);
  const placed = Object.fromEntries(Object.entries(orders.lineup).filter(([, id]) => isFit(id)));
  for (const [ours, place] of Object.values(orders.tags)) {
    if (place && isFit(ours) && !Object.values(placed).includes(ours)) placed[place] ??= ours;
  }
  const lineup = fillGaps(squad.tables, placed, fit);
  const spare = fit.filter((player) => !Object.values(lineup).includes(player.id));
  const best = spare.sort((one, other) => one.fatigue * 2 - one.total - (other.fatigue * 2 - other.total)).map(({ id }) => id);
  const subs = orders.plan.filter(([verb]) => verb === "SUB").map(([, players]) => players[0]);
  const reserves = [...new Set([...orders.reserves, ...subs, ...best])].filter((id) => best.includes(id));
  return { lineup, reserves: reserves.slice(0, squad.view.reserves) };
}

/** In a league without pins, a manager's first move makes this lineup his own. */
function takenOverLineup(squad, orders) {
  return fillGaps(squad.tables, {}, available(squad, orders));
}

function positionOf(lineup, id) {
  return Object.keys(lineup).find((position) => lineup[position] === id);
}

/** Put a player in a position. Whoever was there takes his old place, on the field or the bench. */
function placePlayer(squad, orders, id, position) {
  const { lineup } = selectSide(squad, orders);
  const from = positionOf(lineup, id);
  const displaced = lineup[position];
  if (!squad.view.pins && !Object.keys(orders.lineup).length) orders.lineup = lineup;
  const put = (player, at) => {
    delete orders.lineup[positionOf(orders.lineup, player)];
    orders.lineup[at] = player;
  };
  delete orders.rests[id];
  put(id, position);
  if (from && displaced) put(displaced, from);
  orders.reserves = orders.reserves.map((reserve) => (reserve === id ? displaced : reserve));
  orders.reserves = [...new Set(orders.reserves.filter(Boolean))];
}

/** Name players, the weightiest positions first, until the assistant's picks complete this lineup. */
function holdLineup(squad, orders, lineup) {
  for (const position of squad.tables.byImportance) {
    if (lineup[position] && selectSide(squad, orders).lineup[position] !== lineup[position]) {
      delete orders.lineup[positionOf(orders.lineup, lineup[position])];
      orders.lineup[position] = lineup[position];
    }
  }
}

/** Exchange two who are off the field, of whom at least one is a reserve. */
function exchangeReserves(squad, orders, one, other) {
  const { reserves } = selectSide(squad, orders);
  const exchanged = { [one]: other, [other]: one };
  orders.reserves = reserves.map((id) => exchanged[id] ?? id);
  for (const id of orders.reserves) delete orders.rests[id];
}
