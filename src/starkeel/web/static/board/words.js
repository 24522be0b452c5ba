// Orders in words, with their distances and odds.
import { valueAt, withValue } from "./orders.js";

export const COMPASS = [
  "east", "north-east", "north", "north-west", "west", "south-west", "south", "south-east",
];

const SLIGHT = 0.05; // damage that would be shown as 0

const figure = (number) => number.toLocaleString("en", { maximumFractionDigits: 1 });
export const countOf = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

function percent(chance) {
  if (chance > 0 && chance < 0.01) return "under 1%";
  if (chance < 1 && chance > 0.99) return "over 99%";
  return `${Math.round(100 * chance)}%`;
}

function span(numbers) {
  const [least, most] = [Math.min(...numbers), Math.max(...numbers)].map(figure);
  return least === most ? least : `${least} to ${most}`;
}

// A ship's attack from where it will be, on an enemy where that is now. `volley` is null if it is
// out of range, and undefined if there are no odds.
export function attackOf(orders, ship, enemy = orders.targetOf(ship)) {
  const { fleet } = orders;
  const odds = fleet.odds(ship, enemy);
  const attack = { enemy, ...odds, volley: odds?.volleys[0], isAwaited: !fleet.repeat };
  const here = orders.moveOf(ship) ?? fleet.placeOf(ship);
  const there = fleet.placeOf(enemy);
  if (fleet.bandTo(ship, enemy) !== null) attack.band = ship.bandNames[fleet.bandTo(ship, enemy)];
  if (ship.reach && there) {
    attack.distance = Math.ceil(Math.hypot(there.x - here.x, there.y - here.y));
  }

  const reaches = ({ range }) => range === null || range >= attack.distance;
  const isFired = (volley) => volley.canFire && reaches(volley);
  if (attack.volley) attack.volley = odds.volleys.find(isFired) ?? null;
  if (ship.weapons.length > 0 && !ship.weapons.some(reaches)) attack.volley = null;
  return attack;
}

// A few characters, for a tag on the board.
export function attackTag(attacks) {
  const [{ distance, band }] = attacks;
  const firing = attacks.filter((attack) => attack.volley);
  const parts = [band];
  if (distance !== undefined) parts.push(`${span(attacks.map((each) => each.distance))} away`);
  if (attacks.length === 1 && firing.length === 1) {
    parts.push(`${percent(firing[0].volley.harm)} to hurt`);
  } else if (firing.length > 0) {
    const damage = expectedDamage(firing);
    parts.push(damage < SLIGHT ? "little harm" : `≈${figure(damage)} damage`);
  }
  return parts.filter(Boolean).join(" · ");
}

const expectedDamage = (attacks) => attacks.reduce((sum, { volley }) => sum + volley.mean, 0);

function describeAttacks(attacks) {
  const [{ enemy, distance, band, volley }] = attacks;
  let words = enemy.name;
  if (distance !== undefined) words += `, ${span(attacks.map((each) => each.distance))} away`;
  else if (band) words += `, at ${band} range`;

  const firing = attacks.filter((attack) => attack.volley);
  if (attacks.every((attack) => attack.volley === null)) {
    return `${words}: ${distance === undefined ? "no weapon bears" : "out of range"}`;
  }
  if (attacks.every((attack) => attack.isCooling)) return `${words}: no weapon is ready`;
  if (attacks.every((attack) => attack.isCooling || attack.volley === null)) {
    return `${words}: no weapon that is ready reaches`;
  }
  if (attacks.some((attack) => attack.isAwaited)) return `${words}: working out the odds`;
  if (firing.length === 0) {
    return attacks.some((attack) => attack.note) ? `${words}: odds unknown` : words;
  }
  if (expectedDamage(firing) < SLIGHT && (attacks.length > 1 || volley.harm === 0)) {
    const verdict = attacks.length > 1 ? "none alone is likely to" : "one volley will not";
    return `${words}: ${verdict} hurt its hull`;
  }
  if (attacks.length > 1) {
    const some = firing.length < attacks.length ? `${firing.length} can fire, for ` : "";
    return `${words}: ${some}about ${figure(expectedDamage(firing))} damage`;
  }
  const kill = volley.kill ? `, ${percent(volley.kill)} to destroy` : "";
  return `${words}: ${percent(volley.harm)} to hurt, about ${figure(volley.mean)} damage${kill}`;
}

function describeMoves(moves) {
  const lengths = moves.map(({ dx, dy }) => Math.hypot(dx, dy));
  if (Math.max(...lengths) === 0) return "Stay put";
  const wayOf = ({ dx, dy }) => COMPASS.at(Math.round((4 * Math.atan2(dy, dx)) / Math.PI));
  const ways = new Set(moves.map(wayOf));
  const way = ways.size === 1 ? ` ${[...ways][0]}` : "";
  const where = moves.length === 1 ? ` to (${moves[0].x}, ${moves[0].y})` : "";
  const slowed = moves.some((move) => move.isSlowed) ? ", slowed by backing away" : "";
  return `Move ${span(lengths.map(Math.round))}${way}${where}${slowed}`;
}

export function describeValue(value) {
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (Array.isArray(value)) return value.map(describeValue).join(", ");
  if (typeof value !== "object") return String(value);
  const pair = ([key, item]) => {
    const name = key.replaceAll("_", " ");
    return item === true ? name : `${name} ${describeValue(item)}`;
  };
  return Object.entries(value).map(pair).join(", ");
}

// The orders of some ships, as sentences.
export function describeOrders(orders, ships) {
  const sentences = [];
  const moves = ships.map((ship) => orders.moveOf(ship)).filter(Boolean);
  if (moves.length > 0) sentences.push(describeMoves(moves));

  const attackers = ships.filter((ship) => orders.targetOf(ship));
  const targets = new Set(attackers.map((ship) => orders.targetOf(ship)));
  const isFleeing = attackers.every((ship) => ship.reach && orders.of(ship).retreat);
  if (targets.size > 1) sentences.push(`Attack ${targets.size} targets`);
  else if (targets.size === 1 && isFleeing) sentences.push(`Steer by ${[...targets][0].name}`);
  else if (targets.size === 1) {
    sentences.push(`Attack ${describeAttacks(attackers.map((ship) => attackOf(orders, ship)))}`);
  }

  const others = new Set();
  for (const ship of ships) {
    let rest = orders.of(ship);
    for (const shortcut of ship.shortcuts.filter((each) => orders.isPressed(ship, each))) {
      const named = shortcut.namesTarget && ships.length === 1;
      const whom = named ? `: ${describeValue(valueAt(rest, shortcut.path))}` : "";
      others.add(shortcut.label + whom);
      rest = withValue(rest, shortcut.path, undefined) ?? {};
    }
    for (const [key, value] of Object.entries(rest)) {
      const isToldAsAttack = key === "target" && orders.targetOf(ship);
      const isToldAsMove = key === "move_to" && ship.reach;
      if (isToldAsAttack || isToldAsMove) continue;
      const label = orders.fleet.fieldAt(ship, [key])?.label ?? key;
      others.add(value === true ? label : `${label}: ${describeValue(value)}`);
    }
  }
  return [...sentences, ...[...others].slice(0, 6)].map((sentence) => `${sentence}.`).join(" ");
}
