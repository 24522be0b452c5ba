// Keeping marks and their labels from overprinting, in whatever view a map is panned and zoomed to.
// `reports/board/labels.py` does the same for a picture of a fixed size.

const CELL = 48; // the side of the squares by which taken boxes are found
const LINE = 13; // the height of a label
const GAP = 2;
const NUDGE = 8; // between the spots that a crowded mark tries
export const FONT_SIZE = 11;

// The spots around a point, best first. A column leaves more room for labels than a row does.
const NUDGES = [];
for (let across = -9; across <= 9; across += 1) {
  for (let down = -14; down <= 14; down += 1) {
    NUDGES.push({ across, down, cost: 3 * across ** 2 + down ** 2 });
  }
}
NUDGES.sort((one, other) => one.cost - other.cost);

const ruler = document.createElement("canvas").getContext("2d");

// The text must be drawn with font-family="sans-serif".
export function textWidth(words, size = FONT_SIZE) {
  ruler.font = `${size}px sans-serif`;
  return ruler.measureText(words).width + 2;
}

export function boxAround({ x, y }, width, height) {
  return { left: x - width / 2, top: y - height / 2, right: x + width / 2, bottom: y + height / 2 };
}

function overlap(one, other) {
  const isLevel = one.top < other.bottom && other.top < one.bottom;
  return isLevel && one.left < other.right && other.left < one.right;
}

function* cellsOf(box) {
  for (let x = Math.floor(box.left / CELL); x <= box.right / CELL; x += 1) {
    for (let y = Math.floor(box.top / CELL); y <= box.bottom / CELL; y += 1) yield x * 4096 + y;
  }
}

// The part of a screen that is still free. What is placed first gets the best spot.
export class Room {
  #taken = new Map();
  #crowded = new Set(); // cells around which no room was found

  constructor({ width, height }) {
    this.width = width;
    this.height = height;
  }

  holds({ x, y }) {
    return x >= 0 && x <= this.width && y >= 0 && y <= this.height;
  }

  take(box) {
    for (const cell of cellsOf(box)) {
      if (!this.#taken.has(cell)) this.#taken.set(cell, []);
      this.#taken.get(cell).push(box);
    }
  }

  isFree(box) {
    if (box.left < 0 || box.top < 0 || box.right > this.width || box.bottom > this.height) {
      return false;
    }
    for (const cell of cellsOf(box)) {
      if (this.#taken.get(cell)?.some((other) => overlap(box, other))) return false;
    }
    return true;
  }

  // The nearest free spot for a mark. Off the screen, or in a crowd of hundreds, it stays put.
  placeMark(point, radius) {
    const [cell] = cellsOf(boxAround(point, 0, 0));
    if (!this.holds(point) || this.#crowded.has(cell)) return point;
    for (const { across, down } of NUDGES) {
      const spot = { x: point.x + NUDGE * across, y: point.y + NUDGE * down };
      if (this.#takeIfFree(boxAround(spot, 2 * radius, 2 * radius))) return spot;
    }
    this.#crowded.add(cell);
    return point;
  }

  // The middle of a free spot beside a mark, or null if the label must be left out.
  placeLabel(point, radius, width, height = LINE) {
    if (!this.holds(point)) return null;
    const outwards = point.x < this.width / 2 ? -1 : 1; // the outer side is likelier to be clear
    const beside = outwards * (radius + GAP + width / 2);
    const below = radius + GAP + height / 2;
    const offsets = [[beside, 0], [-beside, 0], [0, below], [0, -below]];
    for (const across of [beside, -beside]) {
      for (const down of [below / 2, -below / 2, below, -below]) offsets.push([across, down]);
    }
    for (const [across, down] of offsets) {
      const spot = { x: point.x + across, y: point.y + down };
      if (this.#takeIfFree(boxAround(spot, width, height))) return spot;
    }
    return null;
  }

  #takeIfFree(box) {
    const isFree = this.isFree(box);
    if (isFree) this.take(box);
    return isFree;
  }
}
