// The star map as a board: tap a fleet, and then its stops. It knows no rules. Its owner is told
// of each course, and answers with routes whose years and supply Python has worked out.
import { button, html } from "../board/shapes.js";
import { Chart, isFleet } from "./chart.js";

const REACH = 26; // pixels from a mark, within which a tap means it
const STEERING_REACH = 16; // less, so that the squares beside a system can be tapped too
const ZOOM = 1.6;
const SQUARE = /^[([]?\s*([+-]?\d+)\s*,\s*([+-]?\d+)\s*[)\]]?$/;

export const dataOf = (id) => JSON.parse(document.getElementById(id).textContent);

export class StarBoard {
  #marks = { systems: [], contacts: [] };
  #plans = { fleets: [], routes: [] };
  #canSteer = false;
  #chosen = null; // the name of a fleet
  #chosenBefore = null; // the fleet that may have been meant to go to the chosen one
  #earlier = []; // the courses that the chosen fleet has had since it was chosen
  #about = ""; // of the system or contact that was tapped last

  // `onCourse(fleet, stops)` is called with no stops for a fleet that is to stay where it is.
  constructor(onCourse) {
    this.onCourse = onCourse;
    this.chart = new Chart(document.getElementById("sky"), (point) => this.#tap(point));
    const actions = {
      closer: () => this.chart.camera.zoomBy(ZOOM),
      further: () => this.chart.camera.zoomBy(1 / ZOOM),
      all: () => this.chart.fit(),
      undo: () => this.onCourse(this.#chosen, this.#earlier.pop()),
      halt: () => this.#steer([]),
      done: () => this.#choose(null),
    };
    for (const control of document.querySelectorAll("[data-map]")) {
      control.addEventListener("click", actions[control.value]);
    }
  }

  show(marks, plans, canSteer) {
    this.#marks = marks;
    this.#plans = plans;
    this.#canSteer = canSteer;
    if (!this.#route) this.#chosen = null;
    this.#draw();
  }

  // A route through some stops that has no years, with some words to say why.
  sketch(route, stops, words) {
    const places = stops.map((stop) => this.#placeOf(stop)).filter(Boolean);
    const ring = { symbols: ["stop"], color: route.color, label: "", names: [] };
    return {
      ...route,
      stops,
      supplied: [route.supplied[0], ...places],
      hungry: [],
      marks: places.map((place) => ({ ...ring, place })),
      arrivals: words,
      supply: "",
    };
  }

  get #route() {
    return this.#plans.routes.find((route) => route.fleet === this.#chosen);
  }

  #placeOf(stop) {
    const system = this.#marks.systems.find((mark) => mark.names[0] === stop);
    return system?.place ?? SQUARE.exec(stop)?.slice(1).map(Number);
  }

  #nameOf([x, y]) {
    const system = this.#marks.systems.find(({ place }) => place[0] === x && place[1] === y);
    return system?.names[0] ?? `(${x}, ${y})`;
  }

  #tap(point) {
    const isSteering = this.#chosen !== null && this.#canSteer;
    const mark = this.chart.markNear(point, isSteering ? STEERING_REACH : REACH);
    if (mark && isFleet(mark)) {
      this.#chooseNextOf(mark.names);
    } else if (isSteering) {
      this.#addStop(mark?.place ?? this.chart.squareAt(point));
    } else {
      this.#choose(null, mark?.about);
    }
  }

  // Taps go through the fleets that share a mark, and then let go of the last.
  #chooseNextOf(fleets) {
    const before = fleets.includes(this.#chosen) ? null : this.#chosen;
    this.#choose(fleets[fleets.indexOf(this.#chosen) + 1] ?? null, "", before);
  }

  #choose(fleet, about = "", before = null) {
    this.#chosen = fleet;
    this.#chosenBefore = before;
    this.#earlier = [];
    this.#about = about;
    this.#draw();
  }

  // The first stop begins a new course. A stop that is tapped twice counts once.
  #addStop(place) {
    const stop = this.#nameOf(place);
    const stops = this.#earlier.length > 0 ? this.#route.stops : [];
    const last = stops.at(-1) ?? this.#nameOf(this.#route.supplied[0]);
    if (stop !== last) this.#steer([...stops, stop]);
  }

  #steer(stops) {
    this.#earlier.push(this.#route.stops);
    this.#chosenBefore = null;
    this.onCourse(this.#chosen, stops);
  }

  #draw() {
    this.chart.show({ ...this.#marks, ...this.#plans, chosen: this.#chosen });
    this.#drawChips();
    document.getElementById("map-words").replaceChildren(...this.#words().filter(Boolean));
    const steering = document.getElementById("steering");
    steering.hidden = !this.#route || !this.#canSteer;
    document.getElementById("fleet-chips").hidden = !steering.hidden;
    steering.querySelector("[value=undo]").disabled = this.#earlier.length === 0;
    steering.querySelector("[value=halt]").disabled = !this.#route?.stops.length;
  }

  #drawChips() {
    const row = document.getElementById("fleet-chips");
    const chips = this.#plans.routes.map((route) => {
      const isChosen = route.fleet === this.#chosen;
      const choose = () => {
        this.#choose(isChosen ? null : route.fleet);
        this.chart.bringIntoView(route.supplied[0]);
        this.chart.camera.element.focus({ preventScroll: true });
      };
      return button(route.fleet, choose, {
        "aria-pressed": String(isChosen),
        class: route.supply ? "will-starve" : null,
        title: route.supply || null,
      });
    });
    row.replaceChildren(...chips);
  }

  #words() {
    const route = this.#route;
    if (!route) {
      const canTapFleet = this.#canSteer && this.#plans.routes.length > 0;
      const hint = canTapFleet ? "Tap a fleet, and then where it should go." : "";
      return [html("p", {}, this.#about || `${hint} Tap a system to read about it.`)];
    }
    const hint = this.#earlier.length > 0 ? "Tap again to add a stop." : "Tap where it should go.";
    return [
      html("p", {}, html("b", {}, route.fleet), ` ${route.about}`),
      html("p", { class: "arrivals" }, route.arrivals || "It stays where it is."),
      route.supply && html("p", { class: "supply" }, route.supply),
      this.#canSteer && html("p", { class: "hint" }, hint, this.#meetingButton(route)),
    ];
  }

  // A tap on a fleet chooses it, so this is how another is sent to its square.
  #meetingButton(route) {
    const fleet = this.#chosenBefore;
    if (fleet === null) return null;
    return button(`Send ${fleet} here`, () => {
      this.#choose(fleet);
      this.#addStop(route.supplied[0]);
    });
  }
}
