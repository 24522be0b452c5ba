// The bars under the board: whom to order, what they have been told, and the orders for a thumb.
import { groupBy } from "./groups.js";
import { button, html } from "./shapes.js";
import { nameOf } from "./sheet.js";
import { describeOrders } from "./words.js";

export class Helm {
  isAdding = false; // a tap on a ship adds it to the selection
  #groups = html("div", { class: "chips", role: "group", "aria-label": "Select ships" });
  #status = html("p", { class: "status", role: "status" });
  #actions = html("div", { class: "chips actions", role: "group", "aria-label": "Give orders" });
  element = html("div", { class: "helm-bars" }, this.#groups, this.#status, this.#actions);

  constructor(orders, sheet) {
    this.orders = orders;
    this.sheet = sheet;
    const { ships } = orders.fleet;
    const classes = groupBy(ships, (ship) => ship.class);
    this.choices = [[ships.length > 1 ? "All" : ships[0].name, ships]];
    for (const [name, alike] of classes.size > 1 ? classes : []) {
      this.choices.push([alike.length > 1 ? `${name} ×${alike.length}` : alike[0].name, alike]);
    }
  }

  // `inspected` is a ship that was tapped and takes no orders.
  refresh(inspected) {
    replaceButtons(this.#groups, this.#groupButtons());
    replaceButtons(this.#actions, this.#actionButtons(inspected));
    const [subject, words] = this.#statusWords(inspected);
    if (this.#status.textContent === `${subject} ${words}`) return; // or it is read out again
    this.#status.replaceChildren(html("b", {}, subject), ` ${words}`);
  }

  #groupButtons() {
    const { orders } = this;
    const buttons = this.choices.map(([label, ships]) => {
      const isHeld = ships.every((ship) => orders.selected.has(ship));
      const isOn = isHeld && (this.isAdding || orders.selected.size === ships.length);
      const choose = () => {
        const others = [...orders.selected].filter((ship) => !ships.includes(ship));
        const kept = this.isAdding ? others : [];
        orders.select(isOn ? kept : [...kept, ...ships]);
      };
      return button(label, choose, { "aria-pressed": String(isOn) });
    });
    const toggleAdding = () => {
      this.isAdding = !this.isAdding;
      orders.select(orders.selected);
    };
    const several = button("Several", toggleAdding, { "aria-pressed": String(this.isAdding) });
    if (orders.fleet.ships.length > 2) buttons.splice(1, 0, several);
    return buttons;
  }

  #actionButtons(inspected) {
    const { orders, sheet } = this;
    const { fleet } = orders;
    const selected = [...orders.selected];
    const meant = selected.length > 0 ? selected : fleet.ships;
    const canRepeat = meant.some((ship) => fleet.repeat?.has(ship.name));
    const repeat = canRepeat && button("Repeat last round", () => orders.repeat());
    const showStanding = () => {
      orders.select(meant);
      sheet.showStandingOrders(orders);
    };
    const hasStanding = meant.some((ship) => fleet.fieldAt(ship, ["standing_orders"]));
    const standing = hasStanding && button("Standing orders", showStanding);
    if (selected.length === 0) {
      const details = inspected && button("Details", () => sheet.showFacts(inspected));
      return [details, repeat, standing];
    }

    const pressed = new Map(); // by label: whether every ship that has the button has it pressed
    for (const ship of selected) {
      for (const each of fleet.buttonsOf(ship)) {
        pressed.set(each.label, orders.isPressed(ship, each) && pressed.get(each.label) !== false);
      }
    }
    const quick = [...pressed].map(([label, isOn]) =>
      button(label, () => orders.press(label), { "aria-pressed": String(isOn) }),
    );
    const hasOrders = selected.some((ship) => Object.keys(orders.of(ship)).length > 0);
    const clear = hasOrders && button("Clear", () => orders.clear());
    const more = button("More…", () => sheet.showOrders(orders), { class: "more" });
    return [...quick, clear, repeat, standing, more];
  }

  #statusWords(inspected) {
    const { orders } = this;
    const { ships, known } = orders.fleet;
    const selected = [...orders.selected];
    if (selected.length === 0 && inspected) return [inspected.name, inspected.condition];
    if (selected.length === 0 && orders.count === 0) {
      return ["Your move.", "Tap a ship of yours. Any that you leave alone fight by themselves."];
    }
    if (selected.length === 0) {
      const rest = orders.count < ships.length ? "The rest go by standing orders." : "";
      return [`${orders.count} of ${ships.length} have orders.`, rest];
    }

    let words = describeOrders(orders, selected);
    if (!words) {
      const condition = selected.length === 1 && known.get(selected[0].tag).condition;
      words = `${condition ? `(${condition}) ` : ""}${hintFor(selected)}`;
    }
    return [nameOf(selected), `${words} ${orders.remark}`];
  }
}

function hintFor(ships) {
  if (ships.some((ship) => ship.reach)) return "Tap a place to move, or an enemy to attack.";
  const goesByBands = (ship) => ship.shortcuts.some((shortcut) => shortcut.bands.length > 0);
  if (ships.some(goesByBands)) return "Tap the range that you want, or an enemy to attack.";
  return "Tap an enemy to attack, or choose below.";
}

// The keyboard's focus stays on the button of the same name.
function replaceButtons(bar, buttons) {
  const focused = bar.contains(document.activeElement) && document.activeElement.textContent;
  const { scrollLeft } = bar;
  bar.replaceChildren(...buttons.filter(Boolean));
  bar.scrollLeft = scrollLeft;
  if (!focused) return;
  const same = [...bar.children].find((each) => each.textContent === focused);
  (same ?? bar.firstChild)?.focus({ preventScroll: true });
}
