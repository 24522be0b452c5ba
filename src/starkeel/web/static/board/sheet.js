// The sheet that opens over the board: what is known of a ship, and every order that it can take.
import { controls, slotWithin } from "./fields.js";
import { groupBy } from "./groups.js";
import { button, html } from "./shapes.js";
import { COMPASS, attackOf, countOf, describeOrders, describeValue } from "./words.js";

const STANDING = "standing_orders";
const ARROWS = "→↗↑↖←↙↓↘";
const FAR = 1e8; // beyond any ship's reach

export class Sheet {
  element = html("dialog", { class: "sheet", "aria-labelledby": "sheet-title" });
  #refresh = () => {};

  constructor() {
    // A tap beside the sheet lands on the dialog itself.
    this.element.addEventListener("click", ({ target }) => {
      if (target === this.element) this.element.close();
    });
  }

  refresh() {
    if (this.element.open) this.#refresh();
  }

  showFacts(ship) {
    this.#open(ship.name, () => {}, factsOf(ship));
  }

  showOrders(orders) {
    const { fleet } = orders;
    const ships = [...orders.selected];
    const fields = ships[0].form.filter((field) => field.key !== STANDING);
    const form = controls(fleet, fields, slotOf(orders));
    const summary = html("p", { class: "summary-line", role: "status" });
    const note = html("p", { class: "quiet" });
    const refresh = () => {
      const words = describeOrders(orders, ships) || ABOUT_BLANKS;
      summary.textContent = `${words} ${orders.remark}`;
      const attacker = ships.find((ship) => orders.targetOf(ship));
      note.textContent = attacker ? attackOf(orders, attacker).note : "";
      form.refresh();
    };
    const title = html("summary", {}, "What is known of it");
    const facts = factsOf(fleet.known.get(ships[0].tag));
    this.#open(
      `Orders for ${nameOf(ships)}`,
      refresh,
      summary,
      note,
      ships.some((ship) => ship.reach) && compass(orders),
      form.element,
      ships.length === 1 && html("details", { class: "group" }, title, facts),
    );
  }

  showStandingOrders(orders) {
    const { fleet } = orders;
    const ships = [...orders.selected].filter((ship) => fleet.fieldAt(ship, [STANDING]));
    const fields = fleet.fields(fleet.fieldAt(ships[0], [STANDING]).fields);
    const inForce = groupBy(ships, (ship) => describeValue(ship.standing) || "none");
    const usual = inForce.size === 1 ? ships[0].standing : undefined;
    const form = controls(fleet, fields, { ...slotWithin(slotOf(orders, ships), STANDING), usual });
    const lineFor = ([words, alike]) => html("li", {}, `${nameOf(alike)}: ${words}.`);
    this.#open(
      `Standing orders for ${nameOf(ships)}`,
      form.refresh,
      html("p", { class: "quiet" }, ABOUT_STANDING),
      html("ul", {}, [...inForce].map(lineFor)),
      form.element,
    );
  }

  #open(title, refresh, ...contents) {
    const done = button("Done", () => this.element.close(), { class: "primary" });
    const header = html("header", {}, html("h2", { id: "sheet-title" }, title), done);
    this.element.replaceChildren(html("div", {}, header, html("div", { class: "body" }, contents)));
    this.#refresh = refresh;
    refresh();
    this.element.showModal();
  }
}

const ABOUT_BLANKS = "What you leave blank goes by standing orders.";
const ABOUT_STANDING =
  "A ship follows these whenever you give it no other orders, and its own tactics where they " +
  "are silent. A change is sent with this round's orders, and lasts. In force now:";

export function nameOf(ships) {
  if (ships.length <= 2) return ships.map((ship) => ship.name).join(" and ");
  const isOneClass = ships.every((ship) => ship.class === ships[0].class);
  return isOneClass ? `${ships.length} × ${ships[0].class}` : countOf(ships.length, "ship");
}

// The form shows the first ship's orders, and a change goes to all that can take it.
function slotOf(orders, ships = [...orders.selected]) {
  return { read: () => orders.of(ships[0]), write: (value, path) => orders.give(path, value) };
}

function factsOf(ship) {
  const rows = Object.entries({ state: ship.status, ...ship.facts });
  const cells = rows.flatMap(([label, fact]) => [html("dt", {}, label), html("dd", {}, fact)]);
  return html("dl", {}, cells);
}

// Moves at full speed, for those who do not tap places.
function compass(orders) {
  const { fleet } = orders;
  const ways = COMPASS.map((name, index) => {
    const angle = (index * Math.PI) / 4;
    const step = { dx: FAR * Math.cos(angle), dy: FAR * Math.sin(angle) };
    const move = () => orders.moveBy(() => step);
    return button(ARROWS[index], move, { "aria-label": `Move ${name}` });
  });
  const byEnemy = (times) => () => {
    orders.moveBy((ship) => {
      const here = fleet.placeOf(ship);
      const there = fleet.placeOf(orders.targetOf(ship) ?? fleet.nearestEnemy(ship));
      return { dx: times * (there.x - here.x), dy: times * (there.y - here.y) };
    });
  };
  const relative = [button("Towards the enemy", byEnemy(1)), button("Away", byEnemy(-FAR))];
  const attributes = { class: "compass", role: "group", "aria-label": "Move" };
  return html("div", attributes, ways, fleet.enemies.length > 0 && relative);
}
