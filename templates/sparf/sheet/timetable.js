// The week's training under some orders, as gm/games/sparf/orders/training_groups.py works it out.

const EVEN = [0, 0, 0, 0];
const SKILL_NUMBERS = [0, 1, 2, 3];

function trainingPoints(tables, size, effort) {
  return tables.coaching.findLast(([least]) => least <= size)[1][tables.efforts.indexOf(effort)];
}

/** A figure shared among the skills by largest remainder, with none moving more than the limit. */
function allot(tables, figure, split) {
  const weights = split.some(Boolean) ? split : [1, 1, 1, 1];
  const size = Math.abs(figure);
  const whole = sum(weights);
  let shares = weights.map((weight) => Math.floor((size * weight) / whole));
  const byRemainder = [...SKILL_NUMBERS].sort((a, b) => ((size * weights[b]) % whole) - ((size * weights[a]) % whole));
  for (const skill of byRemainder.slice(0, size - sum(shares))) shares[skill] += 1;
  shares = shares.map((share) => Math.min(share, tables.maxChange));
  for (let skill = 0; sum(shares) < size; skill = (skill + 1) % shares.length) {
    if (shares[skill] < tables.maxChange) shares[skill] += 1;
  }
  return shares.map((share) => (figure < 0 ? 0 - share : share));
}

function meanFatigue(group) {
  return sum(group.map((player) => player.fatigue)) / group.length;
}

function assistantsEffort(tables, group) {
  return meanFatigue(group) <= tables.fresh ? tables.hard : tables.efforts[0];
}

/** A gain goes mostly to the group's natural strengths or weakest skills, and a loss spares them. */
function assistantsSplit(tables, group, figure) {
  const needs = SKILL_NUMBERS.map((skill) => -sum(group.map((player) => player.skills[skill])));
  let shares = [3, 2, 2, 1];
  for (const { skills, talent } of group.filter((player) => player.talent)) {
    const lowest = Math.min(...skills);
    if (skills[talent.strength] < tables.peak || figure < 0) needs[talent.strength] += tables.peak * group.length;
    if (lowest < tables.frail) needs[skills.indexOf(lowest)] += Math.floor((tables.peak * group.length) / 2);
    shares = figure > 0 ? [4, 3, 2, 1] : [3, 2, 2, 0];
  }
  const ranked = [...SKILL_NUMBERS].sort((a, b) => (figure > 0 ? needs[b] - needs[a] : needs[a] - needs[b]));
  return SKILL_NUMBERS.map((skill) => shares[ranked.indexOf(skill)]);
}

function evenSizes(players, coaches) {
  const groups = Math.min(players, coaches);
  return Array.from({ length: groups }, (_, group) => Math.floor((players + group) / groups));
}

/** The assistant's groups: fresh and tired apart, with the coaches shared for the most points. */
function spreadPlayers(tables, players, coaches) {
  if (coaches === 1) return [players];
  const fresh = players.filter((player) => player.fatigue <= tables.fresh);
  const tired = players.filter((player) => player.fatigue > tables.fresh);
  const points = (pool, staff, effort) =>
    sum(evenSizes(pool.length, staff).map((size) => size * trainingPoints(tables, size, effort)));
  const gain = (hard) => points(fresh, hard, tables.hard) + points(tired, coaches - hard, tables.efforts[0]);
  let hard = fresh.length ? coaches : 0;
  if (fresh.length && tired.length) {
    hard = 1;
    for (let more = 2; more < coaches; more += 1) if (gain(more) > gain(hard)) hard = more;
  }
  const divide = (pool, staff) => evenSizes(pool.length, staff).map((size) => pool.splice(0, size));
  return [...divide(fresh, hard), ...divide(tired, coaches - hard)];
}

/** A coach's sessions: one for those who work, and one for any whom REST excuses. */
function coachedSessions(tables, orders, coach, by, group) {
  const working = group.filter((player) => !(player.id in orders.rests));
  const resting = group.filter((player) => player.id in orders.rests);
  const sessions = [];
  if (working.length) {
    const drill = by === "manager" ? orders.drills[coach] : undefined;
    let effort = drill?.[0] ?? assistantsEffort(tables, working);
    let split = drill?.[1];
    const wornOut = drill?.[0] > 0 && meanFatigue(working) >= tables.wornOut && !orders.insisted.includes(coach);
    if (wornOut) [effort, split] = [tables.efforts[0], EVEN];
    const figure = trainingPoints(tables, group.length, effort);
    if (!split || (figure < 0 && drill[0] === null)) split = assistantsSplit(tables, working, figure);
    sessions.push({ coach, by, players: working, effort, change: allot(tables, figure, split), wornOut });
  }
  if (resting.length) {
    const effort = tables.efforts[0];
    const figure = trainingPoints(tables, group.length, effort);
    sessions.push({ coach, by: "resting", players: resting, effort, change: allot(tables, figure, assistantsSplit(tables, resting, figure)) });
  }
  return sessions;
}

