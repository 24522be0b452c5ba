// The list beside the board. With it a keyboard or a screen reader can do all that taps do.
import { groupBy } from "./groups.js";
import { button, html } from "./shapes.js";
import { attackOf, attackTag, describeOrders } from "./words.js";

export class Roster {
  element = html("div", { class: "roster" });
  #refreshers = [];

  // `orders` is null on a board that takes none.
  constructor(board, orders, sheet) {
    this.orders = orders;
    this.sheet = sheet;
    const sides = groupBy(board.ships, (ship) => ship.side);
    const isOwn = ([, ships]) => ships.some((ship) => orders?.fleet.byTag.has(ship.tag));
    for (const side of [...sides].sort((one, other) => isOwn(other) - isOwn(one))) {
      const [number, ships] = side;
      const heading = html("h2", {}, board.sides[number] ?? "Not identified");
      const section = html("section", {}, heading, html("ul", {}, ships.map(this.#row, this)));
      section.style.setProperty("--side", ships[0].color);
      if (isOwn(side)) section.append(this.#orderSelected());
      this.element.append(section);
    }
  }

  refresh() {
    for (const refresh of this.#refreshers) refresh();
  }

  #orderSelected() {
    const { orders, sheet } = this;
    const element = button("Orders for the ticked ships…", () => sheet.showOrders(orders));
    element.className = "small";
    this.#refreshers.push(() => {
      element.disabled = orders.selected.size === 0;
    });
    return element;
  }

  #row(known) {
    const own = this.orders?.fleet.byTag.get(known.tag);
    if (own) return this.#ownRow(known, own);
    const name = button(known.name, () => this.sheet.showFacts(known), { class: "name" });
    const about = html("div", {}, name, " ", html("small", {}, known.condition));
    const row = html("li", { class: known.status }, about);
    if (this.orders?.fleet.enemyNames.get(known.name) === known) this.#addAttack(row, known);
    return row;
  }

  #ownRow(known, ship) {
    const { orders, sheet } = this;
    const tick = html("input", { type: "checkbox", onchange: () => orders.toggle(ship) });
    const name = html("label", {}, tick, html("b", {}, ship.name));
    const words = html("p");
    const open = () => {
      orders.select([ship]);
      sheet.showOrders(orders);
    };
    this.#refreshers.push(() => {
      tick.checked = orders.selected.has(ship);
      const given = describeOrders(orders, [ship]);
      words.textContent = given || "By standing orders.";
      words.className = given ? "" : "quiet";
    });
    return html(
      "li",
      {},
      html("div", {}, name, " ", html("small", {}, known.condition), words),
      button("Orders", open, { class: "small", "aria-label": `Orders for ${ship.name}` }),
    );
  }

  #addAttack(row, enemy) {
    const { orders } = this;
    const attributes = { class: "small", "aria-label": `Attack ${enemy.name}` };
    const attack = button("Attack", () => orders.attack(enemy), attributes);
    const odds = html("p", { class: "quiet" });
    row.firstChild.append(odds);
    row.append(attack);
    this.#refreshers.push(() => {
      const [ship, another] = orders.selected;
      attack.disabled = !ship;
      odds.textContent = ship && !another ? attackTag([attackOf(orders, ship, enemy)]) : "";
    });
  }
}
