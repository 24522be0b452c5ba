// Panning and zooming a map by touch, mouse and keyboard. It only keeps track of the view: its
// owner draws in `onMove`. Places on the map have y running down, as the screen's do.

const TAP_PIXELS = 8; // a finger that moves further is dragging
const KEY_PIXELS = 48;
const KEY_ZOOM = 1.4;
const FURTHEST_OUT = 0.2; // times the scale that fits
const KEY_STEPS = { ArrowLeft: [1, 0], ArrowRight: [-1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

export class Camera {
  scale = 1; // pixels to a unit of the map
  x = 0; // where the map's origin is on the screen
  y = 0;
  greatestScale = 80;
  isFitted = true; // the user has not moved it since `fit`
  #leastScale = 0;
  #fingers = new Map();
  #press = null; // where a tap may have begun

  // `onTap(point, event)` is given a point on the screen. The element needs `touch-action: none`.
  constructor(element, { onMove, onTap = () => {} }) {
    this.element = element;
    this.onMove = onMove;
    this.onTap = onTap;
    element.addEventListener("pointerdown", (event) => this.#begin(event));
    element.addEventListener("pointermove", (event) => this.#drag(event));
    element.addEventListener("pointerup", (event) => this.#end(event));
    element.addEventListener("pointercancel", (event) => this.#end(event));
    element.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
    element.addEventListener("keydown", (event) => this.#key(event));
  }

  get size() {
    const { width, height } = this.element.getBoundingClientRect();
    return { width, height };
  }

  toScreen(x, y) {
    return { x: this.x + x * this.scale, y: this.y + y * this.scale };
  }

  toWorld(x, y) {
    return { x: (x - this.x) / this.scale, y: (y - this.y) / this.scale };
  }

  // Show all of { left, top, right, bottom }, with a margin of pixels across and down.
  fit(bounds, { across = 40, down = across, greatestScale = this.greatestScale } = {}) {
    const { width, height } = this.size;
    const wide = Math.max(width - 2 * across, 1) / Math.max(bounds.right - bounds.left, 1);
    const high = Math.max(height - 2 * down, 1) / Math.max(bounds.bottom - bounds.top, 1);
    this.scale = Math.min(wide, high, greatestScale);
    this.#leastScale = this.scale * FURTHEST_OUT;
    this.x = (width - (bounds.left + bounds.right) * this.scale) / 2;
    this.y = (height - (bounds.top + bounds.bottom) * this.scale) / 2;
    this.isFitted = true;
    this.onMove();
  }

  panBy(across, down) {
    this.x += across;
    this.y += down;
    this.isFitted = false;
    this.onMove();
  }

  // The point of the screen stays where it is.
  zoomBy(factor, point = { x: this.size.width / 2, y: this.size.height / 2 }) {
    const place = this.toWorld(point.x, point.y);
    this.scale = Math.min(Math.max(this.scale * factor, this.#leastScale), this.greatestScale);
    const moved = this.toScreen(place.x, place.y);
    this.panBy(point.x - moved.x, point.y - moved.y);
  }

  pointOf(event) {
    const { left, top } = this.element.getBoundingClientRect();
    return { x: event.clientX - left, y: event.clientY - top };
  }

  #begin(event) {
    if (event.button !== 0) return;
    this.element.setPointerCapture(event.pointerId);
    this.#fingers.set(event.pointerId, this.pointOf(event));
    this.#press = this.#fingers.size === 1 ? this.pointOf(event) : null;
  }

  #drag(event) {
    const before = this.#fingers.get(event.pointerId);
    const now = this.pointOf(event);
    if (!before || (this.#press && distance(now, this.#press) < TAP_PIXELS)) return;
    this.#press = null;
    this.#fingers.set(event.pointerId, now);

    const other = [...this.#fingers.values()].find((finger) => finger !== now);
    const share = other ? 0.5 : 1;
    this.panBy(share * (now.x - before.x), share * (now.y - before.y));
    if (other && distance(before, other) > 0) {
      const middle = { x: (now.x + other.x) / 2, y: (now.y + other.y) / 2 };
      this.zoomBy(distance(now, other) / distance(before, other), middle);
    }
  }

  #end(event) {
    this.#fingers.delete(event.pointerId);
    const press = this.#press;
    this.#press = null;
    if (press && event.type === "pointerup") this.onTap(press, event);
  }

  // Until the map has been clicked, the wheel scrolls the page. A trackpad's pinch holds Ctrl.
  #wheel(event) {
    if (!event.ctrlKey && !this.element.matches(":focus-within")) return;
    event.preventDefault();
    const isInPixels = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL;
    const pixels = isInPixels ? event.deltaY : 30 * event.deltaY;
    const limited = Math.min(Math.max(event.ctrlKey ? 4 * pixels : pixels, -120), 120);
    this.zoomBy(Math.exp(-limited / 500), this.pointOf(event));
  }

  #key(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (Object.hasOwn(KEY_STEPS, event.key)) {
      const [across, down] = KEY_STEPS[event.key];
      this.panBy(KEY_PIXELS * across, KEY_PIXELS * down);
    } else if (["+", "=", "-"].includes(event.key)) {
      this.zoomBy(event.key === "-" ? 1 / KEY_ZOOM : KEY_ZOOM);
    } else {
      return;
    }
    event.preventDefault();
  }
}

export const distance = (one, other) => Math.hypot(one.x - other.x, one.y - other.y);
