// The bars under the board: whom to order, what they have been told, and the orders for a thumb.
import { groupBy } from "./groups.js";
import { html } from "./shapes.js";
import { nameOf } from "./sheet.js";
import { describeOrders } from "./words.js";

export class Helm {
  isAdding = false; // a tap on a ship adds it to the selection
  #groups = new ButtonBar({ class: "chips", "aria-label": "Select ships" });
  #status = html("p", { class: "status", role: "status" });
  #actions = new ButtonBar({ class: "chips actions", "aria-label": "Give orders" });
  element = html("div", { class: "helm-bars" });

  constructor(orders, sheet) {
    this.orders = orders;
    this.sheet = sheet;
    this.element.append(this.#groups.element, this.#status, this.#actions.element);
    const { ships } = orders.fleet;
    const classes = groupBy(ships, (ship) => ship.class);
    this.choices = [[ships.length > 1 ? "All" : ships[0].name, ships]];
    for (const [name, alike] of classes.size > 1 ? classes : []) {
      this.choices.push([alike.length > 1 ? `${name} ×${alike.length}` : alike[0].name, alike]);
    }
  }

  // `inspected` is a ship that was tapped and takes no orders.
  refresh(inspected) {
    this.#groups.show(this.#groupButtons());
    this.#actions.show(this.#actionButtons(inspected));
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
      return { label, act: choose, isOn };
    });
    const toggleAdding = () => {
      this.isAdding = !this.isAdding;
      orders.select(orders.selected);
    };
    const several = { label: "Several", act: toggleAdding, isOn: this.isAdding };
    if (orders.fleet.ships.length > 2) buttons.splice(1, 0, several);
    return buttons;
  }

  #actionButtons(inspected) {
    const { orders, sheet } = this;
    const { fleet } = orders;
    const selected = [...orders.selected];
    const meant = selected.length > 0 ? selected : fleet.ships;
    const canRepeat = meant.some((ship) => fleet.repeat?.has(ship.name));
    const repeat = canRepeat && { label: "Repeat last round", act: () => orders.repeat() };
    const showStanding = () => {
      orders.select(meant);
      sheet.showStandingOrders(orders);
    };
    const hasStanding = meant.some((ship) => fleet.fieldAt(ship, ["standing_orders"]));
    const standing = hasStanding && { label: "Standing orders", act: showStanding };
    if (selected.length === 0) {
      const details = inspected && { label: "Details", act: () => sheet.showFacts(inspected) };
      return [details, repeat, standing];
    }

    const pressed = new Map(); // by label: whether every ship that has the button has it pressed
    for (const ship of selected) {
      for (const each of fleet.buttonsOf(ship)) {
        pressed.set(each.label, orders.isPressed(ship, each) && pressed.get(each.label) !== false);
      }
    }
    const quick = [...pressed].map(([label, isOn]) => {
      return { label, act: () => orders.press(label), isOn };
    });
    const hasOrders = selected.some((ship) => Object.keys(orders.of(ship)).length > 0);
    const clear = hasOrders && { label: "Clear", act: () => orders.clear() };
    const more = { label: "More…", act: () => sheet.showOrders(orders) };
    return [...quick, clear, repeat, standing, more];
  }

  #statusWords(inspected) {
    const { orders } = this;
    const { ships, known } = orders.fleet;
    const selected = [...orders.selected];
    if (selected.length === 0 && inspected) return [`${inspected.name}:`, inspected.condition];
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
      words = `${condition ? `${condition}. ` : ""}${hintFor(selected)}`;
    }
    return [`${nameOf(selected)}:`, `${words} ${orders.remark}`];
  }
}

function hintFor(ships) {
  if (ships.some((ship) => ship.reach)) return "Tap a place to move, or an enemy to attack.";
  const goesByBands = (ship) => ship.shortcuts.some((shortcut) => shortcut.bands.length > 0);
  if (ships.some(goesByBands)) return "Tap the range that you want, or an enemy to attack.";
  return "Tap an enemy to attack, or choose below.";
}

// A row of buttons, each described as { label, act, isOn }. A button stays the same element for as
// long as it is on show, so that neither a tap under way nor the keyboard's focus is lost.
class ButtonBar {
  #shown = new Map();

  constructor(attributes) {
    this.element = html("div", { role: "group", ...attributes });
  }

  show(described) {
    const wanted = new Map(described.filter(Boolean).map((each) => [each.label, each]));
    for (const [label, element] of this.#shown) {
      if (wanted.has(label)) continue;
      element.remove();
      this.#shown.delete(label);
    }
    let place = this.element.firstChild;
    for (const { label, act, isOn } of wanted.values()) {
      const element = this.#shown.get(label) ?? html("button", { type: "button" }, label);
      this.#shown.set(label, element);
      element.onclick = act;
      if (isOn !== undefined) element.setAttribute("aria-pressed", isOn);
      if (element === place) place = place.nextSibling;
      else this.element.insertBefore(element, place);
    }
  }
}
