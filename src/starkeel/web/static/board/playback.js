// Playing rounds back on the stage: first the moves, then the fire, then the losses.
import { line, svg } from "./shapes.js";

const MOVE_MS = 900;
const FIRE_MS = 1500;
const LOSS_MS = 800;
const SHOT_SHARE = 0.35; // of the time for fire, that one shot is in flight or bursting

const between = (start, end, share) => start + (end - start) * share;
const eased = (share) => share * share * (3 - 2 * share);
const clamp = (share) => Math.min(Math.max(share, 0), 1);

function pointBetween(start, end, share) {
  return { x: between(start.x, end.x, share), y: between(start.y, end.y, share) };
}

export class Playback {
  #run = null;

  // `onCaption` is given words for what is on show, and nothing at the end.
  constructor(stage, onCaption) {
    this.stage = stage;
    this.onCaption = onCaption;
  }

  get isPlaying() {
    return this.#run !== null;
  }

  // Says whether it got to the end.
  async play() {
    const { stage } = this;
    const { frames } = stage.board;
    const run = { pace: frames.length > 2 ? 0.5 : 1 };
    this.#run = run;
    stage.isHeld = true;
    if (stage.camera.isFitted && frames.length > 2) stage.fit(around(frames));
    for (let index = 1; index < frames.length; index += 1) {
      await this.#playRound(run, frames[index - 1], frames[index]);
    }
    if (this.#run !== run) return false;
    this.stop();
    return true;
  }

  stop() {
    if (!this.#run) return;
    this.#run = null;
    this.stage.isHeld = false;
    this.onCaption("");
    if (this.stage.camera.isFitted) this.stage.fit();
    this.stage.draw();
  }

  async #playRound(run, before, after) {
    const hasLosses = after.pieces.some((piece) => piece.isNewLoss);
    const phases = [
      ["moves", MOVE_MS, true, (share) => this.#moves(before, after, eased(share))],
      ["fire", FIRE_MS, after.fire.length > 0, (share) => this.#fire(before, after, share)],
      ["losses", LOSS_MS, hasLosses, (share) => this.#losses(before, after, share)],
    ];
    for (const [name, time, isNeeded, draw] of phases) {
      if (this.#run !== run || !isNeeded) continue;
      this.onCaption(`Round ${after.round}: ${name}`);
      const start = performance.now();
      let share = 0;
      while (this.#run === run && share < 1) {
        share = clamp((performance.now() - start) / (time * run.pace));
        draw(share);
        await new Promise(requestAnimationFrame);
      }
    }
  }

  // Ships keep their old gauges until the fire lands. Some come into sight, and some drop out.
  #moves(before, after, share) {
    const { stage } = this;
    const start = stage.layOut(before);
    const end = stage.layOut(after);
    const drawn = [];
    for (const [tag, spot] of end.spots) {
      const was = start.spots.get(tag);
      if (!was) {
        drawn.push(stage.piece(spot, end.size, share));
        continue;
      }
      const turn = ((spot.piece.heading - was.piece.heading + 540) % 360) - 180;
      const piece = { ...was.piece, heading: was.piece.heading + turn * clamp(3 * share) };
      const now = pointBetween(was, spot, share);
      if (piece.label) drawn.push(line(was, now, { class: "trail", stroke: piece.color }));
      drawn.push(stage.piece({ ...now, piece }, end.size));
    }
    for (const [tag, was] of start.spots) {
      if (!end.spots.has(tag)) drawn.push(stage.piece(was, end.size, 1 - share));
    }
    stage.show(share < 0.5 ? start.ground : end.ground, drawn);
  }

  #fire(before, after, share) {
    const layout = this.stage.layOut(after);
    const effects = [];
    const struck = new Map(); // the damage that each target has taken so far
    after.fire.forEach((fire, index) => {
      const fired = ((1 - 2 * SHOT_SHARE) * index) / after.fire.length;
      const flight = (share - fired) / SHOT_SHARE;
      const ship = layout.spots.get(fire.ship);
      effects.push(...shot(ship, layout.spots.get(fire.target), fire, flight));
      if (flight >= 1) struck.set(fire.target, (struck.get(fire.target) ?? 0) + fire.damage);
    });
    for (const [tag, damage] of struck) {
      const { x, y, radius } = layout.spots.get(tag);
      const words = `−${damage.toLocaleString("en", { maximumFractionDigits: 2 })}`;
      const rising = { class: "damage", x, y: y - radius - 8 * share };
      if (damage) effects.push(svg("text", rising, words));
    }
    const isChanged = (piece) => struck.has(piece.tag) && !piece.isNewLoss;
    const pieces = this.#pieces(layout, before, isChanged);
    this.stage.show(layout.ground, pieces, this.stage.labels(layout), effects);
  }

  #losses(before, after, share) {
    const layout = this.stage.layOut(after);
    const effects = [];
    for (const spot of layout.spots.values()) {
      if (!spot.piece.isNewLoss) continue;
      const kind = spot.piece.status === "destroyed" ? "blast" : "shield-flash";
      effects.push(burst(spot, 2.4 * spot.radius, share, kind));
      effects.push(burst(spot, 1.3 * spot.radius, share, kind));
    }
    const pieces = this.#pieces(layout, before, (piece) => !piece.isNewLoss || share > 0.25);
    this.stage.show(layout.ground, pieces, this.stage.labels(layout), effects);
  }

  // The pieces in their new places. Each looks as it did before, until it `isChanged`.
  #pieces(layout, before, isChanged) {
    const earlier = new Map(before.pieces.map((piece) => [piece.tag, piece]));
    return [...layout.spots.values()].toReversed().map((spot) => {
      const { tag, heading } = spot.piece;
      const looks = isChanged(spot.piece) ? spot.piece : (earlier.get(tag) ?? spot.piece);
      return this.stage.piece({ ...spot, piece: { ...looks, heading } }, layout.size);
    });
  }
}

// `flight` runs from 0 to 1 while the shot flies, and on to 2 while it bursts.
function shot(ship, target, fire, flight) {
  const drawn = [];
  if (ship && flight > 0 && flight < 1.3) {
    const isMiss = fire.result === "miss";
    const end = isMiss ? { x: target.x + target.radius, y: target.y - target.radius } : target;
    const head = pointBetween(ship, end, clamp(flight));
    const tail = pointBetween(ship, end, clamp(flight - 0.3));
    const look = { class: isMiss ? "bolt miss" : "bolt", stroke: ship.piece.color };
    drawn.push(line(tail, head, look));
  }
  if (flight > 1 && flight < 2 && ["hull", "shields"].includes(fire.result)) {
    const kind = fire.result === "hull" ? "blast" : "shield-flash";
    drawn.push(burst(target, 1.3 * target.radius, flight - 1, kind));
  }
  return drawn;
}

function burst({ x, y }, radius, share, kind) {
  const r = radius * (0.4 + 0.6 * Math.sqrt(share));
  return svg("circle", { class: kind, cx: x, cy: y, r, opacity: 1 - share });
}

function around(frames) {
  const edge = (name, pick) => pick(...frames.map((frame) => frame.bounds[name]));
  return {
    left: edge("left", Math.min),
    top: edge("top", Math.min),
    right: edge("right", Math.max),
    bottom: edge("bottom", Math.max),
  };
}
