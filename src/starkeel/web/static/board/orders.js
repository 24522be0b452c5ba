// The orders that the player has entered, and which ships the next one goes to.

export function valueAt(holder, path) {
  let value = holder;
  for (const key of path) value = value && Object.hasOwn(value, key) ? value[key] : undefined;
  return value;
}

// A copy with one value changed. What is undefined or left empty is taken out.
export function withValue(holder, [key, ...rest], value) {
  if (key === undefined) return value;
  const changed = { ...holder, [key]: withValue(valueAt(holder, [key]), rest, value) };
  const entries = Object.entries(changed).filter(([, item]) => item !== undefined);
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

const isSamePath = (one, other) => JSON.stringify(one) === JSON.stringify(other);

// In a clash, null stands for any value.
function matches(wanted, given) {
  if (given === undefined || given === false) return false;
  return wanted === null || [given].flat().includes(wanted);
}

export class Orders {
  selected = new Set();
  remark = ""; // on what the last order did besides
  #byName = new Map();

  // `onChange(isEdit)` is called after each change of the orders or of the selection.
  constructor(fleet, onChange) {
    this.fleet = fleet;
    this.onChange = onChange;
  }

  of(ship) {
    return this.#byName.get(ship.name) ?? {};
  }

  get count() {
    return this.#byName.size;
  }

  toJSON() {
    return Object.fromEntries(this.#byName);
  }

  load(byName) {
    this.#byName = new Map(Object.entries(byName));
    this.onChange(false);
  }

  select(ships) {
    this.selected = new Set(ships);
    this.remark = "";
    this.onChange(false);
  }

  toggle(ship) {
    const others = [...this.selected].filter((each) => each !== ship);
    this.select(this.selected.has(ship) ? others : [...others, ship]);
  }

  targetOf(ship) {
    return this.fleet.enemyNames.get(this.of(ship).target);
  }

  // The move that its orders give, if they name a place.
  moveOf(ship) {
    const orders = this.of(ship);
    if (!ship.reach || !Array.isArray(orders.move_to)) return null;
    const [x, y] = orders.move_to.map(Number);
    return Number.isFinite(x + y) ? this.fleet.moveTowards(ship, orders, { x, y }) : null;
  }

  isPressed(ship, { path, value, namesTarget }) {
    return matches(namesTarget ? null : value, valueAt(this.of(ship), path));
  }

  // Each of the methods below is an order to all the selected ships that can take it.

  give(path, value) {
    this.#forSelected((ship) => this.#set(ship, path, value));
  }

  // They keep their formation, with its middle at the goal.
  moveTo(goal) {
    const movers = [...this.selected].filter((ship) => ship.reach);
    const places = movers.map((ship) => this.fleet.placeOf(ship));
    const middle = (axis) => places.reduce((sum, place) => sum + place[axis], 0) / places.length;
    const dx = goal.x - middle("x");
    const dy = goal.y - middle("y");
    this.moveBy(() => ({ dx, dy }));
  }

  moveBy(stepOf) {
    this.#forSelected((ship) => {
      if (!ship.reach) return;
      const { x, y } = this.fleet.placeOf(ship);
      const { dx, dy } = stepOf(ship);
      this.#headFor(ship, { x: x + dx, y: y + dy });
    });
  }

  attack(enemy) {
    this.give(["target"], enemy.name);
  }

  // Press a button, or let it go if every ship that has it has it pressed.
  press(label) {
    const buttonOf = (ship) => this.fleet.buttonsOf(ship).find((each) => each.label === label);
    const ships = [...this.selected].filter(buttonOf);
    const isUndo = ships.every((ship) => this.isPressed(ship, buttonOf(ship)));
    this.#forSelected((ship) => {
      if (!buttonOf(ship)) return;
      if (isUndo) this.#set(ship, buttonOf(ship).path, undefined);
      else this.#press(ship, buttonOf(ship));
    });
  }

  makeFor(band) {
    this.#forSelected((ship) => {
      const shortcut = ship.shortcuts.find((each) => each.bands.includes(band));
      if (shortcut) this.#press(ship, shortcut);
    });
  }

  clear() {
    this.#forSelected((ship) => this.#byName.delete(ship.name));
  }

  // With none selected, it is for the whole fleet. Changes of standing orders are kept.
  repeat() {
    this.remark = "";
    for (const ship of this.selected.size > 0 ? this.selected : this.fleet.ships) {
      const last = this.fleet.repeat.get(ship.name);
      if (!last) continue;
      this.#store(ship, withValue(last, ["standing_orders"], this.of(ship).standing_orders));
      const move = this.moveOf(ship);
      if (move) this.#headFor(ship, move);
    }
    this.onChange(true);
  }

  #forSelected(change) {
    this.remark = "";
    for (const ship of this.selected) change(ship);
    this.onChange(true);
  }

  // The order names the very place that the ship will reach.
  #headFor(ship, goal) {
    const { x, y } = this.fleet.moveTowards(ship, this.of(ship), goal);
    this.#set(ship, ["move_to"], [x, y]);
  }

  #press(ship, pressed) {
    if (ship.shortcuts.includes(pressed)) {
      for (const other of ship.shortcuts) this.#set(ship, other.path, undefined);
    }
    const enemy = pressed.namesTarget && (this.targetOf(ship) ?? this.fleet.nearestEnemy(ship));
    this.#set(ship, pressed.path, pressed.namesTarget ? enemy && [enemy.name] : pressed.value);
  }

  #set(ship, path, value) {
    if (value !== undefined && !this.#canTake(ship, path, value)) return;
    const oldTarget = this.targetOf(ship) ?? (ship.bands && this.fleet.nearestEnemy(ship));
    this.#store(ship, withValue(this.of(ship), path, value));

    // An order takes the place of any that contradicts it.
    for (const [one, oneValue, other, otherValue] of ship.clashes) {
      if (isSamePath(path, one) && matches(oneValue, value)) this.#drop(ship, other, otherValue);
      if (isSamePath(path, other) && matches(otherValue, value)) this.#drop(ship, one, oneValue);
    }

    // A course that was set by the old target follows the new one.
    if (!isSamePath(path, ["target"]) || !oldTarget) return;
    for (const shortcut of ship.shortcuts.filter((each) => each.namesTarget)) {
      const named = valueAt(this.of(ship), shortcut.path);
      if (isSamePath(named, [oldTarget.name])) this.#press(ship, shortcut);
    }
  }

  #canTake(ship, path, value) {
    const field = this.fleet.fieldAt(ship, path);
    if (field?.kind !== "choice") return Boolean(field);
    const enemy = isSamePath(path, ["target"]) && this.fleet.enemyNames.get(value);
    if (enemy && this.fleet.odds(ship, enemy)?.isAllowed === false) {
      this.remark = `${ship.name} cannot attack ${enemy.name}.`;
      return false;
    }
    return this.fleet.optionsOf(field).includes(value);
  }

  #drop(ship, path, wanted) {
    if (!matches(wanted, valueAt(this.of(ship), path))) return;
    this.#store(ship, withValue(this.of(ship), path, undefined));
    const label = [...path.slice(0, -1), this.fleet.fieldAt(ship, path).label].join(": ");
    this.remark = `This replaces “${label}”.`;
  }

  #store(ship, orders) {
    if (orders) this.#byName.set(ship.name, orders);
    else this.#byName.delete(ship.name);
  }
}
