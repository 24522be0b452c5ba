// Drawing the star map's marks and routes, which `campaign/reports/star_map.py` describes.
import { Camera, distance } from "../board/camera.js";
import { drawGrid } from "../board/grid.js";
import { FONT_SIZE, Room, boxAround, textWidth } from "../board/labels.js";
import { line, svg } from "../board/shapes.js";

const RADIUS = 9; // of the room that a mark takes
const LEAST_SPAN = 8; // in squares
const MOST_SQUARES_ACROSS = 24; // for steering a fleet
const MOST_SYSTEMS_IN_FULL = 400; // on the screen at once; more are drawn as plain dots
const ELBOW_ROOM = 60; // the side of the patch of screen that a mark of full size needs
const LEAST_SIZE = 0.45;
const LONGEST_THREAD = 36; // from a ship's square to its mark
const FEW_ROUTES = 8;
const FAINT = 0.3; // routes that are many, or are not the chosen fleet's

export class Chart {
  #scene = { systems: [], contacts: [], fleets: [], routes: [], chosen: null };
  #placed = []; // each mark that can be tapped, with its spot on the screen
  #isDrawingSoon = false;

  constructor(element, onTap) {
    this.layer = element.querySelector("#sky-drawing");
    this.camera = new Camera(element, { onMove: () => this.#drawSoon(), onTap });
    const followSize = () => (this.camera.isFitted ? this.fit() : this.#drawSoon());
    new ResizeObserver(followSize).observe(element);
  }

  // `chosen` is the name of a fleet, or null.
  show(scene) {
    this.#scene = scene;
    this.#drawSoon();
  }

  fit() {
    const { systems, contacts, fleets } = this.#scene;
    const places = [...systems, ...contacts, ...fleets].map((mark) => mark.place);
    const [left, right] = spanOf(places.map(([x]) => x));
    const [top, bottom] = spanOf(places.map(([, y]) => -y));
    this.camera.fit({ left, top, right, bottom }, { across: 34, down: 44 });
  }

  // On a map too large to read whole, this comes closer too.
  bringIntoView(place) {
    const { width, height } = this.camera.size;
    const leastScale = width / MOST_SQUARES_ACROSS;
    const isReadable = this.camera.scale >= leastScale;
    if (isReadable && new Room({ width, height }).holds(this.#at(place))) return;
    if (!isReadable) this.camera.zoomBy(leastScale / this.camera.scale);
    const { x, y } = this.#at(place);
    this.camera.panBy(width / 2 - x, height / 2 - y);
  }

  // The nearest system, fleet or contact within some pixels of a point, if there is one.
  markNear(point, reach) {
    let nearest = null;
    let least = reach;
    for (const { mark, spot } of this.#placed) {
      if (distance(spot, point) <= least) {
        nearest = mark;
        least = distance(spot, point);
      }
    }
    return nearest;
  }

  squareAt(point) {
    const { x, y } = this.camera.toWorld(point.x, point.y);
    return [Math.round(x), Math.round(-y)];
  }

  #at([x, y]) {
    return this.camera.toScreen(x, -y);
  }

  #drawSoon() {
    if (this.#isDrawingSoon) return;
    this.#isDrawingSoon = true;
    requestAnimationFrame(() => {
      this.#isDrawingSoon = false;
      this.#draw();
    });
  }

  #draw() {
    const { systems, contacts, fleets, routes, chosen } = this.#scene;
    const room = new Room(this.camera.size);
    const grid = drawGrid(this.camera, room);
    const inView = (marks) => {
      const placed = marks.map((mark) => ({ mark, spot: this.#at(mark.place) }));
      return placed.filter(({ spot }) => room.holds(spot));
    };

    const stars = inView(systems);
    const isCrowded = stars.length > MOST_SYSTEMS_IN_FULL;
    const namedStars = isCrowded ? [] : stars;
    const points = inView(routes.flatMap((route) => marksToShow(route, chosen)));
    const ships = inView([...fleets, ...contacts]);
    const size = sizeAmong(stars.length + ships.length, room);

    // Systems and the points of routes stand on their squares, and ships make way for them.
    for (const { mark, spot } of [...namedStars, ...points]) {
      const side = 2 * size * radiusOf(mark);
      room.take(boxAround(spot, side, side));
    }
    const threads = [];
    for (const ship of ships) {
      const square = ship.spot;
      const free = room.placeMark(square, size * RADIUS);
      if (distance(free, square) <= LONGEST_THREAD) ship.spot = free;
      threads.push(line(square, ship.spot, { stroke: ship.mark.color, opacity: 0.4 }));
    }
    this.#placed = [...stars, ...ships];

    // What is labelled first gets the best spot.
    const years = points.filter(({ mark }) => isYear(mark));
    const stops = points.filter(({ mark }) => !isYear(mark));
    const labelled = [...namedStars, ...stops, ...ships, ...years];
    this.layer.replaceChildren(
      grid,
      svg("g", {}, routes.map((route) => this.#routeLines(route, chosen))),
      svg("g", {}, threads, isCrowded && dots(stars)),
      svg("g", {}, labelled.map((placed) => symbolsOf(placed, size, chosen))),
      svg("g", { class: "names" }, labelled.map((placed) => labelOf(placed, size, room))),
    );
  }

  #routeLines(route, chosen) {
    const through = (squares) => {
      const spots = squares.map((square) => this.#at(square));
      return spots.map(({ x, y }) => `${x},${y}`).join(" ");
    };
    const isChosen = route.fleet === chosen;
    const isAmongFew = this.#scene.routes.length <= FEW_ROUTES;
    const look = {
      class: "route",
      "stroke-width": isChosen ? 2.5 : 1.25,
      opacity: isChosen || (chosen === null && isAmongFew) ? 0.85 : FAINT,
    };
    const supplied = svg("polyline", { points: through(route.supplied), stroke: route.color });
    const hungry = svg("polyline", { points: through(route.hungry), class: "hungry" });
    return svg("g", look, supplied, hungry);
  }
}

function spanOf(numbers) {
  const least = numbers.reduce((one, other) => Math.min(one, other), numbers[0] ?? 0);
  const most = numbers.reduce((one, other) => Math.max(one, other), numbers[0] ?? 0);
  const spare = Math.max(0, LEAST_SPAN - (most - least)) / 2;
  return [least - spare, most + spare];
}

// Marks shrink as more of them come into view.
function sizeAmong(count, { width, height }) {
  const size = Math.sqrt((width * height) / Math.max(count, 1)) / ELBOW_ROOM;
  return Math.min(Math.max(size, LEAST_SIZE), 1);
}

// The chosen fleet shows all of its years. With none chosen, each shows where its supply ends.
function marksToShow(route, chosen) {
  if (chosen !== null) return route.fleet === chosen ? route.marks : [];
  const crosses = route.marks.filter((mark) => mark.symbols.includes("hunger"));
  return crosses.map((mark) => ({ ...mark, label: "" }));
}

const isYear = (mark) => mark.symbols.includes("year");

const radiusOf = (mark) => (isYear(mark) ? 3 : RADIUS);

export const isFleet = (mark) => mark.symbols.includes("fleet");

function symbolsOf({ mark, spot }, size, chosen) {
  const isChosen = isFleet(mark) && mark.names.includes(chosen);
  return svg(
    "g",
    {
      transform: `translate(${spot.x} ${spot.y}) scale(${isChosen ? 1 : size})`,
      color: mark.color,
      "data-name": mark.names[0],
      class: isFleet(mark) ? "fleet" : "mark",
    },
    isChosen && svg("circle", { r: 13, class: "halo" }),
    mark.symbols.map((name) => svg("use", { href: `#${name}-symbol` })),
  );
}

function labelOf({ mark, spot }, size, room) {
  const radius = size * radiusOf(mark);
  const middle = mark.label && room.placeLabel(spot, radius, textWidth(mark.label));
  if (!middle) return null;
  const look = { fill: mark.ink, "font-size": FONT_SIZE };
  return svg("text", { x: middle.x, y: middle.y + 4, ...look }, mark.label);
}

// One path for each colour, which keeps thousands of systems quick to move.
function dots(stars) {
  const paths = new Map();
  for (const { mark, spot } of stars) {
    paths.set(mark.color, `${paths.get(mark.color) ?? ""}M${spot.x} ${spot.y}h0`);
  }
  const drawn = [...paths].map(([stroke, d]) => svg("path", { d, stroke }));
  return svg("g", { "stroke-width": 3, "stroke-linecap": "round" }, drawn);
}
