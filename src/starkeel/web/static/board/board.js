// The whole board, put together from the JSON that `pages/games/boards.py` gives a page.
import { Fleet } from "./fleet.js";
import { Helm } from "./helm.js";
import { Orders } from "./orders.js";
import { drawOrders } from "./overlay.js";
import { pictureButtons } from "./picture.js";
import { Playback } from "./playback.js";
import { Roster } from "./roster.js";
import { button, html, svg } from "./shapes.js";
import { Sheet } from "./sheet.js";
import { Stage } from "./stage.js";

const ZOOM_STEP = 1.6;
const ICONS = {
  play: "M7 5l9 5l-9 5z",
  in: "M10 5v10M5 10h10",
  out: "M5 10h10",
  fit: "M4 8V4h4M12 4h4v4M16 12v4h-4M8 16H4v-4",
};

export class Board {
  orders = null;
  #inspected = null;
  #caption = html("p", { class: "caption" });

  // `onOrders()` is called whenever the player changes an order.
  constructor(data, onOrders = () => {}) {
    const { board, facts } = data;
    this.board = board;
    this.stage = new Stage(board, (point, event) => this.#tap(point, event));
    this.playback = new Playback(this.stage, (words) => this.#showCaption(words));
    this.sheet = new Sheet();
    if (facts?.ships.length > 0) this.#takeOrders(facts, onOrders);
    this.roster = new Roster(board, this.orders, this.sheet);

    const view = html("div", { class: "view" }, this.stage.element, this.#tools(), this.#caption);
    // These have room of their own under the picture, so that they hide no ship.
    const { outcome } = board;
    const footer = outcome || data.goal;
    const footnote = footer ? html("p", { class: outcome ? "outcome" : "goal" }, footer) : "";
    this.element = document.getElementById("board");
    this.element.replaceChildren(view, footnote, this.helm?.element ?? "");
    const story = data.story ? storyOf(data.story) : "";
    document.getElementById("roster").replaceChildren(story, this.roster.element);
    document.getElementById("pictures").replaceChildren(pictureButtons(data.pictures));
    document.getElementById("sheet").replaceChildren(this.sheet.element);
    this.stage.fit();
    this.refresh();
  }

  #takeOrders(facts, onOrders) {
    const fleet = new Fleet(facts, this.board);
    this.orders = new Orders(fleet, (isEdit) => {
      this.refresh();
      if (isEdit) onOrders();
    });
    this.helm = new Helm(this.orders, this.sheet);
    if (fleet.ships.length === 1) this.orders.selected.add(fleet.ships[0]);
    this.stage.decorate = (layout) => drawOrders(this.stage, this.orders, layout);
    this.stage.bounds = withReach(this.stage.bounds, fleet);
    this.helm.element.addEventListener("click", () => this.playback.stop());
    this.stage.element.addEventListener("keydown", ({ key }) => {
      if (key === "Escape") this.orders.select([]);
    });
  }

  refresh() {
    this.helm?.refresh(this.#inspected);
    this.roster.refresh();
    this.sheet.refresh();
    this.stage.drawSoon();
    if (!this.playback.isPlaying) this.#showCaption("");
  }

  get canPlay() {
    return this.board.frames.length > 1;
  }

  // Play the latest rounds back, unless the viewer has asked for less motion.
  async playUnasked() {
    if (!this.canPlay || matchMedia("(prefers-reduced-motion: reduce)").matches) return false;
    return this.playback.play();
  }

  #showCaption(words) {
    const { round, ships } = this.board;
    let resting = round ? `After round ${round}` : "The opening";
    if (ships.length === 0) resting += ": no ship is in sight";
    this.#caption.textContent = words || resting;
    this.element.classList.toggle("in-motion", words !== "");
  }

  #tools() {
    const { camera } = this.stage;
    const tool = (label, icon, act) => {
      const picture = svg("svg", { viewBox: "0 0 20 20" }, svg("path", { d: ICONS[icon] }));
      return button(picture, act, { "aria-label": label, title: label, class: icon });
    };
    return html(
      "div",
      { class: "tools" },
      this.canPlay && tool("Play the round back", "play", () => this.playback.play()),
      tool("Zoom out", "out", () => camera.zoomBy(1 / ZOOM_STEP)),
      tool("Zoom in", "in", () => camera.zoomBy(ZOOM_STEP)),
      tool("Show all", "fit", () => this.stage.fit()),
    );
  }

  #tap(point, event) {
    const { orders, stage } = this;
    if (this.playback.isPlaying) {
      this.playback.stop();
      return;
    }
    const piece = stage.pieceAt(point);
    const known = this.board.ships.find((ship) => ship.tag === piece?.tag);
    if (!orders) {
      if (known) this.sheet.showFacts(known);
      return;
    }

    const own = orders.fleet.byTag.get(piece?.tag);
    const isAdding = this.helm.isAdding || event.shiftKey || event.ctrlKey || event.metaKey;
    this.#inspected = !own && orders.selected.size === 0 ? known : null;
    if (own && (isAdding || (orders.selected.has(own) && orders.selected.size === 1))) {
      orders.toggle(own);
    } else if (own) {
      orders.select([own]);
    } else if (orders.selected.size === 0) {
      this.refresh();
    } else if (orders.fleet.enemies.includes(known)) {
      orders.attack(known);
    } else {
      this.#tapPlace(stage.camera.toWorld(point.x, point.y));
    }
  }

  #tapPlace({ x, y }) {
    const lane = this.stage.frame.lanes.find(({ top, bottom }) => y >= top - 1 && y <= bottom + 1);
    if (this.board.isPlane) this.orders.moveTo({ x, y: -y });
    else if (lane) this.orders.makeFor(lane.band);
    else this.orders.select([]);
  }
}

function storyOf({ first_round: first, round, sentences }) {
  let title = round ? `Round ${round}` : "The opening";
  if (first < round) title = `Rounds ${first} to ${round}`;
  const lines = html("ul", {}, sentences.map((sentence) => html("li", {}, sentence)));
  return html("details", { class: "story", open: "" }, html("summary", {}, title), lines);
}

// The view leaves room for most of any move.
function withReach(bounds, fleet) {
  const wider = { ...bounds };
  for (const ship of fleet.ships.filter((each) => each.reach)) {
    const { x, y } = fleet.pieces.get(ship.tag);
    const room = 0.7 * Math.max(...fleet.reachOf(ship, {}).map(([, , speed]) => speed));
    wider.left = Math.min(wider.left, x - room);
    wider.right = Math.max(wider.right, x + room);
    wider.top = Math.min(wider.top, y - room);
    wider.bottom = Math.max(wider.bottom, y + room);
  }
  return wider;
}
