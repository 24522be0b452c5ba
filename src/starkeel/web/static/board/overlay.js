// Orders as they are drawn on the board, with the reach and ranges of the selected ships.
import { distance } from "./camera.js";
import { textWidth } from "./labels.js";
import { line, svg } from "./shapes.js";
import { attackOf, attackTag } from "./words.js";

const MOST_REACHES = 24; // that are drawn at once
const TAG_HEIGHT = 17;
const HEADROOM = 24; // in a lane, from the middle of a piece up to the words above it

export function drawOrders(stage, orders, layout) {
  const overlay = new Overlay(stage, orders, layout);
  const selected = [...orders.selected].filter((ship) => layout.spots.has(ship.tag));
  for (const ship of selected.slice(0, MOST_REACHES)) overlay.reach(ship, selected.length);
  for (const ship of orders.fleet.ships) {
    if (layout.spots.has(ship.tag)) overlay.order(ship);
  }
  overlay.targets(selected);
  if (selected.length === 1) overlay.bands(selected[0]);
  return overlay;
}

class Overlay {
  under = [];
  over = [];

  constructor(stage, orders, layout) {
    this.stage = stage;
    this.orders = orders;
    this.fleet = orders.fleet;
    this.layout = layout;
  }

  #onScreen({ x, y }) {
    return this.stage.camera.toScreen(x, -y);
  }

  // Where it can get to, and what its weapons reach from where it will then be.
  reach(ship, shipsShown) {
    const reach = this.fleet.reachOf(ship, this.orders.of(ship));
    if (!reach) return;
    const start = this.fleet.placeOf(ship);
    const corners = reach.map(([, , speed], index) => {
      const angle = (2 * Math.PI * index) / reach.length;
      const corner = { x: start.x + speed * Math.cos(angle), y: start.y + speed * Math.sin(angle) };
      const { x, y } = this.#onScreen(corner);
      return `${x} ${y}`;
    });
    const opacity = 1 / Math.sqrt(shipsShown);
    this.under.push(svg("path", { class: "reach", d: `M${corners.join("L")}Z`, opacity }));

    const end = this.#onScreen(this.orders.moveOf(ship) ?? start);
    const ranges = [...new Set(ship.weapons.map((weapon) => weapon.range))];
    for (const range of shipsShown === 1 || ranges.length === 0 ? ranges : [Math.max(...ranges)]) {
      const weapons = ship.weapons.filter((weapon) => weapon.range === range);
      const isReady = weapons.some((weapon) => weapon.isReady);
      const r = range * this.stage.camera.scale;
      const ring = { class: isReady ? "range" : "range cooling", cx: end.x, cy: end.y, r, opacity };
      this.under.push(svg("circle", ring));
      const name = weapons.length > 1 ? `${weapons.length} weapons` : weapons[0].name || "Range";
      if (shipsShown === 1) this.#nameRing(ring, `${name} ${range}${isReady ? "" : ", not ready"}`);
    }
  }

  #nameRing({ cx, cy, r }, words) {
    for (const eighths of [-2, 2, -1, 1, -3, 3, 0, 4]) {
      const angle = (eighths * Math.PI) / 4;
      const point = { x: cx + r * Math.cos(angle), y: cy + r * Math.sin(angle) };
      const middle = this.layout.room.placeLabel(point, 0, textWidth(words, 10));
      if (!middle) continue;
      const placed = { class: "label range-name", x: middle.x, y: middle.y + 4 };
      this.over.push(svg("text", placed, words));
      return;
    }
  }

  order(ship) {
    const { orders, layout } = this;
    const spot = layout.spots.get(ship.tag);
    const isSelected = orders.selected.has(ship);
    const kind = isSelected ? "selected" : "";
    const move = orders.moveOf(ship);
    const end = move ? this.#onScreen(move) : spot;
    if (move && (move.dx || move.dy)) {
      const heading = (-180 * Math.atan2(move.dy, move.dx)) / Math.PI;
      const transform = `translate(${end.x} ${end.y}) scale(${0.8 * layout.size})`;
      const ghost = this.stage.outline(spot.piece, heading);
      this.under.push(svg("g", { transform, opacity: 0.4 }, ghost));
      this.under.push(arrow(spot.place, end, `move ${kind}`));
    }
    const target = layout.spots.get(orders.targetOf(ship)?.tag);
    if (target) {
      const reaches = attackOf(orders, ship).volley !== null;
      this.under.push(line(end, target, { class: `aim ${kind} ${reaches ? "" : "short"}` }));
    }

    if (isSelected) this.over.push(ringAround(spot, "chosen"));
    if (Object.keys(orders.of(ship)).length > 0) {
      const corner = `translate(${spot.x + 0.8 * spot.radius} ${spot.y - 0.8 * spot.radius})`;
      const tick = [svg("circle", { r: 4.5 }), svg("path", { d: "M-2.2 0l1.6 1.8l2.8-3.4" })];
      this.over.push(svg("g", { class: "tick", transform: corner }, tick));
    }
  }

  // Each target is ringed. Those of the selected ships are tagged with the distance and odds.
  targets(selected) {
    const { orders } = this;
    for (const enemy of new Set(this.fleet.ships.map((ship) => orders.targetOf(ship)))) {
      const spot = this.layout.spots.get(enemy?.tag);
      if (!spot) continue;
      this.over.push(ringAround(spot, "sights"));
      const attackers = selected.filter((ship) => orders.targetOf(ship) === enemy);
      if (attackers.length === 0) continue;
      this.#tag(spot, attackTag(attackers.map((ship) => attackOf(orders, ship))), "hot");
    }
  }

  // An enemy stands in the band of whichever ship is nearest to it, which may be another.
  bands(ship) {
    for (const enemy of ship.bands ? this.fleet.enemies : []) {
      const spot = this.layout.spots.get(enemy.tag);
      if (!spot || enemy === this.orders.targetOf(ship)) continue;
      const band = this.fleet.bandTo(ship, enemy);
      const { top, bottom } = this.layout.frame.lanes.find((lane) => lane.band === band) ?? {};
      const standsInIt = spot.piece.y > top && spot.piece.y < bottom;
      if (!standsInIt) this.#tag(spot, ship.bandNames[band], "");
    }
  }

  #tag(spot, words, kind) {
    const width = textWidth(words) + 10;
    const middle = words && this.#roomForTag(spot, width);
    if (!middle) return;
    const box = { x: -width / 2, y: -TAG_HEIGHT / 2, width, height: TAG_HEIGHT, rx: 8 };
    const placed = { class: `tag ${kind}`, transform: `translate(${middle.x} ${middle.y})` };
    this.over.push(svg("g", placed, svg("rect", box), svg("text", { y: 4 }, words)));
  }

  #roomForTag(spot, width) {
    if (!this.stage.board.isPlane) {
      const top = Math.min(spot.radius + TAG_HEIGHT, HEADROOM * this.stage.camera.scale);
      return { x: spot.x, y: spot.y - top + TAG_HEIGHT / 2 };
    }
    for (const gap of [2, 20, 40, 70]) {
      const middle = this.layout.room.placeLabel(spot, spot.radius + gap, width, TAG_HEIGHT);
      if (middle) return middle;
    }
    return null;
  }
}

function ringAround({ x, y, radius }, kind) {
  return svg("circle", { class: kind, cx: x, cy: y, r: radius + 2 });
}

function arrow(start, end, kind) {
  const length = distance(start, end);
  const degrees = (180 * Math.atan2(end.y - start.y, end.x - start.x)) / Math.PI;
  const transform = `translate(${start.x} ${start.y}) rotate(${degrees})`;
  return svg("path", { class: kind, transform, d: `M0 0H${length}m-6 -4l6 4l-6 4` });
}
