// The board's picture: one frame at a time, in whatever view the camera has.
import { Camera, distance } from "./camera.js";
import { drawGrid } from "./grid.js";
import { FONT_SIZE, Room, textWidth } from "./labels.js";
import { drawing, html, line, svg } from "./shapes.js";

const UNCROWDED = 40; // more pieces than this in view are drawn smaller
const FINGER = 22; // how far from a piece's middle a tap still finds it
const RING_GAP = 3; // between a piece and its label, for the ring of a selection or a target
const HEADER = 46; // the height of the caption and the buttons

export class Stage {
  // (layout) => { under, over }: what is drawn with the pieces, before their labels are placed
  decorate = () => ({ under: [], over: [] });
  isHeld = false; // by a playback, which does the drawing
  #isDrawDue = false;

  constructor(board, onTap) {
    this.board = board;
    this.frame = board.frames.at(-1);
    this.bounds = this.frame.bounds;
    this.layers = svg("g");
    const drawings = board.drawings.map((shapes, number) => {
      const group = drawing(shapes);
      group.id = `drawing-${number}`;
      return group;
    });
    const picture = svg("svg", { "font-family": "sans-serif" }, svg("defs", {}, drawings));
    picture.append(this.layers);
    const about = `${board.title}. Arrow keys pan, plus and minus zoom. The list has every ship.`;
    const attributes = { class: "surface", tabindex: 0, role: "img", "aria-label": about };
    this.element = html("div", attributes, picture);
    this.camera = new Camera(this.element, { onMove: () => this.drawSoon(), onTap });
    if (!board.isPlane) this.camera.greatestScale = 3;
    new ResizeObserver(() => this.#resize()).observe(this.element);
  }

  fit(bounds = this.bounds) {
    const { width, height } = this.camera.size;
    const margins = { across: Math.min(0.15 * width, 110), down: HEADER / 2 + 0.08 * height };
    if (this.board.isPlane) {
      this.camera.fit(bounds, margins);
    } else {
      this.camera.fit(bounds, { across: 6, down: HEADER / 2 + 3, greatestScale: 1.6 });
    }
    this.camera.y += HEADER / 2;
  }

  #resize() {
    if (this.camera.isFitted) this.fit();
    else this.drawSoon();
  }

  drawSoon() {
    if (this.#isDrawDue) return;
    this.#isDrawDue = true;
    requestAnimationFrame(() => {
      this.#isDrawDue = false;
      if (!this.isHeld) this.draw();
    });
  }

  draw() {
    const layout = this.layOut(this.frame);
    const { under, over } = this.decorate(layout);
    const pieces = [...layout.spots.values()];
    this.show(
      layout.ground,
      this.#tracks(layout, under.length === 0),
      under,
      pieces.toReversed().map((spot) => this.piece(spot, layout.size)),
      this.labels(layout),
      over,
    );
    this.layout = layout;
  }

  show(...layers) {
    this.layers.replaceChildren(...layers.map((elements) => svg("g", {}, elements)));
  }

  // Where a frame's pieces are drawn. Each of the `spots` has its `piece` and its true `place`.
  layOut(frame) {
    const { camera } = this;
    const room = new Room(camera.size);
    room.take({ left: 30, top: 0, right: room.width, bottom: HEADER });
    const ground = [this.board.isPlane ? drawGrid(camera, room) : this.#backdrop(frame)];

    let size = camera.scale;
    if (this.board.isPlane) {
      const inView = frame.pieces.filter((piece) => room.holds(camera.toScreen(piece.x, piece.y)));
      const roominess = Math.min(1.25, Math.sqrt(room.width * room.height) / 400);
      size = roominess * Math.min(1, Math.max(0.35, Math.sqrt(UNCROWDED / inView.length)));
    }

    // The largest keep their true places. Old wrecks have no label, and lie under the rest.
    const weight = (piece) => (piece.label ? piece.radius : 0);
    const spots = new Map();
    for (const piece of frame.pieces.toSorted((one, other) => weight(other) - weight(one))) {
      const place = camera.toScreen(piece.x, piece.y);
      const radius = size * piece.radius;
      const { x, y } = piece.label ? room.placeMark(place, radius) : place;
      spots.set(piece.tag, { x, y, radius, place, piece });
    }
    return { frame, room, ground, size, spots };
  }

  piece({ x, y, piece }, size, opacity = 1) {
    return svg(
      "g",
      { transform: `translate(${x} ${y}) scale(${size})`, opacity, "data-tag": piece.tag },
      this.outline(piece, piece.heading),
      svg("use", { href: `#drawing-${piece.trim}` }),
    );
  }

  outline(piece, heading) {
    return svg("use", { href: `#drawing-${piece.outline}`, transform: `rotate(${heading})` });
  }

  labels({ room, spots }) {
    const labels = [];
    for (const spot of spots.values()) {
      const { label, color } = spot.piece;
      const middle = label && room.placeLabel(spot, spot.radius + RING_GAP, textWidth(label));
      if (!middle) continue;
      const at = { x: middle.x, y: middle.y + 4, fill: color, "font-size": FONT_SIZE };
      labels.push(svg("text", { class: "label", ...at }, label));
    }
    return labels;
  }

  // The piece under a finger, if any.
  pieceAt(point) {
    const isInPlay = (spot) => spot.piece.status === "fighting";
    const spots = [...(this.layout?.spots.values() ?? [])].filter(isInPlay);
    spots.sort((one, other) => distance(one, point) - distance(other, point));
    const [nearest] = spots;
    if (!nearest) return null;
    const reach = this.board.isPlane ? Math.max(FINGER, nearest.radius) : 36 * this.camera.scale;
    return distance(nearest, point) <= reach ? nearest.piece : null;
  }

  #backdrop(frame) {
    const { x, y, scale } = this.camera;
    const group = drawing(frame.backdrop);
    group.setAttribute("transform", `translate(${x} ${y}) scale(${scale})`);
    return group;
  }

  // The last round's moves and hits, and a thread from each nudged piece to its true place.
  #tracks({ frame, spots }, showsLastRound) {
    const drawn = [];
    for (const { x, y, place, piece } of spots.values()) {
      const stroke = piece.color;
      if (piece.from && showsLastRound) {
        drawn.push(line(this.camera.toScreen(...piece.from), place, { class: "trail", stroke }));
      }
      if (x !== place.x || y !== place.y) {
        drawn.push(line(place, { x, y }, { stroke, opacity: 0.25 }));
        drawn.push(svg("circle", { cx: place.x, cy: place.y, r: 1.5, fill: stroke }));
      }
    }
    for (const fire of showsLastRound ? frame.fire : []) {
      const ship = spots.get(fire.ship);
      if (!ship || !["hull", "shields"].includes(fire.result)) continue;
      drawn.push(line(ship, spots.get(fire.target), { stroke: ship.piece.color, opacity: 0.3 }));
    }
    return drawn;
  }
}