/** The week's sessions. Every player is in exactly one, and coach 0 is nobody. */
function timetable(squad, orders) {
  const { tables, view } = squad;
  const leaving = squad.players.filter((player) => !player.noTraining && view.traded.includes(player.id));
  const able = squad.players.filter((player) => !player.noTraining && (view.fairTrades || !leaving.includes(player)));
  const named = Object.values(orders.groups).flat();
  const groups = Object.fromEntries(Object.entries(orders.groups).map(([coach, ids]) =>
    [coach, ids.map((id) => squad.player(id)).filter((player) => able.includes(player))]));
  const spare = able.filter((player) => !named.includes(player.id));
  if (orders.others) groups[orders.others] = spare.splice(0);
  spare.sort((one, other) => (one.talent ? one.talent.strength - other.talent.strength : 0) || other.total - one.total);

  const coaches = Array.from({ length: view.coaches }, (_, place) => place + 1);
  const free = coaches.filter((coach) => !(coach in groups));
  const picked = free.length ? spreadPlayers(tables, spare.splice(0), free.length) : [];
  const sessions = coaches.flatMap((coach) => (coach in groups
    ? coachedSessions(tables, orders, coach, "manager", groups[coach])
    : coachedSessions(tables, orders, coach, "assistant", picked[free.indexOf(coach)] ?? [])));

  const alone = (by, players, size, effort) =>
    ({ coach: 0, by, players, effort, change: allot(tables, trainingPoints(tables, size, effort), EVEN) });
  const largest = tables.coaching.at(-1)[0];
  sessions.push(
    alone("uncoached", spare.filter((player) => !(player.id in orders.rests)), largest, 0),
    alone("uncoached", spare.filter((player) => player.id in orders.rests), largest, tables.efforts[0]),
    { coach: 0, by: "injured", players: squad.players.filter((player) => player.noTraining), effort: -tables.idleRest, change: tables.idleLoss });
  // With fair trades, one who is leaving has counted in his group's size, and stays as he is.
  for (const session of sessions) session.players = session.players.filter((player) => !leaving.includes(player));
  sessions.push({ ...alone("traded", leaving, 1, 0), ...(view.fairTrades && { change: EVEN }) });
  return sessions.filter((session) => session.players.length);
}

/** What a session does to one player. His risk is a multiple of a rested first-year player's. */
function afterTraining(tables, player, session) {
  const change = [...session.change];
  const strength = player.talent?.strength;
  if (session.coach && change[strength] > 0 && change[strength] < tables.maxChange) change[strength] += 1;
  const skills = player.skills.map((skill, place) => Math.min(skill + change[place], tables.maxSkill));
  const fatigue = Math.max(player.fatigue + session.effort, 0);
  const wear = Math.min(fatigue + tables.wearOfASeason * player.age, tables.risks.length - 1);
  return { skills, gain: sum(skills) - player.total, fatigue, risk: tables.risks[wear] };
}

/** Make one of the assistant's groups the manager's own, as it stands. */
function adoptGroup(squad, orders, coach) {
  if (coach in orders.groups || coach === orders.others) return;
  const sessions = timetable(squad, orders).filter((session) => session.coach === coach);
  orders.groups[coach] = sessions.flatMap((session) => session.players.map((player) => player.id));
}

function handBackGroup(orders, coach) {
  delete orders.groups[coach];
  delete orders.drills[coach];
  if (orders.others === coach) orders.others = 0;
}

function moveToGroup(squad, orders, id, coach) {
  adoptGroup(squad, orders, coach);
  for (const other of Object.keys(orders.groups).map(Number)) {
    orders.groups[other] = orders.groups[other].filter((member) => member !== id);
    if (other === coach) orders.groups[other].push(id);
    if (!orders.groups[other].length) handBackGroup(orders, other);
  }
}
